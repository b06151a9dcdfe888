//! The innermost loops, on raw memory. Callers have clipped, and answer for every address.
//!
//! On DOS they are string instructions, which the compiler never picks for a length that it does
//! not know, and which take a third to a half of the steps that its loops do.

#[cfg_attr(target_os = "none", path = "x86.rs")]
#[cfg_attr(not(target_os = "none"), path = "portable.rs")]
mod native;

pub use native::*;

/// Runs `step` that many times, with a quarter of a loop's overhead.
#[inline(always)]
pub fn repeat(times: usize, mut step: impl FnMut()) {
    for _ in 0..times / 4 {
        step();
        step();
        step();
        step();
    }
    if times & 2 != 0 {
        step();
        step();
    }
    if times & 1 != 0 {
        step();
    }
}

/// A walk through an image in a straight line, in 16.16 fixed point.
#[derive(Clone, Copy)]
pub struct Walk {
    pub u: i32,
    pub v: i32,
}

/// Rows of bytes in memory.
#[derive(Clone, Copy)]
pub struct Rows {
    pub start: *mut u8,
    pub pitch: usize,
}
