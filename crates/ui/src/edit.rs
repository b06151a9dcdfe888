//! A line of text with a caret.

use crate::{command::Command, event::Reply, metrics::Metrics};
use alloc::string::String;
use mode13_gfx::{Font, Rect};

pub struct Edit {
    pub text: String,
    /// In characters.
    pub limit: usize,
    /// In bytes, as is `first`.
    pub caret: usize,
    /// Where the text in view starts.
    pub first: usize,
}

impl Edit {
    pub fn new(limit: u8) -> Self {
        let limit = usize::from(limit);
        Self {
            text: String::with_capacity(limit * size_of::<char>()),
            limit,
            caret: 0,
            first: 0,
        }
    }

    pub fn set(&mut self, text: &str) {
        self.text.clear();
        (self.caret, self.first) = (0, 0);
        let printable = text.chars().filter(|character| !character.is_control());
        printable
            .take(self.limit)
            .for_each(|character| self.insert(character));
    }

    /// Types at the caret, if there is room.
    pub fn insert(&mut self, character: char) {
        if self.text.chars().count() < self.limit {
            self.text.insert(self.caret, character);
            self.caret += character.len_utf8();
        }
    }

    /// Takes away the character before the caret.
    pub fn remove(&mut self) -> Option<char> {
        self.caret = self.text[..self.caret].char_indices().next_back()?.0;
        Some(self.text.remove(self.caret))
    }

    pub fn handle(&mut self, command: Command, field: Rect, metrics: &Metrics) -> Reply {
        let length = |character: Option<char>| character.map_or(0, char::len_utf8);
        let before = self.caret - length(self.text[..self.caret].chars().next_back());
        let after = self.caret + length(self.text[self.caret..].chars().next());
        let bytes = self.text.len();
        match command {
            Command::Accept => return Reply::Pressed,
            Command::Horizontal(..0) => self.caret = before,
            Command::Horizontal(_) => self.caret = after,
            Command::Home => self.caret = 0,
            Command::End => self.caret = bytes,
            Command::Press(at) if field.contains(at) => {
                self.caret = self.index_at(at.x - field.x - metrics.margin, &metrics.font);
            }
            Command::Delete if self.caret < bytes => _ = self.text.remove(self.caret),
            Command::Backspace => _ = self.remove(),
            Command::Type { character, .. } => self.insert(character),
            _ => return Reply::Ignored,
        }
        self.reveal(field, metrics);
        Reply::changed_if(self.text.len() != bytes)
    }

    /// Scrolls just enough to show the caret, and to leave no room unused.
    pub fn reveal(&mut self, field: Rect, metrics: &Metrics) {
        let earliest_showing = |end: usize| {
            let mut room = field.width - 2 * metrics.margin;
            let fitting = self.text[..end]
                .char_indices()
                .rev()
                .take_while(|&(index, _)| {
                    room -= self.advance_at(index, &metrics.font);
                    room >= 0
                });
            fitting.last().map_or(end, |(index, _)| index)
        };
        let latest = self.caret.min(earliest_showing(self.text.len()));
        self.first = self.first.min(latest).max(earliest_showing(self.caret));
    }

    /// The width of the text in view before the caret.
    pub fn caret_x(&self, metrics: &Metrics) -> i32 {
        let before = self.text[self.first..self.caret].char_indices();
        before
            .map(|(index, _)| self.advance_at(self.first + index, &metrics.font))
            .sum()
    }

    /// From the character at this byte to the next, with their kerning.
    #[inline(never)]
    fn advance_at(&self, index: usize, font: &Font) -> i32 {
        let mut characters = self.text[index..].chars();
        let first = characters.next().unwrap_or_default();
        font.advance(first)
            + characters
                .next()
                .map_or(0, |second| font.kerning(first, second))
    }

    fn index_at(&self, mut x: i32, font: &Font) -> usize {
        let mut shown = self.text[self.first..].char_indices();
        let hit = shown.find(|&(index, _)| {
            let advance = self.advance_at(self.first + index, font);
            x -= advance;
            x < -advance / 2
        });
        hit.map_or(self.text.len(), |(index, _)| self.first + index)
    }
}

#[test]
fn the_caret_and_clicks_follow_kerning() {
    let placement = mode13_gfx::Placement {
        offset: (0, 0),
        advance: 8,
        kerning: [('V', -4)].into(),
    };
    let font = Font::built_in().with_placements([('A', placement)]);
    let metrics = Metrics {
        font: font.into(),
        ..Metrics::of_cells()
    };
    let (mut edit, field) = (Edit::new(9), Rect::new(0, 0, 24 + 2 * metrics.margin, 1));
    edit.set("AVAV");
    for (caret, x) in [0, 4, 12, 16, 24].into_iter().enumerate() {
        edit.handle(
            Command::Press((x + metrics.margin, 0).into()),
            field,
            &metrics,
        );
        assert_eq!(
            (edit.first, edit.caret, edit.caret_x(&metrics)),
            (0, caret, x)
        );
    }
}
