//! The jukebox, worked by keyboard and mouse on the headless machine.

use mode13::Key;
use mode13::headless::{Headless, Outcome};
use player::jukebox;

/// 0.3 seconds long.
const JUMP: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/JUMP.WAV"));

/// The peak on each side over the last five frames.
fn peaks(outcome: &Outcome) -> [u16; 2] {
    let tail = outcome.audio.iter().rev().take(1575);
    [0, 1].map(|side| (tail.clone().map(|it| it[side].unsigned_abs()).max()).unwrap())
}

fn is_heard(script: Headless) -> bool {
    peaks(&script.wait(8).run(jukebox)) != [0; 2]
}

fn given(file: &[u8]) -> Headless {
    Headless::new().file("A.WAV", file).args(["a.wav"])
}

#[test]
fn keys_and_buttons_pause_stop_and_fade() {
    let playing = || Headless::new().wait(10);
    assert!(is_heard(playing()));
    for (key, x, frames) in [(Key::P, 120, 0), (Key::S, 176, 0), (Key::F, 288, 145)] {
        assert!(!is_heard(playing().tap(key).wait(frames)), "{key:?}");
        assert!(!is_heard(playing().click(x, 150).wait(frames)), "{key:?}");
    }
    assert!(is_heard(playing().tap(Key::Space).tap(Key::Space)));
    assert!(is_heard(playing().tap(Key::S).tap(Key::Enter)));
    assert!(is_heard(
        playing().tap(Key::F).wait(145).tap(Key::F).wait(30)
    ));
}

#[test]
fn music_and_effects_have_their_own_volumes() {
    let no_music = || (0..15).fold(Headless::new(), |script, _| script.tap(Key::Left));
    assert!(!is_heard(no_music()));
    assert!(is_heard(no_music().click(300, 166)));
    let flyby = || no_music().click(20, 102).wait(10);
    let [left, right] = peaks(&flyby().run(jukebox));
    assert!(left > 2 * right && right > 0);
    assert!(!is_heard(flyby().click(255, 179)));
}

#[test]
fn each_own_tune_plays_and_moves_the_meters() {
    for row in 0..3 {
        let script = Headless::new().wait(1).click(20, 32 + 10 * row);
        let outcome = script
            .wait(70)
            .screenshot()
            .tap(Key::S)
            .wait(150)
            .run(jukebox);
        let lamps = |screen: &mode13::headless::Screenshot| {
            let stage = &screen.pixels.pixels()[18 * 320..88 * 320];
            stage.iter().filter(|it| (96..128).contains(*it)).count()
        };
        assert!(lamps(&outcome.screenshots[0]) > 2 * lamps(&outcome.screen));
        assert_eq!(outcome.fm_writes.len() > 100, row > 0);
    }
}

#[test]
fn a_sound_file_ends_loops_and_pauses() {
    assert!(is_heard(given(JUMP)));
    assert!(!is_heard(given(JUMP).wait(25)));
    let looping = || given(JUMP).tap(Key::L).wait(50);
    assert!(is_heard(looping()));
    assert!(!is_heard(looping().tap(Key::L).wait(25)));
    let paused = || given(JUMP).tap(Key::P).wait(50);
    assert!(!is_heard(paused()));
    assert!(is_heard(paused().tap(Key::P)));
}

#[test]
fn a_bad_file_is_named() {
    let error = |script: Headless| script.run(jukebox).result.unwrap_err().to_string();
    assert!(error(given(&JUMP[..500])).starts_with("a.wav: byte 36: "));
    for name in ["B.MOD", "B.HSC", "B.VGM", "B.VOC", "B.TXT"] {
        let script = Headless::new().args([name]);
        assert!(error(script.file(name, "hello")).starts_with(name));
    }
    assert!(error(Headless::new().args(["/X"])).contains("Usage"));

    let later = given(JUMP)
        .args(["GONE.MOD"])
        .tap(Key::Down)
        .tap(Key::Enter);
    let outcome = later.run(jukebox);
    assert!(outcome.result.is_ok());
    assert!(outcome.log.iter().any(|it| it.contains("GONE.MOD")));
}

#[test]
fn a_long_list_scrolls_to_its_end() {
    let script = given(JUMP).args(["a.wav"; 20]).wait(25);
    let script = (0..40).fold(script, |script, _| script.tap(Key::Down));
    let [left, right] = peaks(&script.click(20, 142).wait(10).run(jukebox));
    assert!(left > 2 * right && right > 0, "the last row is not flyby");
}

#[test]
fn a_missing_card_is_explained() {
    let outcome = Headless::new().without_sound_card().run(jukebox);
    assert!((outcome.log.iter()).any(|it| it.contains("This needs a Sound Blaster")));
}
