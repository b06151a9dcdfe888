//! Fonts made from other fonts, and numbers drawn without allocating.

use super::glyphs::Font;
use crate::{image::Image, surface::Surface};
use mode13_core::{Align, Point, Rect};

impl Font {
    /// A copy with a line of `color` round each glyph, to be read over any picture. Letters keep
    /// their distance, and lines are two pixels further apart. `color` must not be the ink.
    #[must_use]
    pub fn outlined(&self, color: u8) -> Self {
        let around: [_; 9] = core::array::from_fn(|index| (index as i32 % 3, index as i32 / 3));
        self.backed(color, &around, 1, 2)
    }

    /// A copy with a shadow of `color` below and right of each glyph. Letters keep their distance,
    /// and lines are a pixel further apart. `color` must not be the ink.
    #[must_use]
    pub fn shadowed(&self, color: u8) -> Self {
        self.backed(color, &[(0, 1), (1, 1)], 0, 1)
    }

    /// Each glyph grows by `growth`, and lies at `inset` over copies of its shape at `offsets`.
    fn backed(&self, color: u8, offsets: &[(i32, i32)], inset: i32, growth: i32) -> Self {
        // Neighbours share a column of backing, but none may cover the letter before it.
        let spacing = (self.spacing - growth).max(-1);
        self.with_images(self.height + growth, spacing, |image| {
            let [width, height] = [image.width(), image.height()]
                .map(|size| u16::try_from(size + growth).unwrap_or(u16::MAX));
            let mut backed = Surface::new(width, height);
            for &offset in offsets {
                backed.draw_mapped(image, offset.into(), |_, _| color);
            }
            backed.draw_mapped(image, Point::new(inset, inset), |own, _| own);
            Image::from(backed)
        })
    }
}

impl Surface {
    /// Like [`draw_text_in`](Self::draw_text_in) for a number in decimal. It allocates nothing.
    pub fn draw_number(&mut self, font: &Font, number: u32, area: Rect, align: Align, color: u8) {
        let mut digits = [b'0'; 10];
        let count = number.checked_ilog10().map_or(1, |log| log as usize + 1);
        let mut rest = number;
        for digit in digits[..count].iter_mut().rev() {
            *digit += (rest % 10) as u8;
            rest /= 10;
        }
        let text = str::from_utf8(&digits[..count]).unwrap_or_default();
        self.draw_text_in(font, text, area, align, color);
    }
}
