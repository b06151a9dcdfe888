//! The sine and cosine of an `f32`, in whole numbers. An FPU's own differ from one make to the next.

use super::soft::Single;
use core::f64::consts::FRAC_PI_4;

const SIGN: u32 = 1 << 31;
/// Below this, the sine rounds to the angle and the cosine to one.
const TINY: f32 = 1.0 / 4096.0;

/// 2/π times 2^192, with the lowest byte first.
static TWO_OVER_PI: [[u8; 16]; 2] = [
    0xFC27_57D1_F534_DDC0_DB62_9599_3C43_9041_u128.to_le_bytes(),
    0xA2F9_836E_4E44_1529_u128.to_le_bytes(),
];

/// The Taylor series' coefficients for an angle in eighths of a turn, times 2^32, from the first power.
const TERMS: [u32; 11] = {
    let (mut terms, mut term, mut index) = ([0; 11], 4_294_967_296.0, 0);
    while index < terms.len() {
        term *= FRAC_PI_4 / (index + 1) as f64;
        terms[index] = (term + 0.5) as u32;
        index += 1;
    }
    terms
};

pub extern "C" fn sin(angle: u32) -> u32 {
    match angle & !SIGN < TINY.to_bits() {
        true => angle,
        false => sine_after(angle, angle >> 31 << 1),
    }
}

pub extern "C" fn cos(angle: u32) -> u32 {
    match angle & !SIGN < TINY.to_bits() {
        true => 1_f32.to_bits(),
        false => sine_after(angle, 1),
    }
}

/// The sine of the angle's magnitude plus some quarter turns.
#[inline(always)]
fn sine_after(angle: u32, quarters: u32) -> u32 {
    if angle & !SIGN >= f32::INFINITY.to_bits() {
        return Single::nan(angle.into(), 0) as u32;
    }
    let turn = fraction_of_turn(angle);
    let quadrant = ((turn >> 61) as u32).div_ceil(2) + quarters;
    // The way from the nearest axis, where 2^64 is an eighth of a turn.
    let is_before = turn >> 61 & 1 != 0;
    let offset = (if is_before { !turn } else { turn }) << 3;
    let (high, low) = ((offset >> 32) as u32, offset as u32);
    let square = multiply(high, high);
    let series = |terms: &[u32]| {
        let terms = terms.iter().step_by(2).rev();
        terms.fold(0, |sum, term| term - multiply(sum, square))
    };
    let sign = quadrant >> 1 << 31;
    if quadrant & 1 != 0 {
        return sign | pack(!multiply(series(&TERMS[1..]), square), 0);
    }
    // No `f32` is so near an axis that `high` is zero.
    let zeros = (high | 1).leading_zeros();
    let sine = multiply(high << zeros | low >> 1 >> (31 - zeros), series(&TERMS));
    (sign ^ u32::from(is_before) << 31)
        | match sine & SIGN {
            0 => pack(sine << 1, zeros + 1),
            _ => pack(sine, zeros),
        }
}

/// What is left of the angle's magnitude after whole turns, where 2^64 is one.
#[inline(always)]
fn fraction_of_turn(angle: u32) -> u64 {
    // The bits of 2/π before these 96 give whole turns, and those after them too little to matter.
    let skipped = (angle >> 23 & 0xFF).max(88) - 88;
    let bytes = &TWO_OVER_PI.as_flattened()[20 - skipped as usize / 8..][..12];
    let word = |index: usize| u64::from(u32::from_le_bytes(bytes.as_chunks().0[index]));
    let significand = u64::from((angle & 0x7F_FFFF | 0x80_0000) << (skipped % 8));
    let low = significand * word(1) + ((significand * word(0)) >> 32);
    low.wrapping_add((significand * word(2)) << 32)
}

#[inline(always)]
fn multiply(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> 32) as u32
}

/// The `f32` nearest to `fraction` over 2^(32 + `halvings`). The fraction's top bit is set.
#[inline(always)]
fn pack(fraction: u32, halvings: u32) -> u32 {
    ((125 - halvings) << 23) + (fraction >> 7).div_ceil(2)
}
