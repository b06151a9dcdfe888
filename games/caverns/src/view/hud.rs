//! What is drawn over the cave: hearts, gems, hints and cards.

use super::ink;
use crate::rules::{HEARTS, Run};
use crate::{Game, res};
use mode13::{gfx::Align, prelude::*};

pub fn draw_status(ctx: &mut Context<Game>, canvas: &mut Surface, run: &Run) -> Result {
    for heart in 0..HEARTS {
        let name = if heart < run.hero.hearts {
            res::sprite::HEART
        } else {
            res::sprite::HEART_LOST
        };
        canvas.draw_sprite(
            &*ctx.resources.sprite(name)?,
            (4 + 11 * i32::from(heart), 4),
            0,
        );
    }
    canvas.draw_sprite(
        &*ctx.resources.sprite(res::sprite::GEM)?,
        (WIDTH - 17, 3),
        0,
    );
    let (font, area) = (
        ctx.resources.font(res::font::SMALL)?,
        Rect::new(0, 5, WIDTH - 19, 10),
    );
    canvas.draw_number(&font, run.progress.gems, area, Align::Right, ink::GOLD);
    Ok(())
}

/// A line of small text across the screen, with its top at `y`.
pub fn draw_line(
    ctx: &mut Context<Game>,
    canvas: &mut Surface,
    text: &str,
    y: i32,
    color: u8,
) -> Result {
    let font = ctx.resources.font(res::font::SMALL)?;
    canvas.draw_text_in(
        &font,
        text,
        Rect::new(0, y, WIDTH, 10),
        Align::Center,
        color,
    );
    Ok(())
}

/// The same in large gold letters.
pub fn draw_heading(ctx: &mut Context<Game>, canvas: &mut Surface, text: &str, y: i32) -> Result {
    let font = ctx.resources.font(res::font::LARGE)?;
    canvas.draw_text_in(
        &font,
        text,
        Rect::new(0, y, WIDTH, 18),
        Align::Center,
        ink::GOLD,
    );
    Ok(())
}

/// A dark plate with a gilded edge.
pub fn draw_plate(canvas: &mut Surface, area: Rect) {
    canvas.fill_rect(area, ink::BLACK);
    canvas.draw_rect(area.inset(1), ink::GOLDS + 3);
    canvas.draw_rect(area.inset(3), ink::GOLDS);
}
