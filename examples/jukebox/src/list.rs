//! What there is to play, under headings.

use crate::theme::LIST;
use mode13::ui::{Item, Page, Theme};
use mode13::{Kind, Resources, gfx::Align, prelude::*};

const ROWS: u8 = 13;
pub const AREA: Rect = Rect::new(3, 16, 87, 10 * ROWS as i32 + 2);

pub enum Entry {
    Heading(&'static str),
    File(String),
    Tune(String),
    Effect(String),
}

pub struct List {
    entries: Vec<Entry>,
    pub page: Page<()>,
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
        let items = entries.iter().map(|entry| match entry {
            Entry::Heading(name) => Item::heading(*name),
            _ => entry.name().into(),
        });
        let (font, colors) = (Rc::new(Font::built_in_proportional()), Some(LIST));
        let page = Page::new("").themed(Theme { font, colors }).bare();
        // The page's padding does not show.
        let page = page
            .placed(AREA.inset(-7), Align::TopLeft)
            .list((), ROWS, items);
        Self { entries, page }
    }

    pub fn selection(&self) -> &Entry {
        &self.entries[self.page.selected(()).unwrap_or(0)]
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
