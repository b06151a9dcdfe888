//! The fixed timestep, the frame cap and the engine's controller.

mod common;

use common::{play, play_with, said};
use mode13::headless::{self, Headless, Outcome};
use mode13::{log::info, prelude::*};

/// Logs `u` for each update, which takes `cost(tick)` milliseconds, and `d` for each draw.
struct Trace(fn(u32) -> u32);

impl Screen for Trace {
    fn update(&mut self, ctx: &mut Context) -> Result {
        info!("> u");
        headless::spend(self.0(ctx.time.tick));
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        info!("> d");
        let x = 10 * ctx.time.tick as i32;
        canvas.set_pixel(ctx.time.between((x, 0), (x + 10, 0)), 1);
        Ok(())
    }
}

fn trace(setup: Setup, machine: Headless, cost: fn(u32) -> u32) -> Outcome {
    machine.run(|| {
        let mut game = BaseGame::start(setup, ())?;
        game.add_screen("only", Trace(cost))?;
        game.run("only")
    })
}

#[test]
fn updates_keep_their_rate_whatever_the_display_does() {
    for (hz, mode, frames) in [
        (12, Mode::Vga13h, 700),
        (60, Mode::Vga13h, 700),
        (200, Mode::X, 600),
    ] {
        let setup = Setup::new().mode(mode).fixed_timestep(hz);
        let outcome = play_with(setup, Headless::new().wait(frames + 1), move |ctx| {
            assert_eq!(ctx.time.now_ms, (ctx.time.tick * 1000).div_ceil(hz.into()));
            info!("> {}", ctx.time.delta_ms);
            Ok(())
        });
        let deltas: Vec<u32> = said(&outcome)
            .iter()
            .map(|it| it.parse().unwrap())
            .collect();
        assert!(
            deltas.len().abs_diff(10 * usize::from(hz) + 1) <= 3,
            "{hz}: {}",
            deltas.len()
        );
        assert!(deltas.iter().sum::<u32>().abs_diff(10_000) < 100);
    }
}

#[test]
fn drawing_glides_between_updates() {
    let script = (0..40).fold(Headless::new().wait(1), |it, _| it.wait(1).screenshot());
    let outcome = trace(Setup::new().fixed_timestep(14), script, |_| 0);
    let place = |shot: &headless::Screenshot| shot.pixels.pixels().iter().position(|&it| it == 1);
    let places: Vec<_> = outcome.screenshots.iter().filter_map(place).collect();
    assert_eq!(places, (1..=40).map(|frame| 2 * frame).collect::<Vec<_>>());
}

#[test]
fn catching_up_is_capped_and_the_rest_is_dropped() {
    let setup = Setup::new().fixed_timestep(70).catch_up(3);
    let outcome = trace(setup, Headless::new().wait(1).stall(2000).wait(4), |_| 0);
    let trace = said(&outcome).concat();
    assert!(
        trace.contains("duuud") && trace.matches('u').count() <= 8,
        "{trace}"
    );
}

#[test]
fn an_update_that_leaves_no_time_is_drawn_before_the_next() {
    let setup = Setup::new().fixed_timestep(12).frame_cap(12);
    let outcome = trace(setup, Headless::new().wait(8), |_| 300);
    assert_eq!(said(&outcome).concat(), "ud".repeat(8));
}

#[test]
fn each_press_is_seen_by_exactly_one_update() {
    for hz in [5, 35, 70, 300] {
        let keys = [Key::A, Key::B, Key::C, Key::D];
        let script = keys
            .into_iter()
            .fold(Headless::new(), |it, key| it.tap(key).stall(40));
        let outcome = play_with(
            Setup::new().fixed_timestep(hz),
            script.click(5, 5),
            move |ctx| {
                for key in keys.into_iter().filter(|&key| ctx.keys.pressed(key)) {
                    info!("> {key:?}");
                }
                if ctx.mouse.pressed(Button::Left) {
                    info!("> click");
                }
                Ok(())
            },
        );
        assert_eq!(said(&outcome), ["A", "B", "C", "D", "click"], "{hz}");
    }
}

#[test]
fn a_cap_holds_the_rate_and_idles_the_rest() {
    let outcome = trace(
        Setup::new().fixed_timestep(12).frame_cap(12),
        Headless::new().wait(121),
        |_| 5,
    );
    assert_eq!(said(&outcome).concat(), "ud".repeat(121));
    let end = "run: exit code 0 after 121 frames in 10019 ms";
    assert!(
        outcome.log.iter().any(|line| line == end),
        "{:?}",
        outcome.log.last_chunk::<10>()
    );
    assert!(
        (7600..7750).contains(&outcome.idle_ms),
        "{}",
        outcome.idle_ms
    );
}

#[test]
fn escape_quits_only_under_its_controller() {
    let frames = |controller| {
        let script = Headless::new().wait(2).tap(Key::Escape).wait(5);
        play_with(Setup::new().controller(controller), script, |_| Ok(())).frames
    };
    let all = [
        EngineController::Escape,
        EngineController::AltQ,
        EngineController::Null,
    ];
    assert_eq!(all.map(frames), [3, 8, 8]);
}

#[test]
fn the_stats_show_only_when_asked() {
    let inked = |args: &[&str]| {
        let outcome = play(Headless::new().args(args.iter().copied()).wait(50), |_| {
            Ok(())
        });
        outcome.screen.pixels.pixels().iter().any(|&it| it != 0)
    };
    assert!(inked(&["/stats"]) && !inked(&[]));
    let script = Headless::new().args(["/STATS"]).wait(50);
    let outcome = play_with(Setup::new().mode(Mode::Text80x25), script, |_| {
        headless::spend(10);
        Ok(())
    });
    let top = (0..30).filter_map(|x| outcome.screen.cells.get((x, 0)));
    let top: String = top.map(Cell::character).collect();
    assert!(top.starts_with("41 fps  10.0 ms (max 10)"), "{top}");
}
