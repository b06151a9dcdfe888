//! The sides of polygons and triangles. They step in whole numbers, so two shapes agree on one.

use crate::Point;
use crate::surface::Edges;
use core::ops::Range;

/// Where a side crosses the middle of each of the rows `top..bottom`.
pub struct Side {
    pub top: i32,
    pub bottom: i32,
    /// The first column whose centre is on the side or right of it.
    pub x: i32,
    /// Each row moves `whole + part / height` columns.
    pub whole: i32,
    pub part: u32,
    pub height: u32,
    /// How much of `part` may yet add up before it carries.
    pub slack: u32,
}

impl Side {
    /// `None` unless the side crosses a row of `area`.
    #[inline(always)]
    pub fn new(a: Point, b: Point, area: &Edges) -> Option<Self> {
        let (from, to) = if a.y < b.y { (a, b) } else { (b, a) };
        let (top, bottom) = (from.y.max(area.top), to.y.min(area.bottom));
        if top >= bottom {
            return None;
        }
        let (width, height) = (i64::from(to.x) - i64::from(from.x), to.y.abs_diff(from.y));
        let (whole, part) = floor_divide(width, height);
        let (mut moved, mut rest) = floor_divide((width + i64::from(height) - 1) >> 1, height);
        if top != from.y {
            let skipped = top.abs_diff(from.y);
            let parts = u64::from(skipped) * u64::from(part) + u64::from(rest);
            let carried = (parts / u64::from(height)) as i32;
            rest = (parts % u64::from(height)) as u32;
            moved = (moved.wrapping_add(carried)).wrapping_add(whole.wrapping_mul(skipped as i32));
        }
        Some(Self {
            top,
            bottom,
            // Sums may wrap on the way, but each `x` that is used lies between the side's ends.
            x: from.x.wrapping_add(moved),
            whole,
            part,
            height,
            slack: height - 1 - rest,
        })
    }

    /// A side whose ends are in 16ths of a pixel and fit 21 bits, from row `top`, which it must
    /// cross.
    #[inline(never)]
    pub fn fine(from: &Point, to: &Point, top: i32) -> Self {
        let (width, rise) = (to.x - from.x, (to.y - from.y) & 0x3F_FFFF);
        let height = rise as u32 * 16;
        let (whole, part) = floor_divide((width * 16).into(), height);
        let (across, down) = ((from.x & 15) + 8, top * 16 + 8 - from.y);
        let start = across * rise - 1;
        let (moved, rest) = if down < 16 {
            floor_divide((start + down * width).into(), height)
        } else {
            floor_divide(
                i64::from(start) + i64::from(down) * i64::from(width),
                height,
            )
        };
        Self {
            top,
            bottom: (to.y + 7) >> 4,
            x: (from.x >> 4) + moved,
            whole,
            part,
            height,
            slack: height - 1 - rest,
        }
    }

    /// Returns the column, and moves to the next row.
    #[inline(always)]
    pub fn step(&mut self) -> i32 {
        let (x, (slack, carries)) = (self.x, self.slack.overflowing_sub(self.part));
        self.slack = slack;
        self.x = x.wrapping_add(self.whole);
        if carries {
            self.slack = self.slack.wrapping_add(self.height);
            self.x = self.x.wrapping_add(1);
        }
        x
    }
}

/// The low half of the quotient, and the remainder. Wide division is slow on a 386.
#[inline(always)]
fn floor_divide(value: i64, divisor: u32) -> (i32, u32) {
    match (i32::try_from(value), i32::try_from(divisor)) {
        (Ok(value), Ok(divisor)) => (value.div_euclid(divisor), value.rem_euclid(divisor) as u32),
        _ => (
            value.div_euclid(divisor.into()) as i32,
            value.rem_euclid(divisor.into()) as u32,
        ),
    }
}

/// Rows between two sides, each of which must take a step for each row.
pub struct Band<'a> {
    pub left: &'a mut Side,
    pub right: &'a mut Side,
    pub rows: Range<i32>,
}
