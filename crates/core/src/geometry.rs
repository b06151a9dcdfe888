//! Points and rectangles. Their arithmetic saturates, so no coordinate can overflow.

use core::ops::{Add, Div, Mul, Neg, Sub};

/// A position in pixels: x grows to the right and y downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The point at column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, by: Self) -> Self {
        Self::new(self.x.saturating_add(by.x), self.y.saturating_add(by.y))
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, by: Self) -> Self {
        Self::new(self.x.saturating_sub(by.x), self.y.saturating_sub(by.y))
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, by: i32) -> Self {
        Self::new(self.x.saturating_mul(by), self.y.saturating_mul(by))
    }
}

/// Rounds down, so that `point / 16` is the cell that a point is in, left of 0 too.
impl Div<i32> for Point {
    type Output = Self;

    #[inline]
    fn div(self, by: i32) -> Self {
        Self::new(self.x.div_euclid(by), self.y.div_euclid(by))
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

/// An area in pixels. It is empty unless both its width and its height are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// Whether all of it lies within a picture of that size.
    #[inline]
    pub const fn fits(self, width: i32, height: i32) -> bool {
        (self.x | self.y | self.width | self.height) >= 0
            && self.right() <= width
            && self.bottom() <= height
    }

    /// Copies it out of a picture of that size, row by row; `None` unless it [`fits`](Self::fits).
    pub fn copy_from<P: Copy>(
        self,
        pixels: &[P],
        width: i32,
        height: i32,
    ) -> Option<alloc::vec::Vec<P>> {
        self.fits(width, height).then(|| {
            let mut copy =
                alloc::vec::Vec::with_capacity(self.width as usize * self.height as usize);
            for y in self.y..self.bottom() {
                let start = y as usize * width as usize + self.x as usize;
                copy.extend_from_slice(&pixels[start..][..self.width as usize]);
            }
            copy
        })
    }

    /// The area whose top left corner is at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The top left corner.
    #[inline]
    pub const fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column past the area.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row past the area.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// Whether the area has no pixels.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether `point` is one of the area's pixels.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let Point { x, y } = point.into();
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The area with `margin` pixels taken off each side, or added if that is negative.
    #[inline]
    pub const fn inset(self, margin: i32) -> Self {
        let both = margin.saturating_mul(2);
        Self::new(
            self.x.saturating_add(margin),
            self.y.saturating_add(margin),
            self.width.saturating_sub(both),
            self.height.saturating_sub(both),
        )
    }

    /// Where something of this size lies when it is aligned in the area. What cannot be centred
    /// exactly lies half a pixel to the left or above.
    #[inline]
    pub const fn place(self, width: i32, height: i32, align: Align) -> Self {
        const fn along(start: i32, room: i32, size: i32, third: u8) -> i32 {
            start.saturating_add(match third {
                0 => 0,
                1 => room.saturating_sub(size) >> 1,
                _ => room.saturating_sub(size),
            })
        }
        let x = along(self.x, self.width, width, align as u8 % 3);
        let y = along(self.y, self.height, height, align as u8 / 3);
        Self::new(x, y, width, height)
    }

    /// The smallest area that holds the corners of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    /// The pixels that are in both areas, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }
}

/// Where in an area something lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Align {
    /// In the top left corner.
    #[default]
    TopLeft,
    /// In the middle of the top side.
    Top,
    /// In the top right corner.
    TopRight,
    /// In the middle of the left side.
    Left,
    /// In the middle.
    Center,
    /// In the middle of the right side.
    Right,
    /// In the bottom left corner.
    BottomLeft,
    /// In the middle of the bottom side.
    Bottom,
    /// In the bottom right corner.
    BottomRight,
}
