//! The slow waves of vibratos and their like.

use mode13_core::math::Random;

pub const SINE: u8 = 0;
pub const RAMP_DOWN: u8 = 1;
pub const SQUARE: u8 = 2;
pub const RANDOM: u8 = 3;
pub const RAMP_UP: u8 = 4;

/// The first half of a turn, up to 255, rounded down as ProTracker's is.
const HALF_SINE: [u8; 128] = {
    let (mut table, mut at) = ([0; 128], 0);
    while at < table.len() {
        let x = (at as f64 - 64.0) * core::f64::consts::PI / 128.0;
        let (mut sum, mut term, mut order) = (0.0, 255.0, 0.0);
        while order < 20.0 {
            (sum, order) = (sum + term, order + 2.0);
            term *= -x * x / (order * (order - 1.0));
        }
        (table[at], at) = (sum as u8, at + 1);
    }
    table
};

/// From -255 to 255, at a phase in 256ths of a turn.
pub fn value(shape: u8, phase: u8, random: &mut Random) -> i32 {
    let sign = if phase < 128 { 1 } else { -1 };
    match shape {
        SINE => sign * i32::from(HALF_SINE[usize::from(phase & 127)]),
        RAMP_DOWN => 255 - 2 * i32::from(phase),
        SQUARE => sign * 255,
        RAMP_UP => 2 * i32::from(phase as i8),
        _ => random.range(-255..256),
    }
}

/// A vibrato, a tremolo or a panbrello.
#[derive(Clone, Default)]
pub struct Wobble {
    pub phase: u8,
    pub speed: u8,
    pub depth: u8,
    /// Plus 4 if a note leaves the phase alone.
    pub shape: u8,
}

impl Wobble {
    /// A digit of 0 keeps the last.
    pub fn set(&mut self, speed: u8, depth: u8) {
        self.speed = if speed == 0 { self.speed } else { speed };
        self.depth = if depth == 0 { self.depth } else { depth };
    }

    pub fn restart(&mut self) {
        if self.shape & 4 == 0 {
            self.phase = 0;
        }
    }

    pub fn advance(&mut self) {
        self.phase = self.phase.wrapping_add(self.speed * 4);
    }
}
