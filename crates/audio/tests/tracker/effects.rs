//! Each effect, as heard in the mixer's output.

use crate::support::{RATE, Sample, Song, TICK, render};

/// The first channel's volume at the end of each tick, while it plays a steady level of 64.
fn volumes(song: &Song, ticks: usize) -> Vec<i16> {
    let frames = song.play(ticks);
    let last = frames.chunks(TICK).map(|tick| tick[TICK - 1][0]);
    last.map(|level| (level + 16) / 96).collect()
}

#[track_caller]
fn assert_volumes(pattern: &str, expected: &[i16]) {
    assert_eq!(volumes(&Song::new(&[pattern]), expected.len()), expected);
}

/// Checks the period in each tick, by how far a sawtooth gets in it.
#[track_caller]
fn assert_periods_of(mut song: Song, expected: &[u16]) {
    song.samples[0].data = (-128..=127).collect();
    song.samples[0].looped = (0, 256);
    let mut mixer = crate::support::mixer(song.module(), true);
    mixer.smooth = true;
    let mut frames = vec![[0; 2]; expected.len() * TICK];
    mixer.mix(&mut frames);
    let period = |tick: &[[i16; 2]]| {
        let rises = tick.windows(2).map(|it| i32::from(it[1][0] - it[0][0]));
        let rises = Vec::from_iter(rises);
        // The frames on either side of the saw's fall are partly within it.
        let clean = rises
            .windows(3)
            .filter(|it| it.iter().all(|&rise| rise > 0));
        let (sum, count) = clean.fold((0, 0), |(sum, count), it| (sum + it[1], count + 1));
        3_546_895.0 * 96.0 * f64::from(count) / (f64::from(sum) * f64::from(RATE))
    };
    let heard: Vec<_> = frames.chunks(TICK).map(period).collect();
    let is_near = |(heard, &it): (&f64, &u16)| (heard - f64::from(it)).abs() < 0.95;
    assert!(heard.iter().zip(expected).all(is_near), "{heard:.1?}");
}

#[track_caller]
fn assert_periods(pattern: &str, expected: &[u16]) {
    assert_periods_of(Song::new(&[pattern]), expected);
}

/// Checks the stated and the played length, in rows of six ticks.
#[track_caller]
fn assert_rows(patterns: &[&str], rows: u32) {
    let module = Song::new(patterns).module();
    assert_eq!(module.duration_ms(), rows * 120);
    assert_eq!(render(module).len(), rows as usize * 6 * TICK + 1);
}

/// A sample that a note of period 428 plays a step of in each tick.
fn steps(levels: &[i8]) -> Sample {
    Sample::new(levels.iter().flat_map(|&it| [it; 166]), (0, 2))
}

#[test]
fn arpeggio() {
    assert_periods("428 s1 x047;", &[428, 339, 285, 428, 339, 285, 428, 428]);
    assert_periods("428 s1 x20F|xF03;x0C0", &[428, 443, 458, 458, 226, 453]);
}

#[test]
fn slides_stop_where_the_trackers_did() {
    assert_periods(
        "428 s1 x110|xF03;x208;",
        &[428, 412, 396, 396, 404, 412, 412],
    );
    assert_periods(
        "120 s1 x105|xF04;808 x220",
        &[120, 115, 113, 113, 808, 840, 856],
    );
    assert_periods("1016 s1 x220", &[1016, 1048, 1080]);
    assert_periods("428 s1 xE14|xF02;xE2F;", &[424, 424, 439, 439, 439]);
}

#[test]
fn glides_remember_their_speed_and_stop_at_the_note() {
    let expected = [428, 428, 428, 428, 408, 388, 388, 368, 360, 360, 380, 381];
    assert_periods("428 s1|xF03;360 x314;x300;381 x500", &expected);
    assert_periods(
        "428 s1 xE31|xF03;339 x30E;x300",
        &[428, 428, 428, 428, 404, 381],
    );
    assert_volumes("428 s1|xF03;360 x504", &[64, 64, 64, 64, 60, 56]);
}

