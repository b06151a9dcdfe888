//! The innermost loops of texturing, on raw memory. Callers answer for every address.

#[cfg_attr(target_os = "none", path = "x86.rs")]
#[cfg_attr(not(target_os = "none"), path = "portable.rs")]
mod native;

pub use native::*;

/// A table that each pixel is drawn through, if any.
pub type Light<'a> = Option<&'a [u8; 256]>;

/// A distance along a column of a texture, with 32 bits of fraction.
#[derive(Clone, Copy)]
pub struct Step {
    /// It wraps around to go backwards.
    pub whole: u32,
    pub fraction: u32,
}

/// The quotient, rounded towards zero, unless it does not fit.
#[inline(always)]
pub fn divide_signed(value: i64, divisor: u32) -> Option<i32> {
    let size = i32::try_from(divide(value.unsigned_abs(), divisor)?).ok()?;
    Some(if value < 0 { -size } else { size })
}
