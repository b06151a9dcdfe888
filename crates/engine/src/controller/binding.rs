//! One input that can trigger an action.

use crate::context::Context;
use alloc::format;
use core::fmt::{self, Display};
use core::str::FromStr;
use mode13_core::Error;
use mode13_core::input::{Action, Button, FULL_TILT, JoyButton, Key, Layout, Modifiers};

/// A key, a mouse button, or a joystick's button or direction.
///
/// It displays and parses as in a settings file: `Space`, `Mouse Left`, `Joy A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// A place on the keyboard.
    Key(Key),
    /// A button of the mouse.
    Mouse(Button),
    /// A button or a direction of the joystick.
    Joy(JoyButton),
}

/// What an input does in one update.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub down: bool,
    pub pressed: bool,
    pub released: bool,
}

impl Binding {
    /// The first input that went down in this update, for a "press a key" prompt.
    pub fn capture<G>(ctx: &Context<G>) -> Option<Self> {
        let key = ctx
            .keys
            .events()
            .iter()
            .find(|it| it.action == Action::Press);
        let key = key.map(|event| Self::Key(event.key));
        key.or_else(|| Self::buttons().find(|it| it.state(ctx).pressed))
    }

    /// Its name for the player. A key is named for what it types in `layout`.
    pub fn label(self, layout: Layout) -> impl Display {
        let typed = match self {
            Self::Key(key) if key != Key::Space && !key.name().starts_with("Numpad") => {
                layout.character(key, Modifiers::NONE)
            }
            _ => None,
        };
        fmt::from_fn(move |f| match typed {
            Some(character) => character.to_ascii_uppercase().fmt(f),
            None => self.fmt(f),
        })
    }

    pub(super) fn state<G>(self, ctx: &Context<G>) -> State {
        let (keys, mouse, stick) = (ctx.keys, ctx.mouse, ctx.joystick);
        let (down, pressed, released) = match self {
            Self::Key(it) => (keys.down(it), keys.pressed(it), keys.released(it)),
            Self::Mouse(it) => (mouse.down(it), mouse.pressed(it), mouse.released(it)),
            Self::Joy(it) => (stick.down(it), stick.pressed(it), stick.released(it)),
        };
        State {
            down,
            pressed,
            released,
        }
    }

    pub(super) fn strength<G>(self, ctx: &Context<G>) -> i32 {
        let tilt = match self {
            Self::Joy(JoyButton::Left) => -ctx.joystick.x,
            Self::Joy(JoyButton::Right) => ctx.joystick.x,
            Self::Joy(JoyButton::Up) => -ctx.joystick.y,
            Self::Joy(JoyButton::Down) => ctx.joystick.y,
            _ => {
                // A tap within one update still moves.
                let state = self.state(ctx);
                FULL_TILT * i32::from(state.down || state.pressed)
            }
        };
        tilt.max(0)
    }

    fn buttons() -> impl Iterator<Item = Self> {
        let stick = JoyButton::FIRE.into_iter().chain(JoyButton::DIRECTIONS);
        Button::ALL
            .map(Self::Mouse)
            .into_iter()
            .chain(stick.map(Self::Joy))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(Button::Left) => "Mouse Left",
            Self::Mouse(Button::Right) => "Mouse Right",
            Self::Mouse(Button::Middle) => "Mouse Middle",
            Self::Joy(JoyButton::A) => "Joy A",
            Self::Joy(JoyButton::B) => "Joy B",
            Self::Joy(JoyButton::C) => "Joy C",
            Self::Joy(JoyButton::D) => "Joy D",
            Self::Joy(JoyButton::Left) => "Joy Left",
            Self::Joy(JoyButton::Right) => "Joy Right",
            Self::Joy(JoyButton::Up) => "Joy Up",
            Self::Joy(JoyButton::Down) => "Joy Down",
        }
    }
}

impl Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Binding {
    type Err = Error;

    /// Letter case and spaces do not count, and `Esc`, `Return` and `1` are understood.
    fn from_str(text: &str) -> Result<Self, Error> {
        fn letters(text: &str) -> impl Iterator<Item = u8> {
            text.bytes()
                .filter(|it| !it.is_ascii_whitespace())
                .map(|it| it.to_ascii_lowercase())
        }
        let is = |name: &str| letters(name).eq(letters(text));
        let mut all = Key::ALL
            .iter()
            .copied()
            .map(Self::Key)
            .chain(Self::buttons());
        let found = all.find(|binding| match binding.name() {
            "Escape" if is("Esc") => true,
            "Enter" if is("Return") => true,
            name => is(name) || name.strip_prefix("Digit").is_some_and(is),
        });
        found.ok_or_else(|| {
            let text = text.trim();
            Error::new(format!(
                "\"{text}\" is not an input such as LeftCtrl, Mouse Left or Joy A"
            ))
        })
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Button> for Binding {
    fn from(button: Button) -> Self {
        Self::Mouse(button)
    }
}

impl From<JoyButton> for Binding {
    fn from(button: JoyButton) -> Self {
        Self::Joy(button)
    }
}
