use core::ops::{Add, Neg, Sub};

/// A clockwise turn, in 65,536ths of a circle. Its arithmetic wraps around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(pub u16);

const QUARTER: u16 = 0x4000;
/// Table entries are this many units apart.
const STEP: u16 = 64;

/// The first quarter of the sine wave in 16.16, and one entry more to interpolate towards.
static SINES: [i32; 258] = {
    let mut sines = [0; _];
    let mut index = 0;
    while index < sines.len() {
        let x = index as f64 * core::f64::consts::FRAC_PI_2 / 256.0;
        let (mut sum, mut term, mut power) = (0.0, x, 1.0);
        while power < 20.0 {
            sum += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        sines[index] = (sum * 65536.0 + 0.5) as i32;
        index += 1;
    }
    sines
};

impl Angle {
    /// The nearest angle to a number of degrees.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 0x1_0000 + 180) / 360) as u16)
    }

    /// The sine, times 65,536.
    pub fn sin(self) -> i32 {
        let half = self.0 % (2 * QUARTER);
        let folded = half.min(2 * QUARTER - half);
        let index = usize::from(folded / STEP);
        let rise = (SINES[index + 1] - SINES[index]) * i32::from(folded % STEP);
        let sine = SINES[index] + (rise + i32::from(STEP / 2)) / i32::from(STEP);
        if half == self.0 { sine } else { -sine }
    }

    /// The cosine, times 65,536.
    pub fn cos(self) -> i32 {
        (self + Self(QUARTER)).sin()
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}
