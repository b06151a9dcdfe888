//! What is drawn over the view: the wand, the status bar, the map and text.

use super::ink;
use crate::res::{font, image, sprite};
use crate::rules::{FULL, HZ, Kind, Level, World};
use mode13::gfx::{Align, Block};
use mode13::math::{Angle, Vec2};
use mode13::prelude::*;

/// The opening in the frame.
pub const VIEW: Rect = Rect::new(16, 8, 288, 144);

/// Draw it before the status, whose frame covers its end.
pub fn draw_wand(canvas: &mut Surface, world: &World) {
    let swing = Vec2::from_angle(Angle(world.tally.ticks.wrapping_mul(1100) as u16));
    let swing = (swing * world.velocity.length() * 90).round();
    let ms = world.since_cast.min(100) * 1000 / u32::from(HZ);
    canvas.draw_sprite(&sprite::WAND, (150 + swing.x, 82 + swing.y.abs()), ms);
    canvas.fill_rect(VIEW.place(2, 2, Align::Center), ink::SPARKS + 12);
}

/// Draws the frame too, from the row `top` down.
pub fn draw_status(canvas: &mut Surface, world: &World, top: i32) {
    let area = Rect::new(0, top, WIDTH, HEIGHT);
    canvas.clipped(area, |canvas| canvas.draw(&image::FRAME, (0, 0)));
    let health = (10, "Health", world.health, ink::REDS);
    for (x, label, value, ramp) in [health, (102, "Charge", world.charge, ink::SPARKS)] {
        let (line, width) = (Rect::new(x, 170, 76, 9), value.min(FULL) * 76 / FULL);
        canvas.draw_text(&font::SMALL, label, line.origin(), ink::PALE);
        canvas.draw_number(&font::SMALL, value, line, Align::Right, ink::WHITE);
        for (y, level) in (182..).step_by(2).zip([10, 13, 10, 8, 6]) {
            canvas.fill_rect(Rect::new(x, y, width as i32, 2), ramp + level);
        }
    }
    for key in &world.keys {
        match key {
            Kind::GoldKey => canvas.draw_sprite(&sprite::GOLD_KEY, (220, 170), 0),
            _ => canvas.draw_sprite(&sprite::SILVER_KEY, (198, 170), 0),
        }
    }
    let (score, area) = (world.tally.score, Rect::new(254, 183, 57, 9));
    canvas.draw_text(&font::SMALL, "Score", (254, 170), ink::PALE);
    canvas.draw_number(&font::SMALL, score, area, Align::Right, ink::GOLD);
}

/// The cells that the hero has seen, in place of the view.
pub fn draw_map(canvas: &mut Surface, level: &Level, world: &World) {
    canvas.fill_rect(VIEW, ink::BLUES + 1);
    let (columns, rows, room) = (level.map.columns(), level.map.rows(), VIEW);
    let size = (room.width / columns).min(room.height / rows).max(1);
    let map = room.place(columns * size, rows * size, Align::Center);
    for (cell, _) in world.seen.iter().filter(|&(_, is_seen)| is_seen) {
        let door = world.doors.iter().find(|it| it.cell == cell);
        let color = match door.filter(|door| !door.is_secret).map(|door| door.key) {
            Some(Some(Kind::GoldKey)) => ink::GOLD,
            Some(Some(_)) => ink::WHITE,
            Some(None) => ink::REDS + 9,
            None if level.blocks.get(cell) == Block::Open => ink::BLUES + 4,
            None if level.stairs.iter().any(|it| it.floor() == cell) => ink::SPARKS + 10,
            None => ink::STONES + 8,
        };
        let Point { x, y } = map.origin() + cell * size;
        canvas.fill_rect(Rect::new(x, y, size, size), color);
    }
    let hero = Vec2::from(map.origin()) + world.at * size;
    let place = |tip| (hero + Vec2::from(tip).rotated(world.facing)).round();
    let arrow = [(5, 0), (-3, 3), (-1, 0), (-3, -3)].map(place);
    canvas.fill_polygon(&arrow, ink::FIRES + 12);
}

/// A line of small text across the screen, with its top at `y`.
pub fn draw_line(canvas: &mut Surface, text: &str, y: i32, color: u8) {
    let area = Rect::new(0, y, WIDTH, 10);
    canvas.draw_text_in(&font::SMALL, text, area, Align::Center, color);
}

/// The same in large gold letters.
pub fn draw_heading(canvas: &mut Surface, text: &str, y: i32) {
    let area = Rect::new(0, y, WIDTH, 18);
    canvas.draw_text_in(&font::LARGE, text, area, Align::Center, ink::GOLD);
}

/// A dark plate with a gilded edge.
pub fn draw_plate(canvas: &mut Surface, area: Rect) {
    canvas.fill_rect(area, ink::BLUES + 1);
    canvas.draw_rect(area.inset(1), ink::GOLDS + 9);
    canvas.draw_rect(area.inset(3), ink::GOLDS + 4);
}
