//! Sizes a panel to its widgets, and places them in rows.

use crate::widget::{Kind, Widget};
use crate::{metrics::Metrics, panel::Panel};
use mode13_gfx::{Align, Rect};

/// A field's least width, and the width at which a label wraps.
const FIELD_EMS: i32 = 7;
const LABEL_EMS: i32 = 15;

impl Panel {
    pub fn lay_out(&mut self, screen: Rect, metrics: &Metrics) {
        self.is_laid_out = true;
        let padding = metrics.padding;
        let (room, align) = self.place.unwrap_or((screen, Align::Center));
        let (captions, natural) = self.measure(metrics);
        let width = self.width.unwrap_or(natural + 2 * padding).min(room.width);
        let bottom = self.stack(width - 2 * padding, metrics);
        let height = (bottom + padding).min(room.height);
        self.frame = room.place(width, height, align);

        let focused = self.focus.map(|index| self.widgets[index].area);
        let focused = focused.unwrap_or_default();
        let above = focused.y - self.title_height(metrics) - padding;
        let below = focused.bottom() + padding - height;
        let hidden = bottom + padding - height;
        self.scroll = self.scroll.max(below).min(above).min(hidden).max(0);

        for widget in &mut self.widgets {
            widget.area.x += self.frame.x + padding;
            widget.area.y += self.frame.y - self.scroll;
            widget.field = widget.area;
            if widget.has_field() && !widget.caption.is_empty() {
                widget.field.x += captions;
                widget.field.width -= captions;
            }
            if let Kind::Edit(edit) = &mut widget.kind {
                edit.reveal(widget.field, metrics);
            }
        }
    }

    pub fn title_height(&self, metrics: &Metrics) -> i32 {
        // In cells the title lies on the frame.
        i32::from(!self.title.is_empty()) * metrics.border * (metrics.row + 2)
    }

    /// The width of the column of captions, and that which all the contents would like.
    fn measure(&mut self, metrics: &Metrics) -> (i32, i32) {
        let (mut captions, margin) = (0, metrics.margin);
        for widget in &mut self.widgets {
            widget.caption_width = metrics.width(&widget.caption);
            if widget.has_field() {
                captions = captions.max(widget.caption_width + 3 * margin);
            }
            if let Kind::Slider(slider) = &mut widget.kind {
                slider.measure(metrics);
            }
        }
        let mut natural = metrics.width(&self.title) + 2 * margin;
        for row in self.widgets.chunk_by(|_, next| next.is_beside) {
            let widest = row
                .iter()
                .map(|widget| widget.width(captions, metrics))
                .max();
            natural = natural.max((widest.unwrap_or(0) + margin) * row.len() as i32 - margin);
        }
        (captions, natural)
    }

    /// Places the rows from 0, 0, and returns where they end.
    fn stack(&mut self, width: i32, metrics: &Metrics) -> i32 {
        let (margin, gap) = (metrics.margin, metrics.margin * metrics.border);
        let mut y = self.title_height(metrics) + metrics.padding;
        for row in self.widgets.chunk_by_mut(|_, next| next.is_beside) {
            let (count, height) = (row.len() as i32, row[0].height(width, metrics));
            let edge = |column: i32| (width + margin) * column / count;
            for (widget, column) in row.iter_mut().zip(0..) {
                let (left, right) = (edge(column), edge(column + 1) - margin);
                widget.area = Rect::new(left, y, right - left, height);
            }
            y += height + gap;
        }
        y - gap
    }
}

impl Widget {
    fn width(&self, captions: i32, metrics: &Metrics) -> i32 {
        if let (Some(pictures), true) = (&self.pictures, metrics.has_pixels()) {
            return pictures.size(self, metrics).x;
        }
        let em = metrics.em;
        match &self.kind {
            Kind::Label => self.caption_width.min(LABEL_EMS * em),
            Kind::Button => (self.caption_width + 2 * em).max(4 * em),
            Kind::Checkbox(_) => captions + em,
            Kind::Slider(_) | Kind::Edit(_) => captions + FIELD_EMS * em,
            // Measuring the items would make a long list slow.
            Kind::List(list) if !list.is_menu => 9 * em,
            Kind::Choice(list) | Kind::List(list) => {
                let widths = list.items.iter().map(|item| metrics.width(&item.text));
                i32::from(self.has_field()) * captions + widths.max().unwrap_or(0) + 2 * em
            }
        }
    }

    fn height(&self, width: i32, metrics: &Metrics) -> i32 {
        if let (Some(pictures), true) = (&self.pictures, metrics.has_pixels()) {
            return pictures.size(self, metrics).y;
        }
        let (font, edges) = (&metrics.font, 2 * metrics.border);
        match &self.kind {
            Kind::Label => {
                let text = font.measure_wrapped(&self.caption, width);
                text.height.max(font.height()) + edges
            }
            Kind::List(list) => list.rows as i32 * metrics.item + edges,
            _ => metrics.row,
        }
    }
}
