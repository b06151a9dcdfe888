//! An image alone on the screen, pixel for pixel. The arrows or a drag move one that is too large.

use crate::preview::Content;
use crate::widgets::{position, typed};
use crate::{Shared, browser};
use mode13::prelude::*;

pub const NAME: &str = "zoom";

const STEP: i32 = 32;

#[derive(Default)]
pub struct Zoom {
    /// Where the image's top left corner is on the screen.
    corner: Point,
    /// Where the button went down, and where the corner was then.
    grip: Option<(Point, Point)>,
}

impl Screen<Shared> for Zoom {
    fn show(&mut self, ctx: &mut Context<Shared>) -> Result {
        self.grip = None;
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
}

impl Zoom {
    fn move_to(&mut self, corner: Point, ctx: &mut Context<Shared>) {
        let Content::Image(image) = &ctx.state.preview.content else {
            return;
        };
        let place = |wanted: i32, spare: i32| match spare {
            0.. => spare / 2,
            _ => wanted.clamp(spare, 0),
        };
        self.corner.x = place(corner.x, WIDTH - image.width());
        self.corner.y = place(corner.y, HEIGHT - image.height());
        ctx.background.clear(ctx.state.preview.theme.well);
        ctx.background.draw_opaque(image, self.corner);
    }
}
