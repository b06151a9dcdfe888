//! Changing the video mode, and how frames wait for the retrace.

use crate::context::Context;
use alloc::{format, vec::Vec};
use mode13_core::{Mode, Result, video::Vsync};
use mode13_gfx::{Cells, Surface};
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;
use mode13_platform::{Device, Display};

impl<G> Context<'_, G> {
    /// The video mode.
    pub fn mode(&self) -> Mode {
        self.requests.display.mode
    }

    /// Changes the video mode at once, with a blank background and the same palette.
    /// [`bounds`](Self::bounds) then has the new size.
    ///
    /// If the card lacks the mode or memory is short, the error says so, and the game can go on in
    /// the mode that it has.
    #[inline(always)]
    pub fn set_mode(&mut self, mode: Mode) -> Result {
        self.set_display(mode.into())
    }

    fn set_display(&mut self, display: Display) -> Result {
        let mode = display.mode;
        if mode == self.mode() {
            return Ok(());
        }
        let (width, height) = mode.size();
        // For the canvas and the background, with half as much again for all else.
        let needed = 5 * usize::from(width) * usize::from(height) / 2;
        let reserved = Vec::<u8>::new().try_reserve_exact(needed);
        reserved
            .map_err(|_| format!("{width}x{height} needs {} KB of free memory", needed >> 10))?;
        // Even a change that fails may lose the palette.
        self.requests.palette_changed = true;
        let input = &mut Default::default();
        (self.audio.side).start(Device::Video(display), self.config, input)?;
        self.requests.has_new_mode = true;
        log::info!("video mode {mode:?}");
        (*self.background, *self.background_cells) = backgrounds(mode);
        (self.requests.display, self.bounds) = (display, mode.bounds());
        Ok(())
    }

    /// Chooses when frames get to the screen, from this one on.
    pub fn set_vsync(&mut self, vsync: Vsync) {
        self.requests.vsync = vsync;
    }
}

/// The one that the mode does not use is empty.
pub(crate) fn backgrounds(mode: Mode) -> (Surface, Cells) {
    let (width, height) = mode.size();
    let (pixels, cells) = if mode.is_text() { (0, 1) } else { (1, 0) };
    let surface = Surface::new(pixels * width, pixels * height);
    (surface, Cells::new(cells * width, cells * height))
}
