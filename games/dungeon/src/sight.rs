//! Torchlight, and what the hero can see by it.

use crate::floor::{grid, places};
use crate::{STEPS, Tile};
use mode13::{gfx::Grid, prelude::*};

/// In columns, how far the hero sees a lit room, and how far a wall's torch shines.
const EYE_REACH: i32 = 22;
const TORCH_REACH: i32 = 8;

/// The square of a distance in columns. A cell is twice as high as it is wide.
#[inline]
pub fn distance_squared(a: Point, b: Point) -> i32 {
    let (x, y) = (a.x - b.x, 2 * (a.y - b.y));
    x * x + y * y
}

/// From 0, for dark, to 3.
#[inline]
fn brightness(distance_squared: i32) -> u8 {
    match distance_squared {
        ..=30 => 3,
        31..=90 => 2,
        91..=190 => 1,
        _ => 0,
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
    fn scan(&self, row: i32, mut from: Slope, to: Slope, visit: &mut impl FnMut(Point)) {
        if row > self.rows {
            return;
        }
        let first = (2 * row * from.0 + from.1).div_euclid(2 * from.1);
        let last = (2 * row * to.0 + to.1 - 1).div_euclid(2 * to.1);
        let Self { eye, ahead, .. } = *self;
        let mut is_in_gap = false;
        for side in first..=last {
            let at = Point::new(
                eye.x + ahead.x * row + ahead.y * side,
                eye.y + ahead.y * row + ahead.x * side,
            );
            visit(at);
            if self.tiles.get(at).is_solid() == is_in_gap {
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

/// Visits each cell that no wall hides from `eye`, a few of them twice.
fn cast(tiles: &Grid<Tile>, eye: Point, reach: i32, mut visit: impl FnMut(Point)) {
    visit(eye);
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
    is_visible: Grid<bool>,
    /// Each visible cell, with its distance squared from the light.
    visible: Vec<(Point, i32)>,
}

impl Sight {
    pub fn new(tiles: &Grid<Tile>) -> Self {
        let mut torchlight =
            Grid::from_fn(tiles.columns() as u16, tiles.rows() as u16, |_| u8::MAX);
        for torch in places().filter(|&at| tiles.get(at) == Tile::Torch) {
            // Rays from the wall itself would graze it.
            for front in STEPS.map(|step| torch + step) {
                if !tiles.get(front).is_solid() {
                    let shine = |at| {
                        let dimness = (3 * distance_squared(at, torch)).min(255) as u8;
                        torchlight.set(at, dimness.min(torchlight.get(at)));
                    };
                    cast(tiles, front, TORCH_REACH, shine);
                }
            }
        }
        Self {
            torchlight,
            is_visible: grid(),
            visible: Vec::with_capacity(tiles.cells().len()),
        }
    }

    /// Finds what is both lit and in a line from `eye`.
    pub fn look(&mut self, tiles: &Grid<Tile>, eye: Point) {
        for (at, _) in self.visible.drain(..) {
            self.is_visible.set(at, false);
        }
        cast(tiles, eye, EYE_REACH, |at| {
            if !self.sees(at) {
                let distance = distance_squared(at, eye).min(self.torchlight.get(at).into());
                // Walls catch the light from further off, so that lit ground has its edge.
                if brightness(distance) != 0 || (distance < 250 && tiles.get(at).is_solid()) {
                    self.show(at, distance);
                }
            }
        });
    }

    #[inline]
    pub fn sees(&self, at: Point) -> bool {
        self.is_visible.get(at)
    }

    /// Each visible cell and its brightness, from 1 to 3. The flames waver with `tick`.
    pub fn lit(&self, tick: u32) -> impl Iterator<Item = (Point, u8)> {
        let waver = [16, 17, 16, 15, 16, 18, 17, 16, 14, 15, 17][(tick / 2 % 11) as usize];
        (self.visible.iter()).map(move |&(at, far)| (at, brightness((far * waver) >> 4).max(1)))
    }

    #[inline]
    fn show(&mut self, at: Point, distance: i32) {
        self.is_visible.set(at, true);
        self.visible.push((at, distance));
    }
}
