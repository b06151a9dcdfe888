//! The overlay that shows frame time and memory.

use alloc::string::String;
use core::fmt::Write;
use mode13_gfx::{Cell, Font, Palette, Rect, color};
use mode13_platform::Canvas;

const PERIOD_MS: u32 = 500;

pub(crate) struct Stats {
    font: Font,
    text: String,
    /// The palette's nearest to black and to white.
    colors: [u8; 2],
    started_ms: u32,
    frames: u32,
    busy_ms: u32,
    worst_ms: u32,
}

impl Stats {
    pub fn new(now_ms: u32) -> Self {
        Self {
            font: Font::built_in_proportional(),
            text: String::with_capacity(80),
            colors: [color::BLACK, color::WHITE],
            started_ms: now_ms,
            frames: 0,
            busy_ms: 0,
            worst_ms: 0,
        }
    }

    /// Counts a frame whose updates and drawing took `busy_ms`.
    pub fn count(&mut self, now_ms: u32, busy_ms: u32, heap_bytes: usize, palette: &Palette) {
        self.frames += 1;
        self.busy_ms += busy_ms;
        self.worst_ms = self.worst_ms.max(busy_ms);
        let elapsed_ms = now_ms.wrapping_sub(self.started_ms);
        if elapsed_ms >= PERIOD_MS {
            let (rate, tenths) = (
                (self.frames * 1000 + elapsed_ms / 2) / elapsed_ms,
                self.busy_ms * 10 / self.frames,
            );
            let (whole, tenth, worst, heap) =
                (tenths / 10, tenths % 10, self.worst_ms, heap_bytes / 1024);
            self.text.clear();
            let _ = write!(
                self.text,
                "{rate} fps  {whole}.{tenth} ms (max {worst})  {heap} KB"
            );
            self.colors = [0, u8::MAX].map(|level| palette.nearest([level; 3]));
            (self.started_ms, self.frames, self.busy_ms, self.worst_ms) = (now_ms, 0, 0, 0);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        match canvas {
            _ if self.text.is_empty() => {}
            Canvas::Pixels(surface, _) => {
                let size = self.font.measure(&self.text);
                surface.fill_rect(
                    Rect::new(0, 0, size.width + 4, size.height + 2),
                    self.colors[0],
                );
                surface.draw_text(&self.font, &self.text, (2, 1), self.colors[1]);
            }
            Canvas::Cells(cells, _) => {
                cells.fill_rect(Rect::new(0, 0, self.text.len() as i32, 1), Cell::BLANK);
                cells.print(&self.text, (0, 0), color::WHITE);
            }
        }
    }
}
