use mode13_core::math::Vec2;

/// Indexes a pair of coordinates.
pub const X: usize = 0;
pub const Y: usize = 1;

/// A box in the bits of fixed-point numbers. It holds `min`, but not `max`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub min: [i32; 2],
    pub max: [i32; 2],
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

    /// All that it covers on the way along an axis.
    #[inline]
    pub fn swept(mut self, axis: usize, distance: i32) -> Self {
        if distance < 0 {
            self.min[axis] += distance;
        } else {
            self.max[axis] += distance;
        }
        self
    }
}
