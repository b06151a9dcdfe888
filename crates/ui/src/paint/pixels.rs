//! Draws panels and widgets in pixels.

use crate::widget::{Kind, Widget};
use crate::{
    edit::Edit, list::List, metrics::Metrics, panel::Panel, slider::Slider, theme::Colors,
};
use mode13_gfx::{Align, Rect, Surface};

const SHADOW: i32 = 3;

pub struct Painter<'a> {
    pub metrics: &'a Metrics,
    pub colors: Colors,
    pub shows_caret: bool,
    pub now_ms: u32,
}

impl Painter<'_> {
    pub fn panel(&self, on: &mut Surface, panel: &Panel, is_active: bool) {
        let (frame, colors) = (panel.frame, self.colors);
        let bar = Rect {
            y: frame.y + self.metrics.rim,
            height: panel.title_height(self.metrics),
            ..frame
        };
        if !panel.is_bare {
            self.frame(on, frame, bar);
        }
        let ink = if is_active { colors.text } else { colors.light };
        self.centred(on, &panel.title, bar, ink);
        let height = frame.height - bar.height - 1 - 2 * self.metrics.rim;
        let inside = Rect::new(frame.x, bar.bottom(), frame.width, height);
        on.clipped(inside, |on| {
            for (index, widget) in panel.widgets.iter().enumerate() {
                if widget.area.intersection(inside).is_some() {
                    let is_focused = is_active && panel.focus == Some(index);
                    self.widget(on, widget, is_focused, panel.grab == Some(true));
                }
            }
        });
    }

    /// The box behind a panel, with its title bar.
    pub fn frame(&self, on: &mut Surface, frame: Rect, bar: Rect) {
        if let Some(backdrop) = &self.metrics.backdrop {
            return backdrop.draw(on, frame, self.now_ms);
        }
        let colors = self.colors;
        let right = Rect::new(frame.right(), frame.y + SHADOW, SHADOW, frame.height);
        let below = Rect::new(
            frame.x + SHADOW,
            frame.bottom(),
            frame.width - SHADOW,
            SHADOW,
        );
        fill(on, right, colors.dark);
        fill(on, below, colors.dark);
        fill(on, frame, colors.panel);
        fill(on, bar, colors.face);
        on.draw_rect(frame, colors.light);
    }

    fn widget(&self, on: &mut Surface, widget: &Widget, is_focused: bool, is_held: bool) {
        if let Some(pictures) = &widget.pictures {
            return pictures.draw(on, self, widget, is_focused);
        }
        let (colors, area, field) = (self.colors, widget.area, widget.field);
        // For text, for what stands out, and for text on that.
        let (ink, face, on_face) = match (widget.is_enabled, is_focused) {
            (false, _) => (colors.disabled, colors.panel, colors.disabled),
            (true, false) => (colors.text, colors.face, colors.text),
            (true, true) => (colors.text, colors.accent, colors.on_accent),
        };
        if widget.has_field() {
            if is_focused {
                let width = field.x - area.x - self.metrics.margin;
                fill(on, Rect { width, ..area }.inset(1), face);
            }
            self.text(
                on,
                &widget.caption,
                area.x + self.metrics.margin,
                area,
                on_face,
            );
        }
        match &widget.kind {
            Kind::Label => {
                let area = Rect {
                    y: area.y + 1,
                    ..area
                };
                on.draw_wrapped(&self.metrics.font, &widget.caption, area, Align::Top, ink);
            }
            Kind::Button => {
                let sunk = i32::from(is_focused && is_held);
                let lit = if is_focused {
                    colors.text
                } else {
                    colors.light
                };
                let edges = [[lit, colors.dark], [colors.dark, lit]];
                bevel(on, area, face, edges[sunk as usize]);
                let x = area.place(widget.caption_width, 0, Align::Center).x + sunk;
                let row = Rect {
                    y: area.y + sunk,
                    ..area
                };
                self.text(on, &widget.caption, x, row, on_face);
            }
            Kind::Checkbox(is_checked) => {
                let square = Rect::new(field.x, field.y + 1, field.height - 2, field.height - 2);
                self.well(on, square, is_focused);
                if *is_checked {
                    tick(on, square.inset(2), ink);
                }
            }
            Kind::Slider(slider) => self.slider(on, slider, field, ink, face),
            Kind::Choice(list) => {
                self.well(on, field, is_focused);
                self.centred(on, list.text(), field, ink);
                let y = field.y + field.height / 2;
                for step in 0..3 {
                    for x in [field.x + 4 + step, field.right() - 5 - step] {
                        fill(on, Rect::new(x, y - step, 1, 2 * step + 1), ink);
                    }
                }
            }
            Kind::List(list) => {
                self.well(on, field, is_focused);
                self.list(on, list, field, [ink, face, on_face]);
            }
            Kind::Edit(edit) => {
                self.well(on, field, is_focused);
                self.edit(on, edit, field, ink, is_focused);
            }
        }
    }

    fn slider(&self, on: &mut Surface, slider: &Slider, field: Rect, ink: u8, face: u8) {
        let (track, grip) = (slider.track(field), slider.grip(field, self.metrics));
        let groove = track.place(track.width, 5, Align::Left);
        self.well(on, groove, false);
        let width = grip.x - groove.x + 2;
        fill(on, Rect { width, ..groove }.inset(1), face);
        self.raised(on, grip, face);
        let x = field.right() - self.metrics.width(&slider.shown);
        self.text(on, &slider.shown, x, field, ink);
    }

    fn list(&self, on: &mut Surface, list: &List, field: Rect, [ink, face, on_face]: [u8; 3]) {
        let (items, bar) = list.parts(field, self.metrics);
        on.clipped(items, |on| {
            for (item, row, is_selected) in list.shown(items, self.metrics.item) {
                if is_selected {
                    fill(on, row, face);
                }
                let (indent, ink) = match item.is_heading {
                    true => (1, self.colors.disabled),
                    false => (self.metrics.margin, if is_selected { on_face } else { ink }),
                };
                self.text(on, &item.text, row.x + indent, row, ink);
            }
        });
        if !bar.is_empty() {
            fill(on, bar, self.colors.panel);
            self.raised(on, list.thumb(bar, self.metrics), self.colors.face);
        }
    }

    fn edit(&self, on: &mut Surface, edit: &Edit, field: Rect, ink: u8, is_focused: bool) {
        let x = field.x + self.metrics.margin;
        on.clipped(field.inset(1), |on| {
            self.text(on, &edit.text[edit.first..], x, field, ink);
            if is_focused && self.shows_caret {
                let x = x - 1 + edit.caret_x(self.metrics);
                let caret = Rect::new(x, field.y + 2, 1, field.height - 4);
                fill(on, caret, self.colors.accent);
            }
        });
    }

    pub fn well(&self, on: &mut Surface, area: Rect, is_focused: bool) {
        let dark = self.colors.dark;
        let edges = match is_focused {
            true => [self.colors.accent; 2],
            false => [dark, self.colors.light],
        };
        bevel(on, area, dark, edges);
    }

    fn raised(&self, on: &mut Surface, area: Rect, face: u8) {
        bevel(on, area, face, [self.colors.light, self.colors.dark]);
    }

    pub fn centred(&self, on: &mut Surface, text: &str, row: Rect, ink: u8) {
        let x = row.place(self.metrics.width(text), 0, Align::Center).x;
        self.text(on, text, x, row, ink);
    }

    /// Text sits a pixel low, since few letters reach the bottom of their line.
    pub fn text(&self, on: &mut Surface, text: &str, x: i32, row: Rect, ink: u8) {
        let y = row.y + (row.height - self.metrics.font.height()) / 2 + 1;
        on.draw_text(&self.metrics.font, text, (x, y), ink);
    }
}

/// One copy of the code, where `fill_rect` would leave one at each call.
#[inline(never)]
pub fn fill(on: &mut Surface, area: Rect, color: u8) {
    on.fill_rect(area, color);
}

/// A box with one colour along its top and left, and another along its bottom and right.
fn bevel(on: &mut Surface, area: Rect, face: u8, [upper, lower]: [u8; 2]) {
    let (width, height) = (area.width - 1, area.height - 1);
    let Rect { x, y, .. } = area;
    fill(on, Rect::new(x, y, width, 1), upper);
    fill(on, Rect::new(x, y, 1, height), upper);
    fill(on, Rect::new(x, y + height, width, 1), lower);
    fill(on, Rect::new(x + width, y, 1, area.height), lower);
    fill(on, area.inset(1), face);
}

fn tick(on: &mut Surface, area: Rect, ink: u8) {
    let knee = area.width / 3;
    for x in 0..area.width {
        let y = area.bottom() - 3 - (x - knee).abs();
        fill(on, Rect::new(area.x + x, y, 1, 3), ink);
    }
}
