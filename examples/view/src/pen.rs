//! Text that is cut or broken to fit.

use crate::theme::Theme;
use mode13::{gfx::Align, prelude::*};

/// No line on the screen has more characters than this.
const MAX_LINE: usize = WIDTH as usize;

/// Draws in the viewer's font and colours.
pub struct Pen<'a> {
    pub canvas: &'a mut Surface,
    pub font: &'a Font,
    pub theme: Theme,
}

impl Pen<'_> {
    /// Returns the column after the text.
    pub fn text(&mut self, text: &str, x: i32, y: i32, color: u8) -> i32 {
        self.canvas.draw_text(self.font, text, (x, y), color);
        x + self.font.measure(text).width
    }

    /// Draws as much of the start of `text` as fits in `width`.
    pub fn text_within(&mut self, text: &str, x: i32, y: i32, width: i32, color: u8) -> i32 {
        if fitting(self.font, text.chars(), width) == text.len() {
            return self.text(text, x, y, color);
        }
        let room = width - self.font.measure("...").width - 1;
        let start = &text[..fitting(self.font, text.chars(), room)];
        self.text(&format!("{start}..."), x, y, color)
    }

    /// Draws as much of the end of a path as fits in `width`, ending at column `right`.
    pub fn path(&mut self, path: &str, right: i32, y: i32, width: i32, color: u8) {
        let mut path = path.replace('/', "\\");
        if fitting(self.font, path.chars(), width) < path.len() {
            let room = width - self.font.measure("...").width - 1;
            let cut = path.len() - fitting(self.font, path.chars().rev(), room);
            path.replace_range(..cut, "...");
        }
        self.text(&path, right - self.font.measure(&path).width, y, color);
    }

    /// Draws text in any font, broken into lines that fit `area`. Returns the row below it.
    pub fn paragraph(&mut self, font: &Font, text: &str, area: Rect, color: u8) -> i32 {
        self.canvas
            .draw_wrapped(font, text, area, Align::TopLeft, color);
        area.y
            .saturating_add(font.measure_wrapped(text, area.width).height + 1)
    }
}

/// How many bytes of `characters` fit in `width`.
fn fitting(font: &Font, characters: impl Iterator<Item = char>, width: i32) -> usize {
    let mut room = width;
    let shown = characters.take(MAX_LINE).take_while(|&character| {
        room -= font.advance(character);
        room >= 0 && character != '\n'
    });
    shown.map(char::len_utf8).sum()
}
