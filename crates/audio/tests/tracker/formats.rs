//! S3M, XM and IT files, whole and damaged.

use crate::openmpt::real_tunes;
use crate::support::{TICK, mixer};
use heap_calls::heap_calls;
use mode13_audio::{MusicFormat, Tune, tracker::Module};

fn file_of(len: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut file = vec![0; len];
    for (at, bytes) in fields {
        file[*at..][..bytes.len()].copy_from_slice(bytes);
    }
    file
}

/// Each has one row of six ticks or more, and strikes a looped sample of level 64 at its own rate.
#[rustfmt::skip]
fn s3m() -> Vec<u8> {
    file_of(352, &[
        (0, b"Small"), (32, &[1, 0, 1, 0, 1, 0, 0, 0, 0x20, 0x13, 2, 0]), (44, b"SCRM"), (48, &[64, 6, 125, 0xC0]),
        (96, &[0, 7, 0, 12, 0]), (112, &[1]), (126, &[20, 0, 32, 0, 0, 0, 0, 0, 0, 0, 32, 0, 0, 0, 64, 0, 0, 1]),
        (194, &[0xA0, 0x40, 1, 2, 0]), (320, &[192; 32]),
    ])
}

/// Its sample has 16 bits and a ping-pong loop, and its envelope falls to nothing in four ticks.
#[rustfmt::skip]
fn xm() -> Vec<u8> {
    file_of(404, &[
        (0, b"Extended Module: Small"), (58, &[4, 1, 21, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 6, 0, 125]),
        (81, &[9, 0, 0, 0, 0, 1, 0, 3, 0, 0x83, 49, 1]), (93, &[7, 1]), (120, &[1]),
        (222, &[0, 0, 64, 0, 4, 0, 0, 0]), (318, &[2]), (326, &[1]),
        (356, &[8, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 64, 0, 0x12, 128]), (396, &[0, 64]),
    ])
}

/// Its sample is compressed. Its rows have one tick, and three have notes, which ring on. The first is softer.
#[rustfmt::skip]
fn it() -> Vec<u8> {
    file_of(882, &[
        (0, b"IMPMSmall"), (32, &[1, 0, 1, 0, 1, 0, 1, 0, 0x14, 2, 0x14, 2, 0x0D, 0, 0, 0, 128, 32, 1, 125]),
        (64, &[32]), (128, &[64]), (193, &[208, 0, 0, 0, 0xFA, 2, 0, 0, 0x4A, 3, 0, 0]),
        (225, &[1]), (232, &[128, 128]), (392, &[60, 1]),
        (779, &[64, 0x19, 64]), (808, &[1, 0, 4, 0, 0, 0, 0, 0, 0, 0, 4]), (834, &[0x64, 3]),
        (842, &[18, 0, 6, 0, 0, 0, 0, 0, 0x81, 7, 60, 1, 32, 0, 0x81, 0x30, 0, 1, 0]), (868, &[5, 0, 64]),
    ])
}

/// The sum of the two sides at the end of each tick, where the sample's own level is 64.
fn levels(file: &[u8]) -> Vec<i16> {
    let mut frames = [[0; 2]; 6 * TICK];
    mixer(Module::decode(file).unwrap(), false).mix(&mut frames);
    frames
        .chunks(TICK)
        .map(|it| (it[TICK - 1][0] + it[TICK - 1][1] + 128) / 256)
        .collect()
}

#[test]
fn each_is_known_by_its_contents_and_plays() {
    for (file, format, expected) in [
        (s3m(), MusicFormat::S3m, [32; 6]),
        (xm(), MusicFormat::Xm, [24, 18, 12, 6, 0, 0]),
        (it(), MusicFormat::It, [8, 24, 40, 40, 40, 40]),
    ] {
        let tune = Tune::decode("MISNAMED.MOD", &file).unwrap();
        assert_eq!(
            (tune.format(), tune.title(), tune.duration_ms()),
            (format, "Small", 120)
        );
        assert_eq!(levels(&file), expected, "{format}");
    }
}

