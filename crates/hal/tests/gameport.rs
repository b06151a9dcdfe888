//! The joystick's arithmetic, and the timing of its pulses on a simulated port.

use ia32_dos_hal::gameport::{
    FULL_TILT, JoyButton, JoystickState, LONGEST_PULSE, PulseEnd, Travel, time_pulses,
};
use proptest::{prelude::*, test_runner::RngSeed};
use std::ops::Range;

/// Times two pulses with a look every 5 microseconds, and none during `interrupt`.
fn timed(pulses: [u32; 2], interrupt: Range<u32>) -> Option<[PulseEnd; 2]> {
    let mut now = 0;
    time_pulses(|| {
        now += 5;
        if interrupt.contains(&now) {
            now = interrupt.end;
        }
        (
            now,
            0xFC | u8::from(now < pulses[0]) | u8::from(now < pulses[1]) << 1,
        )
    })
}

#[test]
fn an_axis_that_never_falls_ends_the_wait_even_with_a_dead_timer() {
    assert_eq!(timed([500, u32::MAX], 0..0), None);
    assert_eq!(time_pulses(|| (0, 0xFF)), None);
}

#[test]
fn a_stick_that_moved_during_an_interrupt_is_followed_as_far_as_is_sure() {
    let [x, y] = timed([1000, 100], 800..2500).unwrap();
    assert_eq!((x.exact(), x.or_near(500), y.or_near(500)), (None, 795, 97));
}

#[test]
fn the_dead_zone_is_flat_and_the_rest_is_straight() {
    let travel = Travel::from([100, 500, 1300]);
    let tilts = [0, 100, 250, 400, 500, 700, 1000, 1300, 3000].map(|it| travel.tilt(it, 25));
    assert_eq!(tilts, [-256, -256, -128, 0, 0, 0, 128, 256, 256]);
}

#[test]
fn a_stick_held_in_a_corner_at_the_start_can_still_come_back() {
    let travel = Travel::around(30);
    assert_eq!(
        [30, 575, 1100].map(|it| travel.tilt(it, 15)),
        [-256, 0, 256]
    );
}

#[test]
fn trembling_at_the_threshold_is_one_press() {
    let (mut state, mut edges) = (JoystickState::default(), String::new());
    for y in [0, -125, -130, -125, -131, -100, -90, -120, 0] {
        state.next_frame();
        state.tilt(0, y);
        edges.extend(state.pressed(JoyButton::Up).then_some('+'));
        edges.extend(state.released(JoyButton::Up).then_some('-'));
        assert!(!state.down(JoyButton::Down) && !state.down(JoyButton::A));
    }
    assert_eq!(edges, "+-");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_interrupt_moves_a_stick_that_is_still(
        pulses in prop::array::uniform2(24..LONGEST_PULSE),
        start in 0..3000u32,
        length in 0..10_000u32,
    ) {
        let ends = timed(pulses.map(u32::from), start..start + length).unwrap();
        for (end, pulse) in ends.iter().zip(pulses) {
            prop_assert!(end.or_near(pulse).abs_diff(pulse) <= 20);
        }
    }

    #[test]
    fn tilt_rises_with_the_pulse_and_stays_in_range(travel: [u16; 3], pulses: [u16; 2], dead_zone: u8) {
        let (travel, mut pulses) = (Travel::from(travel), pulses);
        pulses.sort_unstable();
        let [less, more] = pulses.map(|it| travel.tilt(it, dead_zone));
        prop_assert!(-FULL_TILT <= less && less <= more && more <= FULL_TILT);
        prop_assert_eq!(travel.tilt(travel.centre, dead_zone), 0);
    }
}
