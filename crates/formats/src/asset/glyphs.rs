use super::bitmap::Bitmap;
use crate::error::Result;
use crate::{font, wire};
use alloc::vec::Vec;
use mode13_gfx::{Frame, Rect};

/// What a font holds besides its glyphs.
const TABLES_BYTES: usize = 2560;

/// A font, in which each glyph is as wide as its advance less the spacing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyphs {
    /// The distance from one line to the next.
    pub height: u16,
    /// The gap after every glyph. Below 0, glyphs overlap.
    pub spacing: i16,
    /// The index that coloured text replaces.
    pub ink: Option<u8>,
    /// Each character's picture.
    pub glyphs: Vec<(char, Bitmap)>,
    /// Whether the characters stand for the codes of code page 437, and are not Unicode.
    pub is_cp437: bool,
}

wire!(struct Glyphs { height, spacing, ink, glyphs, is_cp437 });

impl Glyphs {
    /// About what its font takes of the heap.
    pub fn heap_bytes(&self) -> usize {
        let glyphs = self.glyphs.iter();
        let each = glyphs.map(|(_, bitmap)| size_of::<Frame>() + bitmap.pixels.len());
        TABLES_BYTES + each.sum::<usize>()
    }

    /// Cuts an XML font out of its image.
    pub fn cut(font: &font::Font, sheet: Bitmap<&[u8]>) -> Result<Self> {
        let areas = font.glyphs.iter().map(|glyph| {
            let area = Rect::new(
                glyph.x.into(),
                glyph.y.into(),
                glyph.width.into(),
                font.height.into(),
            );
            (area, glyph.line)
        });
        let characters = font.glyphs.iter().map(|glyph| char::from(glyph.code));
        Ok(Self {
            height: font.height.into(),
            spacing: font.padding.into(),
            ink: font.replace_color,
            glyphs: characters.zip(sheet.cut(areas, "char")?).collect(),
            is_cp437: true,
        })
    }
}
