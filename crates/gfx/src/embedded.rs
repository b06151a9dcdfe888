//! Lets the `embedded-graphics` crates draw on a [`Surface`].

use crate::image::offset;
use crate::{Rect, Surface};
use core::convert::Infallible;
use embedded_graphics_core::pixelcolor::raw::RawU8;
use embedded_graphics_core::{prelude::*, primitives::Rectangle};

/// A pixel, as the colour type of `embedded-graphics`. All 256 are opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Indexed(pub u8);

impl PixelColor for Indexed {
    type Raw = RawU8;
}

impl From<RawU8> for Indexed {
    fn from(raw: RawU8) -> Self {
        Self(raw.into_inner())
    }
}

impl From<Indexed> for RawU8 {
    fn from(color: Indexed) -> Self {
        Self::new(color.0)
    }
}

impl OriginDimensions for Surface {
    fn size(&self) -> Size {
        Size::new(self.width() as u32, self.height() as u32)
    }
}

/// Each call keeps within the clip rectangle, and counts as one change.
impl DrawTarget for Surface {
    type Color = Indexed;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Indexed>>,
    {
        let clip = self.clip;
        let (mut left, mut top, mut right, mut bottom) = (clip.right, clip.bottom, 0, 0);
        for Pixel(Point { x, y }, Indexed(color)) in pixels {
            if (clip.left..clip.right).contains(&x) && (clip.top..clip.bottom).contains(&y) {
                let offset = offset((x, y).into(), self.width());
                // SAFETY: the pixel is within the clip.
                unsafe { self.address(offset).write(color) };
                (left, right) = (left.min(x), right.max(x + 1));
                (top, bottom) = (top.min(y), bottom.max(y + 1));
            }
        }
        if let Some(drawn) = self.visible(Rect::new(left, top, right - left, bottom - top)) {
            self.change(drawn);
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Indexed) -> Result<(), Infallible> {
        // A size may be past what a `Rect` holds, but no visible part is.
        let from_zero = |start: i32, size: u32| {
            let (start, end) = (start.max(0), start.saturating_add_unsigned(size).max(0));
            (start, end - start)
        };
        let (x, width) = from_zero(area.top_left.x, area.size.width);
        let (y, height) = from_zero(area.top_left.y, area.size.height);
        self.fill_rect(Rect::new(x, y, width, height), color.0);
        Ok(())
    }
}
