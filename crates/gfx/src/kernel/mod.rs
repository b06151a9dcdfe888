//! The innermost loops, on raw memory. Callers have clipped, and answer for every address.
//!
//! On DOS they are assembly: with six registers to work in, the compiler's own loops took from a
//! third to three quarters longer.

#[cfg_attr(target_os = "none", path = "x86.rs")]
#[cfg_attr(not(target_os = "none"), path = "portable.rs")]
mod native;

pub use native::*;

use core::ops::{AddAssign, SubAssign};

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

/// The steps of Bresenham's line.
pub struct Line<N> {
    /// What each step adds to the address.
    pub major: isize,
    /// What it also adds when `rise` takes the error past zero.
    pub minor: isize,
    /// Negative.
    pub error: N,
    pub rise: N,
    pub length: N,
}

impl<N: Copy + Default + PartialOrd + AddAssign + SubAssign> Line<N> {
    /// Sets `count` pixels, from `to` on.
    pub unsafe fn plot(&self, mut to: *mut u8, count: usize, color: u8) {
        let mut error = self.error;
        for _ in 0..count {
            // SAFETY: passed on to the caller.
            unsafe { to.write(color) };
            to = to.wrapping_offset(self.major);
            error += self.rise;
            if error >= N::default() {
                error -= self.length;
                to = to.wrapping_offset(self.minor);
            }
        }
    }
}
