//! The game with no picture or sound. Distances are in cells, and times in ticks.
#![allow(missing_docs)]

mod foes;
mod level;
mod thing;
mod world;

pub use level::{Door, Level};
pub use thing::{Kind, State, Thing};
pub use world::{Event, FULL, Input, Tally, World};

use mode13::{gfx::Point, math::Fixed, math::Vec2};

/// Ticks in a second.
pub const HZ: u16 = 70;

/// So many hundredths of a cell.
pub const fn cents(count: i32) -> Fixed {
    Fixed(count * 0x10000 / 100)
}

pub fn middle(cell: Point) -> Vec2 {
    Vec2::from(cell) + Vec2::new(cents(50), cents(50))
}

/// Most pairs are far apart, and are spared the square root.
pub fn is_near(a: Vec2, b: Vec2, reach: Fixed) -> bool {
    let apart = a - b;
    apart.x.abs() < reach && apart.y.abs() < reach && apart.dot(apart) < reach * reach
}
