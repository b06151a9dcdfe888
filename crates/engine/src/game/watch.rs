//! What the loop does under `cargo dos watch`.

use super::BaseGame;
use alloc::{format, rc::Rc, string::String};
use mode13_core::{Rect, Result, time::step_ms, video::Vsync};
use mode13_formats::watch::{News, Orders};
use mode13_gfx::{Align, Cell, Font, color};
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;
use mode13_platform::{Canvas, Watch};

/// How often the orders are read.
const POLL_MS: u32 = 50;
/// A replay shows one update in so many, as drawing would take most of its time.
const SHOWN_EVERY: u32 = 1024;
/// The replay's last sounds all start together, so effects stay silent for this long after it.
const QUIET_MS: u32 = 500;

pub(super) struct Watching {
    watch: Rc<Watch>,
    polled_ms: u32,
    /// When the mixer's effects were last silenced, until they are heard again.
    muted_ms: Option<u32>,
    problem: String,
    font: Font,
    /// The palette's nearest to red and to white, once they are known.
    colors: Option<[u8; 2]>,
}

impl Watching {
    pub fn new() -> Option<Self> {
        Watch::current().map(|watch| Self {
            problem: watch.orders.problem.clone(),
            watch,
            polled_ms: 0,
            muted_ms: None,
            font: Font::built_in_proportional(),
            colors: None,
        })
    }
}

impl<G: 'static> BaseGame<G> {
    /// Comes before each frame. Returns whether a replayed update has taken that frame's place.
    pub(super) fn follow_watch(&mut self) -> Result<bool> {
        let now_ms = self.now_ms();
        let Some(watching) = &mut self.watching else {
            return Ok(false);
        };
        let watch = watching.watch.clone();
        if now_ms.wrapping_sub(watching.polled_ms) >= POLL_MS {
            watching.polled_ms = now_ms;
            let is_quiet_over = |since: &mut u32| now_ms.wrapping_sub(*since) >= QUIET_MS;
            if watching.muted_ms.take_if(is_quiet_over).is_some() {
                let mut audio = self.engine.audio();
                audio.set_effects_volume(audio.effects_volume());
            }
            self.engine.machine.save_input()?;
            self.restart_if_asked();
            if let Some(orders) = watch.new_orders() {
                self.obey(&watch, orders)?;
            }
        }
        if self.engine.machine.finish_resuming() {
            let (updates, seconds) = (self.updates, self.engine.time.now_ms / 1000);
            let text = format!("after {updates} updates, {seconds} s into the play");
            watch.tell(News::Said("Resumed", &text));
            self.engine.machine.side.beep(0, 0);
        }
        if !self.engine.machine.is_resuming() {
            return Ok(false);
        }
        self.replay_update(now_ms)?;
        if self.engine.requests.exit_code.is_some() {
            watch.start_afresh("from the beginning, as the replay ended the game");
        }
        Ok(true)
    }

    pub(super) fn restart_if_asked(&mut self) {
        if let Some(watching) = &self.watching
            && self.engine.machine.is_restart_asked()
        {
            watching.watch.start_afresh("from the beginning");
        }
    }

    fn obey(&mut self, watch: &Watch, orders: Orders) -> Result {
        if (orders.build, orders.play) != (watch.orders.build, watch.orders.play) {
            watch.start_again();
        }
        let engine = &mut *self.engine;
        let palette = &mut engine.requests.palette;
        match engine
            .resources
            .follow(watch, &orders, palette, self.updates)
        {
            Ok(None) => {}
            Ok(Some(names)) => {
                engine.requests.palette_changed = true;
                watch.tell(News::Said("Showing", &names));
            }
            Err(why) => {
                watch.tell(News::Said("Replaying", &format!("to show {why}")));
                watch.start_again();
            }
        }
        if let Some(watching) = &mut self.watching {
            (watching.problem, watching.colors) = (orders.problem, None);
        }
        Ok(())
    }

    fn replay_update(&mut self, now_ms: u32) -> Result {
        let queued = !self.screens.queue.changes.is_empty();
        let was_leaving = self.is_leaving();
        let hz = self.ticker.map_or(1, |ticker| ticker.hz());
        self.set_time(step_ms(self.updates, hz));
        self.update_once()?;
        self.engine.requests.screenshot = None;
        if let Some(watching) = &mut self.watching {
            self.engine.machine.side.with_mixer(&mut |mixer| {
                (mixer.effects_volume, watching.muted_ms) = (0, Some(now_ms));
            });
        }
        self.follow_mode();
        // A screen may lay itself out when it is first drawn.
        let is_new_screen = queued || was_leaving && !self.is_leaving();
        let is_shown = self.updates.is_multiple_of(SHOWN_EVERY);
        if is_new_screen || is_shown {
            self.draw_watched()?;
            self.follow_mode();
        }
        if is_shown {
            (self.engine).present(self.origin_ms.wrapping_add(now_ms), Vsync::Off);
        }
        Ok(())
    }

    /// Draws the screens, and over them whatever keeps an edit from being built.
    pub(super) fn draw_watched(&mut self) -> Result {
        self.engine.resources.set_drawing(true);
        self.screens.draw(&mut self.engine)?;
        self.engine.resources.set_drawing(false);
        let watching = self.watching.as_mut().filter(|it| !it.problem.is_empty());
        let (Some(watching), Some(buffers)) = (watching, &mut self.engine.buffers) else {
            return Ok(());
        };
        let (text, font) = (&watching.problem, &watching.font);
        match &mut buffers.canvas {
            Canvas::Pixels(surface, _) => {
                let nearest = |color| self.engine.requests.palette.nearest(color);
                // A fade or a new screen changes the palette.
                let is_new = self.engine.requests.palette_changed;
                let known = watching.colors.filter(|_| !is_new);
                let colors = known.unwrap_or_else(|| [[128, 0, 0], [255; 3]].map(nearest));
                watching.colors = Some(colors);
                let width = surface.bounds().width;
                let height = font.measure_wrapped(text, width - 4).height;
                let area = Rect::new(0, 0, width, height + 4);
                surface.fill_rect(area, colors[0]);
                surface.draw_wrapped(font, text, area.inset(2), Align::TopLeft, colors[1]);
            }
            Canvas::Cells(cells, _) => {
                for (line, y) in text.lines().zip(0..) {
                    let row = Rect::new(0, y, cells.bounds().width, 1);
                    cells.fill_rect(row, Cell::new(' ', color::WHITE, color::RED));
                    cells.print(line, (0, y), color::WHITE);
                }
            }
        }
        Ok(())
    }
}
