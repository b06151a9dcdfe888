//! The top ten on the screen, with the entry of a name.

use super::Colors;
use super::command::{Command, Reader};
use crate::Context;
use crate::storage::{HighScores, Score};
use alloc::string::String;
use mode13_gfx::{Align, Font, Rect, Surface};

/// What Up and Down step through, for a player with a joystick.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- ";
const BLINK_MS: u32 = 256;

/// A table of [`HighScores`] that draws itself, and takes a name from the keyboard or joystick.
///
/// A file that cannot be read or written is logged, and the game goes on.
pub struct ScoreBoard {
    table: HighScores,
    /// The row that stands out: the one being named, or the latest to have been.
    newest: Option<usize>,
    is_naming: bool,
    /// It stays, to be offered the next time.
    name: String,
    /// Whether the name is an earlier one, which typing replaces.
    is_offered: bool,
    is_saved: bool,
    reader: Reader,
}

impl ScoreBoard {
    /// The most characters in a name.
    pub const NAME_LENGTH: usize = 10;

    /// The table in a file; see [`HighScores::open`].
    pub fn load(path: &str, secret: &'static str) -> Self {
        Self {
            table: HighScores::open(path, secret),
            newest: None,
            is_naming: false,
            name: String::new(),
            is_offered: false,
            is_saved: true,
            reader: Reader::default(),
        }
    }

    /// The scores, best first.
    pub fn entries(&self) -> &[Score] {
        self.table.entries()
    }

    /// The highest score, or 0.
    pub fn best(&self) -> u32 {
        self.entries().first().map_or(0, |it| it.points)
    }

    /// Asks for a name if a score is above 0 and good enough, and returns whether it is.
    ///
    /// The score is saved at once. If the game ends at the prompt, it has the name as far as typed.
    pub fn offer(&mut self, points: u32) -> bool {
        self.newest = None;
        if points > 0 {
            self.newest = self.table.record(or_default(&self.name), points);
            self.is_saved = self.table.is_saved();
        }
        (self.is_naming, self.is_offered) = (self.newest.is_some(), true);
        self.is_naming
    }

    /// Whether it is waiting for a name.
    pub fn is_naming(&self) -> bool {
        self.is_naming
    }

    /// False if the latest score could not be written to the disk.
    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    /// Takes this update's input, and returns whether the player has asked to leave.
    ///
    /// A name is typed, or spelt with Up and Down, Right for another letter and Left for one less.
    /// Enter, Esc, a click or a joystick's button saves it, and after that asks to leave.
    pub fn update<G>(&mut self, ctx: &Context<G>) -> bool {
        self.reader.begin(ctx);
        while let Some(command) = self.reader.next(ctx) {
            let is_done = matches!(
                command,
                Command::Accept | Command::Cancel | Command::Press(_)
            );
            match (self.is_naming, is_done) {
                (false, true) => return true,
                (false, false) => {}
                (true, true) => self.enter(),
                (true, false) => self.edit(command),
            }
        }
        false
    }

    /// Draws ten rows that share an area's height. It uses the colours `text`, `disabled` for the
    /// places, and `accent` for the newest row.
    pub fn draw(&self, on: &mut Surface, area: Rect, font: &Font, colors: Colors, now_ms: u32) {
        let height = area.height / HighScores::LENGTH as i32;
        let digit = font.advance('0');
        for index in 0..HighScores::LENGTH {
            let row = Rect::new(area.x, area.y + height * index as i32, area.width, height);
            let is_newest = self.newest == Some(index);
            let [dim, ink] = match is_newest {
                true => [colors.accent; 2],
                false => [colors.disabled, colors.text],
            };
            let place = row.place(2 * digit + 2, height, Align::Left);
            on.draw_number(font, index as u32 + 1, place, Align::Right, dim);

            let at = row.place(0, font.height(), Align::Left);
            let x = place.right() + digit;
            let Some(score) = self.entries().get(index) else {
                on.draw_text(font, "- - -", (x, at.y), dim);
                continue;
            };
            let is_typed = self.is_naming && is_newest;
            let name = if is_typed { &self.name } else { &score.name };
            on.draw_text(font, name, (x, at.y), ink);
            on.draw_number(font, score.points, row, Align::Right, ink);
            if is_typed && now_ms % (2 * BLINK_MS) < BLINK_MS {
                let x = x + font.measure(name).width + 1;
                on.fill_rect(Rect::new(x, at.bottom() - 3, digit, 2), ink);
            }
        }
    }

    fn edit(&mut self, command: Command) {
        let letter = match command {
            Command::Type { character, .. } => {
                if self.is_offered {
                    self.name.clear();
                }
                Some(character.to_ascii_uppercase())
            }
            Command::Backspace | Command::Delete | Command::Horizontal(..0) => {
                self.name.pop();
                None
            }
            Command::Horizontal(_) => Some('A'),
            Command::Vertical { by, .. } => {
                let last = self.name.pop().and_then(|it| LETTERS.find(it));
                let next = last.map_or(0, |it| (it as i32 - by).rem_euclid(LETTERS.len() as i32));
                LETTERS.chars().nth(next as usize)
            }
            _ => return,
        };
        self.is_offered = false;
        if self.name.chars().count() < Self::NAME_LENGTH {
            self.name.extend(letter);
        }
        self.table.set_name(or_default(&self.name));
    }

    fn enter(&mut self) {
        (self.is_naming, self.is_saved) = (false, self.table.store());
        // Saving merges in what the file has gained, which may move the row.
        self.newest = self.table.newest();
    }
}

fn or_default(name: &str) -> &str {
    match name.trim() {
        "" => "PLAYER",
        name => name,
    }
}
