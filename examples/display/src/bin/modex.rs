//! Mode X: 320x240 square pixels, and bars that scroll without tearing. Esc quits.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use mode13::prelude::*;

mode13::entry!(main);

struct Bars {
    sun: Image,
    font: Font,
}

impl Screen for Bars {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.keys.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    // Every pixel is painted below, so the background need not be copied first.
    fn uses_background(&self) -> bool {
        false
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let scroll = (ctx.time.frame % 40 * 2) as i32;
        for (bar, color) in (0..10).zip([18, 19].into_iter().cycle()) {
            let area = Rect::new(bar * 40 - scroll, 0, 40, ctx.bounds.height);
            canvas.fill_rect(area, color);
        }
        canvas.draw(&self.sun, (ctx.mouse.x - 48, ctx.mouse.y - 48));
        canvas.draw_text(&self.font, "Mode X: 320x240, two pages", (56, 8), 15);
        canvas.draw_text(&self.font, "The mouse moves the sun", (68, 224), 11);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let sun = Image::from_fn(96, 96, |Point { x, y }| {
        let ring = ((2 * x - 95).pow(2) + (2 * y - 95).pow(2)).isqrt() / 24;
        *[229, 226, 220, 214].get(ring as usize).unwrap_or(&0)
    });
    let font = Font::built_in();
    let mut game = BaseGame::start(Setup::new().mode(Mode::X), ())?;
    game.add_screen("bars", Bars { sun, font })?;
    game.run("bars")
}
