//! Dungeon, played on the headless machine.

mod bot;
mod floors;

use dungeon::{Game, Kind, Monster, Quest};
use mode13::headless::{DiskFault, Headless, Outcome};
use mode13::prelude::*;
use mode13::storage::{HighScores, Score};
use std::{collections::HashSet, env, fs};

/// Compares with a file, or writes that if `MODE13_BLESS` is set.
fn assert_golden(path: &str, text: &str) {
    if env::var_os("MODE13_BLESS").is_some() {
        fs::write(path, text).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap().replace('\r', ""), text);
}

fn text(outcome: &Outcome) -> String {
    outcome.screen.cells.to_string()
}

fn descend(machine: Headless) -> Headless {
    machine.wait(2).tap(Key::Enter).wait(12)
}

/// Plays a script, with `meddle` before each frame.
fn play_with(script: Headless, mut meddle: impl FnMut(&mut Context<Game>)) -> Outcome {
    script.run(|| {
        dungeon::start()?.run_with("title", |game| {
            meddle(&mut game.context());
            game.update()
        })
    })
}

fn hero_after(script: Headless) -> Point {
    let mut hero = Point::default();
    play_with(script.wait(8), |ctx| hero = ctx.state.level.hero);
    hero
}

#[test]
fn every_floor_can_be_finished_in_play() {
    for seed in 1..=3 {
        let (mut depths, mut is_won) = (HashSet::new(), false);
        let outcome = bot::play(Headless::new().seed(seed), |ctx| {
            depths.insert(ctx.state.quest.depth);
            is_won = ctx.state.quest.is_won;
        });
        assert!(is_won && depths.len() == 5, "seed {seed} saw {depths:?}");
        assert!(
            text(
                &outcome
                    .restart()
                    .wait(2)
                    .tap(Key::Down)
                    .tap(Key::Down)
                    .tap(Key::Enter)
                    .wait(12)
                    .run(dungeon::play)
            )
            .contains("ada")
        );
    }
}

#[test]
fn the_recording_wins_and_quits() {
    if env::var_os("MODE13_BLESS").is_some() {
        let outcome = bot::play(Headless::new().seed(1).args(["/RECORD=WIN.REC"]), |_| {});
        fs::write("tests/WIN.REC", outcome.file("WIN.REC").unwrap()).unwrap();
    }
    let script = Headless::new().folder("tests").args(["/REPLAY=WIN.REC"]);
    let mut is_won = false;
    let outcome = play_with(script.wait(9999), |ctx| is_won = ctx.state.quest.is_won);
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    assert!(is_won && outcome.log.iter().any(|it| it == "end screen"));
    assert!(outcome.frames < 12 * 120, "{}", outcome.frames);
}

#[test]
fn the_title_and_the_first_room_look_as_they_should() {
    let outcome = descend(Headless::new().wait(30).screenshot()).run(dungeon::play);
    assert_golden("tests/title.txt", &outcome.screenshots[0].cells.to_string());
    assert_golden("tests/cellars.txt", &text(&outcome));
}

#[test]
fn taps_within_one_frame_all_count_and_the_joystick_walks() {
    let taps = [Key::Right, Key::Right, Key::Down, Key::Right].into_iter();
    let start = hero_after(descend(Headless::new()));
    let tapped = taps.fold(descend(Headless::new()), |it, key| {
        it.press(key).release(key)
    });
    assert_eq!(hero_after(tapped) - start, Point::new(3, 1));
    let tilted = descend(Headless::new()).tilt(0, -256);
    assert_eq!(hero_after(tilted) - start, Point::new(0, -2));
}

#[test]
fn a_thrown_dagger_can_be_fetched() {
    let script = descend(Headless::new())
        .tap(Key::Down)
        .tap(Key::Space)
        .wait(6)
        .press(Key::Down);
    let mut counts = Vec::new();
    play_with(script.wait(12), |ctx| counts.push(ctx.state.quest.daggers));
    counts.dedup();
    assert_eq!(counts, [4, 3, 4]);
}

#[test]
fn a_blow_gives_a_moment_of_safety_and_no_potion_is_wasted() {
    let mut quest = Quest::default();
    assert!(!quest.drink() && quest.potions == 1);
    assert!(quest.hurt(2, "a test") && !quest.hurt(2, "a test"));
    assert!(quest.drink() && !quest.drink());
    assert_eq!((quest.life, quest.potions), (quest.full_life, 0));
}

#[test]
fn each_breed_hurts_a_hero_who_stands_still() {
    for kind in [
        Kind::Rat,
        Kind::Bat,
        Kind::Archer,
        Kind::Ghost,
        Kind::Ogre,
        Kind::Lich,
    ] {
        let (mut is_placed, mut life) = (false, 0);
        play_with(descend(Headless::new()).wait(240), |ctx| {
            life = ctx.state.quest.life;
            let first = ctx
                .entities
                .iter_mut::<Monster>()
                .next()
                .filter(|_| !is_placed);
            if let Some((_, monster)) = first {
                (monster.kind, monster.at, is_placed) = (kind, Point::new(11, 9), true);
            }
        });
        assert!(life < Quest::default().life, "{kind:?}");
    }
}

