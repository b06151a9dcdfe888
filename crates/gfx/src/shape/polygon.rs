//! Polygons, row by row. Edges step in whole numbers, so clipping never moves a pixel.

use super::Brush;
use crate::side::Side;
use crate::surface::Edges;
use crate::{Point, Surface};
use alloc::vec::Vec;

/// A polygon with more corners than this takes memory from the heap while it is filled.
const MAX_ON_STACK: usize = 64;

impl Surface {
    /// Draws lines from each pixel to the next, and from the last to the first.
    pub fn draw_polygon<P: Into<Point> + Copy>(&mut self, corners: &[P], color: u8) {
        for (from, to) in sides(corners) {
            self.draw_line(from, to, color);
        }
    }

    /// Fills a polygon, which may be concave or cross itself.
    ///
    /// A corner is the top left corner of its pixel. A pixel is filled if an odd number of sides
    /// pass through or left of its centre. So polygons that share a side share no pixel and leave
    /// no gap, and the four corners of a [`Rect`](crate::Rect) fill just that.
    pub fn fill_polygon<P: Into<Point> + Copy>(&mut self, corners: &[P], color: u8) {
        let mut bounds = Edges {
            left: i32::MAX,
            top: i32::MAX,
            right: i32::MIN,
            bottom: i32::MIN,
        };
        for Point { x, y } in corners.iter().map(|&corner| corner.into()) {
            (bounds.left, bounds.right) = (bounds.left.min(x), bounds.right.max(x));
            (bounds.top, bounds.bottom) = (bounds.top.min(y), bounds.bottom.max(y));
        }
        let Some(brush) = Brush::new(self, bounds, color) else {
            return;
        };
        let sides = sides(corners).filter_map(|(from, to)| Side::new(from, to, &brush.area));
        if corners.len() <= MAX_ON_STACK {
            let mut few = heapless::Vec::<_, MAX_ON_STACK>::new();
            few.extend(sides);
            fill(&brush, &mut few);
        } else {
            fill(&brush, &mut sides.collect::<Vec<_>>());
        }
    }
}

fn sides<P: Into<Point> + Copy>(corners: &[P]) -> impl Iterator<Item = (Point, Point)> {
    let mut previous = corners.last().map_or_else(Point::default, |&it| it.into());
    corners.iter().map(move |&corner| {
        let to = corner.into();
        (core::mem::replace(&mut previous, to), to)
    })
}

/// Fills band after band, a band being rows that the same sides cross.
fn fill(brush: &Brush, sides: &mut [Side]) {
    sort(sides, |side| side.top);
    // The sides in `ended..begun` cross row `y`.
    let (mut ended, mut begun, mut y) = (0, 0, brush.area.top);
    while y < brush.area.bottom {
        while sides.get(begun).is_some_and(|side| side.top == y) {
            begun += 1;
        }
        let mut end = sides.get(begun).map_or(brush.area.bottom, |side| side.top);
        let first = ended;
        for index in first..begun {
            if sides[index].bottom == y {
                sides.swap(index, ended);
                ended += 1;
            } else {
                end = end.min(sides[index].bottom);
            }
        }
        // SAFETY: the sides were cut to the area's rows, so the band is within them.
        unsafe { fill_band(brush, &mut sides[ended..begun], y, end) };
        y = end;
    }
}

/// # Safety
/// Rows `top..bottom` must be within the brush's area.
#[inline(never)]
unsafe fn fill_band(brush: &Brush, sides: &mut [Side], top: i32, bottom: i32) {
    let (mut row, end) = (brush.row(top), brush.row(bottom));
    if let [one, other] = sides {
        while row != end {
            let (mut left, mut right) = (one.step(), other.step());
            if left > right {
                core::hint::cold_path();
                core::mem::swap(one, other);
                (left, right) = (right, left);
            }
            // SAFETY: passed on to the caller.
            unsafe { brush.run_in(row, left, right) };
            row = row.wrapping_add(brush.rows.pitch);
        }
    }
    while row != end {
        sort(sides, |side| side.x);
        for [left, right] in sides.as_chunks_mut().0 {
            // SAFETY: passed on to the caller.
            unsafe { brush.run_in(row, left.step(), right.step()) };
        }
        row = row.wrapping_add(brush.rows.pitch);
    }
}

/// Sides are mostly few or in order already, which suits insertion.
#[inline(always)]
fn sort(sides: &mut [Side], key: fn(&Side) -> i32) {
    if sides.len() > MAX_ON_STACK {
        return sort_many(sides, key);
    }
    for mut index in 1..sides.len() {
        while index > 0 && key(&sides[index - 1]) > key(&sides[index]) {
            sides.swap(index - 1, index);
            index -= 1;
        }
    }
}

#[inline(never)]
fn sort_many(sides: &mut [Side], key: fn(&Side) -> i32) {
    sides.sort_unstable_by_key(key);
}
