//! Sines and cosines, in whole numbers. An FPU's own differ from one make to the next.
//!
//! The angle is reduced exactly, to the way from the nearest axis, and a Taylor series does the rest.

use super::soft::{Double, Single};

/// 2/π times 2^1280, with the lowest byte first.
static TWO_OVER_PI: [[u8; 16]; 11] = [
    0x5603_3046_FC7B_6BAB_F0CF_BC20_9AF4_361D_u128.to_le_bytes(),
    0x3D07_39F7_8A52_92EA_6BFB_5FB1_1F8D_5D08_u128.to_le_bytes(),
    0x4F46_3F66_9E5F_EA2D_7527_BAC7_EBE5_F17B_u128.to_le_bytes(),
    0xEF2F_118B_5A0A_6D1F_6D36_7ECF_27CB_09B7_u128.to_le_bytes(),
    0x9C84_5F8B_BDF9_283B_1FF8_97FF_DE05_980F_u128.to_le_bytes(),
    0xE99C_7026_B45F_7E41_3991_D639_8353_39F4_u128.to_le_bytes(),
    0xFE1D_EB1C_B129_A73E_E882_35F5_2EBB_4484_u128.to_le_bytes(),
    0xB724_6E3A_424D_D2E0_0649_2EEA_09D1_921C_u128.to_le_bytes(),
    0xDB62_9599_3C43_9041_FE51_63AB_DEBB_C561_u128.to_le_bytes(),
    0xA2F9_836E_4E44_1529_FC27_57D1_F534_DDC0_u128.to_le_bytes(),
    [0; 16],
];

/// The series' coefficients for an angle in eighths of a turn, times 2^64, from the first power.
const TERMS: [u64; 18] = {
    const QUARTER_PI: u128 = 0xC90F_DAA2_2168_C235;
    let (mut terms, mut term, mut index) = ([0; 18], 1 << 64, 0);
    while index < terms.len() {
        term = ((term * QUARTER_PI) >> 64) / (index as u128 + 1);
        terms[index] = term as u64;
        index += 1;
    }
    terms
};

/// Defines `sin` and `cos` for one format. `$word` holds its bits and `$wide` twice as many. Below
/// `$tiny`, the sine rounds to the angle and the cosine to one.
macro_rules! waves {
    ($module:ident, $float:ident, $format:ident, $word:ident, $wide:ident, $tiny:expr, $terms:expr) => {
        pub mod $module {
            use super::*;

            const BITS: u32 = $word::BITS;
            const SIGN: $word = 1 << (BITS - 1);
            const FRACTION_BITS: u32 = $float::MANTISSA_DIGITS - 1;
            const BIAS: u32 = $float::MAX_EXP as u32 - 1;

            pub extern "C" fn sin(angle: $word) -> $word {
                match angle & !SIGN < $float::to_bits($tiny) {
                    true => angle,
                    false => sine_after(angle & !SIGN, if angle < SIGN { 0 } else { 2 }),
                }
            }

            pub extern "C" fn cos(angle: $word) -> $word {
                match angle & !SIGN < $float::to_bits($tiny) {
                    true => $float::to_bits(1.0),
                    false => sine_after(angle & !SIGN, 1),
                }
            }

            /// The sine of a positive angle plus some quarter turns.
            #[inline(never)]
            fn sine_after(angle: $word, quarters: u32) -> $word {
                if angle >= $float::INFINITY.to_bits() {
                    return $format::nan(angle.into(), 0) as $word;
                }
                let turn = fraction_of_turn(angle);
                let octant = (turn >> (2 * BITS - 3)) as u32;
                let (quadrant, is_before) = (octant.div_ceil(2) + quarters, octant & 1 != 0);
                // The way from the nearest axis, as a fraction of an eighth of a turn.
                let offset = (if is_before { !turn } else { turn }) << 3;
                let high = (offset >> BITS) as $word;
                let square = multiply(high, high);
                let sign = if quadrant & 2 == 0 { 0 } else { SIGN };
                if quadrant & 1 != 0 {
                    return sign | pack(!multiply(series::<1>(square), square), 0);
                }
                // No float is so near an axis that `high` is zero.
                let zeros = (high | 1).leading_zeros();
                let scaled = high << zeros | offset as $word >> 1 >> (BITS - 1 - zeros);
                let sine = multiply(scaled, series::<0>(square));
                let sign = if is_before { sign ^ SIGN } else { sign };
                match sine & SIGN {
                    0 => sign | pack(sine << 1, zeros + 1),
                    _ => sign | pack(sine, zeros),
                }
            }

            /// What is left of an angle after whole turns.
            #[inline(always)]
            fn fraction_of_turn(angle: $word) -> $wide {
                const SIZE: usize = size_of::<$word>();
                // The bits of 2/π above these three words give whole turns, and those below too
                // little to matter.
                let skipped = (angle >> FRACTION_BITS) as u32 + 126 - BIAS - FRACTION_BITS;
                let table = TWO_OVER_PI.as_flattened();
                let last = table.len() - 3 * SIZE;
                let words = table[last.saturating_sub(skipped as usize / 8)..]
                    .as_chunks::<SIZE>()
                    .0;
                let hidden = 1 << FRACTION_BITS;
                let significand = $wide::from((angle & (hidden - 1) | hidden) << (skipped % 8));
                let times =
                    |index: usize| significand * $wide::from($word::from_le_bytes(words[index]));
                (times(1) + (times(0) >> BITS)).wrapping_add(times(2) << BITS)
            }

            /// Every other term, with alternating signs, by Horner's rule.
            #[inline(always)]
            fn series<const FIRST: usize>(square: $word) -> $word {
                let indices = (0..($terms + 1 - FIRST) / 2).rev();
                let terms = indices.map(|index| (TERMS[FIRST + 2 * index] >> (64 - BITS)) as $word);
                terms.fold(0, |sum, term| term - multiply(sum, square))
            }

            #[inline(always)]
            fn multiply(a: $word, b: $word) -> $word {
                (($wide::from(a) * $wide::from(b)) >> BITS) as $word
            }

            /// The float nearest to a fraction from a half to one, halved so many times.
            #[inline(always)]
            fn pack(fraction: $word, halvings: u32) -> $word {
                let rounded = ((fraction >> (BITS - FRACTION_BITS - 2)) + 1) >> 1;
                ($word::from(BIAS - 2 - halvings) << FRACTION_BITS) + rounded
            }
        }
    };
}

waves!(single, f32, Single, u32, u64, 1.0 / 4096.0, 11);
waves!(double, f64, Double, u64, u128, 1.0 / 134_217_728.0, 18);
