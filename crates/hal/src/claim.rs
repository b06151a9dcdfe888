//! One owner for each device.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Marks a device as taken until it is dropped.
pub(crate) struct Claim(&'static AtomicBool);

impl Claim {
    #[track_caller]
    pub fn take(taken: &'static AtomicBool, device: &str) -> Self {
        critical_section::with(|_| {
            assert!(!taken.load(Relaxed), "the {device} is already open");
            taken.store(true, Relaxed);
        });
        Self(taken)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}
