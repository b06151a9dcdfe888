//! A square that walks from where `START.TXT` says, and leaves its place in that file.
//!
//! ```
//! assert_eq!(harnessed::SIDE, 8);
//! ```
#![no_std]

use mode13::{prelude::*, storage::SafeFile};

/// The square's size.
pub const SIDE: i32 = 8;

struct Play(u8);

impl Screen for Play {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 += u8::from(ctx.keys.down(Key::Right));
        if ctx.keys.pressed(Key::S) {
            SafeFile::new("START.TXT").save(self.0.to_string().as_bytes())?;
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
        canvas.fill_rect(Rect::new(self.0.into(), 96, SIDE, SIDE), 14);
        Ok(())
    }
}

/// The game.
pub fn run() -> Result<ExitCode> {
    let saved = SafeFile::new("START.TXT").load()?.unwrap_or_default();
    let start = String::from_utf8_lossy(&saved).parse().unwrap_or(0);
    let mut game = BaseGame::start(Setup::new(), ())?;
    game.add_screen("play", Play(start))?;
    game.run("play")
}

#[cfg(test)]
mod tests {
    use super::*;
    use mode13::headless::Headless;

    /// The host and DOS compare with the one file.
    #[test]
    fn it_walks_and_saves() {
        let script = Headless::new().folder("files").press(Key::Right).wait(20);
        let outcome = script.release(Key::Right).tap(Key::S).run(run);
        assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
        assert_eq!(outcome.file("START.TXT").unwrap(), b"62");
        outcome.screen.assert_matches("tests/golden/walked.png");
    }
}
