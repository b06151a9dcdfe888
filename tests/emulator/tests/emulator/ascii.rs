//! ASCII.EXE on DOS.

use mode13_emulator_tests::{Machine, Program, build};

#[test]
fn it_draws_twelve_frames_a_second_until_esc() {
    let game = Program::new(build("ascii"))
        .hold_key(1500, "right", 2000)
        .key(4000, "escape");
    let run = Machine::default().run_clean(game.record_video());
    assert_eq!(run.exit_code, Some(0), "{run}");
    let (mut previous, mut shown, mut changes) = (None, 0, Vec::new());
    run.text_frames(|frame| {
        if previous.replace(frame.clone()).as_ref() != Some(frame) {
            changes.push(shown);
        }
        shown += 1;
    })
    .unwrap();
    // While the hero runs every frame is new, so 12 changes take the display's 70 frames.
    changes.retain(|frame| (105..245).contains(frame));
    let quickest = changes.windows(13).map(|it| it[12] - it[0]).min();
    assert!(matches!(quickest, Some(69..=71)), "{changes:?}");
}
