use crate::context::{Context, Screen};
use mode13_core::Result;
use mode13_core::input::{Button, JoyButton};
use mode13_gfx::{Cell, Cells, Font, Rect, Surface, color};

/// An overlay that shows a line of text, and pops itself at any key, a left click or button A.
pub struct Pause {
    text: &'static str,
    font: Font,
    /// The palette's nearest to black and to white.
    colors: [u8; 2],
}

impl Pause {
    /// One that says `text`.
    pub fn saying(text: &'static str) -> Self {
        Self {
            text,
            font: Font::built_in_proportional(),
            colors: [0; 2],
        }
    }
}

impl<G> Screen<G> for Pause {
    fn is_overlay(&self) -> bool {
        true
    }

    fn show(&mut self, ctx: &mut Context<G>) -> Result {
        self.colors = [0, u8::MAX].map(|level| ctx.palette().nearest([level; 3]));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<G>) -> Result {
        let is_clicked = ctx.mouse.pressed(Button::Left) || ctx.joystick.pressed(JoyButton::A);
        if ctx.keys.any_pressed() || is_clicked {
            ctx.pop();
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<G>, canvas: &mut Surface) -> Result {
        let size = self.font.measure(self.text);
        let area = centred(ctx.bounds, size.width + 24, size.height + 16);
        canvas.fill_rect(area, self.colors[0]);
        canvas.draw_rect(area, self.colors[1]);
        canvas.draw_text(
            &self.font,
            self.text,
            (area.x + 12, area.y + 8),
            self.colors[1],
        );
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<G>, cells: &mut Cells) -> Result {
        let area = centred(ctx.bounds, self.text.chars().count() as i32 + 4, 3);
        cells.fill_rect(area, Cell::BLANK);
        cells.draw_box(area, color::WHITE, color::BLACK);
        cells.print(self.text, (area.x + 2, area.y + 1), color::WHITE);
        Ok(())
    }
}

fn centred(within: Rect, width: i32, height: i32) -> Rect {
    Rect::new(
        (within.width - width) / 2,
        (within.height - height) / 2,
        width,
        height,
    )
}
