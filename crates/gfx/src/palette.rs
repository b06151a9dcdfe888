use core::ops::{Index, IndexMut};

/// Red, green and blue, from 0 to 255 each. A VGA shows the top six bits.
pub type Rgb = [u8; 3];

/// The 256 colours that pixels stand for. Index it with a pixel: `palette[15] = [255, 0, 0]`.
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

    /// The pixel that looks most like `wanted`; the lowest of those that look alike.
    pub fn nearest(&self, wanted: Rgb) -> u8 {
        // The eye notices green most and blue least.
        const WEIGHTS: [u32; 3] = [3, 4, 2];
        let distance = |color: Rgb| -> u32 {
            (0..3)
                .map(|i| WEIGHTS[i] * u32::from(color[i].abs_diff(wanted[i])).pow(2))
                .sum()
        };
        (0..=u8::MAX)
            .min_by_key(|&pixel| distance(self[pixel]))
            .unwrap_or(0)
    }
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
