//! Where the one engine lives.

use crate::{Error, Result, engine::Engine};
use core::ops::{Deref, DerefMut};

const TAKEN: &str = "a BaseGame is already started";

/// The only way to the engine. Dropping it frees the place for another.
#[cfg(target_os = "none")]
pub(crate) struct Instance(&'static mut Engine);

#[cfg(target_os = "none")]
mod place {
    use super::*;
    use core::mem::MaybeUninit;
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static CLAIMED: AtomicBool = AtomicBool::new(false);
    static mut ENGINE: MaybeUninit<Engine> = MaybeUninit::uninit();

    impl Instance {
        pub fn claim(new: fn() -> Engine) -> Result<Self> {
            // The target has no atomic swap.
            let was_claimed = critical_section::with(|_| {
                let before = CLAIMED.load(Relaxed);
                CLAIMED.store(true, Relaxed);
                before
            });
            if was_claimed {
                return Err(Error::new(TAKEN));
            }
            let place = &raw mut ENGINE;
            // SAFETY: the claim makes this the only reference, and no exit path makes another.
            Ok(Self(unsafe { &mut *place }.write(new())))
        }
    }

    impl Drop for Instance {
        fn drop(&mut self) {
            // SAFETY: `claim` wrote the engine, and nothing reads it before the next `claim`.
            unsafe { core::ptr::drop_in_place(self.0) };
            CLAIMED.store(false, Relaxed);
        }
    }
}

/// Tests run side by side, so on the host each thread is a machine with an engine of its own.
#[cfg(not(target_os = "none"))]
pub(crate) struct Instance(Box<Engine>);

#[cfg(not(target_os = "none"))]
mod place {
    use super::*;
    use std::cell::Cell;

    thread_local!(static CLAIMED: Cell<bool> = const { Cell::new(false) });

    impl Instance {
        pub fn claim(new: fn() -> Engine) -> Result<Self> {
            if !crate::headless::side::is_running() {
                return Err(Error::new(
                    "this is a build for the host: use --target i386-dos, or mode13::headless",
                ));
            }
            match CLAIMED.replace(true) {
                true => Err(Error::new(TAKEN)),
                false => Ok(Self(Box::new(new()))),
            }
        }
    }

    impl Drop for Instance {
        fn drop(&mut self) {
            CLAIMED.set(false);
        }
    }
}

impl Deref for Instance {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        Deref::deref(&self.0)
    }
}

impl DerefMut for Instance {
    fn deref_mut(&mut self) -> &mut Engine {
        DerefMut::deref_mut(&mut self.0)
    }
}
