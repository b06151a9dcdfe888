//! What the locks wait with. A waiting thread looks again at each of its turns, so none is woken.

use super::runtime;
use crate::sync::atomic::{Atomic, Ordering::Relaxed};
use crate::time::Duration;

pub type Futex = Atomic<Primitive>;
pub type Primitive = u32;
pub type SmallFutex = Futex;
pub type SmallPrimitive = Primitive;

pub fn futex_wait(futex: &Futex, expected: u32, limit: Option<Duration>) -> bool {
    runtime::wait(&|| futex.load(Relaxed) != expected, limit)
}

/// Returns whether a thread is known to have been woken.
#[inline]
pub fn futex_wake(_: &Futex) -> bool {
    false
}

#[inline]
pub fn futex_wake_all(_: &Futex) {}