#[test]
fn errors_give_the_place_and_cause() {
    let changed = |mut file: Vec<u8>, at: usize, byte| {
        file[at] = byte;
        file
    };
    for (file, expected) in [
        (changed(s3m(), 112, 2), "byte 112: an AdLib instrument"),
        (
            changed(s3m(), 96, 255),
            "byte 96: the song plays no pattern",
        ),
        (
            changed(xm(), 87, 9),
            "byte 86: 2305 rows, where the limit is 1024",
        ),
        (
            xm()[..380].to_vec(),
            "byte 380: the file ends within a sample's header",
        ),
        (
            changed(it(), 868, 2),
            "byte 870: a compressed sample is garbled",
        ),
        (
            changed(it(), 813, 9),
            "byte 762: the samples are above the limit",
        ),
    ] {
        let error = Module::decode(&file).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_lone_k00_releases_the_note() {
    let mut file = xm();
    // With no envelope a release is a cut. The rows have three ticks.
    (file[76], file[326]) = (3, 0);
    file.splice(86..93, [2, 0, 6, 0, 0x83, 49, 1, 0x98, 20, 0]);
    assert_eq!(levels(&file), [24, 24, 24, 0, 0, 0]);
}

#[test]
fn whatever_loads_plays_without_a_panic_or_the_heap() {
    let real = real_tunes()
        .into_iter()
        .map(|path| std::fs::read(path).unwrap());
    let real = real.filter(|file| file.len() < 40_000 && MusicFormat::of_signature(file).is_some());
    let rounds = std::env::var("MUSIC_ROUNDS").map_or(1000, |it| it.parse().unwrap());
    let mut played = 0;
    for file in [s3m(), xm(), it()].into_iter().chain(real) {
        for file in test_inputs::mutations(&file, rounds / (1 + file.len() / 1000)) {
            if let Ok(module) = Module::decode(&file) {
                let (mut mixer, calls) = (mixer(module, true), heap_calls());
                (0..20).for_each(|_| _ = mixer.mix(&mut [[0; 2]; TICK]));
                assert_eq!(heap_calls(), calls);
                played += 1;
            }
        }
    }
    assert!(played > rounds / 2, "{played}");
}

#[test]
fn any_effects_play_without_a_panic_and_end_on_time() {
    let mut random = mode13_core::math::Random::new(13);
    let rounds = std::env::var("MUSIC_ROUNDS").map_or(1000, |it| it.parse().unwrap());
    for round in 0..rounds / 4 {
        let mut file = [s3m(), xm(), it()][round % 3].clone();
        let cells = (0..64).flat_map(|_| {
            let [note, volume, parameter, choice] = random.bits().to_le_bytes();
            let (instrument, effect) = (choice % 3, random.below(36) as u8);
            let parameter = [0, parameter & 15, parameter, parameter][usize::from(choice >> 6)];
            match round % 3 {
                0 => vec![0xE0, note, instrument, volume, effect, parameter, 0],
                1 => vec![note & 127, instrument, volume, effect, parameter],
                _ => vec![
                    0x81,
                    8 | choice >> 2 & 7,
                    note,
                    instrument,
                    volume,
                    effect,
                    parameter,
                    0,
                ],
            }
        });
        let cells = Vec::from_iter(cells);
        let [low, high] = (cells.len() as u16).to_le_bytes();
        match round % 3 {
            0 => (file[99], _) = (22, file.extend([vec![low, high], cells].concat())),
            1 => drop(file.splice(86..93, [vec![64, 0, low, high], cells].concat())),
            _ => {
                (file[201], _) = (
                    0x72,
                    file.extend([vec![low, high, 64, 0, 0, 0, 0, 0], cells].concat()),
                )
            }
        }
        file[[38, 74, 44][round % 3]] = random.bits() as u8 & 0x7F;
        if let Some(module) = Module::decode(&file)
            .ok()
            .filter(|it| it.duration_ms() < 20_000)
        {
            let stated = module.duration_ms() as usize * TICK / 20;
            assert!(
                crate::support::render(module).len().abs_diff(stated) < TICK / 8,
                "{round}"
            );
        }
    }
}
