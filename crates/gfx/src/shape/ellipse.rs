//! Ellipses: the pixels whose centres lie in the curve that touches each side of a box.
//!
//! A row is known by its inset: how many of the box's pixels it leaves out at each end.

use super::Brush;
use crate::surface::Edges;
use crate::{Point, Rect, Surface};

/// Up to this size, stepping along the whole curve is quick and its sums fit 32 bits.
const MAX_STEPPED: u32 = 512;

impl Surface {
    /// Fills the circle that reaches `radius` pixels to each side of pixel `centre`.
    pub fn fill_circle(&mut self, centre: impl Into<Point>, radius: i32, color: u8) {
        self.ellipse::<true>(Ellipse::circle(centre.into(), radius), color);
    }

    /// Draws the outermost pixels of what [`fill_circle`](Self::fill_circle) fills.
    pub fn draw_circle(&mut self, centre: impl Into<Point>, radius: i32, color: u8) {
        self.ellipse::<false>(Ellipse::circle(centre.into(), radius), color);
    }

    /// Fills the pixels whose centres lie in the ellipse that touches each side of `area`.
    pub fn fill_ellipse(&mut self, area: Rect, color: u8) {
        self.ellipse::<true>(Ellipse::within(area), color);
    }

    /// Draws the outermost pixels of what [`fill_ellipse`](Self::fill_ellipse) fills.
    pub fn draw_ellipse(&mut self, area: Rect, color: u8) {
        self.ellipse::<false>(Ellipse::within(area), color);
    }

    fn ellipse<const FILLED: bool>(&mut self, ellipse: Ellipse, color: u8) {
        let Ellipse { width, height, .. } = ellipse;
        let Some(brush) = Brush::new(self, ellipse.bounds, color) else {
            return;
        };
        if width.max(height) > MAX_STEPPED {
            ellipse.solve(&brush, FILLED);
        } else if brush.area == ellipse.bounds {
            step_whole::<FILLED>(&brush);
        } else {
            step_cut::<FILLED>(&brush, ellipse.bounds);
        }
    }
}

/// Draws the small ellipse that fills the brush's area.
#[inline(never)]
fn step_whole<const FILLED: bool>(brush: &Brush) {
    let (area, pitch, color) = (brush.area, brush.rows.pitch, brush.quad as u8);
    let width = area.width() as usize;
    let mut rows = middle_rows(area).map(|y| brush.row(y).wrapping_add(area.left as usize));
    each_row(area, |inset, inner| {
        let (mut left, mut right) = (inset as usize, width - 1 - inset as usize);
        // SAFETY: the ellipse is within the brush's area.
        unsafe {
            if FILLED {
                for row in rows {
                    brush.paint(row.add(left), right + 1 - left);
                }
            } else {
                loop {
                    // Plain writes would become four calls of `memset`, for a pixel or two each.
                    for row in rows {
                        row.add(left).write_volatile(color);
                        row.add(right).write_volatile(color);
                    }
                    left += 1;
                    if left >= inner as usize {
                        break;
                    }
                    right -= 1;
                }
            }
        }
        rows = [rows[0].wrapping_sub(pitch), rows[1].wrapping_add(pitch)];
    });
}

#[inline(never)]
fn step_cut<const FILLED: bool>(brush: &Brush, bounds: Edges) {
    let (left, right, mut rows) = (bounds.left, bounds.right, middle_rows(bounds));
    each_row(bounds, |inset, inner| {
        for y in rows {
            if FILLED {
                brush.run(y, left + inset, right - inset);
            } else {
                brush.run(y, left + inset, left + inner);
                brush.run(y, right - inner, right - inset);
            }
        }
        rows = [rows[0] - 1, rows[1] + 1];
    });
}

/// They are the same row if the height is odd.
#[inline(always)]
fn middle_rows(bounds: Edges) -> [i32; 2] {
    [bounds.height() - 1, bounds.height()].map(|span| bounds.top + (span >> 1))
}

/// From the middle outwards, gives `draw` each row's inset and that of the inside of its outline.
#[inline(always)]
fn each_row(bounds: Edges, mut draw: impl FnMut(i32, i32)) {
    let mut curve = Curve::new(bounds.width(), bounds.height());
    let mut inset = curve.next_inset();
    while inset < curve.empty {
        let next = curve.next_inset();
        draw(inset, next.max(inset + 1));
        inset = next;
    }
}

