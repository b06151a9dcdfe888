//! A picture in place of a page's plain box.

use crate::page::Page;
use alloc::rc::Rc;
use mode13_gfx::{NinePatch, Rect, Surface};

/// A trait, so that a game with plain boxes links no nine-patches.
pub trait Backdrop {
    fn border(&self) -> i32;
    fn draw(&self, on: &mut Surface, area: Rect, now_ms: u32);
}

impl Backdrop for NinePatch {
    fn border(&self) -> i32 {
        self.border()
    }

    fn draw(&self, on: &mut Surface, area: Rect, now_ms: u32) {
        on.draw_nine_patch(self, area, now_ms);
    }
}

impl<I: Copy> Page<I> {
    /// Draws its box and those of its dialogs from a picture, in a graphics mode.
    #[must_use]
    pub fn framed(mut self, patch: NinePatch) -> Self {
        self.stack.backdrop = Some(Rc::new(patch));
        self.stack.forget_layout(0);
        self
    }
}
