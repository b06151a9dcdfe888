//! The list of resources, grouped by kind.

use crate::widgets::{Pen, clicked};
use mode13::{Kind, MouseState, Resources, prelude::*};

const ROW_HEIGHT: i32 = 10;
const VISIBLE: usize = 17;
const ROWS: Rect = Rect::new(0, 16, 86, VISIBLE as i32 * ROW_HEIGHT);
const TRACK: Rect = Rect::new(ROWS.right(), ROWS.y, 8, ROWS.height);
const AREA: Rect = Rect::new(0, ROWS.y, TRACK.right(), ROWS.height);

struct Row {
    kind: Kind,
    /// `None` for the heading that comes before the names of a kind.
    name: Option<String>,
}

pub struct List {
    rows: Vec<Row>,
    /// Never a heading.
    selected: usize,
    top: usize,
    dragging: bool,
}

impl List {
    pub fn new(resources: &Resources) -> Self {
        let mut rows = Vec::new();
        for kind in Kind::ALL {
            let names = resources.names(kind).map(|name| Some(name.into()));
            let heading = (names.len() > 0).then_some(None);
            rows.extend(
                heading
                    .into_iter()
                    .chain(names)
                    .map(|name| Row { kind, name }),
            );
        }
        // A palette that the build made is not what someone opens a pack to see.
        let first = rows.iter().position(|row| row.kind != Kind::Palette);
        let mut list = Self {
            rows,
            selected: 1,
            top: 0,
            dragging: false,
        };
        if let Some(row) = first {
            list.select(row);
        }
        list
    }

    /// `None` if the manifest is empty.
    pub fn selection(&self) -> Option<(Kind, &str)> {
        let row = self.rows.get(self.selected)?;
        Some((row.kind, row.name.as_deref()?))
    }

    /// The selected row and the first one visible.
    pub fn place(&self) -> (usize, usize) {
        (self.selected, self.top)
    }

    pub fn select_named(&mut self, name: &str) -> Result {
        let is_named = |row: &Row| {
            row.name
                .as_ref()
                .is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        let found = self.rows.iter().position(is_named);
        self.select(
            found.ok_or_else(|| Error::new(format!("/SHOW: nothing is named \"{name}\"")))?,
        );
        Ok(())
    }

    pub fn press(&mut self, key: Key) {
        let is_heading = |row: &Row| row.name.is_none();
        let Some((before, after)) = self.rows.split_at_checked(self.selected) else {
            return;
        };
        let own_heading = before.iter().rposition(is_heading).unwrap_or(0);
        self.select(match key {
            Key::Up if own_heading + 1 == self.selected => own_heading.saturating_sub(1),
            Key::Up => self.selected - 1,
            Key::Down => self.selected + 1,
            Key::PageUp => self.selected.saturating_sub(VISIBLE - 1),
            Key::PageDown => self.selected + VISIBLE - 1,
            Key::Home => 0,
            Key::End => usize::MAX,
            Key::Left => before[..own_heading]
                .iter()
                .rposition(is_heading)
                .unwrap_or(0),
            Key::Right | Key::Tab => after
                .iter()
                .position(is_heading)
                .map_or(0, |ahead| self.selected + ahead),
            _ => return,
        });
    }

    /// Returns whether the row that was already selected was clicked.
    pub fn point(&mut self, mouse: &MouseState) -> bool {
        self.dragging = clicked(mouse, TRACK) || self.dragging && mouse.down(Button::Left);
        if self.dragging {
            let middle =
                (mouse.y - TRACK.y).max(0) as usize * self.rows.len() / (TRACK.height as usize - 1);
            self.top = middle
                .saturating_sub(VISIBLE / 2)
                .min(self.rows.len().saturating_sub(VISIBLE));
        }
        if !clicked(mouse, ROWS) {
            return false;
        }
        let row = self.top + ((mouse.y - ROWS.y) / ROW_HEIGHT) as usize;
        let again = row == self.selected;
        if row < self.rows.len() {
            self.select(row);
        }
        again
    }

    /// Selects the nearest name at or after `row`, and scrolls to it and the row above.
    fn select(&mut self, row: usize) {
        let row = row.min(self.rows.len() - 1);
        self.selected = row + usize::from(self.rows[row].name.is_none());
        self.top = self.top.clamp(
            (self.selected + 1).saturating_sub(VISIBLE),
            self.selected - 1,
        );
    }

    pub fn draw(&self, pen: &mut Pen) {
        let theme = pen.theme;
        pen.canvas.fill_rect(AREA, theme.window);
        let visible = self.rows.iter().enumerate().skip(self.top).take(VISIBLE);
        for ((index, row), y) in visible.zip((ROWS.y..).step_by(ROW_HEIGHT as usize)) {
            let Some(name) = &row.name else {
                let end = pen.text(heading(row.kind), 4, y + 1, theme.heading) + 3;
                pen.canvas
                    .fill_rect(Rect::new(end, y + 4, ROWS.right() - end, 1), theme.bar);
                continue;
            };
            let mut color = theme.text;
            if index == self.selected {
                let bar = Rect::new(4, y, ROWS.width - 4, ROW_HEIGHT);
                pen.canvas.fill_rect(bar, theme.accent);
                color = theme.well;
            }
            pen.text_within(name, 10, y + 1, ROWS.width - 10, color);
        }
        if self.rows.len() > VISIBLE {
            let height = (TRACK.height * VISIBLE as i32 / self.rows.len() as i32).max(8);
            let travel =
                (TRACK.height - height) * self.top as i32 / (self.rows.len() - VISIBLE) as i32;
            let groove = Rect::new(TRACK.x + 3, TRACK.y, 3, TRACK.height);
            pen.canvas.fill_rect(groove, theme.well);
            pen.canvas
                .fill_rect(Rect::new(groove.x, groove.y + travel, 3, height), theme.dim);
        }
    }
}

fn heading(kind: Kind) -> &'static str {
    match kind {
        Kind::Image => "IMAGES",
        Kind::Sprite => "SPRITES",
        Kind::Font => "FONTS",
        Kind::Palette => "PALETTES",
        Kind::Sound => "SOUNDS",
        Kind::Music => "MUSIC",
        Kind::Map => "MAPS",
        Kind::Data => "DATA",
    }
}
