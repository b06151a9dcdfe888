//! The whole game, played by scripts. `MODE13_BLESS=1` makes the pictures and `WIN.REC` anew.

use gems::rules::{ENTRY_COLUMN, Game, Input, Move, Phase, best_move};
use mode13::headless::{DiskFault, Headless, Outcome};
use mode13::{ExitCode, JoyButton, Key, math::Random};

const SEED: u32 = 3;
/// Longer than any transition.
const FADE: u32 = 40;
/// Frames without input, after which a name is taken.
const CALM: u32 = 45;

/// Writes a script, while a copy of the rules tells it what the game will be doing.
struct Player {
    script: Headless,
    game: Game,
}

impl Player {
    /// Presses Play on the title.
    fn start(script: Headless, level: u32) -> Self {
        Self {
            script: script.seed(SEED).tap(Key::Enter).wait(FADE),
            game: Game::new(Random::new(SEED).bits(), level),
        }
    }

    /// Drops stacks, well or badly, until the game is over or `is_done`.
    fn play(mut self, is_careful: bool, is_done: impl Fn(&Game) -> bool) -> Self {
        while !self.game.is_over() && !is_done(&self.game) {
            let Phase::Falling(piece) = self.game.phase else {
                self.game.tick(Input::default());
                self.script = self.script.wait(1);
                continue;
            };
            let Move { column, cycles } = match is_careful {
                true => best_move(&self.game.board, piece.stack),
                false => Move {
                    column: ENTRY_COLUMN,
                    cycles: 0,
                },
            };
            let side = if column < ENTRY_COLUMN {
                Key::Left
            } else {
                Key::Right
            };
            let keys = [
                vec![Key::Up; cycles],
                vec![side; column.abs_diff(ENTRY_COLUMN)],
                vec![Key::Space],
            ];
            for key in keys.concat() {
                self.script = self.script.wait(3).tap(key);
                self.game.tick(Input {
                    shift: i32::from(key == Key::Right) - i32::from(key == Key::Left),
                    cycle: i32::from(key == Key::Up),
                    drop: key == Key::Space,
                    hurry: false,
                });
            }
        }
        self
    }

    fn screenshot(mut self) -> Self {
        self.script = self.script.screenshot();
        self
    }
}

fn tap(script: Headless, keys: &[Key]) -> Headless {
    keys.iter().fold(script, |it, &key| it.tap(key).wait(5))
}

fn run(script: Headless) -> Outcome {
    let outcome = script.run(gems::play);
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    outcome
}

fn logged(outcome: &Outcome, text: &str) -> usize {
    outcome.log.iter().filter(|it| it.contains(text)).count()
}

/// Loses at once, and waits at the table of scores.
fn lose(script: Headless) -> Headless {
    let player = Player::start(script, 1).play(false, |_| false);
    player.script.wait(280 + FADE + CALM)
}

fn names(outcome: &Outcome) -> Vec<String> {
    let mut names = Vec::new();
    let _ = outcome.restart().run(|| {
        let table = mode13::storage::HighScores::load("GEMS.TOP", "three of a kind")?;
        names.extend(table.entries().iter().map(|it| it.name.clone()));
        Ok(ExitCode::SUCCESS)
    });
    names
}

#[test]
fn from_the_title_through_a_level_to_the_scores() {
    let script = Headless::new().args(["/RECORD=WIN.REC"]).wait(50);
    let player = Player::start(script.screenshot(), 1)
        .play(true, |game| game.summary.level == 2)
        .play(true, |game| {
            game.summary.gems > 36 && game.ticks == 12 && matches!(game.phase, Phase::Settling(_))
        })
        .screenshot()
        .play(false, |_| false);
    assert_eq!(player.game.summary.level, 2);
    let script = player.script.wait(280 + FADE + CALM);
    let script = tap(script, &[Key::J, Key::A, Key::D, Key::E, Key::Enter]).wait(40);
    let script = tap(
        script.tap(Key::Enter).wait(FADE),
        &[Key::Escape, Key::Enter],
    );
    let outcome = run(script.wait(100).screenshot());

    assert_eq!(outcome.screenshots.len(), 2, "it has quit before the last");
    assert_eq!(logged(&outcome, "end screen"), 1);
    assert_eq!(names(&outcome), ["JADE"]);
    let mut samples = outcome.audio.iter().flatten();
    assert!(samples.all(|it| it.unsigned_abs() < 32_000), "it clips");
    outcome.screenshots[0].assert_matches("tests/golden/title.png");
    outcome.screenshots[1].assert_matches("tests/golden/play.png");
    let recording = outcome.file("WIN.REC").unwrap();
    if std::env::var_os("MODE13_BLESS").is_some() {
        std::fs::write("tests/WIN.REC", &recording).unwrap();
    }
    assert!(recording == std::fs::read("tests/WIN.REC").unwrap());
}

