//! The stack of screens, transitions and the loading screen.

mod common;

use common::said;
use mode13::headless::{Headless, Outcome};
use mode13::{Loading, log::info, prelude::*};

/// Logs its calls, paints a bar of its colour, and changes screen at keys.
struct Page {
    name: &'static str,
    color: u8,
}

impl Page {
    fn say(&self, call: &str) -> Result {
        info!("> {} {call}", self.name);
        Ok(())
    }
}

impl Screen for Page {
    fn show(&mut self, _: &mut Context) -> Result {
        self.say("show")
    }

    fn hide(&mut self, _: &mut Context) -> Result {
        self.say("hide")
    }

    fn pause(&mut self, _: &mut Context) -> Result {
        self.say("pause")
    }

    fn resume(&mut self, _: &mut Context) -> Result {
        self.say("resume")
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for key in ctx.keys.typed() {
            self.say(&format!("sees {key}"))?;
            match key {
                'p' => ctx.push("pause"),
                'm' => ctx.push("map"),
                'x' => ctx.pop(),
                's' => ctx.switch_to("map"),
                'f' => ctx.switch_with("map", Transition::Fade(400)),
                'w' => ctx.switch_with("map", Transition::WipeRight(400)),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
        canvas.fill_rect(
            Rect::new(0, 0, WIDTH, 20 - i32::from(self.color)),
            self.color,
        );
        Ok(())
    }

    fn is_overlay(&self) -> bool {
        self.name == "pause"
    }
}

fn run(script: Headless, setup: Setup, first: &'static str) -> Outcome {
    script.run(|| {
        let mut game = BaseGame::start(setup, ())?;
        for (name, color) in [("play", 1), ("pause", 2), ("map", 15)] {
            game.add_screen(name, Page { name, color })?;
        }
        game.add_screen("loading", Loading::then("play"))?;
        game.run(first)
    })
}

fn typing(keys: &[Key]) -> Outcome {
    let script = keys
        .iter()
        .fold(Headless::new(), |it, &key| it.tap(key).wait(1).screenshot());
    run(script.wait(3), Setup::new(), "play")
}

#[test]
fn an_overlay_shows_the_screen_below_and_a_solid_screen_hides_it() {
    let outcome = typing(&[Key::P, Key::M, Key::X, Key::X]);
    let calls = "play show,play sees p,play pause,pause show,pause sees m,pause pause,map show,\
        map sees x,map hide,pause resume,pause sees x,pause hide,play resume";
    assert_eq!(said(&outcome).join(","), calls);
    let colors = outcome
        .screenshots
        .iter()
        .map(|it| [0, 18].map(|y| it.pixels.pixel((0, y)).unwrap()));
    assert_eq!(
        colors.collect::<Vec<_>>(),
        [[2, 1], [15, 0], [2, 1], [1, 1]]
    );
}

#[test]
fn a_switch_unwinds_the_stack_and_the_last_pop_quits() {
    let outcome = typing(&[Key::P, Key::S, Key::X]);
    assert_eq!(
        said(&outcome)[5..],
        [
            "pause hide",
            "play hide",
            "map show",
            "map sees x",
            "map hide"
        ]
    );
    assert_eq!((outcome.result, outcome.frames), (Ok(ExitCode::SUCCESS), 6));
}

#[test]
fn a_screen_cannot_be_pushed_over_itself() {
    let error = typing(&[Key::P, Key::P]).result.unwrap_err();
    assert!(error.message().contains("\"pause\" is pushed while"));
}

fn transition(key: Key) -> Outcome {
    let script = Headless::new().tap(key).tap(Key::A);
    run(
        (0..34).fold(script, |it, _| it.wait(1).screenshot()),
        Setup::new(),
        "play",
    )
}

#[test]
fn a_fade_goes_through_black_and_keeps_presses_for_the_next_screen() {
    let outcome = transition(Key::F);
    assert_eq!(said(&outcome)[2..], ["play hide", "map show", "map sees a"]);
    let blue: Vec<_> = outcome
        .screenshots
        .iter()
        .map(|it| it.rgb(0, 0)[2])
        .collect();
    let black = blue.iter().position(|&it| it == 0).unwrap();
    assert!(
        (11..=14).contains(&black) && blue[0] > 100 && blue[33] == 255,
        "{blue:?}"
    );
    assert!(blue[..black].iter().rev().is_sorted() && blue[black..].is_sorted());
}

#[test]
fn a_wipe_covers_one_screen_and_uncovers_the_next() {
    let shots = transition(Key::W).screenshots;
    let ends =
        [5, 13, 21, 33].map(|at| [0, WIDTH - 1].map(|x| shots[at].pixels.pixel((x, 0)).unwrap()));
    assert_eq!(ends, [[0, 1], [0, 0], [15, 0], [15, 15]]);
}

#[test]
fn loading_reads_each_file_behind_a_growing_bar() {
    let entries: String = (0..8)
        .map(|n| format!("<palette name='p{n}' path='{n}.PAL'/>"))
        .collect();
    let script = (0..8).fold(Headless::new(), |it, n| {
        it.file(&format!("{n}.PAL"), [0; 768]).wait(1).screenshot()
    });
    let script = script.file("RES.XML", format!("<resources>{entries}</resources>"));
    let outcome = run(script.wait(3), Setup::new().manifest("RES.XML"), "loading");
    assert_eq!(
        (said(&outcome), outcome.files_read.len()),
        (vec!["play show"], 9)
    );
    let lit = outcome
        .screenshots
        .iter()
        .map(|it| it.pixels.pixels().iter().filter(|&&it| it != 0).count());
    assert!(lit.is_sorted_by(|a, b| a < b));
}

#[test]
fn screens_given_as_values_are_made_anew_and_dropped_when_hidden() {
    struct Level(u32);
    impl Screen for Level {
        fn post_init(&mut self, _: &mut Context) -> Result {
            info!("> init {}", self.0);
            Ok(())
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            match self.0 {
                1 | 2 if ctx.time.tick < 2 => ctx.push(Self(self.0 + 1)),
                2 => ctx.switch_with(Box::new(Self(4)) as Box<dyn Screen>, Transition::Fade(0)),
                4 => ctx.switch_to(Loading::then(Self(5))),
                _ => ctx.pop(),
            }
            Ok(())
        }
    }
    impl Drop for Level {
        fn drop(&mut self) {
            info!("> drop {}", self.0);
        }
    }
    let outcome = Headless::new().wait(99).run(|| {
        let mut game = BaseGame::start(Setup::new(), ())?;
        game.begin(Level(1))?;
        core::iter::repeat_with(|| game.step())
            .find_map(Result::transpose)
            .unwrap()
    });
    assert_eq!(
        said(&outcome).join(", "),
        "init 1, init 2, init 3, drop 3, drop 2, drop 1, init 4, drop 4, init 5, drop 5"
    );
    assert!(outcome.result == Ok(ExitCode::SUCCESS) && outcome.frames < 20);
}

#[test]
fn drawing_only_in_the_way_of_another_mode_is_an_error() {
    struct Pixels;
    impl Screen for Pixels {
        fn draw(&mut self, _: &mut Context, _: &mut Surface) -> Result {
            Ok(())
        }
    }
    struct Letter;
    impl Entity for Letter {
        fn draw_cells(&mut self, _: &mut Context, _: &mut Cells) -> Result {
            Ok(())
        }
    }
    let in_text = Headless::new()
        .run(|| BaseGame::start(Setup::new().mode(Mode::Text80x25), ())?.run(Pixels));
    let message = in_text.result.unwrap_err().to_string();
    assert!(message.ends_with("Pixels\" has `draw`, but this video mode calls `draw_cells`"));

    let late = common::play(Headless::new().wait(9), |ctx| {
        if ctx.time.tick == 5 {
            ctx.entities.spawn(Letter);
        }
        Ok(())
    });
    let message = late.result.unwrap_err().to_string();
    assert!(
        late.frames == 5 && message.starts_with("an entity of screen \"only\" has `draw_cells`")
    );
}
