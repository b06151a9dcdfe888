//! Having a screen and its entities draw, in the way that the mode needs.

use crate::context::{Context, Entities, Screen};
use alloc::format;
use mode13_core::Result;
use mode13_gfx::{Cells, Surface};
use mode13_platform::Canvas;

/// Starts a frame from the background.
pub(crate) fn restore<G>(canvas: &mut Canvas, ctx: &mut Context<G>) {
    match canvas {
        Canvas::Pixels(surface, presenter) => presenter.restore(surface, ctx.background),
        Canvas::Cells(cells, _) => cells.copy_from(ctx.background_cells, (0, 0)),
    }
}

/// Draws `screen`, and then the entities.
pub(crate) fn draw<G: 'static>(
    canvas: &mut Canvas,
    (name, screen): (&str, &mut dyn Screen<G>),
    ctx: &mut Context<G>,
) -> Result {
    let is_checked = core::mem::replace(&mut ctx.entities.0.is_checked, true);
    // What has the default for this mode must have it for the other, or it is never seen.
    macro_rules! draw_all {
        ($own:ident($on:expr), $other:ident($nothing:expr)) => {{
            let refusal = |who: &str| {
                let (own, other) = (stringify!($own), stringify!($other));
                Err(format!(
                    "{who}screen \"{name}\" has `{other}`, but this video mode calls `{own}`"
                )
                .into())
            };
            let drew_nothing =
                |ctx: &mut Context<G>| core::mem::take(&mut ctx.requests.drew_nothing);
            ctx.requests.drew_nothing = false;
            screen.$own(ctx, $on)?;
            if is_checked {
                return Entities::each(ctx, |entity, ctx, _| entity.$own(ctx, $on));
            }
            if drew_nothing(ctx)
                && (screen.$other(ctx, &mut $nothing).is_err() || !drew_nothing(ctx))
            {
                return refusal("");
            }
            Entities::each(ctx, |entity, ctx, _| {
                entity.$own(ctx, $on)?;
                if drew_nothing(ctx)
                    && (entity.$other(ctx, &mut $nothing).is_err() || !drew_nothing(ctx))
                {
                    return refusal("an entity of ");
                }
                Ok(())
            })
        }};
    }
    match canvas {
        Canvas::Pixels(surface, _) => {
            let transition = ctx.requests.transition.as_ref();
            let wipe = transition.and_then(|transition| transition.parts(ctx.bounds));
            let mut draw =
                |surface: &mut Surface| draw_all!(draw(surface), draw_cells(Cells::new(0, 0)));
            match wipe {
                // Drawing under the curtain would make a wipe's frames the slowest of all.
                Some([_, uncovered]) => surface.clipped(uncovered, draw),
                None => draw(surface),
            }
        }
        Canvas::Cells(cells, _) => draw_all!(draw_cells(cells), draw(Surface::new(0, 0))),
    }
}
