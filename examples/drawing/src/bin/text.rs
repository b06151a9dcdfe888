//! The built-in font, aligned labels, and a paragraph that wraps to a changing width.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::art::rgb;
use mode13::gfx::{Align, Angle};
use mode13::prelude::*;

mode13::entry!(main);

const STORY: &str = "The lamp went out on the third night. We felt our way down the stair, and \
    found the sea lying quietly in the hall.\n\nGrüße! ¿Qué año? Déjà vu.";

struct Text {
    font: Font,
}

impl Screen for Text {
    fn show(&mut self, ctx: &mut Context) -> Result {
        let (page, fixed) = (&mut *ctx.background, Font::built_in());
        page.clear(rgb(0, 0, 1));
        for (character, index) in fixed.characters().zip(0..) {
            let at = (16 + index % 36 * 8, 8 + index / 36 * 11);
            page.draw_text(&fixed, &character.to_string(), at, rgb(5, 5, 2));
        }
        let area = Rect::new(8, 60, 104, 132);
        page.draw_rect(area, rgb(1, 2, 4));
        for (text, align, color) in [
            ("Top left", Align::TopLeft, 10),
            ("In the\nvery middle", Align::Center, 11),
            ("Bottom\nright", Align::BottomRight, 13),
        ] {
            page.draw_text_in(&self.font, text, area.inset(4), align, color);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let width = 144 + ((Angle(ctx.time.now_ms.wrapping_mul(8) as u16).sin() * 36) >> 16);
        let height = self.font.measure_wrapped(STORY, width).height;
        let area = Rect::new(116, 60, 200, 132).place(width, height, Align::Center);
        canvas.fill_rect(area.inset(-6), rgb(1, 1, 3));
        canvas.draw_wrapped(&self.font, STORY, area, Align::TopLeft, 15);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let font = Font::built_in_proportional().with_height(10);
    drawing::run(Text { font })
}
