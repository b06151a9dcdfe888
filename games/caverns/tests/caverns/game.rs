use crate::level;
use crate::search::{MOVE_TICKS, Move, after, solve};
use caverns::rules::{Progress, Run};
use caverns::{CAVES, play};
use mode13::headless::{DiskFault, Headless, Outcome};
use mode13::prelude::*;
use mode13::storage::SaveSlots;
use std::sync::LazyLock;

const SAVE: &str = "CAVERN00.SAV";
static FIRST_CAVE: LazyLock<Vec<Move>> = LazyLock::new(|| solve(&level(0)));

fn with_moves(mut script: Headless, moves: &[Move]) -> Headless {
    let keys = |(across, jump): Move| {
        [
            (Key::Left, across < 0),
            (Key::Right, across > 0),
            (Key::Space, jump),
        ]
    };
    let mut before = (0, false);
    for (index, &step) in moves.iter().chain(&[(0, false)]).enumerate() {
        for (now, _) in keys(step)
            .into_iter()
            .zip(keys(before))
            .filter(|(a, b)| a != b)
        {
            script = if now.1 {
                script.press(now.0)
            } else {
                script.release(now.0)
            };
        }
        script = script.wait(MOVE_TICKS);
        if index % 24 == 12 {
            script = script.screenshot();
        }
        before = step;
    }
    script
}

/// Takes the title's first choice, and waits for the card.
fn started(script: Headless) -> Headless {
    script
        .wait(35)
        .screenshot()
        .tap(Key::Enter)
        .wait(70)
        .screenshot()
}

fn has_ended(outcome: &Outcome) -> bool {
    outcome.log.iter().any(|line| line.contains("end screen"))
}

#[test]
fn every_cave_can_be_finished() {
    let mut script = started(Headless::new().seed(1).args(["/RECORD=WIN.REC"]));
    for cave in 0..CAVES.len() {
        script = with_moves(script.tap(Key::Enter), &solve(&level(cave)))
            .wait(170)
            .screenshot();
    }
    let script = script.wait(190).screenshot().tap(Key::Enter).wait(50);
    let outcome = script.tap(Key::Escape).tap(Key::Enter).wait(5).run(play);
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    assert!(has_ended(&outcome));
    let is_clipped = |sample: &i16| sample.unsigned_abs() >= i16::MAX as u16;
    assert!(!outcome.audio.iter().flatten().any(is_clipped));
    let recording = outcome.file("WIN.REC").unwrap();
    if std::env::var_os("MODE13_BLESS").is_some() {
        std::fs::write("tests/WIN.REC", &recording).unwrap();
    }
    assert!(
        std::fs::read("tests/WIN.REC").unwrap() == recording,
        "set MODE13_BLESS=1 to record again"
    );
    outcome.screenshots[0].assert_matches("tests/golden/title.png");
    outcome.screenshots[3].assert_matches("tests/golden/grotto.png");
}

#[test]
fn continue_resumes_at_the_checkpoint_even_if_the_disk_fails() {
    let moves = &*FIRST_CAVE;
    let halfway = |script| with_moves(started(script).tap(Key::Enter), &moves[..moves.len() / 2]);
    let card = |outcome: &Outcome| outcome.screenshots.last().unwrap().pixels.pixels().to_vec();
    // The rock below the card tells where the camera is, and is never animated.
    let place = |outcome: &Outcome| card(outcome)[196 * 320..][..160].to_vec();
    let fresh = started(Headless::new()).run(play);
    let saved = halfway(Headless::new()).run(play);
    let resumed = started(saved.restart()).run(play);
    assert_ne!(place(&resumed), place(&fresh));

    let paused = halfway(Headless::new().disk_fault(DiskFault::ReadOnly))
        .tap(Key::Escape)
        .wait(2)
        .screenshot();
    let paused = paused
        .tap(Key::Down)
        .tap(Key::Enter)
        .wait(2)
        .screenshot()
        .tap(Key::Escape)
        .wait(2);
    let unsaved = started(paused.tap(Key::Down).tap(Key::Enter).wait(20)).run(play);
    assert_eq!(
        (unsaved.file(SAVE), place(&unsaved)),
        (None, place(&resumed))
    );

    let mut damaged = saved.file(SAVE).unwrap();
    damaged[20] ^= 1;
    assert_eq!(
        card(&started(Headless::new().file(SAVE, damaged)).run(play)),
        card(&fresh)
    );
}

