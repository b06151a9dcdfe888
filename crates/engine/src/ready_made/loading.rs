use crate::context::{Context, Destination, Screen};
use crate::requests::NextScreen;
use alloc::{rc::Rc, string::String, vec::Vec};
use mode13_core::Result;
use mode13_formats::manifest::Kind;
use mode13_gfx::{Cell, Cells, Rect, Surface, color};

/// How far some work has come. A task sets it, and a screen shows it; clones share one value.
#[derive(Clone, Debug, Default)]
pub struct Progress(Rc<core::cell::Cell<(usize, usize)>>);

impl Progress {
    /// Notes that `done` of `total` parts are done.
    pub fn set(&self, done: usize, total: usize) {
        self.0.set((done.min(total), total));
    }

    /// The part of `whole` that is done.
    pub fn of(&self, whole: i32) -> i32 {
        let (done, total) = self.0.get();
        (i64::from(whole) * done as i64)
            .checked_div(total as i64)
            .unwrap_or(0) as i32
    }
}

/// A screen that loads all that the manifest lists behind a progress bar, and then shows another.
///
/// The bar is drawn over the background, in the palette's colour nearest white.
pub struct Loading<G = ()> {
    next: Destination<G>,
    progress: Progress,
    ink: u8,
}

impl<G> Loading<G> {
    /// One that goes on to `next`.
    pub fn then<K>(next: impl NextScreen<G, K>) -> Self {
        Self {
            next: next.destination(),
            progress: Progress::default(),
            ink: color::WHITE,
        }
    }
}

impl<G: 'static> Screen<G> for Loading<G> {
    fn show(&mut self, ctx: &mut Context<G>) -> Result {
        self.ink = ctx.palette().nearest([u8::MAX; 3]);
        let named = |kind| {
            ctx.resources
                .names(kind)
                .map(move |name| (kind, String::from(name)))
        };
        let all: Vec<_> = Kind::ALL.into_iter().flat_map(named).collect();
        let (name, screen) = (self.next.name, self.next.screen.take());
        let (next, progress) = (Destination { name, screen }, self.progress.clone());
        // A frame for each would make a long manifest wait on the display.
        let batch = all.len().div_ceil(32).max(1);
        ctx.entities.spawn_task(async move |task| {
            for (index, (kind, name)) in all.iter().enumerate() {
                if index % batch == 0 {
                    task.next_update().await;
                }
                task.with(|ctx| ctx.resources.load(*kind, name))?;
                progress.set(index + 1, all.len());
            }
            task.with(|ctx| ctx.switch_to(next));
            Ok(())
        });
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<G>, canvas: &mut Surface) -> Result {
        let (x, y, width) = (
            ctx.bounds.width / 4,
            ctx.bounds.height / 2,
            ctx.bounds.width / 2,
        );
        canvas.draw_rect(Rect::new(x - 2, y - 5, width + 4, 10), self.ink);
        canvas.fill_rect(Rect::new(x, y - 3, self.progress.of(width), 6), self.ink);
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<G>, cells: &mut Cells) -> Result {
        let (x, y, width) = (
            ctx.bounds.width / 4,
            ctx.bounds.height / 2,
            ctx.bounds.width / 2,
        );
        for (len, mark) in [(width, '░'), (self.progress.of(width), '█')] {
            cells.fill_rect(
                Rect::new(x, y, len, 1),
                Cell::new(mark, color::WHITE, color::BLACK),
            );
        }
        Ok(())
    }
}
