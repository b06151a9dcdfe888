//! Bresenham's lines, with ties stepping the minor axis. Clipping never moves a pixel.

use crate::image::offset;
use crate::surface::Edges;
use crate::{Point, Surface, kernel};
use core::ops::{AddAssign, RangeInclusive, SubAssign};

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
        let run = Run {
            from,
            to,
            is_steep: down > across,
            count: major as usize + 1,
            error: -major,
            rise: 2 * minor,
            length: 2 * major,
        };
        self.plot(run, color);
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
        let (from, error) = point_at(first);
        let run = Run {
            from,
            to: point_at(last).0,
            is_steep,
            count: (last - first) as usize + 1,
            error,
            rise,
            length,
        };
        match i32::try_from(length) {
            Ok(_) => self.plot(run.narrowed(), color),
            Err(_) => self.plot(run, color),
        }
    }

    #[inline(always)]
    fn plot<N>(&mut self, mut run: Run<N>, color: u8)
    where
        N: Copy + Default + PartialOrd + AddAssign + SubAssign,
    {
        let Run { from, to, .. } = run;
        self.change(Edges {
            left: from.x.min(to.x),
            top: from.y.min(to.y),
            right: from.x.max(to.x) + 1,
            bottom: from.y.max(to.y) + 1,
        });
        let pitch = self.width() as isize;
        let across = if to.x < from.x { -1 } else { 1 };
        let down = if to.y < from.y { -pitch } else { pitch };
        let (major, minor) = if run.is_steep {
            (down, across)
        } else {
            (across, down)
        };
        let mut at = self.address(offset(from, self.width()));
        kernel::repeat(run.count, || {
            // SAFETY: every pixel of the run is between its ends, which are within the clip.
            unsafe { at.write(color) };
            at = at.wrapping_offset(major);
            run.error += run.rise;
            if run.error >= N::default() {
                run.error -= run.length;
                at = at.wrapping_offset(minor);
            }
        });
    }
}

/// The visible part of a line.
struct Run<N> {
    from: Point,
    to: Point,
    is_steep: bool,
    count: usize,
    /// Negative; the minor axis steps when `rise` takes it past zero.
    error: N,
    rise: N,
    length: N,
}

impl Run<i64> {
    fn narrowed(self) -> Run<i32> {
        Run {
            from: self.from,
            to: self.to,
            is_steep: self.is_steep,
            count: self.count,
            error: self.error as i32,
            rise: self.rise as i32,
            length: self.length as i32,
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
