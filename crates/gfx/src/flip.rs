use core::ops::BitOr;

/// One of the eight ways to mirror or turn a picture. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip(u8);

impl Flip {
    /// As it is.
    pub const NONE: Self = Self(0);
    /// Left and right change places.
    pub const X: Self = Self(1);
    /// Top and bottom change places.
    pub const Y: Self = Self(2);
    /// Rows and columns change places, before any other flip. With [`X`](Self::X) that is a quarter
    /// turn clockwise.
    pub const DIAGONAL: Self = Self(4);

    /// This flip if `condition` holds, else none: `Flip::X.when(facing_left)`.
    #[inline]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Whether every flip in `other` is among these.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// From 0 to 7: the sum of 1, 2 and 4 for the x, y and diagonal flips.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    /// The flip that has this [`index`](Self::index). Higher bits are ignored.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & 7)
    }
}

impl BitOr for Flip {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
