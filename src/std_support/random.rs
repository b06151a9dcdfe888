//! Seeds for the `getrandom` crate, and so for `rand`. They come from the clocks, and are no secret.

use crate::time::{self, DateTime};
use core::num::NonZeroI32;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The error stands for getrandom's own, which has the same layout.
///
/// # Safety
/// `into` must have room for `len` bytes.
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(into: *mut u8, len: usize) -> Result<(), NonZeroI32> {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let calls = CALLS.load(Relaxed).wrapping_add(1);
    CALLS.store(calls, Relaxed);
    let date = DateTime::now().map_or(0, DateTime::seconds_since_1970);
    let parts = [date, time::uptime().as_nanos() as u64, calls.into()];
    let mut state = parts.into_iter().fold(0, |state, part| mix(state ^ part));
    for index in 0..len {
        state = mix(state);
        // SAFETY: passed on to the caller.
        unsafe { into.add(index).write(state as u8) };
    }
    Ok(())
}

/// A step of SplitMix64.
fn mix(state: u64) -> u64 {
    let state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let state = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let state = (state ^ state >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ state >> 31
}
