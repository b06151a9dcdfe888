//! Nothing here is drawn twice: the rings cycle and the sky fades by changes to the palette alone.
#![cfg_attr(target_os = "none", no_std, no_main)]

use mode13::gfx::Angle;
use mode13::prelude::*;

mode13::entry!(main);

/// Pixels below 128 are the sky, and the next 32 the rings.
struct Palettes {
    day: Palette,
    night: Palette,
}

impl Screen for Palettes {
    fn show(&mut self, ctx: &mut Context) -> Result {
        let page = &mut *ctx.background;
        for y in 0..128 {
            page.fill_rect(Rect::new(0, y, WIDTH, 1), y as u8);
        }
        page.clipped(Rect::new(0, 128, WIDTH, 62), |pond| {
            for ring in (1..120).rev() {
                let area = Rect::new(160 - 3 * ring, 156 - ring / 2, 6 * ring, ring);
                pond.fill_ellipse(area, 128 + (2 * ring % 32) as u8);
            }
        });
        for pixel in 0..160 {
            page.fill_rect(Rect::new(2 * pixel, 190, 2, 10), pixel as u8);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let now = ctx.time.now_ms;
        let darkness = (65_535 - Angle(now.wrapping_mul(6) as u16).cos().min(65_535)) >> 9;
        let mut palette = self.day.mixed(&self.night, darkness as u8);
        palette.cycle(128..160, (now / 30) as i32);
        ctx.set_palette(&palette.faded([0, 0, 0], 255 - now.min(255) as u8));
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let mut day = Palette::default();
    day.set_gradient(0..128, [40, 100, 220], [200, 235, 255]);
    day.set_gradient(128..144, [10, 60, 130], [110, 200, 230]);
    day.set_gradient(144..160, [110, 200, 230], [10, 60, 130]);
    let mut night = day.faded([10, 0, 40], 170);
    night.set_gradient(64..128, night[64], [255, 110, 40]);
    drawing::run(Palettes { day, night })
}
