use core::fmt;
use core::ops::{Add, Div, Mul, Neg, Sub};

/// A number from -32,768 to just under 32,768, in 65,536ths.
///
/// Overflow wraps around in every build, so that a debug build replays a release build's game.
/// Products and quotients round towards zero, so motion is the same in both directions. Dividing by
/// zero panics.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fixed(pub i32);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << 16);
    /// The greatest.
    pub const MAX: Self = Self(i32::MAX);

    /// A whole number.
    #[inline]
    pub const fn new(whole: i32) -> Self {
        Self(whole << 16)
    }

    /// A fraction, such as `ratio(3, 4)`.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self((((numerator as i64) << 16) / denominator as i64) as i32)
    }

    /// The whole number at or below it.
    #[inline]
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// The nearest whole number. Halves go away from zero.
    #[inline]
    pub const fn round(self) -> i32 {
        let half = if self.0 < 0 { 0x7FFF } else { 0x8000 };
        self.floor() + (((self.0 & 0xFFFF) + half) >> 16)
    }

    /// Without its sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The square root, rounded down. That of a negative number is 0.
    pub fn sqrt(self) -> Self {
        Self(((self.0.max(0) as u64) << 16).isqrt() as i32)
    }

    /// Nearer to `target` by `step`, without passing it: acceleration and friction in one.
    ///
    /// ```
    /// # use mode13_core::math::Fixed;
    /// assert_eq!(Fixed::ONE.towards(Fixed::new(5), Fixed::new(3)), Fixed::new(4));
    /// assert_eq!(Fixed::ONE.towards(Fixed::ZERO, Fixed::new(3)), Fixed::ZERO);
    /// ```
    #[inline]
    pub fn towards(self, target: Self, step: Self) -> Self {
        let (least, most) = (self.0.saturating_sub(step.0), self.0.saturating_add(step.0));
        Self(target.0.max(least).min(most))
    }
}

impl From<i32> for Fixed {
    #[inline]
    fn from(whole: i32) -> Self {
        Self::new(whole)
    }
}

#[inline]
const fn product(a: i32, b: i32) -> i32 {
    let exact = a as i64 * b as i64;
    // Not a division, which a build for size leaves to a slow routine.
    ((exact + ((exact >> 63) & 0xFFFF)) >> 16) as i32
}

macro_rules! operators {
    ($($trait:ident<$other:ty> $method:ident |$a:ident, $b:ident| $bits:expr;)*) => {$(
        impl $trait<$other> for Fixed {
            type Output = Self;

            #[inline]
            fn $method(self, $b: $other) -> Self {
                let $a = self.0;
                Self($bits)
            }
        }
    )*};
}

operators! {
    Add<Fixed> add |a, b| a.wrapping_add(b.0);
    Sub<Fixed> sub |a, b| a.wrapping_sub(b.0);
    Mul<Fixed> mul |a, b| product(a, b.0);
    Div<Fixed> div |a, b| Self::ratio(a, b.0).0;
    Mul<i32> mul |a, b| a.wrapping_mul(b);
    Div<i32> div |a, b| a.wrapping_div(b);
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// Two decimals, or up to five with a precision such as `{:.4}`.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = f.precision().unwrap_or(2).min(5);
        let scale = 10_u64.pow(places as u32);
        let scaled = (u64::from(self.0.unsigned_abs()) * scale + 0x8000) >> 16;
        let digits = match places {
            0 => alloc::format!("{scaled}"),
            _ => alloc::format!("{}.{:0places$}", scaled / scale, scaled % scale),
        };
        f.pad_integral(self.0 >= 0 || scaled == 0, "", &digits)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:.5}")
    }
}
