//! Rectangles, circles, ellipses and polygons, and a shaded bar that passes over them.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::art::{self, rgb};
use mode13::gfx::Angle;
use mode13::prelude::*;

mode13::entry!(main);

struct Shapes {
    shade: [u8; 256],
}

fn star(centre: Point, turn: Angle) -> [Point; 10] {
    core::array::from_fn(|corner| {
        let angle = turn + Angle::from_degrees(36 * corner as i32);
        let reach = [34, 14][corner % 2];
        centre + Point::new((angle.sin() * reach) >> 16, (-angle.cos() * reach) >> 16)
    })
}

impl Screen for Shapes {
    fn show(&mut self, ctx: &mut Context) -> Result {
        art::gradient(ctx.background, &art::DUSK);
        let hills = [
            (0, 200),
            (0, 180),
            (70, 160),
            (150, 188),
            (240, 156),
            (320, 176),
            (320, 200),
        ];
        ctx.background.fill_circle((150, 186), 22, rgb(5, 5, 3));
        ctx.background.fill_polygon(&hills, rgb(1, 0, 1));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let turn = Angle(ctx.time.now_ms.wrapping_mul(8) as u16);
        canvas.fill_rect(Rect::new(16, 22, 52, 44), rgb(1, 4, 2));
        canvas.fill_circle((116, 44), 27, rgb(5, 1, 1));
        canvas.fill_ellipse(Rect::new(162, 26, 68, 36), rgb(1, 3, 5));
        canvas.fill_polygon(&star(Point::new(274, 44), turn), rgb(5, 5, 1));

        canvas.draw_rect(Rect::new(16, 94, 52, 44), 15);
        canvas.draw_circle((116, 116), 27, 15);
        canvas.draw_ellipse(Rect::new(162, 98, 68, 36), 15);
        canvas.draw_polygon(&star(Point::new(274, 116), -turn), 15);

        let x = 140 + ((turn.sin() * 140) >> 16);
        canvas.recolor_rect(Rect::new(x, 0, 40, HEIGHT), &self.shade);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let shade = Palette::default().tint_table([0, 0, 0], 128);
    drawing::run(Shapes { shade })
}