#[test]
fn the_joystick_plays_as_the_keys_do() {
    let by_keys = started(Headless::new())
        .tap(Key::Enter)
        .press(Key::Right)
        .wait(30)
        .press(Key::Space);
    let by_stick = started(Headless::new().tilt(0, 0))
        .tap(Key::Enter)
        .tilt(256, 0)
        .wait(30)
        .joy_button(JoyButton::A, true);
    let [keys, stick] = [by_keys, by_stick].map(|it| it.wait(20).run(play).screen.pixels);
    assert!(keys.pixels() == stick.pixels());
}

#[test]
fn a_save_that_cannot_be_used_is_kept() {
    let moves = &*FIRST_CAVE;
    let unusable: [(u16, &[u32]); 4] = [(1, &[1; 13]), (1, &[9; 12]), (0, &[0; 12]), (2, &[0; 12])];
    for (version, numbers) in unusable {
        let before = Headless::new().run(|| {
            SaveSlots::new("CAVERN", version).save_numbers(0, "Caverns", numbers)?;
            Ok(ExitCode::SUCCESS)
        });
        let script = started(before.restart()).tap(Key::Enter);
        let after = with_moves(script, &moves[..moves.len() / 2]).run(play);
        let kept = if version == 2 { SAVE } else { "CAVERN00.BAD" };
        assert_eq!(after.file(kept), before.file(SAVE), "{version} {numbers:?}");
        assert!(after.file(SAVE).is_some());
    }
}

fn saved(outcome: &Outcome) -> Progress {
    let mut numbers = None;
    outcome.restart().run(|| {
        numbers = SaveSlots::new("CAVERN", 1).open(0, |it| it.numbers()).1;
        Ok(ExitCode::SUCCESS)
    });
    Progress::from_numbers(numbers.unwrap())
}

#[test]
fn quitting_keeps_the_gems_and_a_new_game_replaces_them() {
    let (level, moves) = (level(0), &*FIRST_CAVE);
    let (mut run, mut was_held) = (Run::new(&level, Progress::default()), false);
    let first_gem = moves.iter().position(|&step| {
        (run, was_held) = (after(&level, run, was_held, step), step.1);
        run.progress.gems > 0
    });
    let script = started(Headless::new()).tap(Key::Enter);
    let script = with_moves(script, &moves[..=first_gem.unwrap()]);
    let by_menu = script.clone().tap(Key::Escape).wait(2).tap(Key::Up);
    let by_menu = by_menu.tap(Key::Enter).wait(40).run(play);
    let by_keys = script.press(Key::LeftAlt).tap(Key::Q).wait(9).run(play);
    assert!(saved(&by_menu).gems > 0 && saved(&by_keys).gems > 0);

    let keys = [Key::Down, Key::Enter, Key::Right, Key::Enter];
    let script = (keys.iter()).fold(by_keys.restart().wait(35), |it, &key| it.tap(key).wait(2));
    assert_eq!(saved(&script.run(play)), Progress::default());
}

#[test]
fn quitting_at_the_exit_goes_on_from_the_next_cave() {
    let script = started(Headless::new()).tap(Key::Enter);
    let script = with_moves(script, &FIRST_CAVE).wait(9);
    let progress = saved(&script.press(Key::LeftAlt).tap(Key::Q).wait(9).run(play));
    assert_eq!((progress.cave, progress.taken), (1, 0));
}

#[test]
fn p_pauses_with_the_keys_shown_and_resumes() {
    let script = started(Headless::new()).tap(Key::Enter).wait(9);
    let script = script.tap(Key::P).wait(2).screenshot();
    let script = with_moves(script.tap(Key::P).wait(2), &FIRST_CAVE[..40]);
    let outcome = script.press(Key::LeftAlt).tap(Key::Q).wait(9).run(play);
    outcome.screenshots[2].assert_matches("tests/golden/paused.png");
    assert!(saved(&outcome).gems > 0);
}
