//! The keys, the mouse and the joystick.

use crate::{Ctx, rules::Input};
use mode13::{Binding, Controller, FULL_TILT, math::Fixed, prelude::*};

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Forward,
    Back,
    Left,
    Right,
    StepLeft,
    StepRight,
    Cast,
    Map,
    Pause,
}

pub const HELP: [&str; 7] = [
    "Up, Down, W, S: walk",
    "Left, Right, mouse: turn",
    "A, D: step aside",
    "Space, Ctrl, click: cast a spark",
    "Tab, M: map    Esc, P: pause",
    "Joystick: A casts, B pauses",
    "Doors open as you come near.",
];

pub fn defaults() -> Controller<Act> {
    use {JoyButton as Joy, Key::*};
    let any = |keys: &[Key], other: Binding| -> Vec<Binding> {
        keys.iter().map(|&key| key.into()).chain([other]).collect()
    };
    let mut cast = any(&[Space, LeftCtrl, RightCtrl], Joy::A.into());
    cast.push(Button::Left.into());
    Controller::new()
        .action(Act::Forward, "Forward", any(&[Up, W], Joy::Up.into()))
        .action(Act::Back, "Back", any(&[Down, S], Joy::Down.into()))
        .action(Act::Left, "Left", any(&[Left], Joy::Left.into()))
        .action(Act::Right, "Right", any(&[Right], Joy::Right.into()))
        .action(Act::StepLeft, "StepLeft", any(&[A], Joy::C.into()))
        .action(Act::StepRight, "StepRight", any(&[D], Joy::D.into()))
        .action(Act::Cast, "Cast", cast)
        .action(Act::Map, "Map", any(&[Tab], M.into()))
        .action(Act::Pause, "Pause", any(&[Escape, P], Joy::B.into()))
}

pub fn read(ctx: &Ctx) -> Input {
    let pad = &ctx.state.pad;
    let mouse_speed = ctx.state.options.borrow().page.value("Mouse");
    let axis = |less, more| Fixed::new(pad.axis(ctx, less, more)) / FULL_TILT;
    Input {
        forward: axis(Act::Back, Act::Forward),
        aside: axis(Act::StepLeft, Act::StepRight),
        turn: axis(Act::Left, Act::Right),
        look: ctx.mouse.motion.0.wrapping_mul(mouse_speed * 6),
        casts: pad.active(ctx, Act::Cast),
    }
}
