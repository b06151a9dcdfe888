//! Changes of screen that go through black.

use mode13_gfx::{Cell, Palette, Rect};
use mode13_platform::Canvas;

/// How one screen gives way to the next, and in how many milliseconds.
///
/// The old screen stands still for the first half, and the new one runs during the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    /// The colours sink to black and rise again.
    Fade(u16),
    /// A black curtain crosses the screen from left to right.
    WipeRight(u16),
    /// Likewise, from top to bottom.
    WipeDown(u16),
}

/// A transition under way.
#[derive(Clone, Copy)]
pub(crate) struct ActiveTransition {
    transition: Transition,
    /// Whether the old screen still shows.
    pub is_leaving: bool,
    /// Within the present half.
    elapsed_ms: u32,
    /// The colour nearest black, once it is known for the present screen.
    black: Option<u8>,
}

impl ActiveTransition {
    pub fn new(transition: Transition) -> Self {
        Self {
            transition,
            is_leaving: true,
            elapsed_ms: 0,
            black: None,
        }
    }

    pub fn is_over(&self) -> bool {
        !self.is_leaving && self.progress() == 255
    }

    /// Lets time pass. Returns whether the next screen's turn has come.
    pub fn advance(&mut self, ms: u32) -> bool {
        // The first half ends on a whole black frame, which hides however long the change takes.
        if self.progress() == 255 && self.is_leaving {
            (self.elapsed_ms, self.black, self.is_leaving) = (0, None, false);
            return true;
        }
        // A slow `show` must not use up the second half.
        self.elapsed_ms += ms.min(100);
        false
    }

    /// The palette to show, if it is not the game's own.
    pub fn palette(&self, own: &Palette) -> Option<Palette> {
        let darkness = if self.is_leaving {
            self.progress()
        } else {
            255 - self.progress()
        };
        matches!(self.transition, Transition::Fade(_)).then(|| own.faded([0; 3], darkness as u8))
    }

    /// A wipe's curtain, and the rest of the screen.
    pub fn parts(&self, bounds: Rect) -> Option<[Rect; 2]> {
        let edge = |len: i32| len * self.progress() as i32 / 255;
        let (mut passed, mut ahead) = (bounds, bounds);
        match self.transition {
            Transition::Fade(_) => return None,
            Transition::WipeRight(_) => {
                passed.width = edge(bounds.width);
                (ahead.x, ahead.width) = (passed.width, bounds.width - passed.width);
            }
            Transition::WipeDown(_) => {
                passed.height = edge(bounds.height);
                (ahead.y, ahead.height) = (passed.height, bounds.height - passed.height);
            }
        }
        Some(match self.is_leaving {
            true => [passed, ahead],
            false => [ahead, passed],
        })
    }

    /// Draws the curtain, if there is one.
    pub fn draw(&mut self, canvas: &mut Canvas, bounds: Rect, palette: &Palette) {
        let Some([curtain, _]) = self.parts(bounds) else {
            return;
        };
        match canvas {
            Canvas::Pixels(surface, _) => {
                surface.fill_rect(
                    curtain,
                    *self.black.get_or_insert_with(|| palette.nearest([0; 3])),
                );
            }
            Canvas::Cells(cells, _) => cells.fill_rect(curtain, Cell::BLANK),
        }
    }

    /// Through the present half, from 0 to 255.
    fn progress(&self) -> u32 {
        let (Transition::Fade(ms) | Transition::WipeRight(ms) | Transition::WipeDown(ms)) =
            self.transition;
        (self.elapsed_ms * 510)
            .checked_div(ms.into())
            .map_or(255, |progress| progress.min(255))
    }
}
