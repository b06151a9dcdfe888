//! GLOWCAP.EXE on DOS. Its own test plays the errand on the host.

use mode13_emulator_tests::{Channel, Machine, Program, build, loudness};

#[test]
fn the_village_shows_at_640x480_with_music() {
    let game = Program::new(build("adventure")).args(["/FRAMES=40"]);
    let run = Machine::default().run_clean(game.record_video().record_audio());
    assert_eq!(run.exit_code, Some(0), "{run}");
    let picture = run.screenshot().unwrap();
    assert!((picture.width, picture.height) == (640, 480) && !picture.is_blank());
    assert!(loudness(&run.audio().unwrap(), Channel::Left) > 0.001);
}
