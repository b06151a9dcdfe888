//! Draws through blend tables: a ghost, a light and a shadow.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::art::{self, rgb};
use drawing::label;
use mode13::gfx::{Angle, BlendTable};
use mode13::prelude::*;

mode13::entry!(main);

struct Blending {
    fish: Image,
    /// Each with the table that it is drawn through.
    shapes: [(Image, BlendTable); 3],
}

impl Screen for Blending {
    fn show(&mut self, ctx: &mut Context) -> Result {
        art::seabed(ctx.background);
        for (row, column) in (0..4).flat_map(|row| (0..7).map(move |column| (row, column))) {
            ctx.background
                .draw(&self.fish, (6 + 44 * column + row % 2 * 18, 38 + 30 * row));
        }
        let font = Font::built_in_proportional();
        for (text, x) in [("Translucent", 56), ("Added", 160), ("Multiplied", 264)] {
            label(ctx.background, &font, text, (x, 12));
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let angle = Angle(ctx.time.now_ms.wrapping_mul(12) as u16);
        for ((image, table), index) in self.shapes.iter().zip(0..) {
            let rise = ((angle + Angle::from_degrees(120 * index)).sin() * 30) >> 16;
            let at = (
                56 + 104 * index - image.width() / 2,
                94 + rise - image.height() / 2,
            );
            canvas.draw_blended(image, at, table);
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let palette = Palette::default();
    let by_channel = |mix: fn(u8, u8) -> u8| {
        BlendTable::from_colors(&palette, |drawn, covered| {
            [0, 1, 2].map(|i| mix(drawn[i], covered[i]))
        })
    };
    let bubble = art::ball(
        72,
        &[rgb(5, 5, 5), rgb(5, 4, 5), rgb(5, 2, 5), rgb(3, 1, 4)],
    );
    let light = art::ball(
        72,
        &[rgb(5, 5, 3), rgb(4, 3, 1), rgb(2, 2, 0), rgb(1, 1, 0)],
    );
    let glass = art::ball(
        72,
        &[rgb(4, 5, 4), rgb(2, 5, 2), rgb(1, 4, 1), rgb(0, 2, 1)],
    );
    let shapes = [
        (bubble, BlendTable::translucent(&palette, 128)),
        (light, by_channel(u8::saturating_add)),
        (
            glass,
            by_channel(|a, b| (u16::from(a) * u16::from(b) / 255) as u8),
        ),
    ];
    drawing::run(Blending {
        fish: art::fish(),
        shapes,
    })
}
