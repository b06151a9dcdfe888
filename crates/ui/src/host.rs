//! What widgets need from the program that shows them.

use core::ops::Deref;
use mode13_core::input::{JoystickState, Keys, MouseState};
use mode13_core::{Rect, time::Time};
use mode13_gfx::Palette;

/// A program that shows widgets. The engine's `Context` is one.
pub trait Host {
    /// The input and the screen, as they are in this update.
    fn host_state(&self) -> HostState<'_>;
}

impl<T: Deref<Target: Host>> Host for T {
    fn host_state(&self) -> HostState<'_> {
        (**self).host_state()
    }
}

/// What a [`Host`] gives.
pub struct HostState<'a> {
    /// The clock. Input is read once for each `tick`.
    pub time: &'a Time,
    /// The keyboard.
    pub keys: &'a Keys,
    /// The mouse.
    pub mouse: &'a MouseState,
    /// The joystick, if there is one.
    pub joystick: Option<&'a JoystickState>,
    /// The screen, in pixels or in cells.
    pub bounds: Rect,
    /// The colours of a graphics mode, or `None` in a text mode.
    pub palette: Option<&'a Palette>,
    /// Changes when resources are edited under the running program, so that colours are fitted anew.
    pub edition: u32,
}
