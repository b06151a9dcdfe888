//! Draws one image scaled, rotated, and both at once.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::{art, label};
use mode13::{gfx::Angle, prelude::*};

mode13::entry!(main);

struct Turning {
    fish: Image,
}

/// Swings between `-size` and `size` as the angle turns.
fn swing(angle: Angle, size: i32) -> i32 {
    (angle.sin() * size) >> 16
}

impl Screen for Turning {
    fn show(&mut self, ctx: &mut Context) -> Result {
        art::seabed(ctx.background);
        let font = Font::built_in_proportional();
        for (text, x) in [("Scaled", 50), ("Rotated", 156), ("Both", 266)] {
            label(ctx.background, &font, text, (x, 12));
        }
        ctx.background
            .draw_scaled(&self.fish, Rect::new(43, 36, 14, 9));
        ctx.background
            .draw_scaled(&self.fish, Rect::new(22, 54, 56, 36));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let angle = Angle(ctx.time.now_ms.wrapping_mul(12) as u16);
        let (width, height) = (70 + swing(angle, 20), 45 - swing(angle, 15));
        canvas.draw_scaled(
            &self.fish,
            Rect::new(50 - width / 2, 128 - height / 2, width, height),
        );

        for index in 0..8 {
            let heading = angle + Angle::from_degrees(45 * index);
            let centre = (156 + swing(heading, 44), 94 - ((heading.cos() * 44) >> 16));
            canvas.draw_rotated(&self.fish, centre, heading);
        }

        let percent = (250 + swing(angle, 80)) as u16;
        canvas.draw_rotated_scaled(
            &self.fish,
            (266, 94),
            Angle::from_degrees(-30) - angle,
            percent,
        );
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    drawing::run(Turning { fish: art::fish() })
}
