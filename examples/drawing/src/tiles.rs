//! A tileset for a platform game.

use crate::art::{ball, dither, noise, rgb};
use mode13::gfx::{TRANSPARENT, Tile, Tileset};
use mode13::prelude::*;

/// The width and height of a cell.
pub const SIZE: u16 = 16;

/// Earth under grass.
pub const GRASS: Tile = Tile::new(0);
/// The left end of a stretch of grass.
pub const LEDGE: Tile = Tile::new(1);
/// Earth alone.
pub const EARTH: Tile = Tile::new(2);
/// A mountain's side, which rises to the right.
pub const SLOPE: Tile = Tile::new(3);
/// The left half of a summit.
pub const PEAK: Tile = Tile::new(4);
/// The inside of a mountain.
pub const ROCK: Tile = Tile::new(5);
/// Larger than a cell, as is [`CLOUD`].
pub const TREE: Tile = Tile::new(6);
/// A cloud at sunset.
pub const CLOUD: Tile = Tile::new(7);
/// Animated waves.
pub const WATER: Tile = Tile::new(FIRST_WAVE);
/// An animated coin.
pub const COIN: Tile = Tile::new(FIRST_WAVE + FRAMES);

const FIRST_WAVE: usize = 8;
const FRAMES: usize = 4;

/// The images of those tiles, and their animations.
pub fn tileset() -> Tileset {
    let cell = |color_at: &dyn Fn(Point) -> u8| Image::from_fn(SIZE, SIZE, color_at);
    let mut images = vec![
        cell(&grass),
        cell(&|at| {
            if at.x + at.y < 3 {
                TRANSPARENT
            } else {
                grass(at)
            }
        }),
        cell(&earth),
        cell(&|at| slope(at, false)),
        cell(&|at| slope(at, true)),
        cell(&|_| STONE),
        tree(),
        cloud(),
    ];
    images.extend((0..FRAMES as i32).map(|frame| cell(&|at| water(at, frame))));
    images.extend([10, 6, 2, 6].map(coin));
    let mut tileset = Tileset::new(images);
    for first in [FIRST_WAVE, FIRST_WAVE + FRAMES] {
        tileset.animate(first, (first..first + FRAMES).map(|image| (image, 140)));
    }
    tileset
}

const STONE: u8 = rgb(1, 1, 2);
const LEAVES: [u8; 4] = [rgb(3, 4, 1), rgb(1, 3, 1), rgb(0, 2, 1), rgb(0, 1, 1)];

fn earth(at: Point) -> u8 {
    match noise(Point::new(at.x / 2, at.y / 2 + 5)) {
        ..16 => rgb(3, 2, 1),
        16..48 => rgb(1, 1, 1),
        _ => rgb(2, 1, 1),
    }
}

fn grass(at: Point) -> u8 {
    match at.y - noise(Point::new(at.x, 0)) / 90 {
        ..1 => LEAVES[0],
        1..4 => LEAVES[1],
        4 => LEAVES[2],
        5 => LEAVES[3],
        _ => earth(at),
    }
}

fn slope(at: Point, has_snow: bool) -> u8 {
    match at.x + at.y - 15 {
        ..0 => TRANSPARENT,
        _ if has_snow && at.y < 9 + (at.x % 4 - 2).abs() => rgb(5, 4, 5),
        depth => dither(&[rgb(2, 2, 3), STONE], depth * 3, at),
    }
}

fn water(at: Point, frame: i32) -> u8 {
    let crest = 4 + ((at.x + 4 * frame) % 16 - 8).abs() / 3;
    match at.y - crest {
        ..0 => TRANSPARENT,
        0 => rgb(4, 5, 5),
        depth => dither(&[rgb(1, 3, 5), rgb(0, 2, 4), rgb(0, 1, 3)], depth * 3, at),
    }
}

fn coin(width: i32) -> Image {
    let gold = ball(
        10,
        &[rgb(5, 5, 4), rgb(5, 5, 0), rgb(5, 4, 0), rgb(4, 2, 0)],
    );
    let mut cell = Surface::new(SIZE, SIZE);
    cell.draw_scaled(&gold, Rect::new(8 - width / 2, 3, width, 10));
    cell.into()
}

fn tree() -> Image {
    let (mut tree, leaves) = (Surface::new(40, 52), ball(20, &LEAVES));
    tree.fill_rect(Rect::new(17, 28, 6, 24), rgb(1, 0, 0));
    tree.fill_rect(Rect::new(17, 28, 3, 24), rgb(2, 1, 0));
    for at in [(10, 0), (1, 9), (19, 8), (20, 17), (0, 18), (10, 14)] {
        tree.draw(&leaves, at);
    }
    tree.into()
}

fn cloud() -> Image {
    let mut cloud = Surface::new(52, 18);
    let puff = ball(
        22,
        &[rgb(5, 5, 5), rgb(5, 4, 5), rgb(4, 3, 4), rgb(3, 2, 4)],
    );
    for at in [(12, 0), (24, 4), (0, 8), (30, 10), (14, 11)] {
        cloud.draw(&puff, at);
    }
    cloud.into()
}
