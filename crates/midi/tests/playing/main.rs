//! MIDI files, as the port and the chip get them.

mod files;

use files::midi;
use heap_calls::heap_calls;
use mode13_audio::Place;
use mode13_audio::fm::{Chip, Cue, MIDI_PORT, Player, Tune};
use mode13_midi::{Bank, arrange};

const RESET: [u8; 6] = [0xF0, 0x7E, 0x7F, 0x09, 0x01, 0xF7];

fn tune(file: &[u8]) -> Tune {
    Tune::arranged(&arrange(file, &Bank::default()).unwrap()).unwrap()
}

/// One that has sent its reset, and is a tick short of the tune's start.
fn on_port(tune: &Tune, looped: bool) -> Player {
    let mut player = Player::new(Chip::Opl3);
    player.add_midi_port();
    player.play(tune.clone().into(), looped);
    assert_eq!(sent(&mut player, 99), [(0, RESET.to_vec())]);
    player
}

/// The bytes of each tick that has any.
fn sent(player: &mut Player, ticks: u32) -> Vec<(u32, Vec<u8>)> {
    let bytes = |tick| {
        let mut bytes = Vec::new();
        player.advance(1, |register, byte| {
            bytes.extend((register == MIDI_PORT).then_some(byte))
        });
        (tick, bytes)
    };
    (0..ticks)
        .map(bytes)
        .filter(|it| !it.1.is_empty())
        .collect()
}

/// The frequency of each of the chip's channels whose key is down after a time, from low to high.
fn chord(tune: Tune, chip: Chip, ticks: u32) -> Vec<u32> {
    let (mut player, mut registers) = (Player::new(chip), [0; 0x200]);
    player.play(tune.into(), false);
    player.advance(ticks, |register, value| {
        registers[usize::from(register)] = u32::from(value)
    });
    let channels = (0..9)
        .chain(0x100..0x109)
        .map(|at| (registers[0xA0 + at], registers[0xB0 + at]));
    let hertz = |(low, high): (u32, u32)| {
        f64::from(((high & 3) << 8 | low) << (high >> 2 & 7)) * 49_716.0 / 1_048_576.0
    };
    let mut all = Vec::from_iter(
        channels
            .filter(|it| it.1 & 0x20 != 0)
            .map(|it| hertz(it).round() as u32),
    );
    all.sort_unstable();
    all
}

fn two_tracks() -> Vec<u8> {
    let conductor: &[(u8, &[u8])] = &[
        (0, b"\xFF\x03\x04Tune"),
        (0, &[0xFF, 0x58, 4, 3, 2, 24, 8]),
        (96, &[0xFF, 0x51, 3, 0x03, 0xD0, 0x90]),
    ];
    let notes: &[(u8, &[u8])] = &[
        (0, &[0xC1, 19]),
        (0, &[0xB1, 7, 80]),
        (0, &[0x91, 69, 90]),
        (96, &[69, 0]),
        (96, &[0xF0, 3, 0x41, 0x10, 0xF7]),
        (0, &[0xE1, 0, 0x50]),
        (96, &[0x91, 57, 90]),
        (96, &[0x81, 57, 64]),
    ];
    midi(&[conductor, notes])
}

#[test]
fn the_port_gets_each_event_on_time_and_is_silenced_at_the_end() {
    let tune = tune(&two_tracks());
    assert_eq!((tune.title(), tune.duration_ms()), ("Tune", 1250));
    let mut player = on_port(&tune, false);
    let expected = [
        (0, vec![0xC1, 19, 0xB1, 7, 80, 0x91, 69, 90]),
        (512, vec![0x91, 69, 0]),
        (769, vec![0xF0, 0x41, 0x10, 0xF7, 0xE1, 0, 0x50]),
        (1024, vec![0x91, 57, 90]),
        (
            1281,
            vec![0x81, 57, 64, 0xB1, 64, 0, 0xB1, 123, 0, 0xB1, 120, 0],
        ),
    ];
    assert_eq!(sent(&mut player, 2000), expected);
    assert_eq!(
        player.place(),
        Some(Place {
            order: 1,
            row: 0,
            beat: 3
        })
    );
}

#[test]
fn volume_muting_pausing_and_seeking_reach_the_port() {
    let tune = tune(&two_tracks());
    let mut player = on_port(&tune, true);
    sent(&mut player, 10);
    player.set_muted(0b10);
    assert_eq!(sent(&mut player, 1), [(0, vec![0xB1, 7, 0])]);
    player.set_muted(0);
    player.set_volume(64);
    assert_eq!(sent(&mut player, 1)[0].1[..6], [0xB0, 7, 50, 0xB1, 7, 40]);
    player.set_paused(true);
    assert_eq!(
        sent(&mut player, 900),
        [(0, vec![0xB1, 64, 0, 0xB1, 123, 0, 0xB1, 120, 0])]
    );
    player.set_paused(false);
    player.set_volume(255);
    player.play_from(Cue::new(&tune, 900));
    let after = sent(&mut player, 300);
    let settings = [0xC1, 19, 0xB1, 7, 80, 0xF0, 0x41, 0x10, 0xF7, 0xE1, 0, 0x50];
    assert_eq!(after[1], (202, [&settings[..], &[0x91, 57, 90]].concat()));
}

