//! Files of each kind, sloppy files and broken ones.

use crate::support::{Sample, Song, TICK, mixer};
use heap_calls::heap_calls;
use mode13_audio::tracker::Module;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

fn error(file: &[u8]) -> String {
    Module::decode(file).unwrap_err().to_string()
}

fn changed(song: &Song, at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = song.bytes();
    file[at..][..bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn each_kind_plays_its_last_channel() {
    let four = ["", "M.K.", "M!K!", "FLT4"].map(|tag| (tag, 4));
    let others = [
        ("1CHN", 1),
        ("6CHN", 6),
        ("OCTA", 8),
        ("M.K.", 8),
        ("10CH", 10),
        ("32CH", 32),
    ];
    for (tag, channels) in four.into_iter().chain(others) {
        let pattern = "|".repeat(channels - 1) + "428 s1";
        let song = Song {
            tag,
            channels,
            restart: 0,
            ..Song::new(&[&pattern])
        };
        let module = song.module();
        assert_eq!((module.title(), module.channels()), ("Test tune", channels));
        assert_eq!(module.duration_ms(), 7680);
        assert!(song.play(1)[0].iter().all(|&it| it > 1000), "{tag}");
    }
}

#[test]
fn sloppy_files_sound_like_clean_ones() {
    let song = |looped| Song::new(&["428 s1"]).with(&[Sample::new(0..100, looped)]);
    let sound = |file: &[u8]| {
        let mut frames = vec![[0; 2]; 3 * TICK];
        mixer(Module::decode(file).unwrap(), false).mix(&mut frames);
        frames
    };
    let clean = song((40, 60));
    let with_unplayed = Song {
        patterns: vec!["428 s1".into(), "9 s99".into()],
        ..clean.clone()
    };
    let sloppy = [
        ("a loop past the end", song((40, 900)).bytes()),
        ("a loop that starts in bytes", song((80, 60)).bytes()),
        ("padding", [clean.bytes(), vec![0x1A; 99]].concat()),
        ("too high a volume", changed(&clean, 45, &[99])),
        ("litter after the orders", changed(&clean, 960, &[7, 255])),
        (
            "a pattern that is never played",
            changed(&with_unplayed, 960, &[1]),
        ),
        ("a period out of tune", changed(&clean, 1085, &[0xAE])),
    ];
    for (fault, file) in sloppy {
        assert!(sound(&file) == sound(&clean.bytes()), "{fault}");
    }
    // Soundtracker plays nothing before a loop.
    let old = Song {
        tag: "",
        restart: 120,
        ..clean.clone()
    };
    let only_loop = clean.clone().with(&[Sample::new(40..100, (0, 60))]);
    assert!(sound(&old.bytes()) == sound(&only_loop.bytes()));
    let file = clean.bytes();
    assert!(sound(&file[..file.len() - 4]) == sound(&song((40, 56)).bytes()));
    assert!(sound(&song((400, 60)).bytes()) == sound(&song((0, 2)).bytes()));
}

#[test]
fn errors_give_the_place_and_cause() {
    let song = Song::new(&["428 s1"]);
    let nested = Song {
        tag: "6CHN",
        channels: 6,
        ..Song::new(&["xE6F;|xE6F;||xE6F;|||xE6F;||||xE6F"])
    };
    let cases = [
        (vec![], "byte 0: too short to be a MOD file"),
        (
            vec![0; 9000],
            "byte 1080: not a MOD file: no tag such as M.K. or 8CHN",
        ),
        (
            changed(&song, 1080, b"33CH"),
            "byte 1080: 33 channels, where 1 to 32 are allowed",
        ),
        (
            changed(&song, 0, b"PP20"),
            "byte 0: a file packed with PowerPacker",
        ),
        (changed(&song, 950, &[0]), "byte 950: a song of 0 positions"),
        (
            changed(&song, 950, &[129]),
            "byte 950: a song of 129 positions",
        ),
        (
            changed(&song, 952, &[128]),
            "byte 952: pattern 128, where the last is 127",
        ),
        (
            changed(&song, 952, &[1]),
            "byte 2140: the file ends within its patterns",
        ),
        (
            changed(&song, 43, &[99]),
            "byte 2140: the file ends within its samples",
        ),
        (
            Song::new(&[";|s32"]).bytes(),
            "byte 1104: pattern 0, row 1, channel 2: there is no sample 32",
        ),
        (
            Song::new(&["9"]).bytes(),
            "byte 1084: pattern 0, row 0, channel 1: there is no note of period 9",
        ),
        (
            nested.bytes(),
            "byte 952: pattern loops make the song longer than 131072 rows",
        ),
    ];
    for (file, expected) in cases {
        assert!(error(&file).starts_with(expected), "{}", error(&file));
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for tag in ["M.K.", ""] {
        let file = Song {
            tag,
            ..Song::new(&["428 s1", "214"])
        }
        .bytes();
        assert!((0..file.len() - 16).all(|length| Module::decode(&file[..length]).is_err()));
    }
}

/// Valid songs that are dense with every effect.
fn song() -> impl Strategy<Value = Song> {
    let period = prop_oneof![4 => Just(0), 4 => 113..857, 1 => 26..3600];
    let effect = prop_oneof![
        8 => 0..0xB00, 2 => 0xC00..0xD00, 8 => 0xE00..0xE60, 8 => 0xE70..0xF04, 1 => 0xB00..0x1000
    ];
    let cell = (period, 0..5, effect, prop::bool::weighted(0.3));
    let pattern = prop::collection::vec(cell, 96).prop_map(|cells| {
        let texts = cells.iter().map(|(period, sample, effect, ends_row)| {
            format!(
                "{period} s{sample} x{effect:X}{}",
                if *ends_row { ';' } else { '|' }
            )
        });
        texts.collect::<String>()
    });
    let sample = (0..600_usize, 0..40_usize, 0..300_usize)
        .prop_map(|(words, start, length)| Sample::new(vec![99; words * 2], (start, length)));
    let kind = prop::sample::select(&[("M.K.", 4), ("", 4), ("6CHN", 6)]);
    (kind, pattern, prop::collection::vec(sample, 3)).prop_map(|(kind, pattern, samples)| Song {
        tag: kind.0,
        channels: kind.1,
        orders: vec![0; 3],
        ..Song::new(&[&pattern]).with(&samples)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_loads_plays_without_the_heap_and_ends_on_time(
        song in song(),
        damage in prop::collection::vec(any::<(Index, u8)>(), 0..8),
        smooth: bool,
    ) {
        use mode13_audio::{Sequencer, Track, tracker::Player};

        let mut file = song.bytes();
        for (index, byte) in damage {
            *index.get_mut(&mut file[..1400]) = byte;
        }
        let Ok(module) = Module::decode(&file) else { return Ok(()) };
        let stated = module.duration_ms();
        let rate = 100_000.try_into().unwrap();
        let mut tracks = Vec::from_iter((0..module.channels()).map(|_| Track::new(rate)));
        let mut player = Player::new(module.into(), false);
        let mut mixer = mixer(Module::decode(&file).unwrap(), true);
        mixer.smooth = smooth;
        let mut frames = vec![[0; 2]; 100 * TICK];

        let calls = heap_calls();
        mixer.mix(&mut frames);
        let ticks = std::iter::from_fn(|| player.tick(&mut tracks, rate));
        let played: u64 = ticks.map(|it| u64::from(it.get())).sum();
        prop_assert_eq!(heap_calls(), calls);
        prop_assert!((played / 100).abs_diff(stated.into()) <= 1, "{played} for {stated}");
    }
}
