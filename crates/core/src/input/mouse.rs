//! What the mouse did during one frame.

use super::buttons::Buttons;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The left one.
    Left,
    /// The right one.
    Right,
    /// The middle one.
    Middle,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Where the pointer is, and all that the buttons did since the frame before.
///
/// A click shorter than a frame is both pressed and released, and not down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MouseState {
    /// The pointer's column, in pixels or text cells.
    pub x: i32,
    /// The pointer's row.
    pub y: i32,
    /// How far the mouse moved right and down, in its own steps. The screen's edge is no limit.
    pub motion: (i32, i32),
    /// Where the pointer was when a button last went down, which in a long frame is not where it is.
    pub pressed_at: (i32, i32),
    buttons: Buttons,
}

impl MouseState {
    /// Whether the button is held.
    pub fn down(&self, button: Button) -> bool {
        self.buttons.down & button.bit() != 0
    }

    /// Whether the button went down during the frame.
    pub fn pressed(&self, button: Button) -> bool {
        self.buttons.pressed & button.bit() != 0
    }

    /// Whether the button came up during the frame.
    pub fn released(&self, button: Button) -> bool {
        self.buttons.released & button.bit() != 0
    }

    /// Notes that a button is down or up, at the pointer's present place.
    pub fn record(&mut self, button: Button, down: bool) {
        if down && !self.down(button) {
            self.pressed_at = (self.x, self.y);
        }
        self.buttons.record(button.bit(), if down { !0 } else { 0 });
    }

    /// Starts the next frame: forgets the changes and keeps the place and what is held.
    pub fn next_frame(&mut self) {
        self.buttons.next_frame();
        self.motion = (0, 0);
    }
}
