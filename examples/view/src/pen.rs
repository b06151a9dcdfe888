//! Text in the viewer's font.

use crate::theme::Theme;
use mode13::{gfx::Align, prelude::*};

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

    /// Draws as much of the end of a path as fits between two columns.
    pub fn path(&mut self, path: &str, left: i32, right: i32, y: i32) {
        let (path, dim) = (path.replace('/', "\\"), self.theme.dim);
        let area = Rect::new(left, y, right - left, self.font.height());
        (self.canvas).draw_text_in(self.font, &path, area, Align::TopRight, dim);
    }

    /// Draws text in any font, broken into lines that fit `area`. Returns the row below it.
    pub fn paragraph(&mut self, font: &Font, text: &str, area: Rect, color: u8) -> i32 {
        self.canvas
            .draw_wrapped(font, text, area, Align::TopLeft, color);
        area.y
            .saturating_add(font.measure_wrapped(text, area.width).height + 1)
    }
}
