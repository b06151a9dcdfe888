//! Dirty rectangles: sixteen balls over a still background, and what they cost. Esc quits.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use mode13::prelude::*;

mode13::entry!(main);

struct Balls {
    ball: Image,
    font: Font,
}

/// Goes from 0 to `limit` and back as `distance` grows.
fn bounce(distance: u32, limit: i32) -> i32 {
    ((distance % (2 * limit as u32)) as i32 - limit).abs()
}

impl Screen for Balls {
    fn show(&mut self, ctx: &mut Context) -> Result {
        let checks = Image::from_fn(320, 200, |at| 235 + ((at.x / 20 + at.y / 20) % 2 * 2) as u8);
        ctx.background.draw_opaque(&checks, (0, 0));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.keys.pressed(Key::Escape) {
            ctx.quit();
        }
        // What seldom changes goes on the background, and costs nothing in between.
        if ctx.time.frame % 32 == 2 {
            let text = format!("{} of 64000 bytes a frame", ctx.video_bytes);
            ctx.background.fill_rect(Rect::new(0, 188, WIDTH, 12), 1);
            ctx.background.draw_text(&self.font, &text, (4, 190), 15);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        for index in 0..16 {
            let x = bounce(index * 83 + ctx.time.now_ms / (8 + index), WIDTH - 16);
            let y = bounce(index * 59 + ctx.time.now_ms / (25 - index), 188 - 16);
            canvas.draw(&self.ball, (x, y));
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let ball = Image::from_fn(16, 16, |Point { x, y }| {
        let is_inside = (2 * x - 15).pow(2) + (2 * y - 15).pow(2) <= 256;
        let shade = ((x - 5).pow(2) + (y - 5).pow(2)).isqrt() / 2;
        u8::from(is_inside) * [229, 226, 214, 208, 166, 124][shade.min(5) as usize]
    });
    let font = Font::built_in();
    let mut game = BaseGame::start(Setup::new(), ())?;
    game.add_screen("balls", Balls { ball, font })?;
    game.run("balls")
}
