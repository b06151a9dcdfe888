//! A font, and which glyph it has for a character.

use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::cell::OnceCell;

use super::placed::Placed;
use crate::code::{Letter, Slot, Style, Tables};
use crate::image::{Image, TRANSPARENT};
use mode13_core::Rect;

/// A bitmap font: one image a character, each as wide as it needs to be.
///
/// A letter that the font lacks is drawn in its other case, any other character as `?`, and
/// without that as a gap.
pub struct Font {
    /// In the order of their characters.
    pub(super) glyphs: Vec<Glyph>,
    /// Makes the image of a glyph that has none yet, given its index.
    pub(super) make_image: fn(usize) -> Image,
    /// Which glyph each ASCII character is drawn with, so that most text needs no search.
    pub(super) ascii: [Option<u8>; 128],
    /// The advance of each ASCII character.
    pub(super) advances: Box<[i32; 128]>,
    pub(super) height: i32,
    pub(super) spacing: i32,
    pub(super) ink: Option<u8>,
    pub(super) widest: i32,
    pub(super) tallest: i32,
    /// By byte of text. They lead into the glyphs' code.
    pub(super) letters: Tables<Letter>,
    pub(super) placed: Option<Rc<dyn Placed>>,
}

pub(super) struct Glyph {
    pub character: char,
    /// Boxed, so that a glyph that is never made costs next to nothing.
    made: OnceCell<Box<Made>>,
}

pub(super) struct Made {
    pub image: Image,
    pub code: Slot,
}

impl Glyph {
    pub fn new(character: char) -> Self {
        let made = OnceCell::new();
        Self { character, made }
    }
}

impl Made {
    #[inline(never)]
    fn new(image: Image) -> Box<Self> {
        let code = Slot::default();
        Box::new(Self { image, code })
    }
}

impl Font {
    /// A font whose lines are `height` apart, with `spacing` columns between characters.
    ///
    /// [`draw_text`](crate::Surface::draw_text) replaces the colour `ink` with the one it is given.
    pub fn new(
        glyphs: impl IntoIterator<Item = (char, Image)>,
        height: i32,
        spacing: i32,
        ink: Option<u8>,
    ) -> Self {
        let mut font = Self::empty(height, spacing, ink);
        for (character, image) in glyphs {
            font.insert(character, image);
        }
        font.index_ascii();
        font
    }

    /// A font placed like this one, of other images for the same characters.
    pub(super) fn with_images(
        &self,
        height: i32,
        spacing: i32,
        change: impl Fn(&Image) -> Image,
    ) -> Self {
        let mut font = Self::empty(height, spacing, self.ink);
        font.placed = self.placed.clone();
        for glyph in &self.glyphs {
            font.insert(glyph.character, change(self.image(glyph)));
        }
        font.index_ascii();
        font
    }

    #[inline(never)]
    fn insert(&mut self, character: char, image: Image) {
        self.widest = self.widest.max(image.width());
        self.tallest = self.tallest.max(image.height());
        let index = self.position(character).unwrap_or_else(|index| {
            self.glyphs.insert(index, Glyph::new(character));
            index
        });
        self.glyphs[index].made = Made::new(image).into();
    }

    #[inline(never)]
    pub(super) fn index_ascii(&mut self) {
        for code in 0..128 {
            // ASCII glyphs sort first, so their indices fit a byte.
            self.ascii[code] = self.choose(code as u8 as char).map(|index| index as u8);
            self.advances[code] = self.work_out_advance(code as u8 as char);
        }
    }

    pub(super) fn empty(height: i32, spacing: i32, ink: Option<u8>) -> Self {
        Self {
            glyphs: Vec::new(),
            make_image: |_| unreachable!(),
            ascii: [None; 128],
            advances: Box::new([0; 128]),
            height,
            spacing,
            ink,
            widest: 0,
            tallest: 0,
            letters: Self::no_letters(),
            placed: None,
        }
    }

    pub(super) fn no_letters() -> Tables<Letter> {
        Tables::new(256)
    }

