//! Recording and replaying, on the headless side.

mod common;

use common::{play, play_with, said};
use mode13::headless::{Headless, Outcome};
use mode13::{log::info, prelude::*, storage::SafeFile};

/// Logs all that an update can see of the player, and draws by it.
fn witness(machine: Headless) -> Outcome {
    play_with(Setup::new().fixed_timestep(30), machine, |ctx| {
        let held: Vec<_> = Key::ALL.iter().filter(|&&key| ctx.keys.down(key)).collect();
        let (typed, seed) = (ctx.keys.typed().collect::<String>(), ctx.seed);
        let (time, devices) = (
            (ctx.time.tick, ctx.time.now_ms),
            (ctx.has_mouse, ctx.has_joystick),
        );
        info!(
            "> {time:?} {seed} {devices:?} {held:?} {typed} {:?} {:?}",
            ctx.mouse, ctx.joystick
        );
        ctx.background
            .set_pixel((ctx.mouse.x, ctx.mouse.y), held.len() as u8 + 1);
        Ok(())
    })
}

fn record(mut state: u32) -> Outcome {
    let mut below = |limit: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) % limit
    };
    let keys = [
        Key::A,
        Key::Y,
        Key::LeftShift,
        Key::CapsLock,
        Key::Left,
        Key::RightAlt,
    ];
    let script = Headless::new().args(["/RECORD=GAME.REC"]).seed(below(999));
    let script = (0..300).fold(
        script.file("CONFIG.INI", "Keyboard=gr"),
        |it, _| match below(9) {
            0 => it.press(keys[below(6) as usize]),
            1 => it.release(keys[below(6) as usize]),
            2 => it.move_mouse(below(400) as i32, below(200) as i32),
            3 => it.button(Button::ALL[below(3) as usize], below(2) == 0),
            4 => it.tilt(below(513) as i32 - 256, below(513) as i32 - 256),
            5 => it.joy_button(JoyButton::A, below(2) == 0),
            6 => it.stall(below(500)),
            7 if below(20) == 0 => it.wait(700),
            _ => it.wait(below(4)),
        },
    );
    witness(script.wait(3))
}

fn replay(file: &[u8]) -> Outcome {
    witness(
        Headless::new()
            .args(["/REPLAY=GAME.REC"])
            .file("GAME.REC", file)
            .without_mouse(),
    )
}

fn checksum(outcome: &Outcome) -> &str {
    outcome
        .log
        .iter()
        .rfind(|line| line.starts_with("replay: checksum"))
        .unwrap()
}

#[test]
fn a_replay_gives_each_update_what_the_recorded_one_saw() {
    let mut checksums = Vec::new();
    for seed in 0..6 {
        let recorded = record(seed);
        let file = recorded.file("GAME.REC").unwrap();
        let (first, second) = (replay(&file), replay(&file));
        assert_eq!(said(&first), said(&recorded));
        assert_eq!(
            first.screen.pixels.pixels(),
            recorded.screen.pixels.pixels()
        );
        assert_eq!(checksum(&first), checksum(&second));
        checksums.push(checksum(&first)[..25].to_owned());
    }
    checksums.dedup();
    assert_eq!(checksums.len(), 6);
}

#[test]
fn recording_changes_nothing_that_a_game_sees() {
    let script = Headless::new()
        .tap(Key::A)
        .button(Button::Right, true)
        .move_mouse(9, 9)
        .wait(3)
        .click(3, 4)
        .press(Key::B)
        .wait(9);
    let (live, recorded) = (witness(script.clone()), witness(script.args(["/RECORD=A"])));
    assert_eq!(said(&live), said(&recorded));
}

#[test]
fn a_recording_that_a_crash_cut_short_plays_up_to_the_crash() {
    let recorded = witness(
        Headless::new()
            .args(["/RECORD=A"])
            .wait(9)
            .tap(Key::A)
            .wait(50),
    );
    let file = recorded.file("A").unwrap();
    for lost in [2, 3] {
        assert!(said(&replay(&file[..file.len() - lost])).starts_with(&said(&recorded)));
    }
}