#[test]
fn a_loop_goes_back_to_its_mark_and_leaves_no_note_on() {
    let track: &[(u8, &[u8])] = &[
        (0, &[0x90, 60, 1]),
        (48, b"\xFF\x06\x09loopStart"),
        (0, &[0x90, 62, 1]),
        (48, b"\xFF\x06\x07loopEnd"),
        (9, &[0x90, 64, 1]),
    ];
    let after = sent(&mut on_port(&tune(&midi(&[track])), true), 600);
    assert_eq!(
        after[2],
        (512, vec![0xB0, 64, 0, 0xB0, 123, 0, 0x90, 62, 1])
    );
}

#[test]
fn the_chip_follows_keys_bends_and_the_pedal() {
    let track: &[(u8, &[u8])] = &[
        (0, &[0x90, 69, 90]),
        (0, &[33, 90]),
        (0, &[93, 90]),
        (20, &[0xB0, 101, 0]),
        (0, &[100, 0]),
        (0, &[6, 12]),
        (0, &[0xE0, 0, 0]),
        (20, &[0xB0, 64, 127]),
        (0, &[0x80, 69, 0]),
        (20, &[0xB0, 64, 0]),
        (20, &[123, 0]),
        (20, &[0xC0, 0]),
    ];
    let at = |ms| chord(tune(&midi(&[track])), Chip::Opl2, ms);
    let expected: [&[u32]; 5] = [
        &[55, 440, 1760],
        &[27, 220, 880],
        &[27, 220, 880],
        &[27, 880],
        &[],
    ];
    assert_eq!([50, 150, 270, 370, 470].map(at), expected);
}

#[test]
fn the_oldest_notes_give_way_when_the_chip_is_full() {
    let notes = Vec::from_iter((0..20).map(|index| [0x90, 50 + index, 90]));
    let track = Vec::from_iter(
        notes
            .iter()
            .map(|note| (0, &note[..]))
            .chain([(96, &[0xC0, 0][..])]),
    );
    let [narrow, wide] =
        [Chip::Opl2, Chip::Opl3].map(|chip| chord(tune(&midi(&[&track])), chip, 100));
    assert_eq!(
        (narrow.len(), narrow[0], wide.len(), wide[0]),
        (9, 277, 18, 165)
    );
}

#[test]
fn a_bank_can_layer_and_transpose() {
    let mut dmx = [&b"#OPL_II#"[..], &[0; 175 * 36]].concat();
    (dmx[8], dmx[10], dmx[26]) = (4, 128, -12_i8 as u8);
    let file = midi(&[&[(0, &[0x90, 69, 90]), (96, &[69, 0])]]);
    let tune = Tune::arranged(&arrange(&file, &Bank::decode(&dmx).unwrap()).unwrap()).unwrap();
    assert_eq!(chord(tune, Chip::Opl3, 100), [440, 880]);
    assert!(
        Bank::decode(&dmx[..99])
            .unwrap_err()
            .message()
            .starts_with("byte 99: the bank is cut short")
    );
}

#[test]
fn errors_give_the_place_and_cause() {
    let (file, error) = (two_tracks(), |file: &[u8]| {
        arrange(file, &Bank::default()).unwrap_err().to_string()
    });
    assert!(
        error(&file[..70]).starts_with("byte 49: track 2 is garbled or cut short"),
        "{}",
        error(&file[..70])
    );
    assert_eq!(error(&file[..49]), "byte 49: the file ends before track 2");
    assert!(error(&[&file[..9], &[2], &file[10..]].concat()).contains("type 2"));
}

#[test]
fn whatever_loads_plays_without_a_panic_or_the_heap() {
    let arranged = test_inputs::mutations(&two_tracks(), 500)
        .filter_map(|it| arrange(&it, &Bank::default()).ok())
        .collect::<Vec<_>>();
    let damaged = Vec::from_iter(test_inputs::mutations(
        &arrange(&two_tracks(), &Bank::default()).unwrap(),
        1000,
    ));
    let tunes = Vec::from_iter(
        arranged
            .iter()
            .chain(&damaged)
            .filter_map(|it| Tune::arranged(it).ok()),
    );
    assert!(tunes.len() > 500);
    for (tune, index) in tunes.into_iter().zip(0..) {
        let mut player = Player::new(Chip::Opl3);
        if index % 2 == 0 {
            player.add_midi_port();
        }
        player.play(tune.clone().into(), true);
        player.play_from(Cue::new(&tune, index));
        let calls = heap_calls();
        for _ in 0..300 {
            let rest = player.work(8, |_, _| ());
            player.pass(rest.min(100));
        }
        assert_eq!(heap_calls(), calls);
    }
}
