//! Straight lines among the walls.

use super::Tiles;
use super::area::{Area, X, Y};
use mode13_core::Rect;
use mode13_core::math::{Fixed, Vec2};

/// The size of a point.
pub(super) const SPECK: Vec2 = Vec2 {
    x: Fixed(1),
    y: Fixed(1),
};

impl Tiles<'_> {
    /// Whether no solid tile, shape or object lies on the line between two points.
    ///
    /// The answer is the same both ways, and no line slips between walls that meet at a corner.
    ///
    /// ```
    /// # use {mode13_core::Grid, mode13_physics::Tiles};
    /// let grid = Grid::from_fn(3, 3, |cell| u8::from(cell == (1, 1).into()));
    /// let walls = Tiles::new(&grid, 16, 16);
    /// assert!(walls.sees((8, 8), (40, 8)) && !walls.sees((8, 8), (40, 40)));
    /// ```
    pub fn sees(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        self.is_clear(from.into(), to.into(), SPECK)
    }

    /// Whether a box can go straight from one place of its corner to another.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2, size: Vec2) -> bool {
        let [from, to] = [from, to].map(|it| Area::within_limits(it, size));
        let way = [X, Y].map(|axis| i64::from(to.min[axis]) - i64::from(from.min[axis]));
        let whole = from.union(&to);
        // Walls are looked up along pieces of the line, so that a long one costs only its length.
        let cells = if self.boxes.is_some() { 4 } else { 2 };
        let [across, down] = [X, Y]
            .map(|axis| (way[axis].unsigned_abs() >> 16) as i32 / (cells * self.cell_size(axis)));
        let pieces = across.min(down) + 1;
        let stride =
            [X, Y].map(|axis| (to.min[axis] / pieces).wrapping_sub(from.min[axis] / pieces));
        let mut start = from;
        (1..=pieces).all(|piece| {
            let end = if piece == pieces {
                to
            } else {
                start.moved(stride)
            };
            // The margin covers the rounding of the stride.
            let near = core::mem::replace(&mut start, end)
                .union(&end)
                .grown(2 * pieces);
            !self.any_wall(&near, |wall| {
                // Which side of the line a corner is on. The products may wrap, but not their difference.
                let side = |x: i32, y: i32| {
                    let [x, y] = [(x, X), (y, Y)]
                        .map(|(at, axis)| i64::from(at) - i64::from(from.min[axis]));
                    way[X].wrapping_mul(y).wrapping_sub(way[Y].wrapping_mul(x))
                };
                let (mut left, mut right) =
                    (wall.min[X] - (from.max[X] - from.min[X]), wall.max[X]);
                let (top, bottom) = (wall.min[Y] - (from.max[Y] - from.min[Y]), wall.max[Y]);
                if (way[X] < 0) != (way[Y] < 0) {
                    (left, right) = (right, left);
                }
                wall.overlaps(&whole)
                    && (way == [0; 2]
                        || side(left, bottom).signum() * side(right, top).signum() < 0)
            })
        })
    }

    /// Whether `is_hit` holds for any wall in an area. It is given the pixels that are in both.
    pub(super) fn any_wall(&self, area: &Area, mut is_hit: impl FnMut(Area) -> bool) -> bool {
        let pixels = area.pixels();
        let mut is_hit = |wall: Rect| {
            wall.intersection(pixels)
                .is_some_and(|part| is_hit(part.into()))
        };
        if let Some(boxes) = self.boxes {
            let mut found = false;
            boxes.each_box(pixels, &mut |wall, flags| {
                found = found || flags & self.solid != 0 && is_hit(wall);
            });
            return found;
        }
        let ((left, right), (top, bottom)) = (self.span(X, area), self.span(Y, area));
        let (width, height) = (self.cell_size(X), self.cell_size(Y));
        for row in top..bottom.min(self.counts[Y]) {
            for column in left..right.min(self.counts[X]) {
                if self.flags((column, row)) & self.solid != 0
                    && is_hit(Rect::new(column * width, row * height, width, height))
                {
                    return true;
                }
            }
        }
        false
    }
}
