use crate::math::Fixed;

/// Counts down milliseconds. The default has run out.
///
/// ```
/// let mut fuse = mode13_core::tween::Timer::new(30);
/// assert_eq!([14; 4].map(|ms| fuse.advance(ms)), [false, false, true, false]);
/// assert!(fuse.is_done());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    duration_ms: u32,
    left_ms: u32,
    repeats: bool,
}

impl Timer {
    /// One that rings once, after at least a millisecond.
    pub const fn new(duration_ms: u32) -> Self {
        let duration_ms = if duration_ms == 0 { 1 } else { duration_ms };
        Self {
            duration_ms,
            left_ms: duration_ms,
            repeats: false,
        }
    }

    /// One that rings again and again, with no drift, but at most once in an update.
    pub const fn every(duration_ms: u32) -> Self {
        Self {
            repeats: true,
            ..Self::new(duration_ms)
        }
    }

    /// Lets time pass, and returns whether it rang in that time.
    pub fn advance(&mut self, ms: u32) -> bool {
        if ms < self.left_ms {
            self.left_ms -= ms;
            return false;
        }
        let left_ms = core::mem::take(&mut self.left_ms);
        if self.repeats {
            self.left_ms = self.duration_ms - (ms - left_ms) % self.duration_ms.max(1);
        }
        left_ms != 0
    }

    /// Starts it from the beginning.
    pub fn restart(&mut self) {
        self.left_ms = self.duration_ms;
    }

    /// Whether it has run out. One that repeats never does.
    pub const fn is_done(&self) -> bool {
        self.left_ms == 0
    }

    /// The time until it rings.
    pub const fn left_ms(&self) -> u32 {
        self.left_ms
    }

    /// How much of its time has passed, from 0 to 1.
    pub fn progress(&self) -> Fixed {
        if self.is_done() {
            return Fixed::ONE;
        }
        // Long times lose their low bits, which saves a 64-bit division.
        let excess = 16_u32.saturating_sub(self.duration_ms.leading_zeros());
        let passed = self.duration_ms.saturating_sub(self.left_ms) >> excess;
        Fixed(((passed << 16) / (self.duration_ms >> excess).max(1)) as i32)
    }
}
