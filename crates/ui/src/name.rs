//! The entry of a player's name.

use crate::command::{Command, Reader};
use crate::{edit::Edit, host::Host};

/// Longer than the wait before a held key repeats.
const CALM_MS: u32 = 600;

/// A line edit that a joystick can work too: Up and Down change the last letter, Right adds one
/// and Left takes one away.
pub struct NameEntry {
    edit: Edit,
    letters: &'static [u8],
    /// Whether the name is an earlier one, which typing replaces.
    is_offered: bool,
    /// How much longer the player must press nothing.
    calm_ms_left: u32,
}

impl NameEntry {
    /// An empty name of up to `limit` characters. Up and Down step through `letters`, which are ASCII.
    pub fn new(limit: u8, letters: &'static [u8]) -> Self {
        Self {
            edit: Edit::new(limit),
            letters,
            is_offered: false,
            calm_ms_left: 0,
        }
    }

    /// The name so far.
    pub fn text(&self) -> &str {
        &self.edit.text
    }

    /// Keeps the name until the player types another, and has [`read`](Self::read) drop the keys
    /// that were still meant for the game.
    pub fn offer(&mut self) {
        (self.is_offered, self.calm_ms_left) = (true, CALM_MS);
    }

    /// False from an [`offer`](Self::offer) until the player has pressed nothing for 0.6 seconds.
    pub fn is_ready(&self) -> bool {
        self.calm_ms_left == 0
    }

    /// The reader's next command, once this [is ready](Self::is_ready). Call it in each update until
    /// it gives `None`.
    pub fn read(&mut self, reader: &mut Reader, ctx: &impl Host) -> Option<Command> {
        while let Some(command) = reader.next(ctx) {
            match command {
                _ if self.is_ready() => return Some(command),
                Command::Move(_) => {}
                _ => self.calm_ms_left = CALM_MS,
            }
        }
        let passed_ms = ctx.host_state().time.delta_ms;
        self.calm_ms_left = self.calm_ms_left.saturating_sub(passed_ms);
        None
    }

    /// Returns whether the command is one that edits a name.
    pub fn handle(&mut self, command: Command) -> bool {
        match command {
            Command::Type { character: ' ', .. } if self.is_offered || self.text().is_empty() => {
                return false;
            }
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
