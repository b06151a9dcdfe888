//! Particles, kept options and the score board.

use mode13::headless::{DiskFault, Headless, Outcome};
use mode13::prelude::*;
use mode13::ui::{Options, Page, ScoreBoard};
use mode13::{Burst, Particles};
use std::cell::RefCell;

/// Frames without input, after which a name is taken.
const CALM: u32 = 45;

struct Stepper<T>(Rc<RefCell<T>>, fn(&mut T, &mut Context));

impl<T> Screen for Stepper<T> {
    fn update(&mut self, ctx: &mut Context) -> Result {
        (self.1)(&mut self.0.borrow_mut(), ctx);
        Ok(())
    }
}

/// Makes something once the engine has started, and steps it in each update of a script.
fn drive<T: 'static>(
    script: Headless,
    make: fn() -> T,
    step: fn(&mut T, &mut Context),
) -> (T, Outcome) {
    let mut made = None;
    let outcome = script.run(|| {
        let mut game = BaseGame::start(Setup::new(), ())?;
        let thing = made.insert(Rc::new(RefCell::new(make())));
        game.add_screen("only", Stepper(thing.clone(), step))?;
        game.run("only")
    });
    (made.and_then(Rc::into_inner).unwrap().into_inner(), outcome)
}

fn taps(script: Headless, keys: &[Key]) -> Headless {
    keys.iter().fold(script, |it, &key| it.tap(key))
}

#[test]
fn particles_keep_to_their_limit_their_ramp_and_their_life() {
    let burst = Burst {
        count: 30,
        speed: 256,
        gravity: 0,
        life: 20,
        colors: 40..44,
        ..Burst::default()
    };
    let mut particles = Particles::new(40);
    particles.burst((0, 0), &burst);
    particles.burst((0, 0), &burst);
    let mut seen = Surface::new(200, 200);
    for update in 0..=20 {
        assert!(update >= 10 || particles.len() == 40);
        particles.draw(&mut seen, (100, 100));
        particles.update();
    }
    assert!(particles.is_empty());
    assert!(seen.pixels().iter().all(|it| matches!(it, 0 | 40..44)));
    assert!(seen.pixels().contains(&40) && seen.pixels().contains(&43));
    seen.fill_rect(Rect::new(79, 79, 43, 43), 0);
    assert!(seen.pixels().iter().all(|&it| it == 0));
}

fn options(script: Headless) -> (Options, Outcome) {
    let make = || {
        let page = Page::new("").volumes().checkbox("Hints", "Hints", true);
        Options::load("GAME.INI", page.choice("Pace", "Pace", ["Slow", "Fast"], 0))
    };
    drive(script, make, |options, ctx| {
        options.apply(&mut ctx.audio);
        while options.poll(ctx).is_some() {}
        let music = options.page.value(Options::MUSIC) * 255 / 10;
        assert_eq!(i32::from(ctx.audio.music_volume()), music);
    })
}

#[test]
fn options_come_back_in_the_next_run() {
    use Key::{Down, Enter, Escape, Left};
    let keys = [Left, Down, Down, Enter, Down, Enter, Escape];
    let (_, outcome) = options(taps(Headless::new(), &keys));
    let page = options(outcome.restart()).0.page;
    assert_eq!((page.value("Music"), page.value("Effects")), (7, 8));
    assert_eq!(
        (page.is_checked("Hints"), page.text("Pace")),
        (false, "Fast")
    );
}

#[test]
fn a_bad_option_is_logged_and_the_rest_are_used() {
    let file = "[options]\r\nmusic = loud\r\nEffects=99\r\nHints=no\r\n";
    let (options, outcome) = options(Headless::new().file("GAME.INI", file));
    let page = options.page;
    assert_eq!((page.value("Music"), page.value("Effects")), (8, 10));
    assert!(!page.is_checked("Hints"));
    assert!(outcome.log.iter().any(|it| it.contains("loud")));
}

fn board(script: Headless) -> (ScoreBoard, Outcome) {
    let make = || {
        let mut board = ScoreBoard::load("GAME.TOP", "secret");
        assert!(!board.offer(0) && board.offer(board.best() + 5));
        board
    };
    drive(script, make, |board, ctx| _ = board.update(ctx))
}

#[test]
fn a_name_is_typed_or_spelt_up_to_its_limit() {
    use Key::{Backspace, Down, Enter, Q, Right, Up};
    let typed = taps(
        taps(Headless::new().wait(CALM), &[Q; 12]),
        &[Backspace, Enter],
    );
    let (_, outcome) = board(typed);
    let (_, outcome) = board(taps(
        outcome.restart().wait(CALM),
        &[Up, Up, Right, Down, Down, Enter],
    ));
    let (board, _) = board(outcome.restart().wait(CALM).tap(Enter));
    let names = board.entries().iter().map(|it| it.name.as_str());
    assert_eq!(names.collect::<Vec<_>>(), ["PLAYER", "B-", "QQQQQQQQQ"]);
}

#[test]
fn a_score_that_cannot_be_saved_still_shows() {
    let locked = Headless::new().disk_fault(DiskFault::ReadOnly);
    let (board, _) = board(locked.wait(CALM).tap(Key::Enter));
    assert_eq!((board.best(), board.is_saved()), (5, false));
}

#[test]
fn a_score_is_on_the_disk_before_it_has_a_name() {
    let (_, outcome) = board(Headless::new());
    let entries = board(outcome.restart().wait(CALM).tap(Key::Enter))
        .0
        .entries()
        .to_vec();
    assert_eq!(
        entries.iter().map(|score| score.points).collect::<Vec<_>>(),
        [10, 5]
    );
}

#[test]
fn an_option_is_kept_if_the_game_ends_on_its_page() {
    let outcome = Headless::new().tap(Key::Left).run(|| {
        let options = Options::load("GAME.INI", Page::new("").volumes());
        let mut game = BaseGame::start(Setup::new(), ())?;
        let step = |options: &mut Options, ctx: &mut Context| _ = options.poll(ctx);
        game.add_screen("only", Stepper(Rc::new(RefCell::new(options)), step))?;
        game.run("only")
    });
    assert_eq!(options(outcome.restart()).0.page.value("Music"), 7);
}

#[test]
fn keys_that_were_meant_for_the_game_leave_the_name_alone() {
    use Key::{A, Enter, Escape, L, Left, Space, Up, X};
    let mashed = [Space, Up, X, Enter, Left, Escape, Enter, Up];
    let script = (mashed.iter()).fold(Headless::new(), |it, &key| it.tap(key).wait(20));
    let script = taps(script.wait(CALM), &[Space; 12]);
    let (board, _) = board(taps(script, &[A, Space, L]));
    assert!(board.is_naming());
    assert_eq!(board.entries()[0].name, "A L");
}

#[test]
fn an_option_is_on_the_disk_soon_after_it_changes() {
    let make = || Options::load("GAME.INI", Page::new("").volumes());
    let script = Headless::new().tap(Key::Left).wait(30);
    drive(script, make, |options, ctx| {
        while options.poll(ctx).is_some() {}
        if ctx.time.tick == 25 {
            let on_disk = mode13::storage::Settings::open("GAME.INI");
            assert_eq!(on_disk.get_or("Options", "Music", 0), 7);
        }
    });
}
