use crate::bot;
use mode13::headless::{self, DiskFault, Headless, Outcome};
use mode13::storage::{HighScores, SaveSlots};
use mode13::{math::Angle, math::Vec2, prelude::*};
use vault::rules::{FULL, Kind, Thing, World};

const SAVE: &str = "VAULT00.SAV";

/// Takes the title's first choice, and waits for the floor.
fn started(script: Headless) -> Headless {
    script.wait(2).tap(Key::Enter).wait(40)
}

/// Runs a script, and returns the world as it was left. `change` may stage each frame.
fn staged(script: Headless, mut change: impl FnMut(&mut World)) -> (Outcome, World) {
    let mut last = None;
    let outcome = bot::play(script, |ctx| {
        ctx.state.world.iter_mut().for_each(&mut change);
        last.clone_from(&ctx.state.world);
        false
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    (outcome, last.unwrap())
}

fn run(script: Headless) -> (Outcome, World) {
    staged(script, |_| {})
}

/// Walks over the first coins, and pauses.
fn walked(script: Headless) -> Headless {
    let script = started(script).press(Key::Up).wait(60).release(Key::Up);
    script.tap(Key::Escape).wait(2)
}

fn tap(key: Key) {
    headless::set_key(key, true);
    headless::set_key(key, false);
}

#[test]
fn the_crown_can_be_won() {
    let script = Headless::new().seed(1).args(["/RECORD=WIN.REC"]);
    let script = script
        .wait(20)
        .screenshot()
        .tap(Key::Enter)
        .wait(130)
        .screenshot()
        .wait(9000);
    let mut since_won = 0;
    let outcome = bot::play(script, |ctx| {
        since_won += u32::from(ctx.time.tick > 100 && ctx.state.world.is_none());
        match since_won {
            200 | 270 | 285 | 340 => tap(Key::Enter),
            250 | 260 => tap(Key::A),
            255 => tap(Key::D),
            335 => tap(Key::Escape),
            _ => {}
        }
        true
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    assert!(outcome.log.iter().any(|line| line.contains("end screen")));
    assert!(since_won < 350, "the recording does not end by quitting");
    let is_clipped = |sample: &i16| sample.unsigned_abs() >= i16::MAX as u16;
    assert!(!outcome.audio.iter().flatten().any(is_clipped));
    let recording = outcome.file("WIN.REC").unwrap();
    if std::env::var_os("MODE13_BLESS").is_some() {
        std::fs::write("tests/WIN.REC", &recording).unwrap();
    }
    let is_same = std::fs::read("tests/WIN.REC").unwrap() == recording;
    assert!(is_same, "set MODE13_BLESS=1 to record again");
    outcome.screenshots[0].assert_matches("tests/golden/title.png");
    outcome.screenshots[1].assert_matches("tests/golden/cellars.png");
}

#[test]
fn continue_resumes_exactly_however_the_game_was_left() {
    let (before, left) = run(walked(Headless::new())
        .press(Key::LeftAlt)
        .tap(Key::Q)
        .wait(2));
    assert_eq!(left.tally.score, 100);
    assert_eq!(run(before.restart().wait(2)).1, left);

    let locked = walked(Headless::new().disk_fault(DiskFault::ReadOnly));
    let (outcome, resumed) = run(started(locked.tap(Key::Up).tap(Key::Enter).wait(40)));
    assert_eq!((outcome.file(SAVE), resumed.tally.score), (None, 100));
    assert!(resumed.tally.ticks > left.tally.ticks);
}

#[test]
fn a_new_game_replaces_the_save() {
    let (before, _) = run(walked(Headless::new()));
    let asked = before
        .restart()
        .wait(2)
        .tap(Key::Down)
        .tap(Key::Enter)
        .wait(2);
    let (after, _) = run(started(asked.tap(Key::Right)));
    assert_eq!(run(after.restart().wait(2)).1.tally.score, 0);
}

#[test]
fn a_save_that_cannot_be_used_is_kept() {
    for (version, floor, kept) in [(1, 3, "VAULT00.BAD"), (0, 0, "VAULT00.BAD"), (2, 0, SAVE)] {
        let before = Headless::new().run(|| {
            let mut world = World::default();
            world.floor = floor;
            SaveSlots::new("VAULT", version).save_value(0, "Vault", &Some(world))?;
            Ok(ExitCode::SUCCESS)
        });
        let (after, world) = run(started(before.restart()));
        assert_eq!((after.file(kept), world.health), (before.file(SAVE), FULL));
    }
}

#[test]
fn keys_that_are_pressed_at_a_fall_neither_skip_the_tally_nor_spoil_the_name() {
    let mash = |script: Headless, _| script.tap(Key::Space).tap(Key::W).wait(3);
    let fallen = (0..24).fold(started(Headless::new()), mash).wait(120);
    let script = fallen
        .tap(Key::Enter)
        .wait(50)
        .tap(Key::B)
        .tap(Key::Enter)
        .wait(2);
    let (outcome, world) = staged(script, |world| {
        if world.tally.ticks == 10 {
            (world.health, world.tally.score) = (0, 700);
        }
    });
    assert_eq!((world.health, world.tally.score), (FULL, 0));
    outcome
        .restart()
        .run(|| {
            let table = HighScores::load("VAULT.TOP", "under lock and key")?;
            let scores = Vec::from_iter(table.entries().iter().map(|it| (&*it.name, it.points)));
            assert_eq!(scores, [("B", 700)]);
            Ok(ExitCode::SUCCESS)
        })
        .result
        .unwrap();
}

#[test]
fn the_joystick_plays_and_pauses_as_the_keys_do() {
    let keys = started(Headless::new())
        .press(Key::Up)
        .press(Key::Right)
        .press(Key::Space);
    let stick = started(Headless::new().tilt(0, 0))
        .tilt(256, -256)
        .joy_button(JoyButton::A, true);
    let keys = run(keys.wait(30).press(Key::P).wait(20)).1;
    let stick = run(stick.wait(30).joy_button(JoyButton::B, true).wait(9)).1;
    assert!(keys.charge < FULL && keys.facing != Angle(0));
    assert_eq!(keys, stick);
}

#[test]
fn p_resumes_and_escape_keeps_the_options() {
    let paused = || started(Headless::new()).tap(Key::P).wait(2);
    let ticks = |script: Headless| run(script.wait(5)).1.tally.ticks;
    assert!(ticks(paused().tap(Key::P)) > ticks(paused()));
    let options = paused().tap(Key::Up).tap(Key::Up).tap(Key::Enter).wait(2);
    let (outcome, _) = run(options.tap(Key::Left).tap(Key::Escape).wait(2));
    let settings = String::from_utf8(outcome.file("VAULT.INI").unwrap()).unwrap();
    assert!(settings.contains("Music=7"), "{settings}");
}

#[test]
fn a_fire_is_heard_from_where_it_is() {
    let heard = |place: (i32, i32)| {
        let script = started(Headless::new().file("VAULT.INI", "[Options]\nMusic=0"));
        let (outcome, _) = staged(script.wait(35), |world| {
            world.things = vec![Thing::new(
                Kind::Brazier,
                world.at + Vec2::from(place),
                Vec2::ZERO,
            )];
        });
        let last = outcome.audio.iter().rev().take(10_000);
        [0, 1].map(|side| {
            last.clone()
                .map(|it| i32::from(it[side]).abs())
                .sum::<i32>()
        })
    };
    // The hero faces along x.
    let [left, right, near, far] = [(0, -2), (0, 2), (2, 0), (9, 0)].map(heard);
    assert!(
        left[0] > 3 * left[1] && right[1] > 3 * right[0],
        "{left:?} {right:?}"
    );
    assert!(near[0] > 3 * far[0] && far[0] > 0, "{near:?} {far:?}");
}
