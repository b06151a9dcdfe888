//! What the files mean, and what is refused.

use crate::{Rig, decode, files::*};
use mode13_audio::fm::{Chip, Format, Player, Tune};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

fn gzip(contents: &[u8]) -> Vec<u8> {
    let sum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(contents);
    let header = b"\x1F\x8B\x08\x0C\0\0\0\0\0\0\x02\0\0\0TUNE.VGM\0";
    let packed = miniz_oxide::deflate::compress_to_vec(contents, 6);
    let trailer = [sum, contents.len() as u32].map(u32::to_le_bytes);
    [&header[..], &packed, trailer.as_flattened()].concat()
}

/// An introduction and a loop, with commands for other chips among them.
fn looping_vgm() -> Vec<u8> {
    let foreign = vec![
        0x50, 0x66, 0x67, 0x66, 0, 2, 0, 0, 0, 0x66, 0x66, 0xE0, 0, 0, 0, 0,
    ];
    let introduction = [writes(0x5A, &[[0xA0, 1]]), foreign, vec![0x62; 6]].concat();
    let start = (0x1C, 0x80 + introduction.len() as u32 - 0x1C);
    let [second, third] = [2, 3].map(|value| writes(0x5A, &[[0xA0, value]]));
    vgm(
        &[OPL2, start],
        &[
            introduction,
            wait(10),
            second,
            vec![0x63; 5],
            third,
            wait(10),
        ],
    )
}

/// Orders 0, 2 and 3, and then 2 and 3 for ever, each for one row of one tick.
fn jumping_hsc() -> Vec<u8> {
    let first = [[0, 0, 0, 1, 0xD1], [0, 0, 1, 0, 0xF0]];
    let rest = [[1, 0, 0, 2, 0x01], [2, 0, 0, 3, 0x01]];
    hsc(&[0, 0, 1, 2, 0x82], &[first, rest].concat())
}

#[test]
fn a_loop_returns_to_its_start_and_a_single_play_ends() {
    let cases = [
        (looping_vgm(), 400, 1024, vec![1, 2, 3, 2, 3, 2, 3]),
        (
            jumping_hsc(),
            164,
            340,
            vec![107, 129, 152, 129, 152, 129, 152],
        ),
    ];
    for (file, ms, ticks, notes) in cases {
        assert_eq!(decode(&file).duration_ms(), ms);
        for (looped, count) in [(true, 7), (false, 3)] {
            let mut rig = Rig::new(Chip::Opl2, &file, looped);
            rig.advance(ticks);
            let played = rig.writes.iter().filter(|write| write.0 == 0xA0);
            assert_eq!(
                played.map(|write| write.1).collect::<Vec<_>>(),
                notes[..count]
            );
            assert_eq!(rig.player.is_over(), !looped);
        }
    }
}

#[test]
fn hsc_effects_reach_the_chip() {
    // A cell, a register, and its value after the cell's row.
    let cases = [
        ([49, 0x13], 0xA6, 0x6E),
        ([0, 0x25], 0xA6, 0x69),
        ([0, 0x65], 0xC6, 0x0A),
        ([0, 0xA3], 0x53, 12),
        ([0, 0xB4], 0x50, 16),
        ([0x7F, 0], 0xB6, 0x11),
        ([49, 0x05], 0xBD, 0x30),
        ([0, 0x03], 0x53, 62),
        ([0, 0], 0x53, 60),
    ];
    let cells = (0..).zip(cases);
    let cells: Vec<_> = cells.map(|(row, ([a, b], ..))| [0, row, 6, a, b]).collect();
    let mut rig = Rig::new(Chip::Opl2, &hsc(&[0], &cells), false);
    for (cell, register, value) in cases {
        assert_eq!(rig.read([register]), [value], "{cell:x?}");
        rig.advance(113);
    }
}

#[test]
fn a_gzipped_vgm_is_read_with_its_title() {
    let mut file = vgm(&[OPL3, (0x14, 0x84 - 0x14)], &[wait(1)]);
    file.extend(b"Gd3 \0\x01\0\0\x06\0\0\0H\0\xE9\0\0\0");
    let tune = Tune::decode(&gzip(&file), Format::Vgm).unwrap();
    assert_eq!(
        (tune.title(), tune.duration_ms(), tune.channel_count()),
        ("Hé", 10, 18)
    );
}

