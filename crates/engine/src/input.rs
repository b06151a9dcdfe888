use crate::{JoystickState, Key, Keys, MouseState};

/// All that the player does, as one update sees it.
#[derive(Default)]
pub(crate) struct Input {
    pub keys: Keys,
    pub mouse: MouseState,
    pub has_mouse: bool,
    pub joystick: JoystickState,
    pub has_joystick: bool,
}

impl Input {
    /// Forgets the presses and keeps what is held.
    pub fn next_frame(&mut self) {
        self.keys.next_frame();
        self.mouse.next_frame();
        self.joystick.next_frame();
    }
}

/// The keys with which the engine itself ends a game. Ctrl+C and Ctrl+Break always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineController {
    /// Alt+Q.
    #[default]
    AltQ,
    /// Esc, and Alt+Q too.
    Escape,
    /// None: the game decides.
    Null,
}

impl EngineController {
    pub(crate) fn quits(self, keys: &Keys) -> bool {
        self != Self::Null && keys.pressed_with_alt(Key::Q)
            || self == Self::Escape && keys.pressed(Key::Escape)
    }
}
