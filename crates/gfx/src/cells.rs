//! What a text mode shows.

use alloc::{boxed::Box, vec};
use core::fmt::{self, Write};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use ia32_dos_rt::cp437;
use mode13_core::{Point, Rect};

/// The 16 colours of text, which also start the default palette.
#[allow(missing_docs)]
pub mod color {
    pub const BLACK: u8 = 0;
    pub const BLUE: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const CYAN: u8 = 3;
    pub const RED: u8 = 4;
    pub const MAGENTA: u8 = 5;
    pub const BROWN: u8 = 6;
    pub const LIGHT_GREY: u8 = 7;
    pub const DARK_GREY: u8 = 8;
    pub const LIGHT_BLUE: u8 = 9;
    pub const LIGHT_GREEN: u8 = 10;
    pub const LIGHT_CYAN: u8 = 11;
    pub const LIGHT_RED: u8 = 12;
    pub const LIGHT_MAGENTA: u8 = 13;
    pub const YELLOW: u8 = 14;
    pub const WHITE: u8 = 15;
}

const PAPER_BITS: u16 = 0xF000;

/// One place on a text screen: a character, in a colour of ink on a colour of paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    /// A space on black.
    pub const BLANK: Self = Self::from_code(b' ', color::LIGHT_GREY, color::BLACK);

    /// A character that code page 437 lacks shows as `?`. Colours count modulo 16.
    #[inline]
    pub fn new(character: char, ink: u8, paper: u8) -> Self {
        Self::from_code(encode(character), ink, paper)
    }

    /// Likewise, for a glyph's number in code page 437.
    #[inline]
    pub const fn from_code(code: u8, ink: u8, paper: u8) -> Self {
        Self(u16::from_le_bytes([code, paper << 4 | ink & 15]))
    }

    /// The character.
    pub fn character(self) -> char {
        cp437::decode_glyph(self.0 as u8)
    }

    /// The colour of the character.
    #[inline]
    pub const fn ink(self) -> u8 {
        (self.0 >> 8) as u8 & 15
    }

    /// The same character with the opposite of each colour, which stands out on any paper.
    pub const fn inverted(self) -> Self {
        Self(self.0 ^ 0x7700)
    }

    /// The colour behind it.
    #[inline]
    pub const fn paper(self) -> u8 {
        (self.0 >> 12) as u8
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (character, ink, paper) = (self.character(), self.ink(), self.paper());
        write!(f, "{character:?} in {ink} on {paper}")
    }
}

#[inline]
fn encode(character: char) -> u8 {
    match character.is_ascii() {
        true => character as u8,
        false => encode_other(character),
    }
}

/// Remembers its answers: searching the code page takes hundreds of cycles, and walls are made of
/// these characters.
fn encode_other(character: char) -> u8 {
    static KNOWN: [AtomicU32; 256] = [const { AtomicU32::new(0) }; 256];
    let number = u32::from(character);
    let slot = &KNOWN[usize::from((number + (number >> 8)) as u8)];
    let mut entry = slot.load(Relaxed);
    if entry >> 8 != number {
        entry = number << 8 | u32::from(cp437::encode_glyph(character).unwrap_or(b'?'));
        slot.store(entry, Relaxed);
    }
    entry as u8
}

/// A grid of [`Cell`]s to draw on. Every draw is clipped to it, whatever its coordinates.
///
/// It displays as its characters, a line for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    width: i32,
    height: i32,
    words: Box<[u16]>,
}

