//! A game whose every frame depends on its seed and on all of its input so far.

use mode13::{Pause, log::info, prelude::*};

struct Spark {
    at: Point,
    speed: Point,
}

impl Entity for Spark {
    fn update(&mut self, ctx: &mut Context, me: Id) -> Result {
        self.at += self.speed;
        if !ctx.bounds.contains(self.at) {
            ctx.entities.remove(me);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        canvas.fill_circle(ctx.time.between(self.at - self.speed, self.at), 4, 14);
        Ok(())
    }
}

struct Field(u32);

impl Screen for Field {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let input =
            u32::from(ctx.keys.down(Key::Right)) + ctx.keys.typed().map(u32::from).sum::<u32>();
        self.0 = (self.0 ^ ctx.seed ^ input)
            .wrapping_mul(1_664_525)
            .wrapping_add(1_013_904_223);
        let speed = Point::new((self.0 >> 28) as i32 - 8, (self.0 >> 20 & 7) as i32 + 1);
        ctx.entities.spawn(Spark {
            at: Point::new(160, 0),
            speed,
        });
        match ctx.keys.typed().next() {
            Some('p') => ctx.push("pause"),
            Some('f') => ctx.switch_with("field", Transition::Fade(300)),
            Some('q') => {
                info!("state {} at update {}", self.0, ctx.time.tick);
                ctx.quit();
            }
            _ => {}
        }
        Ok(())
    }
}

/// 30 updates a second. With any argument, 12 updates and frames.
pub fn run() -> Result<ExitCode> {
    let setup = match mode13::args().is_empty() {
        true => Setup::new().fixed_timestep(30),
        false => Setup::new().fixed_timestep(12).frame_cap(12),
    };
    let mut game = BaseGame::start(setup, ())?;
    game.add_screen("field", Field(0))?;
    game.add_screen("pause", Pause::saying("Paused"))?;
    game.run("field")
}
