//! The presenters' innermost loops. `portable.rs` says what each does.

#[cfg_attr(target_os = "none", path = "x86.rs")]
#[cfg_attr(not(target_os = "none"), path = "portable.rs")]
mod native;

pub use native::*;

use core::ops::Range;

/// The pixels across Mode X.
pub const PLANAR_WIDTH: usize = 320;

/// Four bytes without padding, which are equal when their bits are.
pub trait Word: PartialEq {}
impl Word for u32 {}
impl Word for [u16; 2] {}

/// Words that follow each other in memory.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Run {
    pub address: usize,
    pub words: usize,
}

impl Run {
    /// It is too long for any turn at sending.
    pub const END: Self = Self {
        address: 0,
        words: usize::MAX,
    };

    /// The words that hold some bytes, which are at `address` in their page.
    pub fn around(bytes: &[u8], address: usize) -> Self {
        Self {
            address: bytes.as_ptr().addr() - address % 4,
            words: (address % 4 + bytes.len()).div_ceil(4),
        }
    }

    /// Its place in the memory that holds it.
    #[inline(always)]
    pub fn within(self, memory: &[u8]) -> Range<usize> {
        let start = self.address - memory.as_ptr().addr();
        start..start + 4 * self.words
    }

    /// Cuts off its first words.
    pub fn take(&mut self, words: usize) -> Self {
        let first = Self { words, ..*self };
        (self.address, self.words) = (self.address + 4 * words, self.words - words);
        first
    }
}
