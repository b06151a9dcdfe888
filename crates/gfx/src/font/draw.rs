//! Draws text: runs of ASCII as one piece of machine code after another, the rest glyph by glyph.

use super::glyphs::{Font, Shortcut};
use crate::code::{PITCH, Style};
use crate::image::{Size, TRANSPARENT, offset};
use crate::surface::Surface;
use mode13_core::Point;

impl Surface {
    /// Draws text with its top left corner at `at`; `\n` starts a new line.
    ///
    /// `color` takes the place of the font's ink. A font without an ink keeps its own colours.
    #[inline]
    pub fn draw_text(&mut self, font: &Font, text: &str, at: impl Into<Point>, color: u8) {
        self.text(font, text, at.into(), color);
    }

    fn text(&mut self, font: &Font, mut text: &str, at: Point, color: u8) {
        let mut pen = at;
        loop {
            text = &text[self.run_of_text(font, text.as_bytes(), &mut pen, color)..];
            let mut characters = text.chars();
            let Some(character) = characters.next() else {
                return;
            };
            text = characters.as_str();
            let is_past_sight = pen.y >= self.clip.bottom
                || pen.y <= self.clip.top - font.tallest
                || pen.x >= self.clip.right && font.spacing >= 0;
            if character == '\n' {
                pen = Point::new(at.x, pen.y.saturating_add(font.height));
            } else if is_past_sight {
                text = text.find('\n').map_or("", |end| &text[end..]);
            } else if character != '\r' || !text.starts_with('\n') {
                self.character(font, character, pen, color);
                pen.x = pen.x.saturating_add(font.advance(character));
            }
        }
    }

    /// Draws the leading bytes that have a shortcut and need no clipping, and returns their count.
    #[inline(always)]
    fn run_of_text(&mut self, font: &Font, text: &[u8], pen: &mut Point, color: u8) -> usize {
        let last_x = self.right_for_code - font.widest;
        let fits = (self.clip.left..=last_x).contains(&pen.x)
            && (self.clip.top..=self.clip.bottom - font.tallest).contains(&pen.y);
        if !fits {
            return 0;
        }
        let first = offset(*pen, PITCH as i32);
        let start = self.address(first);
        let last = start.wrapping_add((last_x - pen.x) as usize);
        let (mut target, mut rest) = (start, text);
        let (shortcuts, ink) = (&*font.shortcuts, u32::from(color) * 0x0101_0101);
        while let [byte, later @ ..] = rest {
            let shortcut = &shortcuts[usize::from(*byte)];
            let Some(routine) = shortcut.get().routine.filter(|_| target <= last) else {
                break;
            };
            // SAFETY: the routine is this font's, whose largest glyph is within the clip here.
            unsafe { routine.run_inked(target, ink) };
            target = target.wrapping_add(shortcut.get().advance);
            rest = later;
        }
        let moved = (target as usize - start as usize) as i32;
        if rest.len() != text.len() {
            let width = (moved - font.spacing.min(0)).min(self.clip.right - pen.x);
            self.note_change(first, Size::new(width, font.tallest));
        }
        pen.x += moved;
        text.len() - rest.len()
    }

    #[inline(never)]
    fn character(&mut self, font: &Font, character: char, at: Point, color: u8) {
        let Some(glyph) = font.find(character) else {
            return;
        };
        let (image, ink) = (font.image(glyph), font.ink.unwrap_or(TRANSPARENT));
        if self.fits(at, image.width(), image.height()) {
            let routine = image.routine(&glyph.code, Style::Inked(ink));
            if let (true, Ok(advance)) =
                (character.is_ascii(), u16::try_from(font.advance(character)))
                && character != '\r'
            {
                let advance = advance.into();
                font.shortcuts[character as usize].set(Shortcut { routine, advance });
            }
        }
        match self.aim(image, &glyph.code, at) {
            // SAFETY: the routine is this image's, and `aim` found all of it within the clip.
            Some((routine, target)) => unsafe {
                routine.run_inked(target, u32::from(color) * 0x0101_0101);
            },
            None => self.draw_mapped(image, at, |own, _| if own == ink { color } else { own }),
        }
    }
}