#[test]
fn errors_give_the_place_and_the_cause() {
    let mut wrong_sum = gzip(&looping_vgm());
    *wrong_sum.iter_mut().nth_back(5).unwrap() ^= 1;
    let vgms = [
        (b"RIFF".to_vec(), "byte 0: this is not a VGM file"),
        (vgm(&[], &[wait(1)]), "byte 80: the tune is not for an OPL"),
        (vgm(&[(0x50, 9)], &[]), "byte 80: the chip's clock rate is"),
        (vgm(&[OPL2], &[]), "byte 128: the tune lasts no time"),
        (vgm(&[OPL2], &[wait(1), vec![2]]), "byte 131: 02h is not"),
        (vgm(&[OPL2, (0x1C, 0x65)], &[wait(1)]), "byte 28: the loop"),
        (wrong_sum, "byte 23: the gzipped data is garbled"),
        (gzip(&vec![0; 9 << 20]), "over the limit of 8 MB"),
    ];
    let hscs = [
        (hsc(&[0, 1], &[[0; 5]]), "byte 1537: pattern 1 is played"),
        (hsc(&[0x80], &[[0; 5]]), "byte 1536: the order list is"),
        (
            hsc(&[0], &[[0, 1, 0, 128, 128]]),
            "byte 1606: an instrument",
        ),
        (
            vec![0; 2000],
            "byte 2000: the file is cut short in a pattern",
        ),
        (vec![0; 70_000], "at most 50 patterns"),
    ];
    for (format, cases) in [(Format::Vgm, &vgms[..]), (Format::Hsc, &hscs)] {
        for (file, words) in cases {
            let message = Tune::decode(file, format).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}

fn samples() -> [(Vec<u8>, Format); 3] {
    let (hsc, vgm) = (jumping_hsc(), looping_vgm());
    [
        (hsc, Format::Hsc),
        (gzip(&vgm), Format::Vgm),
        (vgm, Format::Vgm),
    ]
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for (file, format) in samples() {
        for length in 0..file.len() {
            assert!(Tune::decode(&file[..length], format).is_err(), "{length}");
        }
    }
}

/// Loops a tune on each chip, with the controls in use. Nothing may panic or fail to end.
fn survives(tune: Tune, controls: &[u8]) {
    let tune = std::rc::Rc::new(tune);
    for (chip, registers) in [(Chip::Opl2, 0x100), (Chip::Opl3, 0x200)] {
        let mut player = Player::new(chip);
        player.play(tune.clone(), true);
        for &control in controls {
            player.set_paused(control % 8 == 0);
            player.fade_to(control, 50);
            player.advance(control.into(), |register, _| assert!(register < registers));
            assert!(!player.is_over());
            player.levels();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_garbled_file_is_refused_or_plays(
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..5),
        controls: [u8; 8],
    ) {
        for (mut file, format) in samples() {
            // An HSC's instruments can hold nothing wrong.
            let start = if format == Format::Hsc { 1536 } else { 0 };
            for (place, value) in &changes {
                let length = (file.len() - start).min(200);
                file[start + place.index(length)] = *value;
            }
            if let Ok(tune) = Tune::decode(&file, format) {
                survives(tune, &controls);
            }
        }
    }

    #[test]
    fn any_notes_and_writes_play(
        pairs in prop::collection::vec(any::<[u8; 2]>(), 200),
        hz in 3_600_000..28_000_000u32,
        controls: [u8; 16],
    ) {
        let (first, second) = pairs.split_at(100);
        let commands = [writes(0x5E, first), wait(30), writes(0x5F, second), wait(30)];
        survives(decode(&vgm(&[(OPL3.0, hz)], &commands)), &controls);
        let cells: Vec<_> = (0..).zip(&pairs).map(|(index, &[note, effect])| {
            [0, index / 9, index % 9, note, if note < 128 { effect } else { effect & 127 }]
        }).collect();
        survives(decode(&hsc(&[0], &cells)), &controls);
    }
}
