//! A set of registers, taken from the lowest up, so that a key comes after its note's level.

use super::map::{CONNECTION, KEY};

/// Bits for 32 registers each.
#[derive(Default)]
pub struct Stale {
    words: [u32; 16],
    /// Which words have any set.
    used: u32,
}

impl Stale {
    pub fn add(&mut self, register: usize) {
        self.add_bits(register / 32, 1 << (register % 32));
    }

    /// A block of registers, in both banks.
    pub fn add_block(&mut self, first: u8) {
        let bits = match first {
            KEY => 0x21FF_0000,
            CONNECTION => 0x1FF,
            _ => 0x3F_3F3F,
        };
        self.add_bits(usize::from(first) / 32, bits);
        self.add_bits(usize::from(first) / 32 + 8, bits);
    }

    pub fn add_all(&mut self, with_second_bank: bool) {
        for word in 0..if with_second_bank { 16 } else { 8 } {
            self.add_bits(word, u32::MAX);
        }
    }

    fn add_bits(&mut self, word: usize, bits: u32) {
        self.words[word % 16] |= bits;
        self.used |= 1 << (word % 16);
    }

    #[inline]
    pub fn take(&mut self) -> Option<u16> {
        if self.used == 0 {
            return None;
        }
        let word = self.used.trailing_zeros();
        let bits = &mut self.words[word as usize % 16];
        let bit = bits.trailing_zeros();
        *bits &= bits.wrapping_sub(1);
        if *bits == 0 {
            self.used &= self.used - 1;
        }
        Some((word * 32 + bit) as u16)
    }
}
