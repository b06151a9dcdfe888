//! Draws with the `embedded-graphics` crate, through `mode13`'s feature of that name.
#![cfg_attr(target_os = "none", no_std, no_main)]

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_10X20};
use embedded_graphics::prelude::{Drawable, Point, Primitive, Size};
use embedded_graphics::primitives::{Line, PrimitiveStyle, Rectangle, RoundedRectangle};
use embedded_graphics::text::Text;
use mode13::gfx::Indexed;
use mode13::{Context, ExitCode, Result, Screen};

mode13::entry!(main);

struct Embedded;

impl Screen for Embedded {
    fn show(&mut self, ctx: &mut Context) -> Result {
        let page = &mut *ctx.background;
        let area = Rectangle::new(Point::new(40, 40), Size::new(240, 120));
        let card = RoundedRectangle::with_equal_corners(area, Size::new(16, 16));
        let Ok(()) = card
            .into_styled(PrimitiveStyle::with_fill(Indexed(1)))
            .draw(page);
        let stroke = Line::new(Point::new(76, 130), Point::new(244, 108));
        let Ok(()) = stroke
            .into_styled(PrimitiveStyle::with_stroke(Indexed(14), 7))
            .draw(page);
        let style = MonoTextStyle::new(&FONT_10X20, Indexed(15));
        let Ok(_) = Text::new("embedded-graphics", Point::new(75, 84), style).draw(page);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    drawing::run(Embedded)
}
