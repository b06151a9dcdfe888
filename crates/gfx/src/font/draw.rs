//! Draws text: runs of ASCII as one piece of machine code after another, the rest glyph by glyph.

use super::glyphs::{Font, Made};
use super::placed::{Adjustments, Placed};
use crate::code::{self, Letter, Style};
use crate::image::{Size, TRANSPARENT, offset};
use crate::surface::Surface;
use core::cell::Cell;
use mode13_core::Point;

impl Surface {
    /// Draws text with its top left corner at `at`; `\n` starts a new line.
    ///
    /// `color` takes the place of the font's ink. A font without an ink keeps its own colours.
    #[inline]
    pub fn draw_text(&mut self, font: &Font, text: &str, at: impl Into<Point>, color: u8) {
        self.text(font, text, at.into(), color);
    }

    fn text(&mut self, font: &Font, text: &str, at: Point, color: u8) {
        match &font.placed {
            None => self.place_text(font, None, text, at, color),
            Some(placed) => placed.draw(self, font, text, at, color),
        }
    }

    #[inline(always)]
    pub(super) fn place_text(
        &mut self,
        font: &Font,
        placed: Option<&Adjustments>,
        mut text: &str,
        at: Point,
        color: u8,
    ) {
        // The pen is kept where the glyphs of a run are drawn.
        let at = placed.map_or(at, |placed| shifted(at, placed.origin));
        let overhang = placed.map_or_else(|| font.spacing.min(0).wrapping_neg(), |_| font.widest);
        let (mut pen, letters) = (at, font.letters.get(self.width(), || self.earns_code(1)));
        loop {
            if let Some(letters) = letters {
                let bytes = text.as_bytes();
                text = &text[self.run_of_text(font, letters, bytes, overhang, &mut pen, color)..];
            }
            let mut characters = text.chars();
            let Some(character) = characters.next() else {
                return;
            };
            text = characters.as_str();
            let is_past_sight = match placed {
                None => {
                    pen.y >= self.clip.bottom
                        || pen.y <= self.clip.top - font.tallest
                        || pen.x >= self.clip.right && font.spacing >= 0
                }
                Some(placed) => {
                    let (y, reach) = (pen.y.saturating_sub(placed.origin.y), placed.reach(font));
                    y >= self.clip.bottom + reach || y <= self.clip.top - reach
                }
            };
            if character == '\n' {
                pen = Point::new(at.x, pen.y.saturating_add(font.height));
            } else if is_past_sight {
                let end = text.bytes().position(|byte| byte == b'\n');
                text = end.map_or("", |end| &text[end..]);
            } else if character != '\r' || !text.starts_with('\n') {
                let (mut letters, mut corner, mut kerning) = (letters, pen, 0);
                if let Some(placed) = placed
                    && let Some(index) = font.index(character)
                {
                    let glyph = &placed.glyphs[index];
                    // Such a glyph gets no letter, and so ends every run.
                    if glyph.offset != placed.origin || !glyph.kerning.is_empty() {
                        (letters, corner) = (None, shifted(pen, glyph.offset - placed.origin));
                        let next = text.chars().next();
                        kerning = next.map_or(0, |next| placed.kerning(font, character, next));
                    }
                }
                self.character(font, letters, character, corner, color);
                let advance = font.advance(character).saturating_add(kerning);
                pen.x = pen.x.saturating_add(advance);
            }
        }
    }

    /// Draws the leading bytes that have a letter and need no clipping, and returns their count.
    /// No glyph ends more than `overhang` beyond its advance.
    #[inline(always)]
    fn run_of_text(
        &mut self,
        font: &Font,
        letters: &[Cell<Letter>],
        text: &[u8],
        overhang: i32,
        pen: &mut Point,
        color: u8,
    ) -> usize {
        let last_x = self.clip.right - font.widest;
        let fits = (self.clip.left..=last_x).contains(&pen.x)
            && (self.clip.top..=self.clip.bottom - font.tallest).contains(&pen.y);
        if !fits || text.is_empty() {
            return 0;
        }
        let first = offset(*pen, self.width());
        let (start, room) = (self.address(first), (last_x - pen.x) as u32);
        let ink = u32::from(color) * 0x0101_0101;
        // SAFETY: the letters are this font's for this width, and its largest glyph is within the
        // clip anywhere in the room.
        let (mut count, end) = unsafe { code::run_text(letters, text, start, room, ink) };
        let mut moved = (end as usize).wrapping_sub(start as usize) as i32;
        if let Some(&byte) = text.get(count)
            && let Ok(advance) = u16::try_from(letters[usize::from(byte)].get().advance)
        {
            (count, moved) = (count + 1, moved + i32::from(advance));
        }
        if count != 0 {
            let width = (moved + overhang).min(self.clip.right - pen.x);
            self.note_change(first, Size::new(width, font.tallest));
        }
        pen.x += moved;
        count
    }

    #[inline(never)]
    fn character(
        &mut self,
        font: &Font,
        letters: Option<&[Cell<Letter>]>,
        character: char,
        at: Point,
        color: u8,
    ) {
        let Some(glyph) = font.find(character) else {
            return;
        };
        let (Made { image, code }, ink) = (font.made(glyph), font.ink.unwrap_or(TRANSPARENT));
        let aimed = self.aim(image, code, Style::Inked(ink), at);
        let Some((routine, target)) = aimed else {
            return self.draw_mapped(image, at, |own, _| if own == ink { color } else { own });
        };
        // SAFETY: the routine is this image's, and all of that is within the clip.
        unsafe { routine.run_inked(target, u32::from(color) * 0x0101_0101) };
        if let Some(letters) = letters
            && character.is_ascii()
            && character != '\r'
            && let Ok(advance) = u16::try_from(font.advance(character))
        {
            let advance = advance.into();
            letters[character as usize].set(Letter { routine, advance });
        }
    }
}

fn shifted(point: Point, by: Point) -> Point {
    Point::new(point.x.saturating_add(by.x), point.y.saturating_add(by.y))
}
