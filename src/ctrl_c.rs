//! Ctrl+C and Ctrl+Break.
//!
//! By default either key ends the program with exit code 130, after its [`at_exit`] actions.
//! A program that would sooner finish in its own way calls [`catch`] and polls [`requested`].
//! Two presses with no poll between them still end it, so that a stuck loop can be stopped.
//!
//! [`at_exit`]: crate::at_exit

use crate::sys;
use core::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

static CAUGHT: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);
/// The count of presses when the program last looked.
static SEEN: AtomicU8 = AtomicU8::new(0);

/// Leaves the response to the program.
pub fn catch() {
    CAUGHT.store(true, Relaxed);
}

/// Whether either key has been pressed since the program started.
pub fn requested() -> bool {
    let presses = sys::resident().presses.load(Relaxed);
    if presses != SEEN.load(Relaxed) {
        SEEN.store(presses, Relaxed);
        REQUESTED.store(true, Relaxed);
    }
    REQUESTED.load(Relaxed)
}

/// Counts as a press. A driver that takes the keyboard from the BIOS calls it, once for each.
pub fn request() {
    critical_section::with(|_| {
        let presses = &sys::resident().presses;
        presses.store(presses.load(Relaxed).wrapping_add(1), Relaxed);
    });
}

/// Whether the program is to be ended without being asked.
#[inline]
pub(crate) fn is_overdue() -> bool {
    let presses = sys::resident().presses.load(Relaxed);
    presses.wrapping_sub(SEEN.load(Relaxed)) > u8::from(CAUGHT.load(Relaxed))
}
