//! Allocation that may fail.

use crate::error::{Error, Result};
use alloc::{format, vec::Vec};

/// An empty vector with room for `count` items. A DOS machine may have less memory than a valid
/// file needs, and that is an error rather than a panic.
pub(crate) fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    match items.try_reserve_exact(count) {
        Ok(()) => Ok(items),
        Err(_) => Err(shortage(count * size_of::<T>())),
    }
}

/// The error for an allocation of this size that failed.
#[cold]
#[inline(never)]
pub(crate) fn shortage(bytes: usize) -> Error {
    let kilobytes = bytes.div_ceil(1024);
    Error::at_byte(
        0,
        format!("not enough memory: decoding needs {kilobytes} KB"),
    )
}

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
