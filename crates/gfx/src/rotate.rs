//! Drawing images turned. Each row of the target is a straight walk through the image.

use crate::kernel::{Rows, Sampler, Walk};
use crate::{Angle, Image, Point, Rect, Surface};

/// Keeps 16.16 coordinates within 32 bits.
const MAX_SIZE: i32 = 16_384;

impl Surface {
    /// Draws an image turned about its centre, which goes to the top left corner of pixel `centre`.
    /// [`TRANSPARENT`](crate::TRANSPARENT) pixels are left out.
    ///
    /// # Panics
    /// If the image is more than 16,384 pixels wide or high.
    pub fn draw_rotated(&mut self, image: &Image, centre: impl Into<Point>, angle: Angle) {
        self.rotate(image, centre.into(), angle, 100);
    }

    /// Like [`draw_rotated`](Self::draw_rotated), at `percent` of the size. Nothing shows at 0, nor
    /// more than 16,384 pixels from the centre.
    pub fn draw_rotated_scaled(
        &mut self,
        image: &Image,
        centre: impl Into<Point>,
        angle: Angle,
        percent: u16,
    ) {
        if percent != 0 {
            self.rotate(image, centre.into(), angle, percent.into());
        }
    }

    fn rotate(&mut self, image: &Image, centre: Point, angle: Angle, percent: i32) {
        let (width, height) = (image.width(), image.height());
        assert!(
            width.max(height) <= MAX_SIZE,
            "an image is too large to rotate"
        );
        let mut circle = Circle::around(image, percent as u64);
        let corner = centre - Point::new(circle.radius, circle.radius);
        let area = Rect::new(corner.x, corner.y, 2 * circle.radius, 2 * circle.radius);
        let Some(visible) = self.visible(area) else {
            return;
        };
        let (cos, sin) = (angle.cos() * 100 / percent, angle.sin() * 100 / percent);
        let step = Walk { u: cos, v: -sin };
        let (u_limit, v_limit) = (width << 16, height << 16);
        let source = Rows {
            start: image.pixels().as_ptr().cast_mut(),
            pitch: width as usize,
        };
        let mut sampler = Sampler::new(source, step);

        // From here, x and y count from the centre, and `middle` is where x = 0 samples.
        let (left, right) = (visible.left - centre.x, visible.right - centre.x);
        let (top, bottom) = (visible.top - centre.y, visible.bottom - centre.y);
        let mut middle = Walk {
            u: u_limit / 2 + ((cos + sin) >> 1) + top * sin,
            v: v_limit / 2 + ((cos - sin) >> 1) + top * cos,
        };
        let Rows { start, pitch } = self.change(visible);
        let mut target = start.wrapping_offset(-left as isize);
        for y in top..bottom {
            let half = circle.half_width(y);
            let (first, last) = (left.max(-half), right.min(half) - 1);
            let at = |x: i32| Walk {
                u: middle.u + x * step.u,
                v: middle.v + x * step.v,
            };
            let is_inside =
                |at: Walk| (at.u as u32) < u_limit as u32 && (at.v as u32) < v_limit as u32;
            let (mut first, mut last, mut from) = (first, last, at(first));
            if !is_inside(from) {
                first += steps_to(from.u, step.u, u_limit).max(steps_to(from.v, step.v, v_limit));
                from = at(first.min(last));
            }
            let to = at(last);
            if !is_inside(to) {
                last -= steps_to(to.u, -step.u, u_limit).max(steps_to(to.v, -step.v, v_limit));
            }
            if first <= last {
                let len = (last - first + 1) as usize;
                // SAFETY: both ends of the walk are in the image, and of the row in the clip.
                unsafe { sampler.draw(from, target.wrapping_offset(first as isize), len) };
            }
            middle.u += sin;
            middle.v += cos;
            target = target.wrapping_add(pitch);
        }
    }
}

/// How many steps bring `value` within `0..limit` or past it; more than any row has if none do.
#[inline(always)]
fn steps_to(value: i32, step: i32, limit: i32) -> i32 {
    const NEVER: i32 = 4 * MAX_SIZE;
    match (value < 0, value >= limit) {
        (true, _) if step > 0 => ((-value - 1) / step + 1).min(NEVER),
        (_, true) if step < 0 => ((value - limit) / -step + 1).min(NEVER),
        (false, false) => 0,
        _ => NEVER,
    }
}

/// Holds all that is drawn of an image at any angle. Most sprites fill it better than their box.
struct Circle {
    radius: i32,
    /// Of the radius in half pixels.
    square: i32,
    half_width: i32,
}

impl Circle {
    fn around(image: &Image, percent: u64) -> Self {
        let square = match percent {
            100 => image.reach_squared(),
            _ => image.reach_squared() * (percent * percent).div_ceil(100) / 100,
        };
        // Rounded steps can stretch the picture, by up to a hundredth at the largest scale.
        let square = square + square / if percent > 400 { 16 } else { 256 } + 2;
        let square = square.min(4 * (MAX_SIZE * MAX_SIZE) as u64) as i32;
        Self {
            radius: square.isqrt() / 2 + 1,
            square,
            half_width: 0,
        }
    }

    /// How many pixels of row `y`, on each side, have their centres inside. Fastest row by row.
    #[inline(always)]
    fn half_width(&mut self, y: i32) -> i32 {
        let room = self.square - (2 * y + 1).pow(2);
        while (2 * self.half_width + 1).pow(2) <= room {
            self.half_width += 1;
        }
        while self.half_width > 0 && (2 * self.half_width - 1).pow(2) > room {
            self.half_width -= 1;
        }
        self.half_width
    }
}
