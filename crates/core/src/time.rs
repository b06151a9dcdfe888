//! The game's clock, and how many updates each frame is owed.

use crate::geometry::Point;
use core::num::NonZeroU16;

/// The clock as it stands for this update, or for the draw that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// Milliseconds since the first update. It wraps after 49 days.
    pub now_ms: u32,
    /// Milliseconds since the previous update; 0 in the first. The deltas add up to `now_ms`.
    pub delta_ms: u32,
    /// How many frames were shown before this.
    pub frame: u32,
    /// How many updates came before this one.
    pub tick: u32,
    /// In a draw with a fixed timestep, how far the next update is along, from 0 to 256. Else 256.
    pub blend: u32,
}

const WHOLE: u32 = 256;

impl Default for Time {
    fn default() -> Self {
        Self {
            now_ms: 0,
            delta_ms: 0,
            frame: 0,
            tick: 0,
            blend: WHOLE,
        }
    }
}

impl Time {
    /// The delta in seconds. Without an FPU floats are slow, so prefer [`delta_ms`](Self::delta_ms).
    pub fn delta_seconds(self) -> f32 {
        self.delta_ms as f32 / 1000.0
    }

    /// Milliseconds since [`now_ms`](Self::now_ms) was `earlier_ms`.
    pub fn since(self, earlier_ms: u32) -> u32 {
        self.now_ms.wrapping_sub(earlier_ms)
    }

    /// Where to draw something that the latest update moved from `before` to `after`, so that it
    /// glides whatever the two rates are.
    pub fn between(self, before: impl Into<Point>, after: impl Into<Point>) -> Point {
        let (before, after) = (before.into(), after.into());
        let part =
            |distance: i32| ((i64::from(distance) * i64::from(self.blend) + 128) >> 8) as i32;
        let moved = after - before;
        before + Point::new(part(moved.x), part(moved.y))
    }
}

/// Turns passing time into whole steps at a fixed rate, with no drift.
///
/// The engine has one for a fixed timestep. A game can keep others, for physics or anything else
/// that runs at a rate of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticker {
    hz: NonZeroU16,
    most: u32,
    /// In thousandths of a step.
    owed: u32,
    /// How much of a second step may stay owed, likewise.
    slack: u32,
}

impl Ticker {
    /// `hz` steps a second, at least 1. It catches up by at most 8 at a time.
    pub const fn new(hz: u16) -> Self {
        let hz = match NonZeroU16::new(hz) {
            Some(hz) => hz,
            None => NonZeroU16::MIN,
        };
        Self {
            hz,
            most: 8,
            owed: 0,
            slack: 0,
        }
    }

    /// Changes how many steps it may owe, at least 1. Time beyond that is dropped.
    pub const fn catching_up(self, most: u16) -> Self {
        Self {
            most: if most == 0 { 1 } else { most as u32 },
            ..self
        }
    }

    /// For frames that come `frame_rate` times a second. If that is its own rate, the clock's
    /// rounding would give some frames no step and the next two, which shows as a stutter.
    pub const fn for_frames_at(self, frame_rate: u16) -> Self {
        Self {
            slack: if frame_rate == self.hz() { 400 } else { 0 },
            ..self
        }
    }

    /// The steps a second.
    pub const fn hz(&self) -> u16 {
        self.hz.get()
    }

    /// Lets time pass, and returns how many steps to take for it.
    pub fn advance(&mut self, ms: u32) -> u32 {
        self.owed += ms.min(60_000) * u32::from(self.hz.get());
        let steps = match (1000..2000 + self.slack).contains(&self.owed) {
            true => 1,
            false => self.owed / 1000,
        };
        self.owed -= steps * 1000;
        steps.min(self.most)
    }

    /// How far the next step is along, from 0 to 255.
    pub const fn blend(&self) -> u32 {
        if self.owed < 1000 {
            self.owed * WHOLE / 1000
        } else {
            WHOLE - 1
        }
    }
}

/// The millisecond at which step `count` falls, at `hz` steps a second.
pub fn step_ms(count: u32, hz: u16) -> u32 {
    let hz = u32::from(hz);
    (count / hz)
        .wrapping_mul(1000)
        .wrapping_add((count % hz * 1000).div_ceil(hz))
}

/// The first millisecond after `ms` at which a step falls.
pub fn next_step_ms(ms: u32, hz: u16) -> u32 {
    let within_second = ms % 1000;
    (ms - within_second).wrapping_add(step_ms(within_second * u32::from(hz) / 1000 + 1, hz))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_the_displays_rate_each_frame_has_one_step() {
        // A minute of a VGA's 70.086 Hz, in which 70 Hz falls five steps behind.
        let mut ticker = Ticker::new(70).for_frames_at(70);
        let ms = |frame: u32| frame * 1_000_000 / 70_086;
        let steps = (0..4200).map(|frame| ticker.advance(ms(frame + 1) - ms(frame)));
        let uneven: alloc::vec::Vec<_> = steps.filter(|&it| it != 1).collect();
        assert_eq!(uneven, [0; 6]);
    }

    #[test]
    fn waking_at_each_step_gives_one_step_each_time() {
        for hz in [1, 12, 35, 60, 70, 999, 1000] {
            let (mut ticker, mut now) = (Ticker::new(hz), 0);
            for count in 1..=3000 {
                let next = next_step_ms(now, hz);
                assert_eq!((ticker.advance(next - now), next), (1, step_ms(count, hz)));
                now = next;
            }
        }
    }
}