impl Cells {
    /// A grid of [`Cell::BLANK`].
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
            words: vec![Cell::BLANK.0; usize::from(width) * usize::from(height)].into(),
        }
    }

    /// The area of the grid, with its corner at 0, 0.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Every cell, row by row, as video memory holds it.
    #[inline]
    pub fn words(&self) -> &[u16] {
        &self.words
    }

    /// The same, to change.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u16] {
        &mut self.words
    }

    /// The cell at a place; `None` outside the grid.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<Cell> {
        self.index(at.into()).map(|index| Cell(self.words[index]))
    }

    /// Sets one cell.
    #[inline(always)]
    pub fn set(&mut self, at: impl Into<Point>, cell: Cell) {
        if let Some(index) = self.index(at.into()) {
            self.words[index] = cell.0;
        }
    }

    /// Puts a character on the paper that is there.
    #[inline]
    pub fn put(&mut self, at: impl Into<Point>, character: char, ink: u8) {
        if let Some(index) = self.index(at.into()) {
            self.words[index] = self.words[index] & PAPER_BITS | Cell::new(character, ink, 0).0;
        }
    }

    /// Writes text on the paper that is there. `\n` starts a new line, and nothing wraps.
    pub fn print(&mut self, text: &str, at: impl Into<Point>, ink: u8) {
        let (at, ink) = (at.into(), Cell::from_code(0, ink, 0).0);
        let hidden = at.x.min(0).unsigned_abs() as usize;
        for (y, line) in (at.y..self.height).zip(text.lines()) {
            let Some(first) = self.index(Point::new(at.x.max(0), y)) else {
                continue;
            };
            let row = &mut self.words[first..][..(self.width - at.x.max(0)) as usize];
            let mut characters = line.chars();
            characters.by_ref().take(hidden).for_each(drop);
            for (word, character) in row.iter_mut().zip(characters) {
                *word = *word & PAPER_BITS | ink | u16::from(encode(character));
            }
        }
    }

    /// Writes each line of a text in the middle of an area's width, from its top row down.
    pub fn print_centered(&mut self, text: &str, area: Rect, ink: u8) {
        for (y, line) in (area.y..self.height).zip(text.lines()) {
            let margin = area.width.saturating_sub(line.chars().count() as i32) / 2;
            self.print(line, (area.x.saturating_add(margin), y), ink);
        }
    }

    /// Like [`print`](Self::print) for what `format_args!` gives, without allocating.
    pub fn print_fmt(&mut self, text: fmt::Arguments, at: impl Into<Point>, ink: u8) {
        struct Pen<F>(F);
        impl<F: FnMut(char)> Write for Pen<F> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().for_each(&mut self.0);
                Ok(())
            }
        }
        let mut at = at.into();
        let left = at.x;
        let mut pen = Pen(|character| match character {
            '\n' => at = Point::new(left, at.y.saturating_add(1)),
            _ => {
                self.put(at, character, ink);
                at.x = at.x.saturating_add(1);
            }
        });
        // Only a value's own `Display` can fail, and what it wrote until then stays.
        _ = pen.write_fmt(text);
    }

    /// Puts a row of `total` characters, such as hearts, every other cell. The first `filled` have
    /// the first ink and the rest the second.
    pub fn draw_tally(
        &mut self,
        at: impl Into<Point>,
        character: char,
        (filled, total): (i32, i32),
        (ink, empty_ink): (u8, u8),
    ) {
        let at = at.into();
        for (index, x) in (0..total).zip((at.x..self.width).step_by(2)) {
            self.put(
                (x, at.y),
                character,
                if index < filled { ink } else { empty_ink },
            );
        }
    }

    /// Fills the grid.
    pub fn clear(&mut self, cell: Cell) {
        self.fill_rect(self.bounds(), cell);
    }

    /// Fills an area.
    #[inline(never)]
    pub fn fill_rect(&mut self, area: Rect, cell: Cell) {
        let Some(area) = area.intersection(self.bounds()) else {
            return;
        };
        let (first, width) = (self.offset(area.origin()), area.width as usize);
        self.words[first..first + width].fill(cell.0);
        for row in 1..area.height as usize {
            (self.words).copy_within(first..first + width, first + row * self.width as usize);
        }
    }

    /// Fills an area with `paper`, and rules a line around its inside. It must be 2x2 or more.
    pub fn draw_box(&mut self, area: Rect, ink: u8, paper: u8) {
        if area.width < 2 || area.height < 2 {
            return;
        }
        // In code page 437, the sides are │ and ─, and the corners ┌ ┐ and └ ┘.
        let cell = |code| Cell::from_code(code, ink, paper);
        let Rect { x, y, .. } = area;
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        self.fill_rect(area, cell(b' '));
        for x in [x, right] {
            self.fill_rect(Rect::new(x, y, 1, area.height), cell(0xB3));
        }
        for (y, left_end, right_end) in [(y, 0xDA, 0xBF), (bottom, 0xC0, 0xD9)] {
            self.fill_rect(Rect::new(x, y, area.width, 1), cell(0xC4));
            self.set((x, y), cell(left_end));
            self.set((right, y), cell(right_end));
        }
    }

    /// Copies another grid, with its top left corner at `at`.
    #[inline]
    pub fn copy_from(&mut self, source: &Self, at: impl Into<Point>) {
        let at = at.into();
        let area = Rect::new(at.x, at.y, source.width, source.height);
        if area == self.bounds() {
            return self.words.copy_from_slice(&source.words);
        }
        let Some(area) = area.intersection(self.bounds()) else {
            return;
        };
        for y in area.y..area.bottom() {
            let (start, len) = (Point::new(area.x, y), area.width as usize);
            let (from, to) = (source.offset(start - at), self.offset(start));
            self.words[to..][..len].copy_from_slice(&source.words[from..][..len]);
        }
    }

    #[inline(always)]
    fn index(&self, at: Point) -> Option<usize> {
        // What is negative becomes too large.
        let is_inside = (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32;
        is_inside.then(|| self.offset(at))
    }

    #[inline]
    fn offset(&self, at: Point) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.words
            .chunks(self.width.max(1) as usize)
            .try_for_each(|row| {
                (row.iter()).try_for_each(|&word| f.write_char(Cell(word).character()))?;
                f.write_char('\n')
            })
    }
}
