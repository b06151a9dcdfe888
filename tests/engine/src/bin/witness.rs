//! For the web page's tests: keeps what it has seen of the player in `SEEN.TXT`.
//!
//! Enter records a score under the name that was typed. F1 and F2 sound a tone on the left and right.
//! F3 fails. As a game may, it saves when it ends: `LAST.SAV` gets what was typed.
#![cfg_attr(target_os = "none", no_std, no_main)]

use mode13::storage::{HighScores, SafeFile};
use mode13::{Binding, Channels, Samples, prelude::*};

mode13::entry!(main);

struct Witness {
    scores: HighScores,
    typed: String,
    pressed: String,
    seen: String,
}

impl Screen for Witness {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.typed.extend(ctx.keys.typed());
        let keys = Key::ALL.iter().filter(|&&it| ctx.keys.pressed(it));
        let other = Binding::capture(ctx).filter(|it| !matches!(it, Binding::Key(_)));
        for input in keys.map(|&it| it.into()).chain(other) {
            self.pressed += &format!("{input},");
        }
        if ctx.keys.pressed(Key::Enter) || ctx.keys.pressed(Key::NumpadEnter) {
            self.scores.record(&core::mem::take(&mut self.typed), 1);
        }
        if ctx.keys.pressed(Key::F3) {
            return Err("it was asked to fail".into());
        }
        for (key, pan) in [(Key::F1, -127), (Key::F2, 127)] {
            if ctx.keys.pressed(key) {
                let wave = (0..2000).map(|at| at % 20 * 1000 - 10_000).collect();
                let tone = Sound::new(Samples::I16(wave), Channels::Mono, 11_025);
                let tone = Rc::new(tone.ok_or("no tone")?);
                ctx.audio.play_with(&tone, PlayOptions::default().pan(pan));
            }
        }
        let held = Key::ALL.iter().filter(|&&it| ctx.keys.down(it));
        let held: Vec<_> = held.map(|it| it.name()).collect();
        let names = self.scores.entries().iter().map(|it| it.name.as_str());
        let names: Vec<_> = names.collect();
        let seen = format!(
            "typed={}\npressed={}\nheld={}\nstick={},{}\nscores={}\n",
            self.typed,
            self.pressed,
            held.join(","),
            ctx.joystick.x / 100,
            ctx.joystick.y / 100,
            names.join(",")
        );
        if seen != self.seen {
            SafeFile::new("SEEN.TXT").save(seen.as_bytes())?;
            self.seen = seen;
        }
        Ok(())
    }

    /// The picture changes for as long as the game runs.
    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        canvas.fill_rect(Rect::new(ctx.time.tick as i32 % WIDTH, 0, 1, 8), 15);
        Ok(())
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        _ = SafeFile::new("LAST.SAV").save(format!("typed={}", self.typed).as_bytes());
    }
}

fn main() -> Result<ExitCode> {
    let witness = Witness {
        scores: HighScores::open("WITNESS.TOP", "witness"),
        typed: String::new(),
        pressed: String::new(),
        seen: String::new(),
    };
    let mut game = BaseGame::start(Setup::new(), ())?;
    game.add_screen("witness", witness)?;
    game.run("witness")
}
