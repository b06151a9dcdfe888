//! Which pixels a triangle covers, and how values change across it.

use super::vertex::Vertex;
use crate::Point;
use crate::side::{Band, Side};
use crate::surface::Edges;
use crate::texture::kernel::divide_signed;
use core::ops::Range;

/// A triangle, in 16ths of a pixel.
pub struct Outline {
    corners: [Point; 3],
    /// Twice the area; positive if the corners go clockwise.
    pub area: i64,
    /// Its size if that fits, and otherwise 0.
    small_area: u32,
    /// From the first corner to the others, times 16, and reversed if the area is negative.
    arms: [Point; 2],
}

/// A value that changes evenly over the screen. Sums wrap, and are right inside the triangle.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    origin: i32,
    pub across: i32,
    down: i32,
}

impl Plane {
    /// The value at column 0 of a row, and the slopes across and down.
    #[inline(always)]
    pub fn at_row(&self, y: i32) -> [i32; 3] {
        [self.at(0, y), self.across, self.down]
    }

    /// The value at the centre of a pixel.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i32 {
        let moved = (self.across.wrapping_mul(x)).wrapping_add(self.down.wrapping_mul(y));
        self.origin.wrapping_add(moved)
    }
}

/// The first row or column whose centre is at or past a place.
#[inline(always)]
fn first_pixel(place: i32) -> i32 {
    (place + 7) >> 4
}

#[inline(always)]
fn cross(a: i32, b: i32, c: i32, d: i32) -> i64 {
    i64::from(a) * i64::from(b) - i64::from(c) * i64::from(d)
}

#[cold]
#[inline(never)]
fn wide_slope(rise: i64, area: i64) -> Option<i32> {
    rise.checked_div(area.abs())?.try_into().ok()
}

impl Outline {
    #[inline(always)]
    pub fn new([a, b, c]: &[Vertex; 3]) -> Self {
        let round = |place: i32| ((place >> 11) + 1) >> 1;
        let snap = |corner: &Vertex| Point::new(round(corner.x.0), round(corner.y.0));
        let (a, b, c) = (snap(a), snap(b), snap(c));
        let area = cross(b.x - a.x, c.y - a.y, c.x - a.x, b.y - a.y);
        let scale = if area < 0 { -16 } else { 16 };
        let arm = |to: Point| Point::new((to.x - a.x) * scale, (to.y - a.y) * scale);
        Self {
            corners: [a, b, c],
            area,
            small_area: area.unsigned_abs().try_into().unwrap_or(0),
            arms: [arm(b), arm(c)],
        }
    }

    /// The pixels that it may cover.
    #[inline(always)]
    pub fn bounds(&self) -> Edges {
        let [a, b, c] = self.corners;
        Edges {
            left: first_pixel(a.x.min(b.x).min(c.x)),
            top: first_pixel(a.y.min(b.y).min(c.y)),
            right: first_pixel(a.x.max(b.x).max(c.x)),
            bottom: first_pixel(a.y.max(b.y).max(c.y)),
        }
    }

    /// The plane that has these values at the corners. If the triangle is too thin for its slope to
    /// fit, it has the first everywhere.
    #[inline(never)]
    pub fn plane(&self, [first, second, third]: [i32; 3]) -> Plane {
        let (a, [b, c]) = (self.corners[0], self.arms);
        let (to_b, to_c) = (second.wrapping_sub(first), third.wrapping_sub(first));
        let slope = |rise: i64| match self.small_area {
            0 => wide_slope(rise, self.area),
            area => divide_signed(rise, area),
        };
        let slopes = || {
            Some((
                slope(cross(to_b, c.y, to_c, b.y))?,
                slope(cross(to_c, b.x, to_b, c.x))?,
            ))
        };
        let (across, down) = slopes().unwrap_or_default();
        Plane {
            origin: first.wrapping_add((cross(across, 8 - a.x, down, a.y - 8) >> 4) as i32),
            across,
            down,
        }
    }

    /// Gives `draw` the upper and the lower part, each as those of its rows that are `within`.
    #[inline(never)]
    pub fn bands(&self, within: &Edges, draw: &mut dyn FnMut(Band)) {
        let ([mut a, mut b, mut c], mut bends_right) = (self.corners.each_ref(), self.area > 0);
        if a.y > b.y {
            (a, b, bends_right) = (b, a, !bends_right);
        }
        if b.y > c.y {
            (b, c, bends_right) = (c, b, !bends_right);
            if a.y > b.y {
                (a, b, bends_right) = (b, a, !bends_right);
            }
        }
        let middle = first_pixel(b.y).max(within.top).min(within.bottom);
        let long = &mut Side::fine(a, c, within.top);
        let mut band = |from, to, rows: Range<i32>| {
            if rows.start < rows.end {
                let short = &mut Side::fine(from, to, rows.start);
                let (left, right) = if bends_right {
                    (&mut *long, short)
                } else {
                    (short, &mut *long)
                };
                draw(Band { left, right, rows });
            }
        };
        band(a, b, within.top..middle);
        band(b, c, middle..within.bottom);
    }
}