#[test]
fn vibrato_in_each_shape() {
    assert_periods(
        "428 s1 x488;x400",
        &[428, 428, 439, 444, 439, 428, 428, 417, 412],
    );
    assert_periods(
        "xE41 428 s1|xF01;x488|xF07",
        &[428, 428, 428, 432, 436, 440, 412, 416],
    );
    assert_periods(
        "xE42 428 s1|xF01;x4F4|xF06",
        &[428, 428, 436, 436, 436, 420],
    );
    assert_periods("428 s1 x488|xF03;428 x600", &[428, 428, 439, 428, 428, 439]);
    assert_periods(
        "xE44 428 s1|xF03;x488;428 x600",
        &[428, 428, 428, 428, 428, 439, 428, 444],
    );
    assert_volumes("428 s1 x602", &[64, 62, 60]);
}

#[test]
fn finetune_comes_from_the_sample_or_the_effect() {
    assert_periods(
        "428 s1 xE57|xF01;428;428 s1;428 xE58",
        &[407, 407, 428, 453],
    );
    let mut song = Song::new(&["428 s1 x0C0"]);
    song.samples[0].finetune = 15;
    assert_periods_of(song, &[431, 216]);
}

#[test]
fn volume_effects() {
    assert_volumes(
        "428 s1 xC20|xF01;;xC7F;xEB4;xEA2;xEAF;xC00;s1",
        &[32, 32, 64, 60, 62, 64, 0, 64],
    );
    assert_volumes("428 s1 xA0F;xA8F", &[64, 49, 34, 19, 4, 0, 0, 8, 16]);
    assert_volumes("428 s1 xEC2;s1 xEC0", &[64, 64, 0, 0, 0, 0, 0]);
    assert_volumes("428 s1 xC10|xF01;428", &[16, 16]);
}

#[test]
fn tremolo_leaves_the_volume_as_it_was() {
    assert_volumes("428 s1 xC20|xF01;x784|xF04;", &[32, 32, 32, 43, 47, 32]);
    assert_volumes("428 s1 xE72|xF01;x7F4|xF06", &[64, 64, 64, 64, 64, 48]);
}

#[test]
fn notes_are_delayed_and_retriggered() {
    let play = |pattern, ticks| volumes(&Song::new(&[pattern]).with(&[steps(&[64, 32])]), ticks);
    assert_eq!(play("428 s1", 3), [64, 32, 0]);
    assert_eq!(play("428 s1 xED2", 5), [0, 0, 64, 32, 0]);
    assert_eq!(play("428 s1 xED7", 9), [0; 9]);
    assert_eq!(
        play("428 s1 xE93;xE94", 11),
        [64, 32, 0, 64, 32, 0, 64, 32, 0, 0, 64]
    );
}

#[test]
fn offsets_are_remembered_and_stay_within_the_sample() {
    let stairs = |looped| Sample::new((0..1024).map(|it| (it / 256 * 16 + 16) as i8), looped);
    let play = |pattern, looped| volumes(&Song::new(&[pattern]).with(&[stairs(looped)]), 4);
    assert_eq!(
        play("428 s1 x901|xF01;428;428 s1 x900;428 s1", (0, 2)),
        [32, 48, 32, 16]
    );
    assert_eq!(play("428 s1 x905", (0, 2)), [0; 4]);
    assert_eq!(play("428 s1 x905", (256, 256)), [32; 4]);
}

#[test]
fn a_loop_from_the_start_waits_for_the_whole_sample_only_on_an_amiga() {
    let sample = Sample {
        looped: (0, 166),
        ..steps(&[64, 32])
    };
    let play = |pattern| {
        volumes(
            &Song::new(&[pattern]).with(std::slice::from_ref(&sample)),
            4,
        )
    };
    assert_eq!(play("428 s1"), [64, 32, 64, 64]);
    assert_eq!(play("428 s1|1016"), [64; 4]);
}

#[test]
fn a_sample_without_a_note_takes_over_at_the_end_of_the_turn() {
    let steady = |level| Sample::new([level; 32], (0, 32));
    let samples = [steady(64), steady(32), steps(&[16, 16, 16])];
    let song = |pattern| Song::new(&[pattern]).with(&samples);
    let frames = song("428 s1|xF01;s2").play(2);
    // The sixth turn of 32 frames ends after 192 of them, at 8,287 a second.
    let change = frames.iter().position(|it| it[0] == 32 * 96).unwrap();
    assert!((511..=514).contains(&change), "{change}");
    assert_eq!(volumes(&song("428 s1|xF01;s3;s2"), 3), [64, 0, 32]);
    assert_eq!(volumes(&song("428 s3|xF01;s1"), 4), [16, 16, 16, 64]);
    assert_eq!(volumes(&song("s1|xF01;428;428 s9"), 3), [0, 64, 0]);
}

