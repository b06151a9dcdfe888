//! The entry of a player's name.

use crate::{command::Command, edit::Edit};

/// A line edit that a joystick can work too: Up and Down change the last letter, Right adds one
/// and Left takes one away.
pub struct NameEntry {
    edit: Edit,
    letters: &'static [u8],
    /// Whether the name is an earlier one, which typing replaces.
    is_offered: bool,
}

impl NameEntry {
    /// An empty name of up to `limit` characters. Up and Down step through `letters`, which are ASCII.
    pub fn new(limit: u8, letters: &'static [u8]) -> Self {
        Self {
            edit: Edit::new(limit),
            letters,
            is_offered: false,
        }
    }

    /// The name so far.
    pub fn text(&self) -> &str {
        &self.edit.text
    }

    /// Keeps the name until the player types another.
    pub fn offer(&mut self) {
        self.is_offered = true;
    }

    /// Returns whether the command is one that edits a name.
    pub fn handle(&mut self, command: Command) -> bool {
        match command {
            Command::Type { character, .. } => {
                while self.is_offered && self.edit.remove().is_some() {}
                self.edit.insert(character);
            }
            Command::Backspace | Command::Delete | Command::Horizontal(..0) => {
                _ = self.edit.remove()
            }
            Command::Horizontal(_) => self.add_letter(0),
            Command::Vertical { by, .. } => {
                let last = self.edit.remove().map(|last| last.to_ascii_uppercase());
                let index = self
                    .letters
                    .iter()
                    .position(|&own| Some(own.into()) == last);
                self.add_letter(index.map_or(0, |index| index as i32 - by));
            }
            _ => return false,
        }
        self.is_offered = false;
        true
    }

    fn add_letter(&mut self, index: i32) {
        if let Some(index) = index.checked_rem_euclid(self.letters.len() as i32) {
            self.edit.insert(self.letters[index as usize].into());
        }
    }
}
