use crate::TRANSPARENT;
use crate::nearest::nearest;
use core::ops::{Bound, Index, IndexMut, Range, RangeBounds};

/// Red, green and blue, from 0 to 255 each. A VGA shows the top six bits.
pub type Rgb = [u8; 3];

/// The 256 colours that pixels stand for. Index it with a pixel: `palette[15] = [255, 0, 0]`.
///
/// A `range` is of pixels, such as `32..48`, `240..=255` or `..`. An `amount` goes from 0 for none
/// to 255 for all the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette([Rgb; 256]);

impl Palette {
    /// A palette of these colours.
    pub const fn new(colors: [Rgb; 256]) -> Self {
        Self(colors)
    }

    /// Every colour, in order.
    pub fn colors(&self) -> &[Rgb; 256] {
        &self.0
    }

    /// The colours of a range.
    pub fn range(&self, range: impl RangeBounds<u8>) -> &[Rgb] {
        &self.0[indices(range)]
    }

    /// The colours of a range, to change.
    pub fn range_mut(&mut self, range: impl RangeBounds<u8>) -> &mut [Rgb] {
        &mut self.0[indices(range)]
    }

    /// Fills a range with even steps, of which the first is `from` and the last is `to`.
    pub fn set_gradient(&mut self, range: impl RangeBounds<u8>, from: Rgb, to: Rgb) {
        let colors = self.range_mut(range);
        let steps = colors.len().max(2) - 1;
        for (step, color) in colors.iter_mut().enumerate() {
            *color = core::array::from_fn(|i| {
                let sum = usize::from(from[i]) * (steps - step) + usize::from(to[i]) * step;
                ((sum + steps / 2) / steps) as u8
            });
        }
    }

    /// Moves each colour of a range `steps` entries up, or down if negative, wrapping around.
    pub fn cycle(&mut self, range: impl RangeBounds<u8>, steps: i32) {
        let colors = self.range_mut(range);
        if let Some(steps) = steps.checked_rem_euclid(colors.len() as i32) {
            colors.rotate_right(steps as usize);
        }
    }

    /// A copy with every colour moved towards `color`: one step of a fade.
    #[must_use]
    pub fn faded(&self, color: Rgb, amount: u8) -> Self {
        let mut plain = Self([[0; 3]; 256]);
        // Groups of four are whole words.
        plain.0.as_chunks_mut().0.fill([color; 4]);
        self.mixed(&plain, amount)
    }

    /// A copy with every colour moved towards the same entry of `other`: one step of a cross-fade.
    #[must_use]
    pub fn mixed(&self, other: &Self, amount: u8) -> Self {
        const LANES: u32 = 0x00FF_00FF;
        // One multiplication serves two channels. What the lower borrows, the sum gives back.
        let mix = |from: u32, to: u32| {
            let (from, to) = (from & LANES, to & LANES);
            let moved = to.wrapping_sub(from).wrapping_mul(weight(amount));
            moved.wrapping_add((from << 8) + 0x0080_0080) & !LANES
        };
        let mut mixed = self.clone();
        let words = mixed.0.as_flattened_mut().as_chunks_mut().0.iter_mut();
        for (own, &theirs) in words.zip(other.0.as_flattened().as_chunks().0) {
            let (from, to) = (u32::from_le_bytes(*own), u32::from_le_bytes(theirs));
            *own = (mix(from, to) >> 8 | mix(from >> 8, to >> 8)).to_le_bytes();
        }
        mixed
    }

    /// Takes a range of colours from another palette, such as a [`faded`](Self::faded) one.
    pub fn copy_range(&mut self, range: impl RangeBounds<u8>, source: &Self) {
        let range = indices(range);
        self.0[range.clone()].copy_from_slice(&source.0[range]);
    }

    /// The pixel that looks most like `wanted`; the lowest of those that look alike.
    pub fn nearest(&self, wanted: Rgb) -> u8 {
        nearest(&self.0, wanted) as u8
    }

    /// For each pixel, the one that looks most like its colour in `wanted`. This also converts
    /// pictures from that palette to this.
    ///
    /// A pixel whose colour is the same in both stays. No other becomes [`TRANSPARENT`], so the
    /// table makes no holes in an image.
    pub fn match_table(&self, wanted: &Self) -> [u8; 256] {
        core::array::from_fn(|index| match (index as u8, wanted.0[index]) {
            (pixel, color) if color == self[pixel] => pixel,
            (TRANSPARENT, color) => self.nearest(color),
            (_, color) => 1 + nearest(&self.0[1..], color) as u8,
        })
    }

    /// A [`match_table`](Self::match_table) for what `change` makes of each colour.
    pub fn table(&self, change: impl FnMut(Rgb) -> Rgb) -> [u8; 256] {
        self.match_table(&Self(self.0.map(change)))
    }

    /// A [`match_table`](Self::match_table) that moves colours towards `color`. Black shades them.
    pub fn tint_table(&self, color: Rgb, amount: u8) -> [u8; 256] {
        self.match_table(&self.faded(color, amount))
    }

    /// A table that spreads the pixels of one range evenly over another, such as a red shirt's
    /// shades over a blue one's. Other pixels stay, as all do if `to` is empty.
    pub fn swap_table(from: impl RangeBounds<u8>, to: impl RangeBounds<u8>) -> [u8; 256] {
        let (from, to) = (indices(from), indices(to));
        core::array::from_fn(|index| {
            if from.contains(&index) && !to.is_empty() {
                (to.start + (2 * (index - from.start) + 1) * to.len() / (2 * from.len())) as u8
            } else {
                index as u8
            }
        })
    }
}

/// An amount in 256ths, so that 255 is the whole.
#[inline(always)]
pub(crate) fn weight(amount: u8) -> u32 {
    u32::from(amount) + u32::from(amount >> 7)
}

/// A range that runs backwards is empty.
fn indices(range: impl RangeBounds<u8>) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&first) => first.into(),
        Bound::Excluded(&before) => usize::from(before) + 1,
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => usize::from(last) + 1,
        Bound::Excluded(&end) => end.into(),
        Bound::Unbounded => 256,
    };
    start..end.max(start)
}

/// The PC's 16 text colours, then a 6x6x6 colour cube from 16, then 24 greys from 232.
impl Default for Palette {
    fn default() -> Self {
        const BROWN: usize = 6;
        Self(core::array::from_fn(|index| match index {
            BROWN => [170, 85, 0],
            0..16 => [2, 1, 0].map(|bit| ((index >> bit & 1) * 170 + (index >> 3) * 85) as u8),
            16..232 => [36, 6, 1].map(|step| ((index - 16) / step % 6 * 51) as u8),
            _ => [((index - 232) * 10 + 12) as u8; 3],
        }))
    }
}

impl Index<u8> for Palette {
    type Output = Rgb;

    fn index(&self, pixel: u8) -> &Rgb {
        &self.0[usize::from(pixel)]
    }
}

impl IndexMut<u8> for Palette {
    fn index_mut(&mut self, pixel: u8) -> &mut Rgb {
        &mut self.0[usize::from(pixel)]
    }
}