#[test]
fn a_loop_is_inverted_a_frame_at_a_time() {
    let frames = Song::new(&["428 s1 xEFF"]).play(64);
    let tick = |index: usize| &frames[index * TICK..][..TICK];
    let inverted = |index| tick(index).iter().filter(|it| it[0] < 0).count() * 100 / TICK;
    assert_eq!([inverted(31), inverted(63)], [100, 0]);
    assert!((45..55).contains(&inverted(15)));
}

#[test]
fn channels_stand_as_the_amigas_until_they_are_panned() {
    let sides = |pattern| Song::new(&[pattern]).play(1)[0].map(|it| (it + 256) / 512);
    let (left, middle, right) = ([12, 4], [8, 8], [4, 12]);
    let unpanned = ["428 s1", "|428 s1", "||428 s1", "|||428 s1"];
    assert_eq!(unpanned.map(sides), [left, right, right, left]);
    assert_eq!(sides("428 s1 x8FF"), [0, 16]);
    assert_eq!(sides("428 s1 xE8F"), [0, 16]);
    assert_eq!(sides("428 s1 x880;x8FF"), middle);
    assert_eq!(sides("428 s1 x880;x8A4"), [0, 16]);
    assert_eq!(sides("|428 s1 x801"), right);
}

#[test]
fn four_channels_at_their_peaks_just_fit() {
    let song = Song::new(&["428 s1|428 s1|428 s1|428 s1"]);
    let frame = song.with(&[Sample::new([127; 4], (0, 4))]).play(1)[0];
    assert!(
        frame.iter().all(|it| (32_000..32_767).contains(it)),
        "{frame:?}"
    );
}

#[test]
fn speed_and_tempo() {
    assert_rows(&["xF00"], 64);
    assert_rows(&["xF03"], 32);
    // ProTracker takes up a tempo after the first tick.
    assert_eq!(Song::new(&["xFFA|xF0C"]).module().duration_ms(), 7680 + 10);
    // Ticks of 437.5 frames must not be rounded one by one.
    assert_eq!(render(Song::new(&["xF7E"]).module()).len(), 168_004);
}

#[test]
fn jumps_and_breaks() {
    assert_rows(&["xD00", ""], 65);
    assert_rows(&[";xD32", ""], 34);
    assert_rows(&["xD64", ""], 65);
    assert_rows(&["xB02", "", ";xB00"], 3);
    assert_rows(&["xB02|xD60", "", ""], 5);
    assert_rows(&["xD60|xB02", "", ""], 65);
    assert_rows(&["xB02", ";xB7F", "xB01"], 4);
}

#[test]
fn pattern_loops_and_delays() {
    assert_rows(&[";xE60;;xE62"], 64 + 6);
    assert_rows(&["xE60;|xE60;|xE61;xE61"], 64 + 2 + 6);
    assert_rows(&["xEE3"], 67);
    assert_volumes("428 s1 xEB4|xEE1|xF02;", &[60, 60, 56, 56, 56]);
    assert_volumes("428 s1 xA01|xEE1|xF02;", &[64, 63, 62, 61, 61]);
    // Two ends to one loop never get past the second, so the song repeats from there.
    assert_rows(&["xE60;xE61;xE61"], 5);
}

#[test]
fn a_looping_tune_goes_on_from_its_restart() {
    let mut song = Song::new(&["428 s1 xC10|xF01|xD00", "xC20|xD00", "xC30|xD00"]);
    assert_eq!(volumes(&song, 6), [16, 32, 48, 16, 32, 48]);
    song.restart = 1;
    assert_eq!(volumes(&song, 6), [16, 32, 48, 32, 48, 32]);
    assert_eq!(song.module().duration_ms(), 60);
}

#[test]
fn the_first_soundtracker_has_its_own_effects_and_tempo() {
    let old = |pattern| Song {
        tag: "",
        restart: 120,
        ..Song::new(&[pattern])
    };
    assert_periods_of(
        old("428 s1 x147;x230"),
        &[428, 339, 285, 428, 339, 285, 428, 431],
    );
    assert_periods_of(old("428 s1 x102"), &[428, 426, 424]);
    assert_eq!(
        Song {
            restart: 176,
            ..old("")
        }
        .module()
        .duration_ms(),
        384 * 2500 / 227
    );
}