#[derive(Clone, Copy, Default)]
struct Ellipse {
    /// Edges that are out of range saturate, so only the size and one corner are exact.
    bounds: Edges,
    corner: (i64, i64),
    width: u32,
    height: u32,
}

impl Ellipse {
    #[inline(always)]
    fn circle(Point { x, y }: Point, radius: i32) -> Self {
        if radius < 0 {
            return Self::default();
        }
        let size = radius as u32 * 2 + 1;
        let start = |middle: i32| i64::from(middle) - i64::from(radius);
        Self {
            bounds: Edges {
                left: x.saturating_sub(radius),
                top: y.saturating_sub(radius),
                right: x.saturating_add_unsigned(radius as u32 + 1),
                bottom: y.saturating_add_unsigned(radius as u32 + 1),
            },
            corner: (start(x), start(y)),
            width: size,
            height: size,
        }
    }

    #[inline(always)]
    fn within(area: Rect) -> Self {
        Self {
            bounds: Edges {
                left: area.x,
                top: area.y,
                right: area.right(),
                bottom: area.bottom(),
            },
            corner: (area.x.into(), area.y.into()),
            width: area.width as u32,
            height: area.height as u32,
        }
    }

    /// Draws the visible rows of an ellipse of any size, with a square root for each.
    #[cold]
    fn solve(self, brush: &Brush, filled: bool) {
        let (left, right) = (self.corner.0, self.corner.0 + i64::from(self.width));
        let narrow = |x: i64| x.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let (mut above, mut inset) = (self.inset(brush.area.top - 1), self.inset(brush.area.top));
        for y in brush.area.top..brush.area.bottom {
            let below = self.inset(y + 1);
            let inner = above.max(below).max(inset + 1);
            if filled {
                brush.run(y, narrow(left + inset), narrow(right - inset));
            } else if 2 * inset < right - left {
                brush.run(y, narrow(left + inset), narrow(left + inner));
                brush.run(y, narrow(right - inner), narrow(right - inset));
            }
            (above, inset) = (inset, below);
        }
    }

    fn inset(self, y: i32) -> i64 {
        let (width, height) = (u64::from(self.width), u64::from(self.height));
        // Distances from the middle are in half pixels.
        let down = (2 * (i64::from(y) - self.corner.1) + 1 - height as i64).unsigned_abs();
        if down > height {
            return width.div_ceil(2) as i64;
        }
        let room = height * height - down * down;
        let square = match (width * width).checked_mul(room) {
            _ if width == height => room,
            Some(product) => product / (height * height),
            None => {
                (u128::from(width * width) * u128::from(room) / u128::from(height * height)) as u64
            }
        };
        ((width - square.isqrt()) / 2) as i64
    }
}

/// Follows a quarter of the curve by additions alone.
struct Curve {
    inset: i32,
    /// The inset of a row that has no pixels.
    empty: i32,
    /// Positive while the pixel at `inset` is outside.
    excess: i32,
    /// What a step takes from or adds to `excess`, and how that changes with each step.
    inward: (i32, i32),
    outward: (i32, i32),
}

impl Curve {
    #[inline(always)]
    fn new(width: i32, height: i32) -> Self {
        let (across, down) = (height * height, width * width);
        // With an even height, the middle rows are half a pixel from the middle.
        let start = 1 - height % 2;
        Self {
            inset: 0,
            empty: (width + 1) / 2,
            excess: start * down - (2 * width - 1) * across,
            inward: (4 * (width - 2) * across, 8 * across),
            outward: (4 * (start + 1) * down, 8 * down),
        }
    }

    /// The inset of each row in turn, from the middle to just past the box.
    #[inline(always)]
    fn next_inset(&mut self) -> i32 {
        while self.excess > 0 && self.inset < self.empty {
            self.excess -= self.inward.0;
            self.inward.0 -= self.inward.1;
            self.inset += 1;
        }
        self.excess += self.outward.0;
        self.outward.0 += self.outward.1;
        self.inset
    }
}
