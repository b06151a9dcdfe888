//! Glyphs, and where each lies in its bitmap.

use crate::picture::{Picture, Pixels, Rgba};
use mode13_formats::asset::Bitmap;
use mode13_gfx::{Placement, Rect};

pub const WHITE: Rgba = [u8::MAX; 4];
pub const CLEAR: Rgba = [0; 4];

/// What shows of a character, from the pen at the top of the line.
pub struct Glyph {
    pub character: char,
    advance: i16,
    left: i32,
    top: i32,
    width: u16,
    height: u16,
    /// Each is opaque or [`CLEAR`]. A space has none.
    pub pixels: Vec<Rgba>,
}

impl Glyph {
    /// From the pixels of `area`, whose corner counts from the pen at the top of the line.
    pub fn new(character: char, advance: i16, area: Rect, pixels: &[Rgba]) -> Self {
        let mask = Bitmap {
            width: area.width as u16,
            height: area.height as u16,
            pixels: pixels.iter().map(|pixel| pixel[3]).collect(),
        };
        let visible = mask.visible_area();
        let offset = |offset: i32, margin: i32| {
            if visible.width == 0 {
                0
            } else {
                offset + margin
            }
        };
        Self {
            character,
            advance,
            left: offset(area.x, visible.x),
            top: offset(area.y, visible.y),
            width: visible.width as u16,
            height: visible.height as u16,
            pixels: visible
                .copy_from(pixels, area.width, area.height)
                .unwrap_or_default(),
        }
    }

    /// Moves it up to the pen, and has the next follow it after a gap. A blank one takes `space`.
    pub fn tighten(&mut self, gap: i16, space: i16) {
        self.left = 0;
        self.advance = if self.width == 0 {
            space
        } else {
            gap.saturating_add_unsigned(self.width)
        };
    }
}

/// What the glyphs of a font have in common.
pub struct Layout {
    /// From the pen to the corner of each ASCII bitmap. With one offset, they are drawn in runs.
    left: i32,
    top: i32,
    /// Less than 0 by what all glyphs overhang on the right, as with a shadow. Text then measures
    /// that much more.
    pub spacing: i16,
}

impl Layout {
    pub fn of(glyphs: &[Glyph]) -> Self {
        let ascii = glyphs.iter().filter(|glyph| glyph.character.is_ascii());
        let visible = glyphs.iter().filter(|glyph| glyph.width != 0);
        let gaps = visible.map(|glyph| i32::from(glyph.advance) - glyph.right());
        Self {
            left: ascii.clone().map(|glyph| glyph.left).fold(0, i32::min),
            top: ascii.map(|glyph| glyph.top).fold(0, i32::min),
            spacing: gaps.max().unwrap_or(0).clamp(i16::MIN.into(), 0) as i16,
        }
    }
}

/// The bitmap that a character becomes, and where its visible pixels lie in that.
pub struct Cell {
    pub character: char,
    width: u16,
    height: u16,
    pub visible: Rect,
    offset: (i16, i16),
    advance: i16,
}

impl Glyph {
    fn right(&self) -> i32 {
        self.left + i32::from(self.width)
    }

    /// The bitmap covers at least the advance, from the top of the line, so that most fonts need
    /// no placements. `None` if it is too large.
    pub fn cell(&self, layout: &Layout) -> Option<Cell> {
        let (left, top) = match self.character.is_ascii() {
            true => (layout.left, layout.top),
            false => (self.left.min(0), self.top.min(0)),
        };
        let right = (self.right()).max(i32::from(self.advance) - i32::from(layout.spacing));
        let (x, y) = (self.left - left, self.top - top);
        Some(Cell {
            character: self.character,
            width: (right - left).try_into().ok()?,
            height: (y + i32::from(self.height)).max(1).try_into().ok()?,
            visible: Rect::new(x, y, self.width.into(), self.height.into()),
            offset: (left.try_into().ok()?, top.try_into().ok()?),
            advance: self.advance,
        })
    }

    pub fn into_picture(self) -> Option<Picture> {
        (self.width != 0).then_some(Picture {
            width: self.width,
            height: self.height,
            pixels: Pixels::Rgba(self.pixels),
        })
    }
}

impl Cell {
    /// `None` if the bitmap and the spacing say it all.
    pub fn placement(&self, spacing: i16, kerning: Vec<(char, i16)>) -> Option<Placement> {
        let is_plain = self.offset == (0, 0)
            && i32::from(self.width) + i32::from(spacing) == i32::from(self.advance)
            && kerning.is_empty();
        (!is_plain).then_some(Placement {
            offset: self.offset,
            advance: self.advance,
            kerning,
        })
    }

    pub fn pixel_count(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn fill(&self, visible: Option<Bitmap>) -> Bitmap {
        let mut pixels = vec![0; self.pixel_count()];
        let rows = visible
            .iter()
            .flat_map(|it| it.pixels.chunks(it.width.into()));
        for (y, row) in (self.visible.y as usize..).zip(rows) {
            let start = y * usize::from(self.width) + self.visible.x as usize;
            pixels[start..][..row.len()].copy_from_slice(row);
        }
        Bitmap {
            width: self.width,
            height: self.height,
            pixels,
        }
    }
}
