//! Draws one image flipped, in part and in other colours.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::art::{self, SCALES, rgb};
use drawing::label;
use mode13::{gfx::Flip, prelude::*};

mode13::entry!(main);

const COATS: [[u8; 3]; 4] = [
    [rgb(4, 5, 2), rgb(2, 4, 0), rgb(0, 3, 1)],
    [rgb(5, 4, 5), rgb(5, 2, 4), rgb(3, 0, 3)],
    [rgb(5, 2, 2), rgb(5, 0, 0), rgb(3, 0, 0)],
    [rgb(4, 3, 5), rgb(3, 1, 5), rgb(2, 0, 3)],
];

struct Images {
    fish: Image,
    /// For each coat, what every colour becomes.
    tables: [[u8; 256]; 4],
}

impl Screen for Images {
    fn show(&mut self, ctx: &mut Context) -> Result {
        let (font, still) = (Font::built_in_proportional(), &mut *ctx.background);
        art::seabed(still);

        label(still, &font, "Eight flips", (160, 6));
        for index in 0..8 {
            let flip = Flip::X.when(index & 1 != 0)
                | Flip::Y.when(index & 2 != 0)
                | Flip::DIAGONAL.when(index & 4 != 0);
            let fish = self.fish.flipped(flip);
            still.draw(
                fish,
                (34 + 36 * index - fish.width() / 2, 34 - fish.height() / 2),
            );
        }

        label(still, &font, "Parts", (80, 62));
        label(still, &font, "Masked and opaque", (226, 62));
        still.draw(&self.fish, (190, 80));
        still.draw_opaque(&self.fish, (234, 80));
        label(still, &font, "Recoloured", (160, 114));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let steps = (ctx.time.now_ms / 20 % 1400) as i32;
        let gap = 1 + (steps / 5 % 14 - 7).abs();
        for slice in 0..4 {
            let part = Rect::new(7 * slice, 0, 7, 18);
            canvas.draw_part(
                &self.fish,
                part,
                (66 + 7 * slice + gap * (2 * slice - 3) / 2, 80),
            );
        }
        for (table, index) in self.tables.iter().cycle().zip(0..7) {
            let at = ((steps + 50 * index + 14) % 350 - 28, 128 + index * 13 % 28);
            canvas.draw_recolored(&self.fish, at, table);
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let tables = COATS.map(|coat| {
        let mut table = core::array::from_fn(|color| color as u8);
        for (own, new) in SCALES.into_iter().zip(coat) {
            table[usize::from(own)] = new;
        }
        table
    });
    drawing::run(Images {
        fish: art::fish(),
        tables,
    })
}
