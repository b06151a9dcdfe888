//! Torchlight, and what the hero can see by it.

use crate::floor::{find, grid};
use crate::{STEPS, Tile};
use mode13::{gfx::Grid, prelude::*};

/// In columns, how far the hero sees a lit room, and how far a wall's torch shines.
const EYE_REACH: i32 = 18;
const TORCH_REACH: i32 = 7;
/// The distances squared at which the light ends.
const GROUND_LIGHT: i32 = 190;
const WALL_LIGHT: i32 = 250;

/// The square of a distance in columns. A cell is twice as high as it is wide.
#[inline(always)]
pub fn distance_squared(a: Point, b: Point) -> i32 {
    let (x, y) = (a.x - b.x, 2 * (a.y - b.y));
    x * x + y * y
}

#[inline(always)]
fn brightness(distance_squared: i32) -> u8 {
    match distance_squared {
        ..=30 => 3,
        31..=90 => 2,
        _ => 1,
    }
}

/// A fraction: cells sideways for a number of cells ahead.
type Slope = (i32, i32);

/// A quarter of the view, scanned row by row away from the eye.
struct Quadrant<'a> {
    tiles: &'a Grid<Tile>,
    eye: Point,
    ahead: Point,
    rows: i32,
}

impl Quadrant<'_> {
    /// Visits a row between two slopes, and goes on through each gap in its walls.
    fn scan(&self, row: i32, mut from: Slope, to: Slope, visit: &mut impl FnMut(Point, bool)) {
        if row > self.rows {
            return;
        }
        let first = (2 * row * from.0 + from.1).div_euclid(2 * from.1);
        let last = (2 * row * to.0 + to.1 - 1).div_euclid(2 * to.1);
        let Self { eye, ahead, .. } = *self;
        let mut is_in_gap = false;
        let mut at = Point::new(
            eye.x + ahead.x * row + ahead.y * first,
            eye.y + ahead.y * row + ahead.x * first,
        );
        for side in first..last + 1 {
            let is_solid = self.tiles.get(at).is_solid();
            visit(at, is_solid);
            at = Point::new(at.x + ahead.y, at.y + ahead.x);
            if is_solid == is_in_gap {
                let edge = (2 * side - 1, 2 * row);
                if is_in_gap {
                    self.scan(row + 1, from, edge, visit);
                } else if side != first {
                    from = edge;
                }
                is_in_gap = !is_in_gap;
            }
        }
        if is_in_gap {
            self.scan(row + 1, from, to, visit);
        }
    }
}

/// Visits each cell that no wall hides from `eye`, a few of them twice, and tells if it is solid.
fn cast(tiles: &Grid<Tile>, eye: Point, reach: i32, mut visit: impl FnMut(Point, bool)) {
    visit(eye, false);
    for ahead in STEPS {
        let rows = if ahead.y == 0 { reach } else { reach / 2 };
        Quadrant {
            tiles,
            eye,
            ahead,
            rows,
        }
        .scan(1, (-1, 1), (1, 1), &mut visit);
    }
}

pub struct Sight {
    /// For each cell, the distance squared at which the hero's torch is as bright as those on walls.
    torchlight: Grid<u8>,
    /// How often the hero has looked, and for each cell the last look that found it.
    looks: u32,
    last_seen: Grid<u32>,
    /// Each visible cell, with its distance squared from the light.
    visible: Vec<(Point, i32)>,
}

impl Sight {
    pub fn new(tiles: &Grid<Tile>) -> Self {
        let mut torchlight =
            Grid::from_fn(tiles.columns() as u16, tiles.rows() as u16, |_| u8::MAX);
        for torch in find(tiles, |tile| tile == Tile::Torch) {
            // Rays from the wall itself would graze it.
            for front in STEPS.map(|step| torch + step) {
                if !tiles.get(front).is_solid() {
                    let shine = |at, _| {
                        let dimness = (3 * distance_squared(at, torch)).min(255) as u8;
                        torchlight.set(at, dimness.min(torchlight.get(at)));
                    };
                    cast(tiles, front, TORCH_REACH, shine);
                }
            }
        }
        Self {
            torchlight,
            looks: 1,
            last_seen: grid(),
            visible: Vec::with_capacity(tiles.cells().len()),
        }
    }

    /// Finds what is both lit and in a line from `eye`.
    pub fn look(&mut self, tiles: &Grid<Tile>, eye: Point) {
        self.looks += 1;
        self.visible.clear();
        cast(tiles, eye, EYE_REACH, |at, is_solid| {
            let distance = distance_squared(at, eye).min(self.torchlight.get(at).into());
            // Walls catch the light from further off, so that lit ground has its edge.
            if distance <= if is_solid { WALL_LIGHT } else { GROUND_LIGHT } {
                self.last_seen.set(at, self.looks);
                self.visible.push((at, distance));
            }
        });
    }

    #[inline(always)]
    pub fn sees(&self, at: Point) -> bool {
        self.last_seen.get(at) == self.looks
    }

    /// Each visible cell and its brightness, from 1 to 3. The flames waver with `tick`.
    pub fn lit(&self, tick: u32) -> impl Iterator<Item = (Point, u8)> {
        let waver = [16, 17, 16, 15, 16, 18, 17, 16, 14, 15, 17][(tick / 2 % 11) as usize];
        (self.visible.iter()).map(move |&(at, far)| (at, brightness((far * waver) >> 4)))
    }
}
