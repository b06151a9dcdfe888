//! Start, the loop and Done, on the headless side.

mod common;

use common::play;
use mode13::headless::{Headless, Outcome, SAMPLE_RATE};
use mode13::{Channels, Samples, Time, log::info, prelude::*};

const START: [&str; 8] = [
    "start: exit handler",
    "start: config",
    "start: resources",
    "start: timer",
    "start: keyboard",
    "start: sound",
    "start: mouse",
    "start: framebuffers",
];
const DONE: [&str; 8] = [
    "done: framebuffers",
    "done: screens",
    "done: mouse",
    "done: sound",
    "done: keyboard",
    "done: timer",
    "done: resources",
    "done: video",
];

fn idle(machine: Headless) -> Outcome {
    play(machine, |_| Ok(()))
}

fn logged<'a>(outcome: &'a Outcome, prefix: &str) -> Vec<&'a str> {
    let lines = outcome.log.iter().map(String::as_str);
    lines.filter(|line| line.starts_with(prefix)).collect()
}

fn message(outcome: &Outcome) -> &str {
    outcome.result.as_ref().unwrap_err().message()
}

/// Logs each call, and goes to the other screen on Tab.
struct Page(&'static str, &'static str);

impl Screen for Page {
    fn post_init(&mut self, _: &mut Context) -> Result {
        info!("> {} post_init", self.0);
        Ok(())
    }

    fn show(&mut self, _: &mut Context) -> Result {
        info!("> {} show", self.0);
        Ok(())
    }

    fn hide(&mut self, _: &mut Context) -> Result {
        info!("> {} hide", self.0);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        info!("> {} update", self.0);
        if ctx.keys.pressed(Key::Tab) {
            ctx.switch_to(self.1);
        }
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, _: &mut Surface) -> Result {
        info!("> {} draw", self.0);
        Ok(())
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        info!("> {} drop", self.0);
    }
}

fn two_pages() -> Result<BaseGame> {
    let mut game = BaseGame::start(Setup::new(), ())?;
    game.add_screen("a", Page("a", "b"))?;
    game.add_screen("b", Page("b", "a"))?;
    Ok(game)
}

