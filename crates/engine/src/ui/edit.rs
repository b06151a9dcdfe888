//! A line of text with a caret.

use super::command::Command;
use super::widget::Reply;
use alloc::string::String;
use mode13_gfx::{Font, Rect};

/// Between a field's edge and its text.
pub(super) const MARGIN: i32 = 3;

pub(super) struct Edit {
    pub text: String,
    /// In characters.
    pub limit: usize,
    /// In bytes, as is `first`.
    pub caret: usize,
    /// Where the text in view starts.
    pub first: usize,
}

impl Edit {
    pub fn new(text: &str, limit: u8) -> Self {
        let limit = usize::from(limit);
        let mut edit = Self {
            text: String::with_capacity(limit * size_of::<char>()),
            limit,
            caret: 0,
            first: 0,
        };
        edit.set(text);
        edit
    }

    pub fn set(&mut self, text: &str) {
        self.text.clear();
        let printable = text.chars().filter(|it| !it.is_control());
        self.text.extend(printable.take(self.limit));
        (self.caret, self.first) = (self.text.len(), 0);
    }

    pub fn handle(&mut self, command: Command, field: Rect, font: &Font) -> Reply {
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
                self.caret = self.index_at(at.x - field.x - MARGIN, font);
            }
            Command::Delete => _ = self.text.drain(self.caret..after),
            Command::Backspace => {
                self.text.drain(before..self.caret);
                self.caret = before;
            }
            Command::Type { character, .. } if self.text.chars().count() < self.limit => {
                self.text.insert(self.caret, character);
                self.caret += character.len_utf8();
            }
            _ => return Reply::Ignored,
        }
        self.reveal(field, font);
        Reply::changed_if(self.text.len() != bytes)
    }

    /// Scrolls just enough to show the caret, and to leave no room unused.
    pub fn reveal(&mut self, field: Rect, font: &Font) {
        let earliest_showing = |end: usize| {
            let mut room = field.width - 2 * MARGIN;
            let fitting = self.text[..end].char_indices().rev().take_while(|it| {
                room -= font.advance(it.1);
                room >= 0
            });
            fitting.last().map_or(end, |it| it.0)
        };
        let latest = self.caret.min(earliest_showing(self.text.len()));
        self.first = self.first.min(latest).max(earliest_showing(self.caret));
    }

    fn index_at(&self, mut x: i32, font: &Font) -> usize {
        let mut shown = self.text[self.first..].char_indices();
        let hit = shown.find(|&(_, character)| {
            let advance = font.advance(character);
            x -= advance;
            x < -advance / 2
        });
        hit.map_or(self.text.len(), |it| self.first + it.0)
    }
}
