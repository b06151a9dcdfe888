//! Cuts glyphs out of their pages, and bakes their offsets into them.

use crate::picture::{MIN_ALPHA, Picture, Pixels, Rgba};
use bmfont_rs::{Char, Chnl};
use mode13_formats::asset::Bitmap;
use mode13_gfx::Rect;

pub const WHITE: Rgba = [u8::MAX; 4];
pub const CLEAR: Rgba = [0; 4];

pub struct Page {
    pub width: u16,
    pub height: u16,
    pixels: Vec<Rgba>,
    has_alpha: bool,
}

/// What shows of a character, from the pen at the top of the line.
pub struct Glyph {
    pub character: char,
    advance: i32,
    left: i32,
    top: i32,
    width: u16,
    height: u16,
    /// Each is opaque or [`CLEAR`]. A space has none.
    pub pixels: Vec<Rgba>,
}

impl Page {
    pub fn new(picture: &Picture) -> Self {
        let pixels = picture.to_rgba();
        Self {
            width: picture.width,
            height: picture.height,
            has_alpha: pixels.iter().any(|pixel| pixel[3] < MIN_ALPHA),
            pixels,
        }
    }

    /// `None` if the glyph is not inside the page.
    pub fn cut(&self, character: char, entry: &Char, packed: bool) -> Option<Glyph> {
        let area = match entry.width.min(entry.height) {
            0 => Rect::default(),
            _ => Rect::new(
                entry.x.into(),
                entry.y.into(),
                entry.width.into(),
                entry.height.into(),
            ),
        };
        let mut pixels = area.copy_from(&self.pixels, self.width.into(), self.height.into())?;
        let channels = [Chnl::RED, Chnl::GREEN, Chnl::BLUE, Chnl::ALPHA];
        let channel = channels.iter().position(|&it| packed && it == entry.chnl);
        for pixel in &mut pixels {
            let [red, green, blue, alpha] = *pixel;
            let (coverage, color) = match channel {
                Some(channel) => (pixel[channel], WHITE),
                None if self.has_alpha => (alpha, [red, green, blue, u8::MAX]),
                None => (red.max(green).max(blue), WHITE),
            };
            *pixel = if coverage < MIN_ALPHA { CLEAR } else { color };
        }
        let mask = Bitmap {
            width: area.width as u16,
            height: area.height as u16,
            pixels: pixels.iter().map(|pixel| pixel[3]).collect(),
        };
        let visible = mask.visible_area();
        let offset = |offset: i16, margin: i32| match visible.width {
            0 => 0,
            _ => i32::from(offset) + margin,
        };
        Some(Glyph {
            character,
            advance: entry.xadvance.max(0).into(),
            left: offset(entry.xoffset, visible.x),
            top: offset(entry.yoffset, visible.y),
            width: visible.width as u16,
            height: visible.height as u16,
            pixels: visible.copy_from(&pixels, area.width, area.height)?,
        })
    }
}

/// The room that every glyph gets outside its advance and above the line.
#[derive(Default)]
pub struct Padding {
    left: i32,
    right: i32,
    top: i32,
}

impl Padding {
    /// Enough for ASCII. One odd symbol should not move all text.
    pub fn of(glyphs: &[Glyph]) -> Self {
        let mut padding = Self::default();
        for glyph in glyphs.iter().filter(|it| it.character.is_ascii_graphic()) {
            let right = glyph.left + i32::from(glyph.width) - glyph.advance;
            padding.left = padding.left.max(-glyph.left);
            padding.right = padding.right.max(right);
            padding.top = padding.top.max(-glyph.top);
        }
        padding
    }

    /// What takes the padding out of each advance again.
    pub fn spacing(&self) -> Option<i16> {
        (-self.left - self.right).try_into().ok()
    }
}

/// The bitmap that a character becomes, and where its visible pixels lie in that.
pub struct Cell {
    pub character: char,
    width: u16,
    height: u16,
    pub visible: Rect,
}

impl Glyph {
    /// Moves a glyph in that overhangs more than the padding. `None` if the cell is too large.
    pub fn cell(&self, padding: &Padding) -> Option<Cell> {
        let width = u16::try_from(padding.left + self.advance + padding.right).ok()?;
        let width = width.max(self.width);
        let x = (padding.left + self.left).clamp(0, (width - self.width).into());
        let y = u16::try_from((padding.top + self.top).max(0)).ok()?;
        Some(Cell {
            character: self.character,
            width,
            height: y.checked_add(self.height)?.max(1),
            visible: Rect::new(x, y.into(), self.width.into(), self.height.into()),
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
