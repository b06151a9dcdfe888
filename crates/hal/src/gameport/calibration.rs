//! From an axis's pulse to its tilt.

use super::FULL_TILT;

/// The dead zone unless one is chosen, in percent of the travel to each side.
pub const DEFAULT_DEAD_ZONE: u8 = 15;
/// A 100 kΩ stick at rest, in microseconds.
const NOMINAL_CENTRE: u16 = 575;
/// No stick rests at a shorter pulse.
const SHORTEST_CENTRE: u16 = 150;

/// The pulses of one axis in microseconds, which do not depend on the processor's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel {
    /// At the left or top.
    pub low: u16,
    /// At rest.
    pub centre: u16,
    /// At the right or bottom.
    pub high: u16,
}

impl Travel {
    /// A guess from the pulse at rest. It errs on the short side, so that full tilt is reached.
    pub fn around(rest: u16) -> Self {
        let centre = match rest {
            ..SHORTEST_CENTRE => NOMINAL_CENTRE,
            _ => rest,
        };
        Self {
            low: centre / 4,
            centre,
            high: centre.saturating_add(centre - centre / 4),
        }
    }

    /// The tilt for a pulse. It rises from 0 at the edge of the dead zone, which is in percent.
    pub fn tilt(self, pulse: u16, dead_zone: u8) -> i32 {
        let end = if pulse < self.centre {
            self.low
        } else {
            self.high
        };
        let travel = i32::from(end.abs_diff(self.centre));
        let dead = travel * i32::from(dead_zone.min(99)) / 100;
        let offset = i32::from(pulse) - i32::from(self.centre);
        let beyond = (offset.abs().min(travel) - dead).max(0);
        offset.signum() * beyond * FULL_TILT / (travel - dead).max(1)
    }
}

impl From<[u16; 3]> for Travel {
    fn from([low, centre, high]: [u16; 3]) -> Self {
        Self { low, centre, high }
    }
}

/// How to read a stick. The default suits one that is at rest when it is opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calibration {
    /// Left to right, or else [`Travel::around`] the first reading.
    pub x: Option<Travel>,
    /// Top to bottom, likewise.
    pub y: Option<Travel>,
    /// In percent, or else [`DEFAULT_DEAD_ZONE`].
    pub dead_zone: Option<u8>,
}
