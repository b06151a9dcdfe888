//! What the player does with the keyboard, the mouse and the joystick.

mod buttons;
mod joystick;
mod key;
mod keys;
mod layout;
mod mouse;

pub use joystick::{FULL_TILT, JoyButton, JoystickState};
pub use key::{Action, Key, KeyEvent, Modifiers};
pub use keys::{Keys, MAX_EVENTS};
pub use layout::Layout;
pub use mouse::{Button, MouseState};

/// All that the player does, as one update sees it.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The keyboard.
    pub keys: Keys,
    /// The mouse, which never changes if there is none.
    pub mouse: MouseState,
    /// Whether there is a mouse.
    pub has_mouse: bool,
    /// The joystick, which never changes if there is none.
    pub joystick: JoystickState,
    /// Whether there is a joystick.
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
