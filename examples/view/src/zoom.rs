//! An image or a map alone on the screen, pixel for pixel. The arrows or a drag move a large one.

use crate::preview::{Content, Preview, first_corner, paint_map, placed};
use mode13::prelude::*;
use mode13::ui::{Command, Reader};

pub const NAME: &str = "zoom";
/// The screen that it goes back to.
pub const BROWSER: &str = "browser";

const STEP: i32 = 32;

#[derive(Default)]
pub struct Zoom {
    /// Where its top left corner is on the screen.
    corner: Point,
    /// Where the button went down, and where the corner was then.
    grip: Option<(Point, Point)>,
    shown_ms: u32,
    reader: Reader,
}

impl Screen<Preview> for Zoom {
    fn show(&mut self, ctx: &mut Context<Preview>) -> Result {
        self.grip = None;
        self.shown_ms = ctx.time.now_ms;
        let corner = match &ctx.state.content {
            Content::Map(map) => first_corner(map, ctx.bounds),
            _ => Point::default(),
        };
        self.move_to(corner, ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Preview>) -> Result {
        let mut corner = self.corner;
        while let Some(command) = self.reader.next(ctx) {
            match (command.without_typing(), self.grip) {
                (Command::Horizontal(by), _) => corner.x -= by * STEP,
                (Command::Vertical { by, .. }, _) => corner.y -= by * STEP,
                (Command::Accept | Command::Cancel, _) => ctx.switch_to(BROWSER),
                (Command::Press(at), _) => self.grip = Some((at, corner)),
                (Command::Move(at), Some((from, start))) => corner = start + (at - from),
                (Command::Release(at), Some((from, _))) => {
                    self.grip = None;
                    let was_click = Rect::new(from.x - 2, from.y - 2, 5, 5).contains(at);
                    if was_click {
                        ctx.switch_to(BROWSER);
                    }
                }
                _ => {}
            }
        }
        if corner != self.corner {
            self.move_to(corner, ctx);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Preview>, canvas: &mut Surface) -> Result {
        if let Content::Map(map) = &ctx.state.content {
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
    fn move_to(&mut self, corner: Point, ctx: &mut Context<Preview>) {
        let size = match &ctx.state.content {
            Content::Image(image) => image.bounds(),
            Content::Map(map) => map.bounds(),
            _ => return,
        };
        self.corner = placed(size, corner, ctx.bounds);
        ctx.background.clear(ctx.state.theme.well);
        if let Content::Image(image) = &ctx.state.content {
            ctx.background.draw_opaque(image, self.corner);
        }
    }
}
