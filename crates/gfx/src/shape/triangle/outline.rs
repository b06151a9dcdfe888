//! Which pixels a triangle covers, and how values change across it.

use super::vertex::Vertex;
use crate::Point;
use crate::shape::side::Side;
use crate::surface::Edges;
use crate::texture::kernel::divide_signed;

/// A triangle, in 16ths of a pixel.
pub struct Outline {
    corners: [Point; 3],
    /// Twice the area; positive if the corners go clockwise.
    pub area: i64,
}

/// A value that changes evenly over the screen. Sums wrap, and are right inside the triangle.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    origin: i32,
    pub across: i32,
    down: i32,
}

impl Plane {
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

impl Outline {
    #[inline(always)]
    pub fn new([a, b, c]: &[Vertex; 3]) -> Self {
        let round = |place: i32| ((place >> 11) + 1) >> 1;
        let snap = |corner: &Vertex| Point::new(round(corner.x.0), round(corner.y.0));
        let (a, b, c) = (snap(a), snap(b), snap(c));
        Self {
            corners: [a, b, c],
            area: cross(b.x - a.x, c.y - a.y, c.x - a.x, b.y - a.y),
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
        let [a, b, c] = self.corners;
        let (mut to_b, mut to_c) = (second.wrapping_sub(first), third.wrapping_sub(first));
        if self.area < 0 {
            (to_b, to_c) = (to_b.wrapping_neg(), to_c.wrapping_neg());
        }
        let slope = |rise: i64| match u32::try_from(self.area.unsigned_abs()) {
            Ok(area) => divide_signed(rise, area),
            Err(_) => (rise / self.area.abs()).try_into().ok(),
        };
        let across = slope(cross(to_b, (c.y - a.y) * 16, to_c, (b.y - a.y) * 16));
        let down = slope(cross(to_c, (b.x - a.x) * 16, to_b, (c.x - a.x) * 16));
        let (across, down) = across.zip(down).unwrap_or_default();
        Plane {
            origin: first.wrapping_add((cross(across, 8 - a.x, down, a.y - 8) >> 4) as i32),
            across,
            down,
        }
    }

    /// Gives `draw` each row of `within` that it crosses, with its left and right end, unclipped.
    #[inline(always)]
    pub fn rows(&self, within: Edges, mut draw: impl FnMut(i32, i32, i32)) {
        let ([mut a, mut b, mut c], mut bends_right) = (self.corners, self.area > 0);
        let mut order = |upper: &mut Point, lower: &mut Point| {
            if upper.y > lower.y {
                core::mem::swap(upper, lower);
                bends_right = !bends_right;
            }
        };
        order(&mut a, &mut b);
        order(&mut b, &mut c);
        order(&mut a, &mut b);
        let middle = first_pixel(b.y).max(within.top).min(within.bottom);
        let (mut y, mut end) = (within.top, middle);
        let long = Side::fine(a, c, y..within.bottom);
        let (mut left, mut right) = (long.clone(), long);
        loop {
            if y < end {
                *(if bends_right { &mut right } else { &mut left }) = Side::fine(a, b, y..end);
                while y < end {
                    draw(y, left.step(), right.step());
                    y += 1;
                }
            }
            if y == within.bottom {
                return;
            }
            (a, b, end) = (b, c, within.bottom);
        }
    }
}
