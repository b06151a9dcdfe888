//! What is drawn over the view: the wand, the status bar, the map and text.

use super::ink;
use crate::res;
use crate::rules::{FULL, HZ, Kind, Level, Square, World};
use mode13::gfx::Align;
use mode13::math::{Angle, Vec2};
use mode13::prelude::*;

/// The part of the screen above the status bar.
pub const VIEW: Rect = Rect::new(0, 0, WIDTH, 160);

pub fn draw_wand(canvas: &mut Surface, world: &World, bobs: bool) {
    let swing = Vec2::from_angle(Angle(world.tally.ticks.wrapping_mul(1100) as u16));
    let swing = swing * world.velocity.length() * if bobs { 90 } else { 0 };
    let at = (150 + swing.x.round(), 92 + swing.y.abs().round());
    let elapsed_ms = world.since_cast.min(100) * 1000 / u32::from(HZ);
    canvas.clipped(VIEW, |canvas| {
        canvas.draw_sprite(&res::sprite::WAND, at, elapsed_ms)
    });
    canvas.fill_rect(VIEW.place(2, 2, Align::Center), ink::SPARKS + 12);
}

pub fn draw_status(canvas: &mut Surface, font: &Font, world: &World) {
    canvas.draw_opaque(&res::image::BAR, (0, VIEW.bottom()));
    let meters = [
        (10, "Health", world.health, ink::REDS),
        (102, "Charge", world.charge, ink::SPARKS),
    ];
    for (x, label, value, ramp) in meters {
        canvas.draw_text(font, label, (x, 170), ink::PALE);
        canvas.draw_number(
            font,
            value,
            Rect::new(x, 170, 76, 9),
            Align::Right,
            ink::WHITE,
        );
        canvas.fill_rect(Rect::new(x, 182, 76, 10), ramp + 1);
        for (y, level) in (182..).step_by(2).zip([10, 13, 10, 8, 6]) {
            canvas.fill_rect(
                Rect::new(x, y, (value.min(FULL) * 76 / FULL) as i32, 2),
                ramp + level,
            );
        }
    }
    for (x, key, sprite) in [
        (198, Kind::SilverKey, res::sprite::SILVER_KEY),
        (220, Kind::GoldKey, res::sprite::GOLD_KEY),
    ] {
        match world.keys.contains(&key) {
            true => canvas.draw_sprite(&sprite, (x, 170), 0),
            false => canvas.draw_circle((x + 7, 181), 3, ink::BLUES + 5),
        }
    }
    canvas.draw_text(font, "Score", (254, 170), ink::PALE);
    canvas.draw_number(
        font,
        world.tally.score,
        Rect::new(254, 183, 57, 9),
        Align::Right,
        ink::GOLD,
    );
}

/// The cells that the hero has seen, in place of the view.
pub fn draw_map(canvas: &mut Surface, level: &Level, world: &World) {
    draw_plate(canvas, VIEW);
    let (columns, rows) = (level.map.columns(), level.map.rows());
    let size = ((VIEW.width - 12) / columns)
        .min((VIEW.height - 12) / rows)
        .max(1);
    let corner = VIEW
        .place(columns * size, rows * size, Align::Center)
        .origin();
    let area = |cell: Point| {
        Rect::new(
            corner.x + cell.x * size,
            corner.y + cell.y * size,
            size,
            size,
        )
    };
    let key_color = |key| {
        if key == Kind::GoldKey {
            ink::GOLD
        } else {
            ink::WHITE
        }
    };
    let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| Point::new(x, y)));
    for cell in cells.filter(|&cell| world.seen.get(cell)) {
        let color = match (
            level.squares.get(cell),
            world.doors.iter().find(|it| it.cell == cell),
        ) {
            (_, Some(door)) if !door.is_secret => door.key.map_or(ink::REDS + 9, key_color),
            (Square::Open, _) => ink::BLUES + 4,
            _ if level.stairs.iter().any(|it| it.floor() == cell) => ink::SPARKS + 10,
            _ => ink::STONES + 8,
        };
        canvas.fill_rect(area(cell), color);
    }
    for thing in world
        .things
        .iter()
        .filter(|it| world.seen.get(it.at.floor()))
    {
        if matches!(thing.kind, Kind::SilverKey | Kind::GoldKey) {
            canvas.fill_rect(area(thing.at.floor()).inset(2), key_color(thing.kind));
        }
    }
    let arrow = [(5, 0), (-3, 3), (-1, 0), (-3, -3)]
        .map(|tip| corner + (world.at * size + Vec2::from(tip).rotated(world.facing)).round());
    canvas.fill_polygon(&arrow, ink::FIRES + 12);
}

/// A line of small text across the screen, with its top at `y`.
pub fn draw_line(canvas: &mut Surface, font: &Font, text: &str, y: i32, color: u8) {
    canvas.draw_text_in(font, text, Rect::new(0, y, WIDTH, 10), Align::Center, color);
}

/// The same in large gold letters.
pub fn draw_heading(canvas: &mut Surface, text: &str, y: i32) {
    let area = Rect::new(0, y, WIDTH, 18);
    canvas.draw_text_in(&res::font::LARGE, text, area, Align::Center, ink::GOLD);
}

/// A dark plate with a gilded edge.
pub fn draw_plate(canvas: &mut Surface, area: Rect) {
    canvas.fill_rect(area, ink::BLUES + 1);
    canvas.draw_rect(area.inset(1), ink::GOLDS + 9);
    canvas.draw_rect(area.inset(3), ink::GOLDS + 4);
}
