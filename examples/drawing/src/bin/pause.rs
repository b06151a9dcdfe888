//! A walking sprite with a pause screen. P pauses, and any key resumes.
#![cfg_attr(target_os = "none", no_std, no_main)]
use mode13::{Pause, gfx::Playback, prelude::*};

mode13::entry!(main);

struct Walk {
    robot: Sprite,
    walked_ms: u32,
}

impl Screen for Walk {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.walked_ms += ctx.time.delta_ms;
        if ctx.keys.pressed(Key::P) {
            ctx.push("pause");
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
        let x = (self.walked_ms / 25) as i32 % WIDTH;
        canvas.draw_sprite(&self.robot, (x, 150), self.walked_ms);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let mut game = BaseGame::start(Setup::new().controller(EngineController::Escape), ())?;
    drawing::art::gradient(game.context().background, &drawing::art::DUSK);
    let robot = Sprite::evenly(drawing::art::robot(), 150, Playback::Forward);
    let (robot, walked_ms) = (robot.expect("it has frames"), 0);
    game.add_screen("walk", Walk { robot, walked_ms })?;
    game.add_screen("pause", Pause::saying("Paused"))?;
    game.run("walk")
}