#[test]
fn options_are_kept_and_the_last_level_wins() {
    let keys = [
        Key::Down,
        Key::Enter,
        Key::Down,
        Key::Down,
        Key::End,
        Key::Escape,
    ];
    let outcome = run(tap(Headless::new().wait(1), &keys));
    let player = Player::start(outcome.restart().wait(1), 9).play(true, |_| false);
    assert!(matches!(player.game.phase, Phase::Won));
    let outcome = run(player.script.wait(200).screenshot().wait(400));
    outcome.screenshots[0].assert_matches("tests/golden/won.png");
    assert_eq!(logged(&outcome, "end screen"), 1);
}

#[test]
fn a_pause_stops_the_game_and_can_end_it() {
    let paused = Player::start(Headless::new(), 1).script.tap(Key::P).wait(2);
    let script = paused.screenshot().wait(100).screenshot();
    let outcome = run(tap(script, &[Key::Up, Key::Enter]).wait(FADE));
    let [before, after] = [0, 1].map(|it| outcome.screenshots[it].pixels.pixels());
    assert!(before == after);
    assert_eq!(logged(&outcome, "end screen"), 1);
}

#[test]
fn an_idle_title_starts_a_demo_that_scores_nothing() {
    let outcome = run(Headless::new().wait(66 * 70));
    assert_eq!(logged(&outcome, "Play: show"), 1);
    assert_eq!(logged(&outcome, "screen title: show"), 2);
    assert!(outcome.file_names().is_empty());
}

#[test]
fn a_joystick_spells_a_name() {
    let tilts = [(0, -256), (0, -256), (256, 0)];
    let script = tilts.iter().fold(lose(Headless::new()), |it, &(x, y)| {
        it.tilt(x, y).wait(2).tilt(0, 0).wait(2)
    });
    let outcome = run(script.joy_button(JoyButton::A, true).wait(2));
    assert_eq!(names(&outcome), ["BA"]);
}

#[test]
fn bad_files_and_a_locked_disk_do_not_stop_it() {
    let machine = Headless::new()
        .file("GEMS.TOP", "junk")
        .file("GEMS.INI", "[Options]\nLevel=high\n");
    let script = lose(machine.disk_fault(DiskFault::ReadOnly));
    let outcome = run(tap(script, &[Key::A, Key::Enter, Key::Enter]).wait(FADE));
    // At the start, and with the score, with the name and at the end.
    assert_eq!(logged(&outcome, "GEMS.TOP"), 4, "{:?}", outcome.log);
    assert_eq!(logged(&outcome, "screen title: show"), 2);
}

#[test]
fn quitting_after_the_game_is_over_keeps_the_score() {
    let quit = |script: Headless| run(script.press(Key::LeftAlt).tap(Key::Q).wait(9));
    let at_prompt = || lose(Headless::new());
    assert_eq!(names(&quit(at_prompt())), ["PLAYER"]);
    assert_eq!(names(&quit(tap(at_prompt(), &[Key::A, Key::L]))), ["AL"]);
    let just_lost = Player::start(Headless::new(), 1).play(false, |_| false);
    assert_eq!(names(&quit(just_lost.script.wait(9))), ["PLAYER"]);
}

#[test]
fn up_with_the_first_button_pauses() {
    let playing = Player::start(Headless::new().tilt(0, 0), 1).script;
    let script = playing.tilt(0, -256).wait(2).joy_button(JoyButton::A, true);
    let outcome = run(script.wait(2).screenshot().wait(100).screenshot());
    let [before, after] = [0, 1].map(|it| outcome.screenshots[it].pixels.pixels());
    assert!(before == after);
}
