//! Timing the two axes while interrupts stay on.

use core::ops::RangeInclusive;

/// The port's bits that are set while the first stick's pulses last.
pub(super) const AXES: u8 = 0b11;
/// A 250 kΩ stick at the end of its travel takes 2,800 microseconds.
pub const LONGEST_PULSE: u16 = 3200;
/// A look at the port that takes longer, in microseconds, was interrupted.
const LONGEST_LOOK: u32 = 40;

/// The microseconds between which a pulse ended. They are far apart if an interrupt hid the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PulseEnd(pub RangeInclusive<u32>);

impl PulseEnd {
    /// The pulse's length, if its end was seen.
    pub fn exact(&self) -> Option<u16> {
        let (after, by) = (*self.0.start(), *self.0.end());
        (by - after <= LONGEST_LOOK).then_some(after.midpoint(by) as u16)
    }

    /// The pulse's length, or else the nearest to `previous` that it can have been.
    pub fn or_near(&self, previous: u16) -> u16 {
        let nearest = || u32::from(previous).clamp(*self.0.start(), *self.0.end()) as u16;
        self.exact().unwrap_or_else(nearest)
    }
}

/// Follows both pulses to their ends; `None` if one outlasts [`LONGEST_PULSE`].
///
/// `look` gives the microseconds since the pulses began, and the port's byte at that moment.
pub fn time_pulses(mut look: impl FnMut() -> (u32, u8)) -> Option<[PulseEnd; 2]> {
    let mut ends = [PulseEnd(0..=0), PulseEnd(0..=0)];
    let (mut before, mut running) = (0, AXES);
    // The count ends the wait if the timer is dead: no port answers in a tenth of a microsecond.
    for _ in 0..10 * u32::from(LONGEST_PULSE) {
        let (now, port) = look();
        let now = now.max(before);
        for (axis, end) in ends.iter_mut().enumerate() {
            if (running & !port) >> axis & 1 != 0 {
                *end = PulseEnd(before..=now);
            }
        }
        running &= port;
        if running == 0 {
            return Some(ends);
        }
        if now > LONGEST_PULSE.into() {
            break;
        }
        before = now;
    }
    None
}
