use super::{Angle, Fixed};
use core::ops::Range;

/// Seeded random numbers, the same on every machine. They are no good for secrets.
///
/// The generator is Blackman and Vigna's xoshiro128**, which needs only 32-bit arithmetic.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Random([u32; 4]);

impl Random {
    /// Any seed will do, and neighbouring seeds give unrelated numbers.
    pub fn new(seed: u32) -> Self {
        // The mixing is one to one, so at most one word is zero.
        Self([1_u32, 2, 3, 4].map(|word| {
            let mut bits = seed.wrapping_add(word.wrapping_mul(0x9E37_79B9));
            bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
            bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
            bits ^ (bits >> 16)
        }))
    }

    /// All that it holds, for a saved game.
    pub const fn state(&self) -> [u32; 4] {
        self.0
    }

    /// Goes on from a [`state`](Self::state). All zeros, which is never one, counts as seed 0.
    pub fn from_state(state: [u32; 4]) -> Self {
        if state == [0; 4] {
            Self::new(0)
        } else {
            Self(state)
        }
    }

    /// 32 random bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        let [a, b, c, d] = self.0;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 9), d.rotate_left(11)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// A number from 0 to `count - 1`, each as likely. It is 0 if `count` is.
    pub fn below(&mut self, count: u32) -> u32 {
        loop {
            let product = u64::from(self.bits()) * u64::from(count);
            // Drawing again after the few lowest remainders removes the bias.
            let low = product as u32;
            if low >= count || low >= count.wrapping_neg() % count {
                return (product >> 32) as u32;
            }
        }
    }

    /// A number in a range, each as likely. An empty range gives its start.
    pub fn range(&mut self, Range { start, end }: Range<i32>) -> i32 {
        start.wrapping_add_unsigned(self.below(end.max(start).abs_diff(start)))
    }

    /// Likewise, with fractions.
    pub fn fixed(&mut self, range: Range<Fixed>) -> Fixed {
        Fixed(self.range(range.start.0..range.end.0))
    }

    /// Any direction.
    pub fn angle(&mut self) -> Angle {
        Angle(self.bits() as u16)
    }

    /// True `times` out of every `out_of`, in the long run.
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of) < times
    }

    /// One of the items, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts the items in any order, each as likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
