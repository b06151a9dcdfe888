use super::{Ease, Timer};
use crate::Point;
use crate::math::{Angle, Fixed, Vec2};

/// What a [`Tween`] can change.
pub trait Lerp: Copy {
    /// The value that is `part` of the way to `other`. A part may lie a little beyond 0 or 1.
    fn lerp(self, other: Self, part: Fixed) -> Self;
}

impl Lerp for i32 {
    fn lerp(self, other: Self, part: Fixed) -> Self {
        let way = (i64::from(other) - i64::from(self)).wrapping_mul(part.0.into());
        self.wrapping_add((way.wrapping_add(0x8000) >> 16) as i32)
    }
}

impl Lerp for u8 {
    fn lerp(self, other: Self, part: Fixed) -> Self {
        i32::from(self).lerp(other.into(), part).clamp(0, 255) as u8
    }
}

impl Lerp for Fixed {
    fn lerp(self, other: Self, part: Fixed) -> Self {
        Self(self.0.lerp(other.0, part))
    }
}

/// Turns the shorter way round.
impl Lerp for Angle {
    fn lerp(self, other: Self, part: Fixed) -> Self {
        self + Self(0.lerp(i32::from((other - self).0 as i16), part) as u16)
    }
}

impl Lerp for Point {
    fn lerp(self, other: Self, part: Fixed) -> Self {
        Self::new(self.x.lerp(other.x, part), self.y.lerp(other.y, part))
    }
}

impl Lerp for Vec2 {
    fn lerp(self, other: Self, part: Fixed) -> Self {
        Self::new(self.x.lerp(other.x, part), self.y.lerp(other.y, part))
    }
}

/// A value on its way to another. The default rests at the default value.
///
/// ```
/// # use mode13_core::tween::{Ease, Tween};
/// let mut door = Tween::new(0, 64, 400, Ease::Out);
/// assert_eq!(door.advance(200), 48);
/// door.go_to(0, 100);
/// assert_eq!((door.advance(500), door.is_done()), (0, true));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<T> {
    from: T,
    to: T,
    timer: Timer,
    ease: Ease,
}

impl<T: Lerp> Tween<T> {
    /// One that has just left `from`.
    pub const fn new(from: T, to: T, duration_ms: u32, ease: Ease) -> Self {
        Self {
            from,
            to,
            timer: Timer::new(duration_ms),
            ease,
        }
    }

    /// Sets out anew from where it is now.
    pub fn go_to(&mut self, to: T, duration_ms: u32) {
        *self = Self::new(self.value(), to, duration_ms, self.ease);
    }

    /// Lets time pass, and returns the value.
    pub fn advance(&mut self, ms: u32) -> T {
        self.timer.advance(ms);
        self.value()
    }

    /// Where it is now.
    pub fn value(&self) -> T {
        (self.from).lerp(self.to, self.ease.apply(self.timer.progress()))
    }

    /// Whether it has arrived.
    pub const fn is_done(&self) -> bool {
        self.timer.is_done()
    }
}