    /// Makes now the code that drawing these characters on the screen would, so that no frame
    /// pays for it.
    pub fn prepare(&self, characters: impl IntoIterator<Item = char>) {
        let style = Style::Inked(self.ink.unwrap_or(TRANSPARENT));
        for glyph in characters
            .into_iter()
            .filter_map(|character| self.find(character))
        {
            let Made { image, code } = self.made(glyph);
            code.prepare(image, style);
        }
    }

    /// The distance from one line to the next.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The colour in the glyphs that is replaced when text is drawn.
    pub fn ink(&self) -> Option<u8> {
        self.ink
    }

    /// The characters that have a glyph, in ascending order.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.glyphs.iter().map(|glyph| glyph.character)
    }

    /// The area that `text` takes when it is drawn at 0, 0. Glyphs with an
    /// [offset](Self::offset) or a short advance may overhang it.
    pub fn measure(&self, text: &str) -> Rect {
        let kerned = self
            .placed
            .as_deref()
            .filter(|placed| placed.adjustments().has_kerning);
        let (mut area, mut characters) = (Rect::default(), text.chars());
        while !characters.as_str().is_empty() {
            let (mut pen, mut previous) = (0_i32, None);
            while let Some(character) = characters.next().filter(|&next| next != '\n') {
                if character == '\r' && characters.as_str().starts_with('\n') {
                    continue;
                }
                if let Some((kerned, previous)) = kerned.zip(previous.replace(character)) {
                    pen = pen.saturating_add(kerned.kerning(self, previous, character));
                }
                pen = pen.saturating_add(self.advance(character));
            }
            if previous.is_some() {
                area.width = area.width.max(pen.saturating_sub(self.spacing));
            }
            area.height = area.height.saturating_add(self.height);
        }
        area
    }

    /// The image that is drawn for a character, if any is.
    #[inline]
    pub fn glyph(&self, character: char) -> Option<&Image> {
        self.find(character).map(|glyph| self.image(glyph))
    }

    pub(super) fn image<'a>(&self, glyph: &'a Glyph) -> &'a Image {
        &self.made(glyph).image
    }

    pub(super) fn made<'a>(&self, glyph: &'a Glyph) -> &'a Made {
        let make = || (self.make_image)(self.position(glyph.character).unwrap_or(0));
        glyph.made.get_or_init(|| Made::new(make()))
    }

    #[inline]
    pub(super) fn find(&self, character: char) -> Option<&Glyph> {
        Some(&self.glyphs[self.index(character)?])
    }

    /// Of the glyph that is drawn for a character.
    #[inline]
    pub(super) fn index(&self, character: char) -> Option<usize> {
        match self.ascii.get(character as usize) {
            Some(&chosen) => chosen.map(usize::from),
            None => self.choose(character),
        }
    }

    fn choose(&self, character: char) -> Option<usize> {
        let fallback = if character.is_whitespace() { ' ' } else { '?' };
        let upper = character.to_ascii_uppercase();
        let lower = character.to_ascii_lowercase();
        let candidates = [character, upper, lower, fallback];
        candidates
            .into_iter()
            .find_map(|candidate| self.position(candidate).ok())
    }

    #[inline(never)]
    pub(super) fn position(&self, character: char) -> Result<usize, usize> {
        self.glyphs
            .binary_search_by_key(&character, |glyph| glyph.character)
    }

    /// How far a character moves the pen, without [kerning](Self::kerning).
    #[inline]
    pub fn advance(&self, character: char) -> i32 {
        match self.advances.get(character as usize) {
            Some(&advance) => advance,
            None => self.work_out_advance(character),
        }
    }

    fn work_out_advance(&self, character: char) -> i32 {
        let placed = self.placed.as_ref();
        let extra = placed.map_or(0, |placed| placed.extra_advance(self, character));
        self.glyph(character)
            .map_or(self.height.max(0) / 2, Image::width)
            .saturating_add(self.spacing.saturating_add(extra))
    }
}
