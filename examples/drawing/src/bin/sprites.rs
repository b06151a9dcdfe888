//! Animated, flipped sprites. A fish is framed in red while its pixels touch the other's, and in
//! white while only their boxes do.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::art;
use mode13::gfx::{Flip, Frame, Playback};
use mode13::prelude::*;

mode13::entry!(main);

struct Sprites {
    fish: Sprite,
}

impl Screen for Sprites {
    fn show(&mut self, ctx: &mut Context) -> Result {
        art::seabed(ctx.background);
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let now = ctx.time.now_ms;
        for (lane, start) in [0, 42, 60, 82].into_iter().enumerate() {
            // Out and back along a lane of 120 pixels.
            let swum = (now / 40 + start) as i32 % 240;
            let (x, y, is_back) = (120 - (120 - swum).abs(), 12 + 40 * lane as i32, swum >= 120);
            let one = self.fish.pose((56 + x, y), now, Flip::X.when(is_back));
            let other = self
                .fish
                .pose((236 - x, y + 13), now + 200, Flip::X.when(!is_back));
            canvas.draw_pose(one);
            canvas.draw_pose(other);
            if one.collides(other) {
                canvas.draw_rect(one.bounds(), 12);
            } else if one.bounds().intersection(other.bounds()).is_some() {
                canvas.draw_rect(one.bounds(), 15);
            }
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    // The fish stretches and squashes, with its nose in one place.
    let frames =
        [(26, 20, 240), (28, 18, 80), (30, 16, 160)].map(|(width, height, duration_ms)| Frame {
            image: art::fish().scaled(width, height),
            offset: Point::new(26 - i32::from(width), 10 - i32::from(height) / 2),
            duration_ms,
        });
    let fish = Sprite::new(frames.into(), Playback::PingPong).expect("there are frames");
    drawing::run(Sprites { fish })
}
