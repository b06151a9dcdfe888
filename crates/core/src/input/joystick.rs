//! What the joystick did during one frame.

use super::buttons::Buttons;

/// An axis at the end of its travel, either way.
pub const FULL_TILT: i32 = 256;
/// A direction goes down past the first and up within the second, so that jitter makes no presses.
const PRESS_TILT: i32 = FULL_TILT / 2;
const RELEASE_TILT: i32 = FULL_TILT * 3 / 8;

/// A joystick's button, or a direction taken as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoyButton {
    /// The first button, usually the trigger.
    A,
    /// The second.
    B,
    /// The third, on sticks and pads that have four.
    C,
    /// The fourth.
    D,
    /// The stick is over half way to the left.
    Left,
    /// Likewise, to the right.
    Right,
    /// Likewise, away from the player.
    Up,
    /// Likewise, towards the player.
    Down,
}

impl JoyButton {
    /// The four real buttons.
    pub const FIRE: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];
    /// The four directions.
    pub const DIRECTIONS: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Where the stick is, and what its buttons did since the frame before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JoystickState {
    /// From -[`FULL_TILT`] at the left to [`FULL_TILT`] at the right; 0 in the dead zone.
    pub x: i32,
    /// Likewise, from up to down.
    pub y: i32,
    buttons: Buttons,
}

impl JoystickState {
    /// Whether the button is held.
    pub fn down(&self, button: JoyButton) -> bool {
        self.buttons.down & button.bit() != 0
    }

    /// Whether the button went down during the frame.
    pub fn pressed(&self, button: JoyButton) -> bool {
        self.buttons.pressed & button.bit() != 0
    }

    /// Whether the button came up during the frame.
    pub fn released(&self, button: JoyButton) -> bool {
        self.buttons.released & button.bit() != 0
    }

    /// Notes that a button is down or up.
    pub fn record(&mut self, button: JoyButton, down: bool) {
        self.buttons.record(button.bit(), if down { !0 } else { 0 });
    }

    /// Notes all four real buttons, from A in bit 0.
    #[inline]
    pub fn record_fire(&mut self, down: u8) {
        self.buttons.record(0x0F, down);
    }

    /// Notes where the stick is, and presses or releases the directions.
    pub fn tilt(&mut self, x: i32, y: i32) {
        let [x, y] = [x, y].map(|it| it.clamp(-FULL_TILT, FULL_TILT));
        (self.x, self.y) = (x, y);
        for (direction, tilt) in JoyButton::DIRECTIONS.into_iter().zip([-x, x, -y, y]) {
            let threshold = match self.down(direction) {
                true => RELEASE_TILT,
                false => PRESS_TILT,
            };
            self.record(direction, tilt > threshold);
        }
    }

    /// Starts the next frame: forgets the changes and keeps the place and what is held.
    pub fn next_frame(&mut self) {
        self.buttons.next_frame();
    }
}
