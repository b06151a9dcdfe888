use super::{Angle, Fixed};
use crate::geometry::Point;
use core::ops::{Add, Div, Mul, Neg, Sub};

/// A place, a size or a velocity. As on the screen, `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// To the right.
    pub x: Fixed,
    /// Down.
    pub y: Fixed,
}

impl Vec2 {
    /// 0, 0.
    pub const ZERO: Self = Self {
        x: Fixed::ZERO,
        y: Fixed::ZERO,
    };

    /// From whole or fixed-point numbers.
    #[inline]
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
        }
    }

    /// The cosine and the sine: a vector of length 1, turned clockwise from pointing right.
    pub fn from_angle(angle: Angle) -> Self {
        Self::new(Fixed(angle.cos()), Fixed(angle.sin()))
    }

    /// Its direction, as `atan2(y, x)`, to within 0.02 degrees. That of zero is 0.
    #[inline]
    pub fn angle(self) -> Angle {
        let (x, y) = (self.x.0.unsigned_abs(), self.y.0.unsigned_abs());
        let (short, long) = (x.min(y), x.max(y));
        if long == 0 {
            return Angle(0);
        }
        let excess = long.ilog2().saturating_sub(16);
        let slope = (((short >> excess) << 15) / (long >> excess)) as i32;
        // The arctangent's odd polynomial for slopes of 0 to 1, in quarters of an angle's unit.
        let square = (slope * slope) >> 15;
        let terms = [869, -3552, 7516, -13_781, 41_716];
        let sum = (terms.iter()).fold(0, |sum, term| ((sum * square) >> 15) + term);
        let octant = ((sum * slope + (1 << 16)) >> 17) as u16;
        let quadrant = if y > x { 0x4000 - octant } else { octant };
        let half = Angle(if self.x.0 < 0 {
            0x8000 - quadrant
        } else {
            quadrant
        });
        if self.y.0 < 0 { -half } else { half }
    }

    /// Turned clockwise.
    pub fn rotated(self, angle: Angle) -> Self {
        let Self { x: cos, y: sin } = Self::from_angle(angle);
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The dot product. It wraps past 32,767, so compare distances with [`length`](Self::length).
    #[inline]
    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y
    }

    /// Its length, rounded down, or [`Fixed::MAX`] if it is longer.
    #[inline]
    pub fn length(self) -> Fixed {
        let square = |part: Fixed| u64::from(part.0.unsigned_abs()).pow(2);
        let root = (square(self.x) + square(self.y)).isqrt();
        root.try_into().map_or(Fixed::MAX, Fixed)
    }

    /// The same direction with a length of 1. Zero stays zero.
    pub fn normalized(self) -> Self {
        let bits = self.x.0.unsigned_abs() | self.y.0.unsigned_abs();
        if bits == 0 {
            return self;
        }
        // One scale for all, so that a tiny vector's length is precise and a huge one's fits.
        let scale = |part: Fixed| {
            let size = (part.0.unsigned_abs() << bits.leading_zeros()) >> 2;
            Fixed(size as i32 * part.0.signum())
        };
        let scaled = Self::new(scale(self.x), scale(self.y));
        scaled / scaled.length()
    }

    /// The pixel or cell that holds it.
    #[inline]
    pub const fn floor(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    /// The nearest whole place.
    #[inline]
    pub const fn round(self) -> Point {
        Point::new(self.x.round(), self.y.round())
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl<X: Into<Fixed>, Y: Into<Fixed>> From<(X, Y)> for Vec2 {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x, y)
    }
}

macro_rules! operators {
    ($($trait:ident<$other:ty> $method:ident |$b:ident| $x:expr, $y:expr;)*) => {$(
        impl $trait<$other> for Vec2 {
            type Output = Self;

            #[inline]
            fn $method(self, $b: $other) -> Self {
                Self::new(self.x.$method($x), self.y.$method($y))
            }
        }
    )*};
}

operators! {
    Add<Vec2> add |other| other.x, other.y;
    Sub<Vec2> sub |other| other.x, other.y;
    Mul<Fixed> mul |factor| factor, factor;
    Mul<i32> mul |factor| factor, factor;
    Div<Fixed> div |divisor| divisor, divisor;
    Div<i32> div |divisor| divisor, divisor;
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
