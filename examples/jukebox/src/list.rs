//! What there is to play, under headings.

use crate::theme::*;
use mode13::{Kind, Resources, gfx::Align, prelude::*};

const ROW: i32 = 10;
const ROWS: usize = 13;
pub const AREA: Rect = Rect::new(4, 17, 84, ROW * ROWS as i32);

pub enum Entry {
    Heading(&'static str),
    File(String),
    Tune(String),
    Effect(String),
}

pub struct List {
    entries: Vec<Entry>,
    selected: usize,
    top: usize,
}

impl List {
    pub fn new(paths: Vec<String>, resources: &Resources) -> Self {
        let mut entries = Vec::new();
        if !paths.is_empty() {
            entries.push(Entry::Heading("FILES"));
            entries.extend(paths.into_iter().map(Entry::File));
        }
        let names = |kind| resources.names(kind).map(String::from);
        entries.push(Entry::Heading("MUSIC"));
        entries.extend(names(Kind::Music).map(Entry::Tune));
        entries.push(Entry::Heading("EFFECTS"));
        entries.extend(names(Kind::Sound).map(Entry::Effect));
        Self {
            entries,
            selected: 1,
            top: 0,
        }
    }

    pub fn selection(&self) -> &Entry {
        &self.entries[self.selected]
    }

    /// Selects the entry before, or after.
    pub fn step(&mut self, back: bool) {
        let is_entry = |&index: &usize| !matches!(self.entries[index], Entry::Heading(_));
        let next = match back {
            true => (0..self.selected).rfind(is_entry),
            false => (self.selected + 1..self.entries.len()).find(is_entry),
        };
        self.select(next.unwrap_or(self.selected));
    }

    /// Selects the entry at a point, if there is one.
    pub fn click(&mut self, at: Point) -> bool {
        let index = (AREA.contains(at)).then(|| self.top + ((at.y - AREA.y) / ROW) as usize);
        let is_entry =
            |&it: &usize| !matches!(self.entries.get(it), None | Some(Entry::Heading(_)));
        index.filter(is_entry).map(|it| self.select(it)).is_some()
    }

    /// Keeps two more rows in view each way, so that clicks can scroll past a heading.
    fn select(&mut self, index: usize) {
        self.selected = index;
        let top = (self.top).clamp((index + 3).saturating_sub(ROWS), index.saturating_sub(2));
        self.top = top.min(self.entries.len().saturating_sub(ROWS));
    }

    pub fn paint(&self, canvas: &mut Surface, font: &Font) {
        canvas.fill_rect(AREA, WINDOW);
        let shown = self.entries.iter().enumerate().skip(self.top).take(ROWS);
        for ((index, entry), y) in shown.zip((AREA.y..).step_by(ROW as usize)) {
            let name = entry.name();
            if let Entry::Heading(_) = entry {
                let end = AREA.x + font.measure(name).width + 3;
                canvas.draw_text(font, name, (AREA.x, y + 1), HEADING);
                canvas.fill_rect(Rect::new(end, y + 4, AREA.right() - end, 1), BAR);
                continue;
            }
            let is_selected = index == self.selected;
            if is_selected {
                canvas.fill_rect(Rect::new(AREA.x, y, AREA.width, ROW), ACCENT);
            }
            let area = Rect::new(AREA.x + 4, y + 1, AREA.width - 5, ROW - 1);
            let color = if is_selected { WELL } else { TEXT };
            canvas.draw_text_in(font, name, area, Align::TopLeft, color);
        }
    }
}

impl Entry {
    /// Of a file, without its folder.
    pub fn name(&self) -> &str {
        match self {
            Self::Heading(name) => name,
            Self::File(path) => path.rsplit(['\\', '/', ':']).next().unwrap_or(path),
            Self::Tune(name) | Self::Effect(name) => name,
        }
    }
}
