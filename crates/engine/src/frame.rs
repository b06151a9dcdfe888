//! What the engine adds to a frame once the screens have drawn it.

use crate::engine::Engine;
use crate::stats::Stats;
use mode13_core::{Point, video::Vsync};
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;

impl Engine {
    /// Shows the back buffer and the palette. The frame began at `began_ms`.
    pub fn present(&mut self, began_ms: u32, vsync: Vsync) {
        let (Some(buffers), requests) = (&mut self.buffers, &mut self.requests) else {
            return;
        };
        let (machine, canvas, palette) =
            (&mut self.machine, &mut buffers.canvas, &requests.palette);
        if let Some(transition) = &mut requests.transition {
            transition.draw(canvas, self.mode.bounds(), palette);
        }
        machine.count_frame(canvas, palette, self.time.tick);
        if let Some(save) = requests.screenshot.take() {
            save(canvas, palette);
        }
        if requests.shows_stats {
            let now_ms = machine.side.now_ms();
            let stats = self.stats.get_or_insert_with(|| Stats::new(now_ms));
            stats.count(
                now_ms,
                now_ms.wrapping_sub(began_ms),
                machine.side.heap_bytes(),
                palette,
            );
            stats.draw(canvas);
        } else if self.stats.is_some() {
            self.stats = None;
        }

        let is_new = core::mem::take(&mut requests.palette_changed);
        let at = Point::new(machine.input.mouse.x, machine.input.mouse.y);
        let mut pointer = requests.pointer.as_mut().filter(|_| self.is_mouse_used);
        if let Some(pointer) = &mut pointer {
            pointer.put_on(canvas, at, palette, is_new);
        }
        self.video_bytes = match &requests.transition {
            Some(transition) if is_new => {
                let faded = transition.palette(palette);
                machine
                    .side
                    .present(canvas, faded.as_ref().or(Some(palette)), vsync)
            }
            _ => machine
                .side
                .present(canvas, is_new.then_some(palette), vsync),
        };
        if let Some(pointer) = pointer {
            pointer.take_off(canvas, at);
        }
        machine.input.next_frame();
        self.audio().tidy();
    }
}