#[test]
fn a_whole_life_runs_in_order() {
    let outcome = Headless::new()
        .tap(Key::Tab)
        .wait(1)
        .run(|| two_pages()?.run("b"));
    let running = [
        "run: video",
        "> a post_init",
        "> b post_init",
        "> b show",
        "> b update",
        "> b draw",
        "> b hide",
        "> a show",
        "> a update",
        "> a draw",
        "run: exit code 0 after 2 frames in 28 ms",
    ];
    let dropped = ["> a drop", "> b drop"];
    let expected = [&START[..], &running, &DONE[..2], &dropped, &DONE[2..]].concat();
    let lines = outcome
        .log
        .iter()
        .filter(|line| !line.starts_with("screen "));
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[test]
fn a_game_that_never_runs_never_sets_the_video_mode() {
    let outcome = Headless::new().run(|| two_pages().map(|_| ExitCode::SUCCESS));
    assert_eq!(logged(&outcome, "done"), DONE[..7]);
    assert_eq!(outcome.frames, 0);
}

#[test]
fn update_can_be_overridden_and_a_switch_applied_at_once() {
    let outcome = Headless::new().run(|| {
        two_pages()?.run_with("a", |game| {
            game.update()?;
            game.context().switch_to("b");
            game.apply_switch()?;
            info!("> override");
            Ok(())
        })
    });
    let calls = ["> a draw", "> a hide", "> b show", "> override"];
    assert_eq!(logged(&outcome, ">")[4..8], calls);
}

#[test]
fn a_switch_queued_by_show_is_kept() {
    struct Redirect;
    impl Screen for Redirect {
        fn show(&mut self, ctx: &mut Context) -> Result {
            ctx.switch_to("a");
            Ok(())
        }
    }
    let outcome = Headless::new().wait(2).run(|| {
        let mut game = two_pages()?;
        game.add_screen("redirect", Redirect)?;
        game.run("redirect")
    });
    assert_eq!(logged(&outcome, "> a show").len(), 1);
}

#[test]
fn screen_names_are_checked() {
    let unknown = Headless::new().run(|| two_pages()?.run("c"));
    assert_eq!(message(&unknown), "no screen is named \"c\"");
    assert_eq!(logged(&unknown, "done"), DONE);

    let twice = Headless::new().run(|| {
        two_pages()?.add_screen("a", Page("c", "c"))?;
        Ok(ExitCode::SUCCESS)
    });
    assert_eq!(message(&twice), "two screens are named \"a\"");
}

#[test]
fn there_is_one_engine_at_a_time() {
    let outcome = Headless::new().run(|| {
        let first = two_pages()?;
        let refusal = BaseGame::start(Setup::new(), ()).err().unwrap();
        assert_eq!(refusal.message(), "a BaseGame is already started");
        drop(first);
        two_pages()?.run("a")
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
}

#[test]
fn a_host_build_without_a_machine_says_what_to_do() {
    assert!(
        two_pages()
            .err()
            .unwrap()
            .message()
            .contains("--target i386-dos")
    );
}

#[test]
fn deltas_add_up_to_the_clock_even_across_a_stall() {
    let mut times: Vec<Time> = Vec::new();
    Headless::new().wait(70).stall(500).wait(2).run(|| {
        two_pages()?.run_with("a", |game| {
            times.push(game.context().time);
            game.update()
        })
    });
    assert_eq!(times[0], Time::default());
    assert_eq!((times[70].frame, times[70].now_ms), (70, 1000));
    assert_eq!(times[71].delta_ms, 514);
    assert_eq!(times[71].delta_seconds(), 0.514);
    assert_eq!(times.iter().map(|time| time.delta_ms).sum::<u32>(), 1514);
}

#[test]
fn a_press_or_click_is_seen_by_one_update() {
    let script = Headless::new()
        .wait(1)
        .press(Key::A)
        .wait(3)
        .release(Key::A);
    let outcome = play(script.click(30, 40).wait(2), |ctx| {
        let (frame, mouse) = (ctx.time.frame, ctx.mouse);
        if ctx.keys.pressed(Key::A) {
            info!("> {frame} press");
        }
        if ctx.keys.released(Key::A) {
            info!("> {frame} release");
        }
        if mouse.pressed(Button::Left) {
            info!("> {frame} click {} {}", mouse.x, mouse.y);
        }
        Ok(())
    });
    assert_eq!(
        logged(&outcome, ">"),
        ["> 1 press", "> 4 release", "> 4 click 30 40"]
    );
}

#[test]
fn each_way_out_gives_its_code_and_runs_done() {
    let chord = |modifier, key| Headless::new().wait(2).press(modifier).tap(key).wait(50);
    for (outcome, code) in [
        (idle(chord(Key::LeftAlt, Key::Q)), 0),
        (idle(chord(Key::RightCtrl, Key::C)), 130),
        (idle(chord(Key::LeftCtrl, Key::Break)), 130),
        (idle(Headless::new().args(["/frames=3"]).wait(50)), 0),
        (
            play(chord(Key::A, Key::Escape), |ctx| {
                if ctx.keys.pressed(Key::Escape) {
                    ctx.exit(7);
                    ctx.quit();
                }
                Ok(())
            }),
            7,
        ),
    ] {
        assert_eq!((&outcome.result, outcome.frames), (&Ok(code.into()), 3));
        assert_eq!(logged(&outcome, "done"), DONE);
    }
}

#[test]
fn alt_q_can_be_turned_off_and_q_alone_does_nothing() {
    let alt_q = Headless::new()
        .wait(1)
        .press(Key::LeftAlt)
        .tap(Key::Q)
        .wait(8);
    let by_setup = alt_q.clone().run(|| {
        let mut game = BaseGame::start(Setup::new().controller(EngineController::Null), ())?;
        game.add_screen("a", Page("a", "a"))?;
        game.run("a")
    });
    let by_screen = play(alt_q, |ctx| {
        ctx.set_controller(EngineController::Null);
        Ok(())
    });
    let plain_q = idle(Headless::new().tap(Key::Q).wait(9));
    assert_eq!([by_setup.frames, by_screen.frames, plain_q.frames], [10; 3]);
}

#[test]
fn an_error_from_a_screen_ends_the_game_cleanly() {
    let outcome = play(Headless::new().wait(9), |_| Err(Error::new("no luck")));
    assert_eq!(message(&outcome), "no luck");
    assert_eq!(logged(&outcome, "done"), DONE);
}

#[test]
fn frames_start_from_the_background_and_carry_their_palette() {
    struct Dot;
    impl Screen for Dot {
        fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
            canvas.set_pixel((ctx.time.frame as i32, 0), 9);
            ctx.palette_mut()[9] = [ctx.time.frame as u8; 3];
            Ok(())
        }
    }
    let outcome = Headless::new().wait(3).run(|| {
        let mut game = BaseGame::start(Setup::new(), ())?;
        game.context().background.clear(4);
        game.add_screen("dot", Dot)?;
        game.run("dot")
    });
    assert_eq!(outcome.screen.pixels.pixels()[..4], [4, 4, 9, 4]);
    assert_eq!(outcome.screen.rgb(2, 0), [2; 3]);
}

#[test]
fn switches_are_checked_and_hidden_from_the_game() {
    for arg in [
        "/FRAMES=0",
        "/FRAMES=x",
        "/FRAMES",
        "/FRAMES=4294967296",
        "/log=",
    ] {
        let outcome = idle(Headless::new().args([arg]));
        assert!(message(&outcome).starts_with(&format!("{arg}: expected /")));
    }
    let args = ["a", "/Frames:2", "/LOG=x", "/LOGO"];
    play(Headless::new().args(args), |_| {
        assert_eq!(mode13::args(), ["a", "/LOGO"]);
        Ok(())
    });
}

#[test]
fn config_decides_on_sound_and_mouse() {
    let started = |config: &str| {
        let outcome = idle(Headless::new().file("config.ini", config));
        ["start: sound", "start: mouse"].map(|step| !logged(&outcome, step).is_empty())
    };
    assert_eq!(started(""), [true, true]);
    assert_eq!(
        started("[Sound]\nSoundCard=2\n[Input]\nUseMouse=0"),
        [true, false]
    );
    assert_eq!(
        started("[Sound]\nSoundCard=0\n[Input]\nUseMouse=1"),
        [false, true]
    );
    assert_eq!(started("[Sound]\nSoundCard=1"), [false, true]);

    let bad = idle(Headless::new().file("CONFIG.INI", "[Sound]\nSBIRQ=99"));
    assert!(message(&bad).starts_with("CONFIG.INI: line 2: SBIRQ"));
    assert!(logged(&bad, "start: timer").is_empty());
}

fn beep(ctx: &mut Context) -> Result {
    if ctx.time.frame == 1 {
        let sound = Sound::new(Samples::I16(vec![1000; 100]), Channels::Mono, SAMPLE_RATE);
        let voice = ctx.audio.play(&Rc::new(sound.unwrap()));
        info!("> {} {}", ctx.audio.is_playing(voice), ctx.has_mouse);
    }
    Ok(())
}

#[test]
fn a_sound_outlives_its_handle() {
    let outcome = play(Headless::new().wait(3), beep);
    let expected = [vec![[0; 2]; 315], vec![[1000; 2]; 100], vec![[0; 2]; 530]];
    assert_eq!(outcome.audio, expected.concat());
    assert_eq!(logged(&outcome, ">"), ["> true true"]);
}

#[test]
fn a_missing_card_or_mouse_is_only_logged() {
    let outcome = play(
        Headless::new().without_sound_card().without_mouse().wait(3),
        beep,
    );
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    assert_eq!(logged(&outcome, ">"), ["> false false"]);
    assert_eq!(logged(&outcome, "no ").len(), 2);
    assert_eq!(logged(&outcome, "done"), [&DONE[..2], &DONE[4..]].concat());
}
