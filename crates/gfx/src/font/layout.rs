//! Breaks text into lines and places them in a box, with no allocation.

use super::glyphs::Font;
use super::placed::{Adjustments, Placed};
use crate::surface::Surface;
use mode13_core::{Align, Rect};

/// A line of text and its width, from [`Font::wrap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The characters, with no line end and no spaces at the end.
    pub text: &'a str,
    /// What [`Font::measure`] gives for them.
    pub width: i32,
}

/// Text that is wrapped to `width`, and aligned in an area.
pub(super) struct Block<'a> {
    text: &'a str,
    width: i32,
    area: Rect,
    align: Align,
    color: u8,
}

impl Font {
    /// The lines of `text` when none may be wider than `width`.
    ///
    /// Lines end at `\n`, or else at the last spaces that fit, which are dropped. A word too long
    /// for a line of its own is cut between characters, of which each line gets at least one.
    pub fn wrap<'a>(&self, text: &'a str, width: i32) -> impl Iterator<Item = Line<'a>> + Clone {
        let mut rest = text;
        core::iter::from_fn(move || (!rest.is_empty()).then(|| self.take_line(&mut rest, width)))
    }

    /// The area that `text` takes when it is wrapped to `width` and drawn at 0, 0.
    pub fn measure_wrapped(&self, text: &str, width: i32) -> Rect {
        self.wrap(text, width).fold(Rect::default(), |area, line| {
            let height = area.height.saturating_add(self.height);
            Rect::new(0, 0, area.width.max(line.width), height)
        })
    }

    /// The font with its lines `height` apart.
    #[must_use]
    pub fn with_height(mut self, height: i32) -> Self {
        self.height = height;
        self
    }

    /// A copy in which each colour is replaced by its entry in `table`, but for the ink.
    #[must_use]
    pub fn recolored(&self, table: &[u8; 256]) -> Self {
        let mut table = *table;
        if let Some(ink) = self.ink {
            table[usize::from(ink)] = ink;
        }
        self.with_images(self.height, self.spacing, |image| image.recolored(&table))
    }

    fn take_line<'a>(&self, rest: &mut &'a str, width: i32) -> Line<'a> {
        match &self.placed {
            None => self.break_line(None, rest, width),
            Some(placed) => placed.take_line(self, rest, width),
        }
    }

    #[inline(always)]
    pub(super) fn break_line<'a>(
        &self,
        kerned: Option<&Adjustments>,
        rest: &mut &'a str,
        width: i32,
    ) -> Line<'a> {
        let text = *rest;
        let limit = width.saturating_add(self.spacing);
        // Each is a length in bytes, and where the pen is after it.
        let (mut inked, mut words) = ((0, 0), (0, 0));
        let (mut pen, mut next) = (0_i32, text.len());
        let (mut index, mut previous) = (0, None);
        loop {
            let (count, after) = match kerned {
                None => self.fit_letters(&text.as_bytes()[index..], pen, limit),
                Some(_) => (0, pen),
            };
            if count != 0 {
                (index, pen) = (index + count, after);
                inked = (index, pen);
            }
            let Some(character) = text[index..].chars().next() else {
                break;
            };
            index += character.len_utf8();
            match character {
                ' ' => words = inked,
                '\n' => {
                    next = index;
                    break;
                }
                '\r' if text[index..].starts_with('\n') => continue,
                _ => {}
            }
            if let Some((kerned, previous)) = kerned.zip(previous.replace(character)) {
                pen = pen.saturating_add(kerned.kerning(self, previous, character));
            }
            pen = pen.saturating_add(self.advance(character));
            if character == ' ' {
                continue;
            }
            if pen > limit && inked.0 != 0 {
                inked = if words.0 == 0 { inked } else { words };
                let after = text.as_bytes()[inked.0..].iter();
                next = inked.0 + after.take_while(|&&byte| byte == b' ').count();
                break;
            }
            inked = (index, pen);
        }
        *rest = &text[next..];
        Line {
            text: &text[..inked.0],
            width: match inked {
                (0, _) => 0,
                (_, pen) => pen.saturating_sub(self.spacing).max(0),
            },
        }
    }

    /// The quick way through a word: how much of its leading ASCII fits, and the pen after that.
    #[inline(never)]
    fn fit_letters(&self, text: &[u8], mut pen: i32, limit: i32) -> (usize, i32) {
        let mut rest = text;
        while let [byte @ b'!'..=b'~', later @ ..] = rest
            && let Some(after) = pen.checked_add(self.advance(char::from(*byte)))
            && after <= limit
        {
            (rest, pen) = (later, after);
        }
        (text.len() - rest.len(), pen)
    }
}

impl Surface {
    /// Like [`draw_text`](Self::draw_text), with each line aligned in `area` and clipped to it.
    /// A line that fits keeps the parts of its glyphs that overhang.
    pub fn draw_text_in(&mut self, font: &Font, text: &str, area: Rect, align: Align, color: u8) {
        self.draw_lines(
            font,
            &Block {
                text,
                width: i32::MAX,
                area,
                align,
                color,
            },
        );
    }

    /// Like [`draw_text_in`](Self::draw_text_in), with lines [wrapped](Font::wrap) to the area.
    pub fn draw_wrapped(&mut self, font: &Font, text: &str, area: Rect, align: Align, color: u8) {
        let width = area.width;
        self.draw_lines(
            font,
            &Block {
                text,
                width,
                area,
                align,
                color,
            },
        );
    }

    fn draw_lines(&mut self, font: &Font, block: &Block) {
        match &font.placed {
            None => self.place_lines(font, None, block),
            Some(placed) => placed.draw_block(self, font, block),
        }
    }

    #[inline(always)]
    pub(super) fn place_lines(&mut self, font: &Font, placed: Option<&Adjustments>, block: &Block) {
        let &Block {
            area, align, color, ..
        } = block;
        let reach = placed.map_or(0, |placed| placed.reach(font));
        let reached = area.inset(-reach);
        let Some(visible) = self.visible(reached) else {
            return;
        };
        let mut lines = font.wrap(block.text, block.width);
        // Most text is one line, which is then measured only once.
        let first = lines.next();
        let height = match align {
            Align::TopLeft | Align::Top | Align::TopRight => 0,
            _ => font.height.saturating_mul(1 + lines.clone().count() as i32),
        };
        let mut y = area.place(0, height, align).y;
        self.clipped(reached, |surface| {
            for line in first.into_iter().chain(lines) {
                let x = area.place(line.width, 0, align).x;
                let top = y;
                y = y.saturating_add(font.height);
                if placed.is_none() {
                    surface.draw_text(font, line.text, (x, top), color);
                } else {
                    let mut clip = reached;
                    if line.width > area.width {
                        (clip.x, clip.width) = (area.x, area.width);
                    }
                    if top < area.y || y > area.bottom() {
                        (clip.y, clip.height) = (area.y, area.height);
                    }
                    surface.clipped(clip, |surface| {
                        surface.draw_text(font, line.text, (x, top), color)
                    });
                }
                if y >= visible.bottom + reach && font.height >= 0 {
                    break;
                }
            }
        });
    }
}
