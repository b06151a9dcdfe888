//! Fonts whose glyphs have offsets, advances of their own and kerning.

use super::glyphs::Font;
use super::layout::{Block, Line};
use crate::surface::Surface;
use alloc::{rc::Rc, vec, vec::Vec};
use mode13_core::Point;

/// Where a glyph is drawn and how far it moves the pen, for [`Font::with_placements`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// From the pen, which is at the top of the line, to the image's top left corner.
    pub offset: (i16, i16),
    /// How far the pen moves.
    pub advance: i16,
    /// How much further it moves if that character comes next.
    pub kerning: Vec<(char, i16)>,
}

impl Font {
    /// The font with these characters placed as given. The other glyphs are drawn at the pen, and
    /// move it by their width and the spacing.
    ///
    /// ASCII text is fastest if its glyphs all have one offset.
    #[must_use]
    pub fn with_placements(mut self, all: impl IntoIterator<Item = (char, Placement)>) -> Self {
        let mut glyphs = vec![Adjustment::default(); self.glyphs.len()];
        for (character, placement) in all {
            let Ok(index) = self.position(character) else {
                continue;
            };
            let (width, glyph) = (self.image(&self.glyphs[index]).width(), &mut glyphs[index]);
            glyph.offset = Point::new(placement.offset.0.into(), placement.offset.1.into());
            glyph.advance = (i32::from(placement.advance) - width).saturating_sub(self.spacing);
            glyph.kerning.clear();
            for (second, amount) in placement.kerning {
                if let Ok(second) = self.position(second) {
                    let at = glyph.kerning.partition_point(|pair| pair.0 < second);
                    glyph.kerning.insert(at, (second, amount));
                }
            }
        }
        let distance = |glyph: &Adjustment| glyph.offset.x.abs().max(glyph.offset.y.abs());
        let letter = self.index('A').or(self.index('0'));
        self.placed = Some(Rc::new(Adjustments {
            origin: letter.map_or(Point::default(), |index| glyphs[index].offset),
            farthest: glyphs.iter().map(distance).max().unwrap_or(0),
            has_kerning: glyphs.iter().any(|glyph| !glyph.kerning.is_empty()),
            glyphs,
        }));
        // The letters that were made so far know nothing of this.
        self.letters = Self::no_letters();
        self.index_ascii();
        self
    }

    /// From the pen to the top left corner of a character's [image](Self::glyph).
    pub fn offset(&self, character: char) -> Point {
        let glyph = self.placed.as_ref().zip(self.index(character));
        glyph.map_or(Point::default(), |(placed, index)| {
            placed.adjustments().glyphs[index].offset
        })
    }

    /// What is added to the [advance](Self::advance) of `first` when `second` follows it.
    pub fn kerning(&self, first: char, second: char) -> i32 {
        let placed = self.placed.as_ref();
        placed.map_or(0, |placed| placed.kerning(self, first, second))
    }
}

/// How a glyph differs from one that has no [`Placement`]. It also holds for an outlined copy.
#[derive(Clone, Default)]
pub(super) struct Adjustment {
    pub offset: Point,
    advance: i32,
    /// By the index of the next glyph, in order.
    pub kerning: Vec<(usize, i16)>,
}

pub(super) struct Adjustments {
    /// In the order of the font's.
    pub glyphs: Vec<Adjustment>,
    /// The offset of the glyphs that are drawn in runs.
    pub origin: Point,
    /// The largest offset, in any direction.
    farthest: i32,
    pub has_kerning: bool,
}

impl Adjustments {
    /// No pixel of a glyph is further from its pen than this.
    pub fn reach(&self, font: &Font) -> i32 {
        self.farthest + font.widest.max(font.tallest)
    }
}

/// What text does differently in such a font. It is a trait so that only a game that has such a
/// font links the code, and other text pays one test for each call.
pub(super) trait Placed {
    fn adjustments(&self) -> &Adjustments;
    fn extra_advance(&self, font: &Font, character: char) -> i32;
    fn kerning(&self, font: &Font, first: char, second: char) -> i32;
    fn take_line<'a>(&self, font: &Font, rest: &mut &'a str, width: i32) -> Line<'a>;
    fn draw(&self, on: &mut Surface, font: &Font, text: &str, at: Point, color: u8);
    fn draw_block(&self, on: &mut Surface, font: &Font, block: &Block);
}

impl Placed for Adjustments {
    fn adjustments(&self) -> &Adjustments {
        self
    }

    fn extra_advance(&self, font: &Font, character: char) -> i32 {
        let index = font.index(character);
        index.map_or(0, |index| self.glyphs[index].advance)
    }

    fn kerning(&self, font: &Font, first: char, second: char) -> i32 {
        let amount = || {
            let (pairs, second) = (
                &self.glyphs[font.index(first)?].kerning,
                font.index(second)?,
            );
            let pair = pairs.get(pairs.partition_point(|pair| pair.0 < second))?;
            (pair.0 == second).then_some(pair.1)
        };
        amount().map_or(0, i32::from)
    }

    fn take_line<'a>(&self, font: &Font, rest: &mut &'a str, width: i32) -> Line<'a> {
        font.break_line(self.has_kerning.then_some(self), rest, width)
    }

    fn draw(&self, on: &mut Surface, font: &Font, text: &str, at: Point, color: u8) {
        on.place_text(font, Some(self), text, at, color);
    }

    fn draw_block(&self, on: &mut Surface, font: &Font, block: &Block) {
        on.place_lines(font, Some(self), block);
    }
}
