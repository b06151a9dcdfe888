//! Timers, tweens and shakes.

use mode13_core::{Point, math::*, tween::*};

#[test]
fn each_ease_follows_its_curve_from_0_to_1() {
    let curves: [(_, fn(_) -> _); _] = [
        (Ease::Linear, |t: f64| t),
        (Ease::In, |t| t * t),
        (Ease::Out, |t| t * (2.0 - t)),
        (Ease::InOut, |t| 3.0 * t * t - 2.0 * t.powi(3)),
        (Ease::Back, |t| {
            1.0 + 2.7 * (t - 1.0).powi(3) + 1.7 * (t - 1.0).powi(2)
        }),
        (Ease::Bounce, |t| {
            let arcs = [(0.0, 0.0), (0.6, 0.75), (0.9, 0.9375)];
            arcs.map(|(top, height)| height + 6.25 * (t - top) * (t - top))
                .into_iter()
                .fold(1.0, f64::min)
        }),
    ];
    for (ease, curve) in curves {
        assert_eq!(
            [-1, 0, 1, 2].map(|it| ease.apply(it.into()).0),
            [0, 0, 65536, 65536]
        );
        for time in (0..65536).step_by(97) {
            let error =
                f64::from(ease.apply(Fixed(time)).0) - 65536.0 * curve(f64::from(time) / 65536.0);
            assert!(error.abs() < 6.0, "{ease:?} at {time}: {error}");
        }
    }
}

#[test]
fn a_repeating_timer_does_not_drift() {
    let mut timer = Timer::every(100);
    assert_eq!((0..1000).filter(|_| timer.advance(14)).count(), 140);
    assert!(timer.advance(1030) && timer.left_ms() == 70);
    assert!(!Timer::default().advance(5) && Timer::new(0).advance(5));
}

#[test]
fn tweens_span_any_values_and_times() {
    let mut wide = Tween::new(i32::MIN, i32::MAX, 1 << 31, Ease::Linear);
    assert_eq!(
        [0, 1 << 30, u32::MAX].map(|ms| wide.advance(ms)),
        [i32::MIN, 0, i32::MAX]
    );
    let [from, to] = [315, 45].map(Angle::from_degrees);
    assert_eq!(Tween::new(from, to, 10, Ease::Linear).advance(5), Angle(0));
    assert_eq!(Tween::new(0_u8, 255, 10, Ease::Back).advance(6), 255);
}

#[test]
fn a_shake_goes_every_way_and_dies_away() {
    let mut shake = Shake::default();
    shake.start(8, 400);
    shake.start(1, 9000);
    let offsets = [14; 30].map(|ms| {
        shake.advance(ms);
        shake.offset()
    });
    for part in [|it: &Point| it.x, |it: &Point| it.y] {
        let parts = offsets.iter().map(part);
        assert!(matches!(
            (parts.clone().min(), parts.max()),
            (Some(-8..=-4), Some(4..=8))
        ));
    }
    assert_eq!(offsets[29], Point::default());
}
