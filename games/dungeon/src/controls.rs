//! What the keys and the joystick mean.

use mode13::{Controller, JoyButton as Joy, Key};

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Up,
    Down,
    Left,
    Right,
    Throw,
    Drink,
    Pause,
}

pub fn controller() -> Controller<Act> {
    [
        (Act::Up, "Up", [Key::Up, Key::W, Key::Numpad8], Joy::Up),
        (
            Act::Down,
            "Down",
            [Key::Down, Key::S, Key::Numpad2],
            Joy::Down,
        ),
        (
            Act::Left,
            "Left",
            [Key::Left, Key::A, Key::Numpad4],
            Joy::Left,
        ),
        (
            Act::Right,
            "Right",
            [Key::Right, Key::D, Key::Numpad6],
            Joy::Right,
        ),
        (
            Act::Throw,
            "Throw",
            [Key::Space, Key::F, Key::Numpad0],
            Joy::A,
        ),
        (
            Act::Drink,
            "Drink",
            [Key::Enter, Key::E, Key::NumpadEnter],
            Joy::B,
        ),
        (Act::Pause, "Pause", [Key::Escape, Key::P, Key::F1], Joy::C),
    ]
    .into_iter()
    .fold(Controller::new(), |pad, (act, name, keys, button)| {
        pad.action(
            act,
            name,
            keys.map(Into::into).into_iter().chain([button.into()]),
        )
    })
}
