//! Arithmetic against floating point, and the spread of random numbers.

use mode13_core::math::*;
use std::{collections::BTreeMap, f64::consts::TAU};

const UNIT: f64 = 1.0 / 65536.0;

fn real(number: Fixed) -> f64 {
    f64::from(number.0) * UNIT
}

/// Of every magnitude.
fn any(random: &mut Random) -> Fixed {
    let extremes = [0, 1, -1, i32::MIN, i32::MAX];
    let usual = random.bits() as i32 >> random.below(32);
    Fixed(*extremes.get(random.below(50) as usize).unwrap_or(&usual))
}

#[test]
fn numbers_are_within_a_unit_of_the_truth() {
    let mut random = Random::new(1);
    for _ in 0..50_000 {
        let (a, b) = (any(&mut random), any(&mut random));
        let (x, y) = (real(a), real(b));
        let check = |got, truth: f64| {
            assert!(
                truth.abs() >= 32767.0 || (real(got) - truth).abs() < UNIT,
                "{a:?} {b:?}"
            );
        };
        check(a + b, x + y);
        check(a - b, x - y);
        check(a * b, x * y);
        check(a.sqrt(), x.max(0.0).sqrt());
        check(Vec2::new(a, b).length(), x.hypot(y));
        if b != Fixed::ZERO {
            check(a / b, x / y);
        }
        assert_eq!([a.floor(), a.round()], [x.floor() as i32, x.round() as i32]);
    }
}

#[test]
fn directions_are_right_at_any_length() {
    let mut random = Random::new(2);
    for _ in 0..100_000 {
        let vector = Vec2::new(any(&mut random), any(&mut random));
        let turn = real(vector.y).atan2(real(vector.x));
        let error = vector.angle() - Angle((turn / TAU * 65536.0).round() as i32 as u16);
        assert!((error.0 as i16).abs() <= 3, "{vector:?}: {error:?}");
        let Vec2 { x, y } = vector.normalized();
        let missed = (real(x) - turn.cos()).hypot(real(y) - turn.sin());
        assert!(
            missed < 2.0 * UNIT || (vector, x, y) == Default::default(),
            "{vector:?}"
        );
    }
    assert_eq!(
        Vec2::new(3, 1).rotated(Angle::from_degrees(90)),
        Vec2::new(-1, 3)
    );
    assert_eq!(Vec2::new(3, 1).dot(Vec2::new(2, -4)), Fixed::new(2));
}

#[test]
fn numbers_print_rounded() {
    let (third, tiny) = (Fixed::ratio(-2, 3), Fixed(-1));
    let text = format!("{third} {third:7.3} {third:.0} {tiny} {}", Fixed::MAX);
    assert_eq!(text, "-0.67  -0.667 -1 0.00 32768.00");
}

#[test]
fn the_generator_is_xoshiro128_star_star() {
    let mut random = Random::from_state([1, 2, 3, 4]);
    let first = [11_520, 0, 5_927_040, 70_819_200, 2_031_721_883];
    assert_eq!(first.map(|_| random.bits()), first);
    assert_eq!(Random::from_state(random.state()), random);
}

#[test]
fn ranges_and_shuffles_have_no_bias() {
    let mut random = Random::new(0);
    let (mut orders, mut thirds) = (BTreeMap::new(), [0; 3]);
    for _ in 0..60_000 {
        let mut items = [1, 2, 3];
        random.shuffle(&mut items);
        *orders.entry(items).or_insert(0) += 1;
        // Without the second draw, multiples of 3 would come up half of the time.
        thirds[random.below(3 << 30) as usize % 3] += 1;
        assert!((-2..3).contains(&random.range(-2..3)));
    }
    assert!(orders.values().all(|count| (9600..10_400).contains(count)));
    assert!(thirds.iter().all(|count| (19_500..20_500).contains(count)));
    assert_eq!((random.range(5..5), random.pick::<u8>(&[])), (5, None));
    assert!(random.chance(1, 1) && !random.chance(0, 1));
}

#[test]
fn rounding_is_the_same_both_ways() {
    let mut random = Random::new(3);
    // Halves are common, and nothing overflows.
    let number = |random: &mut Random| Fixed((any(random).0 / 512) & !0 << random.below(16));
    for _ in 0..50_000 {
        let [a, b, c] = [(); 3].map(|()| number(&mut random));
        assert_eq!([-a * b, a * -b], [-(a * b); 2], "{a:?} {b:?}");
        assert_eq!((-a).round(), -a.round(), "{a:?}");
        assert_eq!((-a).towards(-b, c.abs()), -a.towards(b, c.abs()));
        if b != Fixed::ZERO {
            assert_eq!([-a / b, a / -b], [-(a / b); 2]);
            assert_eq!(-a / b.0, -(a / b.0));
        }
        let (vector, angle) = (Vec2::new(a, b), random.angle());
        assert_eq!((-vector).rotated(angle), -vector.rotated(angle));
        assert_eq!((-vector).dot(vector), -vector.dot(vector));
        let long = Vec2::new(Fixed(any(&mut random).0 | 1), Fixed(any(&mut random).0 | 1));
        assert_eq!((-long).normalized(), -long.normalized(), "{long:?}");
    }
}

#[test]
fn friction_stops_a_body_as_soon_in_every_direction() {
    let (mut velocity, mut place) = (Vec2::new(3, -3), Vec2::ZERO);
    for _ in 0..42_000 {
        velocity *= Fixed::ratio(99, 100);
        place += velocity;
    }
    assert_eq!(velocity, Vec2::ZERO);
    assert_eq!(format!("{:.1} {:.1}", place.x, place.y), "296.1 -296.1");
}
