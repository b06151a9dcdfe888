//! What the engine adds to a frame once the screens have drawn it.

use super::Engine;
use crate::display::{Canvas, Display};
use crate::platform::{Native, Platform, Video};
use crate::replay::Source;
use crate::{stats::Stats, storage};

impl Engine {
    /// Whether a transition still shows the old screen.
    pub fn is_leaving(&self) -> bool {
        self.requests.passage.is_some_and(|it| it.is_leaving())
    }

    /// Moves any transition on by an update. Returns the next screen when its turn has come.
    pub fn advance_transition(&mut self) -> Option<&'static str> {
        let passage = self.requests.passage.as_mut()?;
        let next = passage.advance(self.time.delta_ms);
        self.requests.passage.take_if(|it| it.is_over());
        self.requests.palette_changed = true;
        if next.is_some() {
            self.requests.changes.clear();
        }
        next
    }

    /// Shows the back buffer and the palette at the next retrace. The frame began at `began_ms`.
    pub fn present(&mut self, began_ms: u32) {
        if let Some(passage) = &mut self.requests.passage {
            let bounds = self.display.bounds();
            passage.draw(&mut self.display.canvas, bounds, &self.requests.palette);
        }
        self.add_to_checksum();
        if core::mem::take(&mut self.requests.takes_screenshot) {
            match storage::save_screenshot(&self.display.canvas, &self.requests.palette) {
                Ok(path) => log::info!("saved {path}"),
                Err(error) => log::warn!("no screenshot: {error}"),
            }
        }
        self.draw_stats(began_ms);

        if let Some(video) = self.machine.video() {
            let palette = &self.requests.palette;
            if core::mem::take(&mut self.requests.palette_changed) {
                let faded = self.requests.passage.and_then(|it| it.palette(palette));
                Video::set_palette(video, faded.as_ref().unwrap_or(palette));
                self.overlay.palette_changed();
            }
            let Display {
                mode,
                canvas,
                video_bytes,
                ..
            } = &mut self.display;
            let pointer = (&self.requests.pointer, &self.input.mouse, palette);
            self.overlay.with_pointer(pointer, canvas, |canvas| {
                *video_bytes = canvas.present(*mode, video);
            });
        }
        self.input.next_frame();
        self.audio().tidy();
    }

    fn add_to_checksum(&mut self) {
        // It takes most of a 386's frame, and only the log shows it.
        let (Source::Replay(replay), true) =
            (&mut self.source, log::log_enabled!(log::Level::Info))
        else {
            return;
        };
        let mut add = |bytes: &[u8]| {
            replay.add_to_checksum(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        };
        add(self.requests.palette.colors().as_flattened());
        match &self.display.canvas {
            Canvas::None => {}
            Canvas::Pixels(surface, _) => add(surface.pixels()),
            Canvas::Cells(cells, _) => {
                replay.add_to_checksum(cells.words().iter().copied().map(u32::from))
            }
        }
        if self.time.tick % 256 == 255 {
            log::info!("replay: checksum {:08X} so far", replay.checksum);
        }
    }

    fn draw_stats(&mut self, began_ms: u32) {
        if !self.requests.shows_stats {
            self.stats = None;
            return;
        }
        let now_ms = self.machine.now_ms();
        let stats = self.stats.get_or_insert_with(|| Stats::new(now_ms));
        stats.count(
            now_ms,
            now_ms.wrapping_sub(began_ms),
            Native::heap_bytes(),
            &self.requests.palette,
        );
        stats.draw(&mut self.display.canvas);
    }
}
