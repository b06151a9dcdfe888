//! The sizes from which all layout follows, in pixels or in cells.

use crate::{backdrop::Backdrop, theme::Theme};
use alloc::rc::Rc;
use mode13_gfx::{Font, Image};

pub struct Metrics {
    pub font: Rc<Font>,
    /// Inside a panel's edge.
    pub padding: i32,
    /// Left and right of text, and between the widgets of a row.
    pub margin: i32,
    /// A widget's edge. Cells have no room for one.
    pub border: i32,
    /// The width of a slider's handle, and of a scroll bar.
    pub grip: i32,
    /// The height of most widgets.
    pub row: i32,
    /// The height of a list's item.
    pub item: i32,
    /// The unit of widths, which looks about as long as a row is high.
    pub em: i32,
    pub backdrop: Option<Rc<dyn Backdrop>>,
    /// How much of the padding the backdrop's edge takes.
    pub rim: i32,
}

impl Metrics {
    pub fn of_pixels(theme: Option<&Theme>, backdrop: Option<Rc<dyn Backdrop>>) -> Self {
        let rim = backdrop.as_ref().map_or(0, |it| it.border());
        let font = theme.cloned().unwrap_or_default().font;
        Self {
            padding: (rim + 4).max(7),
            margin: 3,
            border: 1,
            grip: 7,
            row: font.height() + 4,
            item: font.height().max(0) + 2,
            em: font.height() + 4,
            font,
            backdrop,
            rim,
        }
    }

    pub fn of_cells() -> Self {
        // These two stand in for every character, so that text measures a cell for each.
        let glyphs = [' ', '?'].map(|character| (character, Image::from_fn(1, 1, |_| 0)));
        Self {
            font: Rc::new(Font::new(glyphs, 1, 0, None)),
            padding: 2,
            margin: 1,
            border: 0,
            grip: 1,
            row: 1,
            item: 1,
            em: 3,
            backdrop: None,
            rim: 0,
        }
    }

    pub fn has_pixels(&self) -> bool {
        self.border != 0
    }

    pub fn width(&self, text: &str) -> i32 {
        self.font.measure(text).width
    }
}