/// Stands for what players have stored: it must play the same in every later release.
#[test]
fn version_1_opens() {
    let outcome =
        replay(b"M13R\x01\x01\x1E\x00\x07\0\0\0gr  W\x02K\x15k\x15M\x05\0\x06\0\x01\0\0\0W\x01E");
    let lines = said(&outcome);
    assert!(
        lines.len() == 3
            && lines[2].starts_with("(2, 67) 7 (true, false) [] z MouseState { x: 5, y: 6")
    );
}

#[test]
fn what_cannot_be_replayed_is_refused_with_the_reason() {
    let header = b"M13R\x01\x01\x1E\x00\x07\0\0\0us  ";
    for (file, reason) in [
        (&b"MZ"[..], "GAME.REC: not a recording"),
        (b"M13R\x02\x01\x1E\x00\x07\0\0\0us  E", "format version 2"),
        (
            b"M13R\x01\x01\x3C\x00\x07\0\0\0us  E",
            "60 updates a second, and this game 30",
        ),
        (&[&header[..], b"W\x01?"].concat(), "byte 18: not a step"),
    ] {
        let error = replay(file).result.unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
    let variable = play(Headless::new().args(["/RECORD=A"]), |_| Ok(()));
    assert!(variable.file("A").is_none());
    assert!(
        variable
            .result
            .unwrap_err()
            .message()
            .contains("fixed timestep")
    );
}

#[test]
fn a_replay_finds_the_stored_files_that_the_recorded_game_found() {
    let game = |machine: Headless| {
        let main = || {
            let mut file = SafeFile::new("count");
            let before = file.load().unwrap();
            let mut game = BaseGame::start(Setup::new().fixed_timestep(30), ())?;
            game.context().entities.spawn_task(async move |task| {
                task.wait_ms(100).await;
                file.save(b"+").unwrap();
                info!(
                    "> {before:?} {:?} {:?}",
                    file.load(),
                    SafeFile::new("other").load()
                );
                Ok(())
            });
            game.add_screen("pause", mode13::Pause::saying(""))?;
            game.run("pause")
        };
        machine.wait(20).run(main)
    };
    let recorded = game(Headless::new().args(["/RECORD=A"]).file("COUNT", "1"));
    let elsewhere = Headless::new().file("COUNT", "2").file("OTHER", "3");
    let replayed = game(
        elsewhere
            .args(["/REPLAY=A"])
            .file("A", recorded.file("A").unwrap()),
    );
    assert_eq!(said(&recorded), ["Some([49]) Ok(Some([43])) Ok(None)"]);
    assert_eq!(
        (said(&replayed), replayed.file("COUNT")),
        (said(&recorded), Some(b"2".into()))
    );
}

#[test]
fn random_input_repeats_by_its_seed_and_neither_quits_nor_saves() {
    struct Typist;
    impl Screen for Typist {
        fn update(&mut self, ctx: &mut Context) -> Result {
            for event in ctx.keys.events() {
                mode13::log::info!("key {}", event.key.name());
            }
            ctx.quit();
            Ok(mode13::storage::SafeFile::new("A.SAV").save(b"a")?)
        }
    }
    let play = |seed: &str| {
        let outcome = Headless::new().args([seed, "/FRAMES=400"]).run(|| {
            let mut game = BaseGame::start(Setup::new().fixed_timestep(70), ())?;
            game.add_screen("typist", Typist)?;
            game.run("typist")
        });
        assert_eq!((outcome.frames, outcome.file("A.SAV")), (400, None));
        let keys = outcome
            .log
            .into_iter()
            .filter(|line| line.starts_with("key "));
        keys.collect::<Vec<_>>()
    };
    let keys = play("/RANDOM=1");
    assert!(keys.len() > 20 && keys == play("/random=1") && keys != play("/RANDOM=2"));
}
