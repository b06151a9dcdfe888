//! Volume, fades, pauses, and fitting a tune to the chip.

use crate::{Rig, decode, files::*};
use mode13_audio::fm::{Chip, Player};

fn held_note(more: &[[u8; 2]]) -> Vec<u8> {
    let pairs = [&SINE[..], more, &PLAY_A].concat();
    vgm(&[OPL2], &[writes(0x5A, &pairs), wait(500)])
}

#[test]
fn volume_scales_only_what_is_heard() {
    // Writes to both banks, and which of these operators' levels then follow the volume.
    let levels = [0x40, 0x43, 0x48, 0x4B, 0x50, 0x53, 0x51, 0x52, 0x140];
    type Pairs = &'static [[u8; 2]];
    let cases: [(Pairs, Pairs, _); 8] = [
        (&[], &[], [0, 1, 0, 1, 0, 1, 0, 0, 0]),
        (&[[0xC0, 1]], &[], [1, 1, 0, 1, 0, 1, 0, 0, 0]),
        (&[], &[[0xC0, 1]], [0, 1, 0, 1, 0, 1, 0, 0, 1]),
        (&[[0xC6, 1], [0xBD, 0x20]], &[], [0, 1, 0, 1, 0, 1, 1, 1, 0]),
        (&[], &[[4, 1]], [0, 0, 0, 1, 0, 1, 0, 0, 0]),
        (&[[0xC0, 1]], &[[4, 1]], [1, 0, 0, 1, 0, 1, 0, 0, 0]),
        (&[[0xC3, 1]], &[[4, 1]], [0, 1, 0, 1, 0, 1, 0, 0, 0]),
        (
            &[[0xC0, 1], [0xC3, 1]],
            &[[4, 1]],
            [1, 0, 1, 1, 0, 1, 0, 0, 0],
        ),
    ];
    for (first, second, heard) in cases {
        let start = [writes(0x5F, &[[5, 1]]), wait(10)].concat();
        let commands = [start, writes(0x5E, first), writes(0x5F, second), wait(99)];
        let mut rig = Rig::new(Chip::Opl3, &vgm(&[OPL3], &commands), false);
        rig.player.set_volume(128);
        rig.advance(200);
        // Half is 6 dB, which is eight levels.
        assert_eq!(
            rig.read(levels),
            heard.map(|it| 8 * it),
            "{first:?} {second:?}"
        );
        rig.player.set_volume(255);
        rig.advance(1);
        assert_eq!(rig.read(levels), [0; 9]);
    }
}

#[test]
fn a_fade_keeps_time_and_ends_in_silence() {
    let mut rig = Rig::new(Chip::Opl2, &held_note(&[[0x43, 0x82]]), false);
    assert_eq!(rig.player.levels()[..2], [214, 0]);
    rig.player.fade_to(0, 2000);
    rig.advance(1024);
    assert_eq!((rig.read([0x43]), rig.player.levels()[0]), ([0x8A], 107));
    rig.advance(1024);
    assert!(rig.player.fade().is_steady() && !rig.player.is_over());
    assert_eq!(rig.read([0x43, 0xB0]), [0xBF, 0x12]);
    assert_eq!(rig.player.levels(), [0; 18]);
}

#[test]
fn a_pause_lets_go_of_every_note_and_takes_up_those_that_still_sound() {
    // The second channel's note dies away by itself, and the drum is struck.
    let others = [[0x64, 0xF8], [0x84, 0xF8], [0xB1, 0x31], [0xBD, 0x30]];
    let mut rig = Rig::new(Chip::Opl2, &held_note(&others), false);
    rig.advance(1024);
    let mut before = rig.registers;
    rig.player.set_paused(true);
    rig.advance(100_000);
    assert_eq!(rig.read([0xB0, 0xB1, 0xBD, 0x84]), [0x12, 0x11, 0x20, 0xFF]);
    assert_eq!(rig.player.position_ms(), 1000);
    rig.player.set_paused(false);
    rig.advance(4095);
    (before[0xB1], before[0xBD]) = (0x11, 0x20);
    assert_eq!((rig.registers, rig.player.is_over()), (before, false));
    rig.advance(1);
    assert!(rig.player.is_over() && rig.read([0xB0]) == [0x12]);
}

#[test]
fn a_tune_finds_nothing_left_by_the_one_before() {
    let noisy: Vec<_> = (0..=255).rev().map(|register| [register, 0xFF]).collect();
    let first = vgm(
        &[OPL3],
        &[writes(0x5F, &noisy), writes(0x5E, &noisy), wait(9)],
    );
    let mut rig = Rig::new(Chip::Opl3, &first, true);
    assert_eq!(
        rig.read([0x01, 0x02, 0x03, 0x04, 0x101]),
        [0x20, 0, 0, 0, 0]
    );
    rig.play(&held_note(&[]), false);
    let fresh = Rig::new(Chip::Opl3, &held_note(&[]), false);
    assert_eq!(rig.registers, fresh.registers);
}

#[test]
fn an_opl3_acts_as_one_or_two_opl2s() {
    let first = writes(0x5A, &[[0xC0, 0x03], [0xE0, 0x06], [0x01, 0x20]]);
    let second = writes(0xAA, &[[0xC0, 0x05], [0xE0, 0x01], [0x04, 0x21], [0x05, 0]]);
    let commands = [first, second, wait(9)];
    for (flags, sides) in [(1, [0x33, 0x35]), (3, [0x13, 0x25])] {
        let file = vgm(&[(OPL2.0, OPL2.1 | flags << 30)], &commands);
        let rig = Rig::new(Chip::Opl3, &file, false);
        assert_eq!(rig.read([0xC0, 0x1C0]), sides);
        assert_eq!(rig.read([0xE0, 0x1E0, 0x104, 0x105]), [2, 0, 0, 1]);
        assert_eq!(rig.writes.iter().find(|it| it.0 > 0xFF), Some(&(0x105, 1)));
        let rig = Rig::new(Chip::Opl2, &file, false);
        assert_eq!(rig.read([0xC0, 0x1C0, 0x105]), [0x03, 0, 0]);
    }
}

#[test]
fn a_tune_for_a_faster_chip_keeps_its_pitch() {
    for (hz, keys) in [(4_000_000, [0x88, 0x32]), (7_159_090, [0x44, 0x36])] {
        let file = vgm(&[(OPL2.0, hz)], &[writes(0x5A, &PLAY_A), wait(9)]);
        assert_eq!(Rig::new(Chip::Opl2, &file, false).read([0xA0, 0xB0]), keys);
    }
}

#[test]
fn bursts_are_spread_over_ticks_and_lose_no_write_and_no_time() {
    let burst: Vec<_> = (0..200).map(|value| [0xA0, value]).collect();
    let file = vgm(&[OPL2], &[writes(0x5A, &burst), wait(25)]);
    let (mut player, mut starts, mut total) = (Player::new(Chip::Opl2), Vec::new(), 0);
    player.play(decode(&file).into(), true);
    while starts.len() < 5 {
        let (before, now) = (total, player.position_ms());
        let rest = player.work(6, |_, value| {
            total += 1;
            starts.extend((value == 1).then_some(now));
        });
        assert!(total - before <= 6);
        player.pass(rest);
    }
    assert_eq!((starts, total / 200), (vec![0, 250, 500, 750, 1000], 4));
}
