//! The Rust routines against the host's processor. The emulator tests cover the assembly.

use super::soft::{Double, Single};
use super::trig;
use proptest::{prelude::*, test_runner::RngSeed};

/// Bits that often have runs of zeros or ones at either end: zeros, subnormals, ties and NaNs.
fn bits(width: u32) -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..width, 0..width, any::<[bool; 2]>()).prop_map(
        move |(noise, high, low, flip)| {
            let all = u64::MAX >> (64 - width);
            let run = (noise & all) >> high >> low << low;
            (if flip[0] { run ^ all } else { run }) ^ u64::from(flip[1]) << (width - 1)
        },
    )
}

macro_rules! assert_same {
    ($float:ident, $bits:expr, $expected:expr) => {
        let (found, expected) = ($float::from_bits($bits as _), $expected);
        let is_same = found.to_bits() == expected.to_bits() || found.is_nan() && expected.is_nan();
        prop_assert!(
            is_same,
            "{found:e} is not {}: {expected:e}",
            stringify!($expected)
        );
    };
}

macro_rules! assert_arithmetic {
    ($format:ident, $float:ident, $other_format:ident, $other:ident, $a:ident, $b:ident) => {
        let (x, y) = ($float::from_bits($a as _), $float::from_bits($b as _));
        assert_same!($float, $format::add($a, $b), x + y);
        assert_same!($float, $format::multiply($a, $b), x * y);
        assert_same!($float, $format::divide($a, $b), x / y);
        assert_same!($float, $format::square_root($a), x.sqrt());
        assert_same!($other, $format::convert($a, $other_format {}), x as $other);
    };
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(14),
        cases: 10_000,
        ..Default::default()
    })]

    #[test]
    fn singles_match(a in bits(32), b in bits(32), scale in 0..256_u64) {
        let b = b ^ scale << 23;
        assert_arithmetic!(Single, f32, Double, f64, a, b);
        assert_arithmetic!(Single, f32, Double, f64, b, a);
    }

    #[test]
    fn doubles_match(a in bits(64), b in bits(64), scale in 0..2048_u64) {
        let b = b ^ scale << 52;
        assert_arithmetic!(Double, f64, Single, f32, a, b);
        assert_arithmetic!(Double, f64, Single, f32, b, a);
    }

    #[test]
    fn double_sines_and_cosines_are_the_hosts_or_next_to_them(a in bits(64), near in -99.0..99.0_f64) {
        let axis = near.round() * std::f64::consts::FRAC_PI_2;
        for angle in [f64::from_bits(a), near, axis] {
            let found = [trig::double::sin, trig::double::cos].map(|wave| wave(angle.to_bits()));
            for (found, expected) in found.into_iter().zip([angle.sin(), angle.cos()]) {
                let is_nan = f64::from_bits(found).is_nan() && expected.is_nan();
                prop_assert!(is_nan || found.abs_diff(expected.to_bits()) <= 1, "{angle:e}");
            }
        }
    }
}

#[test]
fn the_first_nan_is_passed_on_quietly_and_a_new_one_is_positive() {
    assert_eq!(Single::add(0xFF80_0001, 0x7FC0_0002), 0xFFC0_0001);
    assert_eq!(Single::multiply(0, 0x7F80_0002), 0x7FC0_0002);
    assert_eq!(Single::divide(0x8000_0000, 0), 0x7FC0_0000);
    assert_eq!(
        Single::convert(0xFF80_0001, Double {}),
        0xFFF8_0000_2000_0000
    );
}

#[test]
fn the_double_nearest_to_an_axis_keeps_its_digits() {
    let angle = 6_381_956_970_095_103.0 * 2_f64.powi(797);
    let cosine = f64::from_bits(trig::double::cos(angle.to_bits()));
    assert_eq!(cosine, -4.687_165_924_254_628e-19);
}

/// The greatest error of the sine and cosine, in units of the last place. It also checks the root.
fn worst_error(angles: impl Iterator<Item = u32>) -> f64 {
    let mut worst = 0_f64;
    for bits in angles {
        let angle = f32::from_bits(bits);
        let (sine, cosine) = f64::from(angle).sin_cos();
        for (found, exact) in [
            (trig::single::sin(bits), sine),
            (trig::single::cos(bits), cosine),
        ] {
            let found = f32::from_bits(found);
            assert_eq!(found.is_nan(), exact.is_nan());
            let place = found.abs().next_up() - found.abs();
            worst = worst.max((f64::from(found) - exact).abs() / f64::from(place));
        }
        if angle >= 0.0 {
            assert_eq!(
                Single::square_root(bits.into()) as u32,
                angle.sqrt().to_bits()
            );
        }
    }
    worst
}

#[test]
fn sines_and_cosines_are_nearly_the_nearest() {
    let axes = (0..2000).map(|quarters| (f64::from(quarters) * std::f64::consts::FRAC_PI_2) as f32);
    let hard = axes
        .chain([-0.0, f32::INFINITY, f32::MAX, 7.729_179e28])
        .map(f32::to_bits);
    let worst = worst_error(hard.chain((0..=u32::MAX).step_by(20_011)));
    assert!(worst < 0.55, "{worst}");
}

#[test]
#[ignore = "takes minutes, even with --release"]
fn so_is_every_one() {
    let worst = worst_error(0..=f32::INFINITY.to_bits());
    assert!(worst < 0.55, "{worst}");
}
