use super::{Lerp, Timer};
use crate::Point;
use crate::math::{Angle, Vec2};

/// A tremor that dies away, for a camera or a sprite. The default is still.
///
/// It draws no random numbers, so turning it off does not change a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shake {
    pixels: u8,
    timer: Timer,
}

impl Shake {
    /// Shakes by up to `pixels` each way, unless it is shaking harder already.
    pub fn start(&mut self, pixels: u8, duration_ms: u32) {
        if pixels >= self.strength() {
            (self.pixels, self.timer) = (pixels, Timer::new(duration_ms));
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, ms: u32) {
        self.timer.advance(ms);
    }

    /// How far from its place to draw the thing now.
    pub fn offset(&self) -> Point {
        // Each jolt lasts two frames, and turns by the golden angle, so that no direction recurs.
        let jolt = (self.timer.left_ms() / 28) as u16;
        (Vec2::from_angle(Angle(jolt.wrapping_mul(25_033))) * i32::from(self.strength())).round()
    }

    fn strength(&self) -> u8 {
        self.pixels.lerp(0, self.timer.progress())
    }
}
