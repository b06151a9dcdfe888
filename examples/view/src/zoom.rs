//! An image or a map alone on the screen, pixel for pixel. The arrows or a drag move a large one.

use crate::preview::{Content, paint_map};
use crate::widgets::{placed, position, typed};
use crate::{Shared, browser};
use mode13::prelude::*;

pub const NAME: &str = "zoom";

const STEP: i32 = 32;

#[derive(Default)]
pub struct Zoom {
    /// Where its top left corner is on the screen.
    corner: Point,
    /// Where the button went down, and where the corner was then.
    grip: Option<(Point, Point)>,
    shown_ms: u32,
}

impl Screen<Shared> for Zoom {
    fn show(&mut self, ctx: &mut Context<Shared>) -> Result {
        self.grip = None;
        self.shown_ms = ctx.time.now_ms;
        self.move_to(Point::default(), ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Shared>) -> Result {
        let mut corner = self.corner;
        for key in typed(ctx.keys) {
            match key {
                Key::Left => corner.x += STEP,
                Key::Right => corner.x -= STEP,
                Key::Up => corner.y += STEP,
                Key::Down => corner.y -= STEP,
                Key::Enter | Key::Escape => ctx.switch_to(browser::NAME),
                _ => {}
            }
        }
        let pointer = position(ctx.mouse);
        if ctx.mouse.pressed(Button::Left) {
            self.grip = Some((pointer, corner));
        }
        if let Some((from, start)) = self.grip {
            corner = start + (pointer - from);
            if !ctx.mouse.down(Button::Left) {
                self.grip = None;
                let was_click = (pointer.x - from.x).abs().max((pointer.y - from.y).abs()) < 3;
                if was_click {
                    ctx.switch_to(browser::NAME);
                }
            }
        }
        if corner != self.corner {
            self.move_to(corner, ctx);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Shared>, canvas: &mut Surface) -> Result {
        if let Content::Map(map) = &ctx.state.preview.content {
            paint_map(
                canvas,
                map,
                ctx.bounds,
                self.corner,
                ctx.time.since(self.shown_ms),
            );
        }
        Ok(())
    }
}

impl Zoom {
    fn move_to(&mut self, corner: Point, ctx: &mut Context<Shared>) {
        let size = match &ctx.state.preview.content {
            Content::Image(image) => image.bounds(),
            Content::Map(map) => map.bounds(),
            _ => return,
        };
        self.corner = placed(size, corner, ctx.bounds);
        ctx.background.clear(ctx.state.preview.theme.well);
        if let Content::Image(image) = &ctx.state.preview.content {
            ctx.background.draw_opaque(image, self.corner);
        }
    }
}
