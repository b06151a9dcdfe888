//! Bresenham's lines, with ties stepping the minor axis. Clipping never moves a pixel.

use crate::image::{Size, offset};
use crate::kernel::{self, Line};
use crate::{Point, Rect, Surface};
use core::ops::RangeInclusive;

impl Surface {
    /// Draws a line that includes both ends.
    pub fn draw_line(&mut self, from: impl Into<Point>, to: impl Into<Point>, color: u8) {
        self.line(from.into(), to.into(), color);
    }

    fn line(&mut self, from: Point, to: Point, color: u8) {
        let (left, right) = (from.x.min(to.x), from.x.max(to.x));
        let (top, bottom) = (from.y.min(to.y), from.y.max(to.y));
        let clip = self.clip;
        if left < clip.left || right >= clip.right || top < clip.top || bottom >= clip.bottom {
            return self.cut_line(from, to, color);
        }
        let (across, down) = (right - left, bottom - top);
        let (major, minor) = (across.max(down), across.min(down));
        let (major_step, minor_step) = self.steps(from, to, down > across);
        let line = Line {
            major: major_step,
            minor: minor_step,
            error: -major,
            rise: 2 * minor,
            length: 2 * major,
        };
        self.note_change(
            offset(Point::new(left, top), self.width()),
            Size::new(across + 1, down + 1),
        );
        let start = self.address(offset(from, self.width()));
        // SAFETY: every pixel of the line is between its ends, which are within the clip.
        unsafe { kernel::line(&line, start, major as usize + 1, color) }
    }

    /// Finds the steps that are within the clip, in numbers wide enough for any ends.
    #[inline(never)]
    fn cut_line(&mut self, from: Point, to: Point, color: u8) {
        let x = Axis::new(from.x, to.x, self.clip.left, self.clip.right);
        let y = Axis::new(from.y, to.y, self.clip.top, self.clip.bottom);
        let is_steep = y.distance > x.distance;
        let (major, minor) = if is_steep { (&y, &x) } else { (&x, &y) };
        if major.visible.is_empty() || minor.visible.is_empty() {
            return;
        }
        // After `k` steps the minor axis has moved (k * rise + major.distance) / length.
        let (rise, length) = (2 * minor.distance, 2 * major.distance);
        let first_step_at = |moved: i64| match moved {
            0 => 0,
            _ if moved > minor.distance => major.distance + 1,
            _ => divide(moved, length, rise - 1 - major.distance, rise).0,
        };
        let first = first_step_at(*minor.visible.start()).max(*major.visible.start());
        let last = (first_step_at(minor.visible.end() + 1) - 1).min(*major.visible.end());
        if first > last {
            return;
        }
        let point_at = |step: i64| {
            let (moved, remainder) = divide(step, rise, major.distance, length.max(1));
            let (along, aside) = (major.place(step), minor.place(moved));
            let (x, y) = if is_steep {
                (aside, along)
            } else {
                (along, aside)
            };
            (Point::new(x, y), remainder - length)
        };
        let ((from, error), (to, _)) = (point_at(first), point_at(last));
        let area = Rect::new(from.x, from.y, 1, 1).union(Rect::new(to.x, to.y, 1, 1));
        self.note_change(
            offset(area.origin(), self.width()),
            Size::new(area.width, area.height),
        );
        let (major, minor) = self.steps(from, to, is_steep);
        let (start, count) = (
            self.address(offset(from, self.width())),
            (last - first) as usize + 1,
        );
        // SAFETY: every pixel of these steps is between their ends, which are within the clip.
        unsafe {
            if let Ok(length) = i32::try_from(length) {
                let (error, rise) = (error as i32, rise as i32);
                kernel::line(
                    &Line {
                        major,
                        minor,
                        error,
                        rise,
                        length,
                    },
                    start,
                    count,
                    color,
                );
            } else {
                Line {
                    major,
                    minor,
                    error,
                    rise,
                    length,
                }
                .plot(start, count, color);
            }
        }
    }

    /// What a step along the major axis, and one along the minor, add to an address.
    #[inline(always)]
    fn steps(&self, from: Point, to: Point, is_steep: bool) -> (isize, isize) {
        let pitch = self.width() as isize;
        let across = if to.x < from.x { -1 } else { 1 };
        let down = if to.y < from.y { -pitch } else { pitch };
        if is_steep {
            (down, across)
        } else {
            (across, down)
        }
    }
}

/// A line's course along one axis.
struct Axis {
    start: i64,
    direction: i64,
    distance: i64,
    /// The distances from the start that are on the line and within the clip.
    visible: RangeInclusive<i64>,
}

impl Axis {
    fn new(from: i32, to: i32, low: i32, high: i32) -> Self {
        let [from, to, low, high] = [from, to, low, high - 1].map(i64::from);
        let distance = (to - from).abs();
        let (direction, nearest, farthest) = if to < from {
            (-1, from - high, from - low)
        } else {
            (1, low - from, high - from)
        };
        Self {
            start: from,
            direction,
            distance,
            visible: nearest.max(0)..=farthest.min(distance),
        }
    }

    fn place(&self, moved: i64) -> i32 {
        (self.start + self.direction * moved) as i32
    }
}

/// The quotient and remainder of `(a * b + c) / divisor`, where no operand or sum is negative but `c`.
pub(crate) fn divide(a: i64, b: i64, c: i64, divisor: i64) -> (i64, i64) {
    // Wide division is slow on a 386, and only far-off coordinates need it.
    if let (Ok(a), Ok(b), Ok(c), Ok(divisor)) = (
        i32::try_from(a),
        i32::try_from(b),
        i32::try_from(c),
        i32::try_from(divisor),
    ) && let Some(sum) = a.checked_mul(b).and_then(|product| product.checked_add(c))
    {
        return ((sum / divisor).into(), (sum % divisor).into());
    }
    let (sum, divisor) = (
        i128::from(a) * i128::from(b) + i128::from(c),
        i128::from(divisor),
    );
    ((sum / divisor) as i64, (sum % divisor) as i64)
}
