//! Sizes a panel to its widgets, and places them in rows.

use super::list::item_height;
use super::panel::Panel;
use super::widget::{Kind, Widget};
use mode13_gfx::{Align, Font, Rect};

/// Inside a panel's edge.
const PADDING: i32 = 7;
/// Between widgets.
const GAP: i32 = 3;
/// Left and right of a caption.
pub(super) const INDENT: i32 = 3;
/// A field's least width, and the width at which a label wraps, in rows' heights.
const FIELD_ROWS: i32 = 7;
const LABEL_ROWS: i32 = 15;

pub(super) fn row_height(font: &Font) -> i32 {
    font.height() + 4
}

impl Panel {
    /// Does nothing unless something has changed.
    pub fn lay_out(&mut self, screen: Rect, font: &Font) {
        if core::mem::replace(&mut self.is_laid_out, true) {
            return;
        }
        let (room, align) = self.place.unwrap_or((screen, Align::Center));
        let (captions, natural) = self.measure(font);
        let width = self.width.unwrap_or(natural + 2 * PADDING).min(room.width);
        let bottom = self.stack(width - 2 * PADDING, font);
        let height = (bottom + PADDING).min(room.height);
        self.frame = room.place(width, height, align);

        let focused = self.focus.map(|it| self.widgets[it].area);
        let focused = focused.unwrap_or_default();
        let above = focused.y - self.title_height(font) - PADDING;
        let below = focused.bottom() + PADDING - height;
        let hidden = bottom + PADDING - height;
        self.scroll = self.scroll.max(below).min(above).min(hidden).max(0);

        for widget in &mut self.widgets {
            widget.area.x += self.frame.x + PADDING;
            widget.area.y += self.frame.y - self.scroll;
            widget.field = widget.area;
            if widget.has_field() && !widget.caption.is_empty() {
                widget.field.x += captions;
                widget.field.width -= captions;
            }
            if let Kind::Edit(edit) = &mut widget.kind {
                edit.reveal(widget.field, font);
            }
        }
    }

    pub fn title_height(&self, font: &Font) -> i32 {
        i32::from(!self.title.is_empty()) * (row_height(font) + 2)
    }

    /// The width of the column of captions, and that which all the contents would like.
    fn measure(&mut self, font: &Font) -> (i32, i32) {
        let mut captions = 0;
        for widget in &mut self.widgets {
            widget.caption_width = font.measure(&widget.caption).width;
            if widget.has_field() {
                captions = captions.max(widget.caption_width + 3 * INDENT);
            }
            if let Kind::Slider(slider) = &mut widget.kind {
                slider.measure(font);
            }
        }
        let mut natural = font.measure(&self.title).width + 2 * INDENT;
        for row in self.widgets.chunk_by(|_, next| next.is_beside) {
            let widest = row.iter().map(|it| it.width(captions, font)).max();
            natural = natural.max((widest.unwrap_or(0) + GAP) * row.len() as i32 - GAP);
        }
        (captions, natural)
    }

    /// Places the rows from 0, 0, and returns where they end.
    fn stack(&mut self, width: i32, font: &Font) -> i32 {
        let mut y = self.title_height(font) + PADDING;
        for row in self.widgets.chunk_by_mut(|_, next| next.is_beside) {
            let (count, height) = (row.len() as i32, row[0].height(width, font));
            let edge = |column: i32| (width + GAP) * column / count;
            for (widget, column) in row.iter_mut().zip(0..) {
                let (left, right) = (edge(column), edge(column + 1) - GAP);
                widget.area = Rect::new(left, y, right - left, height);
            }
            y += height + GAP;
        }
        y - GAP
    }
}

impl Widget {
    fn width(&self, captions: i32, font: &Font) -> i32 {
        let row = row_height(font);
        match &self.kind {
            Kind::Label => self.caption_width.min(LABEL_ROWS * row),
            Kind::Button => (self.caption_width + 2 * row).max(4 * row),
            Kind::Checkbox(_) => captions + row,
            Kind::Slider(_) | Kind::Edit(_) => captions + FIELD_ROWS * row,
            Kind::Choice(list) => {
                let widths = list.items.iter().map(|it| font.measure(it).width);
                captions + widths.max().unwrap_or(0) + 2 * row
            }
            // Measuring the items would make a long list slow.
            Kind::List(_) => 9 * row,
        }
    }

    fn height(&self, width: i32, font: &Font) -> i32 {
        match &self.kind {
            Kind::Label => {
                let text = font.measure_wrapped(&self.caption, width);
                text.height.max(font.height()) + 2
            }
            Kind::List(list) => list.rows as i32 * item_height(font) + 2,
            _ => row_height(font),
        }
    }
}
