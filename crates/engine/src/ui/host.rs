//! What widgets read of the context.

use crate::context::Context;
use mode13_ui::{Host, HostState};

impl<G> Host for Context<'_, G> {
    #[inline]
    fn host_state(&self) -> HostState<'_> {
        let has_pixels = self.background_cells.words().is_empty();
        HostState {
            time: &self.time,
            keys: self.keys,
            mouse: self.mouse,
            joystick: self.has_joystick.then_some(self.joystick),
            bounds: self.bounds,
            // `palette()` would tell `watch` that only a replay can show new colours.
            palette: has_pixels.then_some(&self.requests.palette),
            #[cfg(feature = "watch")]
            edition: self.resources.edition(),
            #[cfg(not(feature = "watch"))]
            edition: 0,
        }
    }
}
