//! Draws panels and widgets in text cells.

use crate::widget::{Kind, Widget};
use crate::{list::List, metrics::Metrics, panel::Panel, theme::Colors};
use mode13_gfx::{Align, Cell, Cells, Point, Rect};

pub fn draw(cells: &mut Cells, panel: &Panel, metrics: &Metrics, colors: Colors, is_active: bool) {
    let frame = panel.frame;
    if !panel.is_bare {
        let shadow = Rect::new(frame.x + 2, frame.y + 1, frame.width, frame.height);
        cells.fill_rect(shadow, Cell::new('░', colors.disabled, colors.dark));
        cells.draw_box(frame, colors.text, colors.panel);
    }
    let mut painter = Painter {
        cells,
        metrics,
        colors,
        clip: frame,
    };
    if !panel.title.is_empty() {
        let title = frame.place(metrics.width(&panel.title) + 2, 1, Align::Top);
        painter.fill(title, ' ', colors.panel);
        painter.text(&panel.title, title, Align::Center, colors.light);
    }
    painter.clip = frame.inset(1);
    for (index, widget) in panel.widgets.iter().enumerate() {
        painter.widget(widget, is_active && panel.focus == Some(index));
    }
}

struct Painter<'a> {
    cells: &'a mut Cells,
    metrics: &'a Metrics,
    colors: Colors,
    clip: Rect,
}

impl Painter<'_> {
    fn widget(&mut self, widget: &Widget, is_focused: bool) {
        let (colors, area, field) = (self.colors, widget.area, widget.field);
        let ink = match (widget.is_enabled, is_focused) {
            (false, _) => colors.disabled,
            (true, false) => colors.text,
            (true, true) => colors.on_accent,
        };
        if is_focused && !matches!(widget.kind, Kind::List(_)) {
            self.fill(area, ' ', colors.accent);
        }
        if widget.has_field() {
            self.text(&widget.caption, area, Align::Left, ink);
        }
        match &widget.kind {
            Kind::Label => {
                let lines = self.metrics.font.wrap(&widget.caption, area.width);
                for (line, y) in lines.zip(area.y..) {
                    self.text(line.text, Rect { y, ..area }, Align::Left, ink);
                }
            }
            Kind::Button => self.between(["[", &widget.caption, "]"], area, ink),
            Kind::Checkbox(true) => self.text("[x]", field, Align::Left, ink),
            Kind::Checkbox(false) => self.text("[ ]", field, Align::Left, ink),
            Kind::Slider(slider) => {
                self.fill(slider.track(field), '─', colors.dark);
                self.fill(slider.grip(field, self.metrics), '█', colors.dark);
                self.text(&slider.shown, field, Align::Right, ink);
            }
            Kind::Choice(list) => self.between(["◄", list.text(), "►"], field, ink),
            Kind::List(list) => self.list(list, field, widget.is_enabled, is_focused),
            Kind::Edit(edit) => {
                self.fill(field, ' ', colors.dark);
                let (line, ink) = (beside(field, 1), if is_focused { colors.text } else { ink });
                self.text(&edit.text[edit.first..], line, Align::Left, ink);
                let caret = Point::new(line.x + edit.caret_x(self.metrics), line.y);
                let shows_caret = is_focused && self.clip.contains(caret);
                if let (true, Some(cell)) = (shows_caret, self.cells.get(caret)) {
                    self.cells.set(caret, cell.inverted());
                }
            }
        }
    }

    fn list(&mut self, list: &List, field: Rect, is_enabled: bool, is_focused: bool) {
        let (colors, (items, bar)) = (self.colors, list.parts(field, self.metrics));
        let paper = [colors.face, colors.accent][usize::from(is_focused)];
        for (item, row, is_selected) in list.shown(items, 1) {
            if is_selected {
                self.fill(row, ' ', paper);
            }
            let ink = match () {
                _ if !is_enabled => colors.disabled,
                _ if is_selected => colors.on_accent,
                _ if item.is_heading => colors.light,
                _ => colors.text,
            };
            let indent = i32::from(!item.is_heading);
            self.text(&item.text, beside(row, indent), Align::Left, ink);
        }
        self.fill(bar, '░', colors.panel);
        self.fill(list.thumb(bar, self.metrics), '█', colors.panel);
    }

    fn between(&mut self, texts: [&str; 3], row: Rect, ink: u8) {
        let aligns = [Align::Left, Align::Center, Align::Right];
        for (text, align) in texts.into_iter().zip(aligns) {
            self.text(text, row, align, ink);
        }
    }

    fn fill(&mut self, area: Rect, character: char, paper: u8) {
        let area = area.intersection(self.clip).unwrap_or_default();
        self.cells
            .fill_rect(area, Cell::new(character, self.colors.text, paper));
    }

    fn text(&mut self, text: &str, row: Rect, align: Align, ink: u8) {
        let left = row.place(self.metrics.width(text), 1, align).x;
        for (character, x) in text.chars().zip(left..row.right()) {
            if x >= row.x && self.clip.contains((x, row.y)) {
                self.cells.put((x, row.y), character, ink);
            }
        }
    }
}

/// What is left of a row after its first cells.
fn beside(row: Rect, cells: i32) -> Rect {
    Rect::new(row.x + cells, row.y, row.width - cells, 1)
}