#[test]
fn death_ends_the_game_even_with_a_bad_table_on_a_protected_disk() {
    let machine = Headless::new()
        .file("DUNGEON.TOP", "damaged")
        .disk_fault(DiskFault::ReadOnly);
    let script = descend(machine)
        .wait(40)
        .screenshot()
        .tap(Key::Enter)
        .wait(12);
    let outcome = play_with(script, |ctx| {
        if ctx.time.tick == 14 {
            ctx.state.quest.points = 70;
            ctx.state.quest.hurt(99, "a rat");
        }
    });
    assert!(
        outcome.screenshots[0]
            .cells
            .to_string()
            .contains("Slain by a rat")
    );
    assert!(text(&outcome).contains("Nameless") && text(&outcome).contains("could not be saved"));
}

#[test]
fn the_pause_menu_stops_the_clock_and_tones_stand_in_for_a_card() {
    let script = descend(Headless::new().without_sound_card())
        .tap(Key::Escape)
        .wait(60);
    let outcome = script.run(dungeon::play);
    assert!(text(&outcome).contains("Paused") && text(&outcome).contains("0:00"));
    assert!(!outcome.beeps.is_empty());
}

#[test]
fn quitting_at_or_before_the_name_prompt_keeps_the_score() {
    let prompt = descend(Headless::new()).wait(41);
    for (script, name) in [
        (descend(Headless::new()).wait(9), "Nameless"),
        (prompt.clone(), "Nameless"),
        (prompt.tap(Key::A).tap(Key::L), "al"),
    ] {
        let outcome = play_with(script.press(Key::LeftAlt).tap(Key::Q).wait(9), |ctx| {
            if ctx.time.tick == 14 {
                ctx.state.quest.points = 70;
                ctx.state.quest.hurt(99, "a rat");
            }
        });
        let mut scores = Vec::new();
        outcome.restart().run(|| {
            let table = HighScores::load("DUNGEON.TOP", "the hollow crown")?;
            scores = table.entries().to_vec();
            Ok(ExitCode::SUCCESS)
        });
        assert_eq!(
            scores,
            [Score {
                name: name.into(),
                points: 70
            }]
        );
    }
}

fn taps(script: Headless, keys: &[Key]) -> Headless {
    keys.iter().fold(script, |it, &key| it.tap(key).wait(1))
}

#[test]
fn typing_replaces_the_last_name_and_the_fights_keys_do_not() {
    let named = |script: Headless, key| {
        let fighting = (0..10).fold(descend(script), |it, _| taps(it, &[Key::W, Key::Enter]));
        let script = taps(fighting.wait(24), &[Key::Space, key, Key::Enter]);
        script.wait(12).screenshot().tap(Key::Enter).wait(12)
    };
    let outcome = play_with(named(named(Headless::new(), Key::A), Key::B), |ctx| {
        if ctx.state.quest.points == 0 && ctx.state.level.hero != Point::default() {
            ctx.state.quest.points = 70;
            ctx.state.quest.hurt(99, "a rat");
        }
    });
    let table = outcome.screenshots[1].cells.to_string();
    assert!(
        table.contains("1  a ") && table.contains("2  b "),
        "{table}"
    );
}

#[test]
fn p_resumes_and_the_music_stays_off() {
    let keys = [Key::P, Key::Down, Key::Down, Key::Enter, Key::P];
    let outcome = taps(descend(Headless::new()), &keys).run(dungeon::play);
    assert!(!text(&outcome).contains("Paused"));
    let mut volume = 1;
    let again = taps(descend(outcome.restart()), &[Key::P]);
    let again = play_with(again, |ctx| volume = ctx.audio.music_volume());
    assert!(volume == 0 && text(&again).contains("Music: off"));
    let on = taps(descend(again.restart()), &keys).run(dungeon::play);
    play_with(on.restart().wait(2), |ctx| {
        volume = ctx.audio.music_volume()
    });
    assert!(volume > 0);
}

#[test]
fn the_mouse_shows_and_opens_and_closes_the_help() {
    let script = Headless::new().wait(2).screenshot().move_mouse(3, 24);
    let script = script.wait(2).screenshot().click(40, 16).wait(2);
    let outcome = script.screenshot().click(3, 24).wait(2).run(dungeon::play);
    let [before, after] = [0, 1].map(|it| outcome.screenshots[it].cells.get((3, 24)).unwrap());
    assert_eq!(after, before.inverted());
    let help = outcome.screenshots[2].cells.to_string();
    assert!(help.contains("Enter or Esc closes") && text(&outcome).contains("Descend"));
}
