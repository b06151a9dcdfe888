use super::Body;
use mode13_core::{Rect, math::Vec2};

/// Indexes a pair of coordinates.
pub const X: usize = 0;
pub const Y: usize = 1;

/// A box in the bits of fixed-point numbers. It holds `min`, but not `max`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub min: [i32; 2],
    pub max: [i32; 2],
}

impl From<Rect> for Area {
    #[inline]
    fn from(pixels: Rect) -> Self {
        Self::new(
            pixels.origin().into(),
            Vec2::new(pixels.width, pixels.height),
        )
    }
}

impl Area {
    #[inline]
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        let end = corner + size;
        Self {
            min: [corner.x.0, corner.y.0],
            max: [end.x.0, end.y.0],
        }
    }

    #[inline]
    pub fn overlaps_on(&self, other: &Self, axis: usize) -> bool {
        self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis]
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_on(other, X) && self.overlaps_on(other, Y)
    }

    /// How far ahead another is. It is negative unless all of that is ahead.
    #[inline(always)]
    pub fn gap_to(&self, other: &Self, axis: usize, heading: i32) -> i32 {
        match heading < 0 {
            true => self.min[axis] - other.max[axis],
            false => other.min[axis] - self.max[axis],
        }
    }

    /// With its corner brought to where a body can be.
    pub fn within_limits(corner: Vec2, size: Vec2) -> Self {
        let [x, y] =
            [corner.x, corner.y].map(|it| it.clamp(-Body::MAX_POSITION, Body::MAX_POSITION));
        Self::new(Vec2 { x, y }, size)
    }

    /// The whole pixels that it touches.
    #[inline]
    pub fn pixels(&self) -> Rect {
        let [x, y] = self.min.map(|start| start >> 16);
        let [right, bottom] = self.max.map(|end| ((end - 1) >> 16) + 1);
        Rect::new(x, y, right - x, bottom - y)
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: [X, Y].map(|axis| self.min[axis].min(other.min[axis])),
            max: [X, Y].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    #[inline]
    pub fn moved(&self, by: [i32; 2]) -> Self {
        let [min, max] = [self.min, self.max].map(|at| [at[X] + by[X], at[Y] + by[Y]]);
        Self { min, max }
    }

    #[inline]
    pub fn grown(&self, margin: i32) -> Self {
        Self {
            min: self.min.map(|start| start - margin),
            max: self.max.map(|end| end + margin),
        }
    }

    /// All that it covers on the way along an axis.
    #[inline]
    pub fn swept(mut self, axis: usize, distance: i32) -> Self {
        // The 386 has no conditional move.
        let back = distance & distance >> 31;
        self.min[axis] += back;
        self.max[axis] += distance ^ back;
        self
    }
}
