use super::bitmap::Bitmap;
use crate::error::Result;
use crate::wire::Wire;
use crate::{font, wire};
use alloc::vec::Vec;
use mode13_gfx::{Frame, Placement, Rect};

/// What a font holds besides its glyphs.
const TABLES_BYTES: usize = 2560;

/// A font, in which each glyph is as wide as its advance less the spacing, unless it is placed.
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
    /// The glyphs that have an offset, kerning or another advance.
    pub placements: Placements,
}

wire!(struct Glyphs { height, spacing, ink, glyphs, is_cp437, placements });

/// A list of placements. It stays in its stored form until it is asked for, so that only a game
/// that has any links their reader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placements {
    bytes: Vec<u8>,
}

wire!(struct Placements { bytes });
wire!(struct Placement { offset, advance, kerning });

impl Placements {
    /// Stores a list.
    pub fn new(list: Vec<(char, Placement)>) -> Self {
        let bytes = if list.is_empty() {
            Vec::new()
        } else {
            list.to_bytes()
        };
        Self { bytes }
    }

    /// Whether the list has no item.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The list.
    pub fn into_vec(self) -> Result<Vec<(char, Placement)>> {
        if self.is_empty() {
            Ok(Vec::new())
        } else {
            Wire::from_bytes(self.bytes)
        }
    }
}

impl Glyphs {
    /// About what its font takes of the heap.
    pub fn heap_bytes(&self) -> usize {
        let glyphs = self.glyphs.iter();
        let each = glyphs.map(|(_, bitmap)| size_of::<Frame>() + bitmap.pixels.len());
        TABLES_BYTES + each.sum::<usize>() + 2 * self.placements.bytes.len()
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
            placements: Placements::default(),
        })
    }
}
