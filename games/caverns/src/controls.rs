//! The keys and the joystick.

use crate::{Game, rules::Input};
use mode13::{Binding, Controller, prelude::*, storage::Settings};

/// Holds the options, and any bindings that the player has written in.
pub const SETTINGS_FILE: &str = "CAVERNS.INI";

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Left,
    Right,
    Down,
    Jump,
    Pause,
}

pub fn defaults() -> Controller<Act> {
    let either =
        |a: Key, b: Key, joy: JoyButton| -> [Binding; 3] { [a.into(), b.into(), joy.into()] };
    Controller::new()
        .action(
            Act::Left,
            "Left",
            either(Key::Left, Key::A, JoyButton::Left),
        )
        .action(
            Act::Right,
            "Right",
            either(Key::Right, Key::D, JoyButton::Right),
        )
        .action(
            Act::Down,
            "Down",
            either(Key::Down, Key::S, JoyButton::Down),
        )
        .action(Act::Jump, "Jump", either(Key::Space, Key::Up, JoyButton::A))
        .action(
            Act::Pause,
            "Pause",
            either(Key::Escape, Key::P, JoyButton::B),
        )
}

pub fn load(pad: &mut Controller<Act>) {
    pad.restore(&Settings::open(SETTINGS_FILE), "Controls");
}

pub fn read(ctx: &Context<Game>) -> Input {
    let pad = &ctx.state.pad;
    Input {
        across: i32::from(pad.down(ctx, Act::Right)) - i32::from(pad.down(ctx, Act::Left)),
        down: pad.down(ctx, Act::Down),
        jump_pressed: pad.pressed(ctx, Act::Jump),
        jump_held: pad.down(ctx, Act::Jump),
    }
}

/// Whether the player asks to go on from a card.
pub fn goes_on(ctx: &Context<Game>) -> bool {
    ctx.state.pad.pressed(ctx, Act::Jump) || ctx.keys.pressed(Key::Enter)
}
