//! Drawing images turned. Each row of the target is a straight walk through the image.

use crate::kernel::{Rows, Sampler, Walk};
use crate::{Angle, Image, Point, Rect, Surface};
use alloc::boxed::Box;
use core::ops::Range;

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
        let cache = image
            .rotation
            .get_or_init(|| Box::new(RotationCache::new(image)));
        let cache: &RotationCache = cache.downcast_ref().expect("only this sets it");
        let (mut step, mut circle) = (
            Walk {
                u: angle.cos(),
                v: -angle.sin(),
            },
            cache.circle,
        );
        if percent != 100 {
            step = Walk {
                u: step.u * 100 / percent,
                v: step.v * 100 / percent,
            };
            circle = Circle::new(cache.reach_squared, percent as u64);
        }
        let corner = centre - Point::new(circle.radius, circle.radius);
        let area = Rect::new(corner.x, corner.y, 2 * circle.radius, 2 * circle.radius);
        let Some(visible) = self.visible(area) else {
            return;
        };
        let padded = cache.padded.as_ref().filter(|_| percent == 100);
        let source = padded.map_or(image, |(image, _)| image);
        let (left, top) = (visible.left - centre.x, visible.top - centre.y);
        let Rows { start, pitch } = self.change(visible);
        let limit = Walk {
            u: source.width() << 16,
            v: source.height() << 16,
        };
        let pixels = Rows {
            start: source.pixels().as_ptr().cast_mut(),
            pitch: source.width() as usize,
        };
        let mut sweep = Sweep {
            sampler: Sampler::new(pixels, step),
            step,
            middle: Walk {
                u: limit.u / 2 + ((step.u - step.v) >> 1) - top * step.v,
                v: limit.v / 2 + ((step.u + step.v) >> 1) + top * step.u,
            },
            columns: left..visible.right - centre.x,
            target: start.wrapping_offset(-left as isize),
            pitch,
        };
        match padded {
            Some((_, half_widths)) => {
                let rows =
                    &half_widths[(top + circle.radius) as usize..][..visible.height() as usize];
                // SAFETY: all of the circle lies in the padded image.
                unsafe { sweep.whole_rows(rows) }
            }
            None => (top..top + visible.height())
                .for_each(|y| sweep.trimmed_row(circle.half_width(y), limit)),
        }
    }
}

/// Draws row after row of the visible area. Columns count from the centre.
struct Sweep {
    sampler: Sampler,
    /// From one column to the next.
    step: Walk,
    /// Where this row's column 0 lies in the image, and on the surface.
    middle: Walk,
    target: *mut u8,
    pitch: usize,
    /// Those within the clip.
    columns: Range<i32>,
}

impl Sweep {
    /// Draws as much of each row as is within its half width of the centre, and so in the image.
    #[inline(never)]
    unsafe fn whole_rows(&mut self, half_widths: &[i32]) {
        for &half in half_widths {
            // SAFETY: passed on to the caller.
            unsafe { self.row(self.columns.start.max(-half)..self.columns.end.min(half)) };
        }
    }

    /// Draws as much of a row as is within `half` of the centre and in the image.
    #[inline(always)]
    fn trimmed_row(&mut self, half: i32, limit: Walk) {
        let (first, end) = (self.columns.start.max(-half), self.columns.end.min(half));
        let outside = |at: Walk, sign: i32| {
            steps_to(at.u, sign * self.step.u, limit.u).max(steps_to(
                at.v,
                sign * self.step.v,
                limit.v,
            ))
        };
        let columns = first + outside(self.at(first), 1)..end - outside(self.at(end - 1), -1);
        // SAFETY: both ends of the walk are in the image.
        unsafe { self.row(columns) };
    }

    #[inline(always)]
    unsafe fn row(&mut self, columns: Range<i32>) {
        if columns.start < columns.end {
            let to = self.target.wrapping_offset(columns.start as isize);
            // SAFETY: the columns are within the clip, and the caller answers for the walk.
            unsafe { self.sampler.draw(self.at(columns.start), to, columns.len()) };
        }
        self.middle.u -= self.step.v;
        self.middle.v += self.step.u;
        self.target = self.target.wrapping_add(self.pitch);
    }

    #[inline(always)]
    fn at(&self, column: i32) -> Walk {
        Walk {
            u: self.middle.u + column * self.step.u,
            v: self.middle.v + column * self.step.v,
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

/// What an image keeps once it has been drawn turned.
struct RotationCache {
    /// Of the distance, in half pixels, from the centre to the farthest corner of a drawn pixel.
    reach_squared: u64,
    circle: Circle,
    /// For a compact image: a copy with margins enough for the circle, so that no row needs trimming,
    /// and the circle's half width in each row.
    padded: Option<(Image, Box<[i32]>)>,
}

impl RotationCache {
    fn new(image: &Image) -> Self {
        let (width, height) = (image.width(), image.height());
        let reach = |from: u16, to: u16, size: i32| {
            let from_centre = |edge| (2 * i32::from(edge) - size).pow(2) as u64;
            from_centre(from).max(from_centre(to))
        };
        let squares = image
            .spans()
            .all()
            .iter()
            .map(|span| reach(span.start, span.end, width) + reach(span.y, span.y + 1, height));
        let reach_squared = squares.max().unwrap_or(0);
        let mut circle = Circle::new(reach_squared, 100);
        let radius = circle.radius;
        // Otherwise the margins would take longer to cross than the rows to trim.
        let is_compact = radius <= 64 && 3 * radius * radius <= 2 * width * height;
        let padded = is_compact.then(|| {
            let margin = |size: i32| (radius + 1 - size / 2).max(0);
            let (x, y) = (margin(width), margin(height));
            let mut padded = Surface::new((width + 2 * x) as u16, (height + 2 * y) as u16);
            padded.draw_opaque(image, (x, y));
            (
                padded.into(),
                (-radius..radius).map(|y| circle.half_width(y)).collect(),
            )
        });
        Self {
            reach_squared,
            circle,
            padded,
        }
    }
}

/// Holds all that is drawn of an image at any angle. Most sprites fill it better than their box.
#[derive(Clone, Copy)]
struct Circle {
    radius: i32,
    /// Of the radius in half pixels.
    square: i32,
    half_width: i32,
}

impl Circle {
    fn new(reach_squared: u64, percent: u64) -> Self {
        let square = reach_squared * percent * percent / 10_000;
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
