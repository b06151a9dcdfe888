//! Turns bytes into wider values.

use alloc::vec::Vec;
use mode13_core::decode::{Result, reserve};

/// A value for each `N` bytes. Apart from its callers, it compiles to a plain copy where it can.
#[inline(never)]
pub(crate) fn convert<const N: usize, S>(
    data: &[u8],
    sample: impl Fn([u8; N]) -> S,
) -> Result<Vec<S>> {
    let mut samples = reserve(data.len() / N)?;
    samples.extend(data.as_chunks().0.iter().copied().map(sample));
    Ok(samples)
}
