//! The top ten on the screen, with the entry of a name.

use crate::context::Context;
use crate::storage::{HighScores, Score};
use mode13_gfx::{Align, Font, Rect, Surface};
use mode13_ui::{Colors, Command, NameEntry, Reader};

/// What Up and Down step through, for a player with a joystick.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- ";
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
    name: NameEntry,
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
            name: NameEntry::new(Self::NAME_LENGTH as u8, LETTERS),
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
        self.entries().first().map_or(0, |score| score.points)
    }

    /// Asks for a name if a score is above 0 and good enough, and returns whether it is.
    ///
    /// The score is saved at once. If the game ends at the prompt, it has the name as far as typed.
    /// After any score above 0, input counts only once the player has pressed nothing for 0.6 seconds.
    pub fn offer(&mut self, points: u32) -> bool {
        self.newest = None;
        if points > 0 {
            self.newest = self.table.record(or_default(self.name.text()), points);
            self.is_saved = self.table.is_saved();
            self.name.offer();
        }
        self.is_naming = self.newest.is_some();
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
        while let Some(command) = self.name.read(&mut self.reader, ctx) {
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
            let name = if is_typed {
                self.name.text()
            } else {
                &score.name
            };
            on.draw_text(font, name, (x, at.y), ink);
            on.draw_number(font, score.points, row, Align::Right, ink);
            if is_typed && self.name.is_ready() && now_ms % (2 * BLINK_MS) < BLINK_MS {
                let x = x + font.measure(name).width + 1;
                on.fill_rect(Rect::new(x, at.bottom() - 3, digit, 2), ink);
            }
        }
    }

    fn edit(&mut self, mut command: Command) {
        if let Command::Type { character, .. } = &mut command {
            character.make_ascii_uppercase();
        }
        if self.name.handle(command) {
            self.table.set_name(or_default(self.name.text()));
        }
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
