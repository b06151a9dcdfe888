//! What a slow game in a text mode needs: steps, menus, prompts, sparks and text.

mod common;

use common::{play, play_with, said};
use mode13::headless::Headless;
use mode13::ui::{CellMenu, CellPrompt};
use mode13::{Controller, Dpad, Spark, log::info, prelude::*};

const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

fn slow() -> Setup {
    Setup::new()
        .mode(Mode::Text80x25)
        .fixed_timestep(12)
        .frame_cap(12)
}

fn pad() -> Controller<Key> {
    (ARROWS.into_iter()).fold(Controller::new(), |pad, key| {
        pad.action(key, "", [key.into()])
    })
}

fn flick(script: Headless, keys: &[Key]) -> Headless {
    keys.iter()
        .fold(script, |script, &key| script.press(key).release(key))
}

fn steps(script: Headless) -> String {
    let (pad, mut dpad) = (pad(), Dpad::new(Key::Up, Key::Down, Key::Left, Key::Right));
    let outcome = play_with(slow(), script, move |ctx| {
        dpad.update(ctx, &pad);
        let step = dpad.take().unwrap_or_default();
        info!(
            "> {}",
            ["?^?", "<.>", "?v?"][(step.y + 1) as usize].as_bytes()[(step.x + 1) as usize] as char
        );
        Ok(())
    });
    said(&outcome).concat().trim_matches('.').into()
}

#[test]
fn each_tap_is_one_step_and_holding_walks_on() {
    let start = || Headless::new().wait(2);
    assert_eq!(
        steps(flick(start(), &[Key::Left, Key::Up, Key::Up]).wait(6)),
        "<^^"
    );
    assert_eq!(
        steps(start().press(Key::Left).wait(2).release(Key::Left).wait(4)),
        "<"
    );
    let turn = start()
        .press(Key::Right)
        .wait(4)
        .press(Key::Down)
        .wait(2)
        .release(Key::Down);
    assert_eq!(steps(turn.wait(2)), ">.>>vv>>");
}

#[test]
fn a_tap_within_one_update_is_active() {
    let outcome = play(flick(Headless::new().wait(1), &[Key::Up]).wait(2), |ctx| {
        info!("> {}", pad().active(ctx, Key::Up));
        Ok(())
    });
    assert_eq!(said(&outcome), ["false", "true", "false"]);
}

#[test]
fn a_menu_wraps_and_takes_clicks() {
    let mut menu = CellMenu::new((10, 5), 8, [(1, "One"), (2, "Two"), (3, "Three")]);
    let script = flick(Headless::new().wait(2), &[Key::Up, Key::Enter, Key::Escape]).wait(2);
    let script = script.click(12, 6).wait(2).click(30, 6).wait(2);
    let outcome = play_with(slow(), script, move |ctx| {
        while let Some(event) = menu.poll(ctx) {
            info!("> {event:?}");
        }
        Ok(())
    });
    assert_eq!(said(&outcome), ["Pressed(3)", "Cancelled", "Pressed(2)"]);
}

#[test]
fn a_prompt_takes_letters_or_directions_up_to_its_limit() {
    let mut prompt = CellPrompt::new(3);
    let keys = [
        Key::X,
        Key::Backspace,
        Key::B,
        Key::Right,
        Key::Down,
        Key::O,
        Key::Q,
        Key::Enter,
    ];
    let outcome = play(flick(Headless::new().wait(1), &keys).wait(2), move |ctx| {
        if prompt.poll(ctx).is_some() {
            info!("> {}", prompt.text());
        }
        Ok(())
    });
    assert_eq!(said(&outcome), ["bZo"]);
}

#[test]
fn sparks_spread_and_go() {
    let script = Headless::new().wait(1).screenshot().wait(3);
    let outcome = play_with(slow(), script, |ctx| {
        if ctx.time.tick == 0 {
            Spark::new((9, 9), &[('+', 15), ('*', 15), ('*', 7)]).burst(ctx.entities);
        }
        Ok(())
    });
    assert_eq!(
        outcome.screenshots[0]
            .cells
            .to_string()
            .matches('*')
            .count(),
        8
    );
    assert!(outcome.screen.cells.to_string().trim().is_empty());
}

#[test]
fn text_is_centred_formatted_and_clipped() {
    let mut cells = Cells::new(6, 4);
    cells.print_centered("é♥", cells.bounds(), 7);
    cells.print_fmt(format_args!("{:3}\n{}", 42, 12_345_678), (-1, 1), 7);
    cells.draw_tally((0, 3), '♥', (1, 9), (4, 8));
    assert_eq!(cells.to_string(), "  é♥  \n42    \n234567\n♥ ♥ ♥ \n");
    assert_eq!([0, 2].map(|x| cells.get((x, 3)).unwrap().ink()), [4, 8]);
}
