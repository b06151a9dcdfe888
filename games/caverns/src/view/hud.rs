//! What is drawn over the cave: hearts, gems, hints and cards.

use super::ink;
use crate::res;
use crate::rules::{HEARTS, Run};
use mode13::{gfx::Align, prelude::*};

pub fn draw_status(canvas: &mut Surface, run: &Run) {
    for heart in 0..HEARTS {
        let name = if heart < run.hero.hearts {
            res::sprite::HEART
        } else {
            res::sprite::HEART_LOST
        };
        canvas.draw_sprite(&name, (4 + 11 * i32::from(heart), 4), 0);
    }
    canvas.draw_sprite(&res::sprite::GEM, (WIDTH - 17, 3), 0);
    let (gems, area) = (run.progress.gems, Rect::new(0, 5, WIDTH - 19, 10));
    canvas.draw_number(&res::font::SMALL, gems, area, Align::Right, ink::GOLD);
}

/// A line of small text across the screen, with its top at `y`.
pub fn draw_line(canvas: &mut Surface, text: &str, y: i32, color: u8) {
    let area = Rect::new(0, y, WIDTH, 10);
    canvas.draw_text_in(&res::font::SMALL, text, area, Align::Center, color);
}

/// The keys that no hint in a cave tells.
pub fn draw_keys(canvas: &mut Surface) {
    draw_line(
        canvas,
        "Down with jump drops through ledges",
        174,
        ink::WHITE,
    );
    draw_line(canvas, "Esc or P pauses", 186, ink::WHITE);
}

/// A line in large gold letters.
pub fn draw_heading(canvas: &mut Surface, text: &str, y: i32) {
    let area = Rect::new(0, y, WIDTH, 18);
    canvas.draw_text_in(&res::font::LARGE, text, area, Align::Center, ink::GOLD);
}

/// A dark plate with a gilded edge.
pub fn draw_plate(canvas: &mut Surface, area: Rect) {
    canvas.fill_rect(area, ink::BLACK);
    canvas.draw_rect(area.inset(1), ink::GOLDS + 3);
    canvas.draw_rect(area.inset(3), ink::GOLDS);
}
