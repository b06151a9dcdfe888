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

impl Step {
    /// The step that spreads `own` pixels over `size` places, which are from 1 to 65,535. Rounded
    /// up, it errs by less than `1 / size` in all, so each place gets exactly its pixel.
    #[inline(always)]
    pub fn stretching(own: u32, size: u32) -> Self {
        let (whole, rest) = if own < size {
            (0, own)
        } else {
            (own / size, own % size)
        };
        let fraction = divide(u64::from(rest) << 32, size).unwrap_or(0) + 1;
        Self { whole, fraction }
    }
}

/// The quotient, rounded towards zero, unless it does not fit.
#[inline(always)]
pub fn divide_signed(value: i64, divisor: u32) -> Option<i32> {
    let size = i32::try_from(divide(value.unsigned_abs(), divisor)?).ok()?;
    Some(if value < 0 { -size } else { size })
}
