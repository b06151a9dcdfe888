use alloc::{boxed::Box, vec};

use crate::image::offset;
use crate::{Font, Image, Point, Rect, Sprite, TRANSPARENT};

/// Pixels to draw on. No draw changes a pixel outside the clip rectangle.
#[derive(Clone, Debug)]
pub struct Surface {
    width: u16,
    height: u16,
    pixels: Box<[u8]>,
    /// Always inside the bounds.
    clip: Rect,
}

impl Surface {
    /// A surface filled with colour 0.
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            width,
            height,
            pixels: vec![0; usize::from(width) * usize::from(height)].into(),
            clip: Rect::new(0, 0, width.into(), height.into()),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// The area of the surface, with its corner at 0, 0.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour at a point; `None` outside the surface.
    pub fn pixel(&self, at: impl Into<Point>) -> Option<u8> {
        let at = at.into();
        self.bounds()
            .contains(at)
            .then(|| self.pixels[offset(at, self.width)])
    }

    /// The area that draws may change.
    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Runs `draw` with the clip rectangle narrowed to `area`.
    pub fn clipped<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.clip;
        self.clip = outer.intersection(area).unwrap_or_default();
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Fills the clip rectangle.
    pub fn clear(&mut self, color: u8) {
        self.fill_rect(self.clip, color);
    }

    /// Sets one pixel.
    pub fn set_pixel(&mut self, at: impl Into<Point>, color: u8) {
        let at = at.into();
        if self.clip.contains(at) {
            self.pixels[offset(at, self.width)] = color;
        }
    }

    /// Fills an area.
    pub fn fill_rect(&mut self, area: Rect, color: u8) {
        if let Some(visible) = self.clip.intersection(area) {
            self.rows_mut(visible).for_each(|row| row.fill(color));
        }
    }

    /// Draws an image with its top left corner at `at`, leaving out [`TRANSPARENT`] pixels.
    pub fn draw(&mut self, image: &Image, at: impl Into<Point>) {
        self.draw_mapped(image, at.into(), |color| color);
    }

    /// Draws every pixel of an image, with its top left corner at `at`.
    pub fn draw_opaque(&mut self, image: &Image, at: impl Into<Point>) {
        self.blit(
            image.pixels(),
            image.bounds(),
            at.into(),
            <[u8]>::copy_from_slice,
        );
    }

    /// Draws every pixel of another surface, with its top left corner at `at`.
    pub fn copy_from(&mut self, source: &Self, at: impl Into<Point>) {
        let at = at.into();
        if at == Point::default() && source.bounds() == self.bounds() && self.clip == self.bounds()
        {
            self.pixels.copy_from_slice(&source.pixels);
        } else {
            self.blit(&source.pixels, source.bounds(), at, <[u8]>::copy_from_slice);
        }
    }

    /// Draws a sprite as it looks `elapsed_ms` after its animation began.
    pub fn draw_sprite(&mut self, sprite: &Sprite, at: impl Into<Point>, elapsed_ms: u32) {
        let frame = sprite.frame_at(elapsed_ms);
        self.draw(&frame.image, at.into() + frame.offset);
    }

    /// Draws text with its top left corner at `at`; `\n` starts a new line.
    ///
    /// `color` takes the place of the font's ink. A font without an ink keeps its own colours.
    pub fn draw_text(&mut self, font: &Font, text: &str, at: impl Into<Point>, color: u8) {
        let at = at.into();
        let ink = font.ink().unwrap_or(TRANSPARENT);
        for (glyph, place) in font.layout(text) {
            self.draw_mapped(
                glyph,
                at + place,
                |own| if own == ink { color } else { own },
            );
        }
    }

    fn draw_mapped(&mut self, image: &Image, at: Point, map: impl Fn(u8) -> u8) {
        self.blit(image.pixels(), image.bounds(), at, |target, source| {
            for (target, &source) in target.iter_mut().zip(source) {
                if source != TRANSPARENT {
                    *target = map(source);
                }
            }
        });
    }

    /// Hands `draw_row` each visible row of a picture, after the pixels that it covers.
    fn blit(&mut self, pixels: &[u8], size: Rect, at: Point, draw_row: impl Fn(&mut [u8], &[u8])) {
        let covered = Rect::new(at.x, at.y, size.width, size.height);
        let Some(visible) = self.clip.intersection(covered) else {
            return;
        };
        let first = offset(visible.origin() - at, size.width as u16);
        let sources = pixels[first..].chunks(size.width as usize);
        for (target, source) in self.rows_mut(visible).zip(sources) {
            draw_row(target, &source[..target.len()]);
        }
    }

    /// The rows of an area that is inside the surface and not empty.
    fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [u8]> {
        self.pixels[offset(area.origin(), self.width)..]
            .chunks_mut(self.width.into())
            .take(area.height as usize)
            .map(move |row| &mut row[..area.width as usize])
    }
}

impl From<Surface> for Image {
    fn from(surface: Surface) -> Self {
        Self::new(surface.width, surface.height, surface.pixels.into())
            .expect("a surface has width * height pixels")
    }
}
