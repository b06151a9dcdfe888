//! Screens, and the ways from one to another.

mod loading;
mod pause;
mod stack;
mod transition;

pub use loading::{Loading, Progress};
pub use pause::Pause;
pub(crate) use stack::Screens;
pub(crate) use transition::Passage;
pub use transition::Transition;

use crate::{Cells, Context, Result};
use mode13_gfx::Surface;

/// One state of a game, such as its menu or a level. `G` is the state that all screens share.
///
/// An error from any method ends the game: the machine is restored and `run` returns it.
#[allow(unused_variables)]
pub trait Screen<G = ()> {
    /// Called once on every screen, in the order they were added, when the video mode is set.
    fn post_init(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when this is switched to or pushed.
    fn show(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when this is switched from or popped. Quitting drops a screen without hiding it.
    fn hide(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when another screen is pushed over this one.
    fn pause(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when that one is popped.
    fn resume(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Advances the active screen: once a frame, or at each fixed step.
    fn update(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Draws a frame. `canvas` starts as a copy of the background buffer.
    fn draw(&mut self, ctx: &mut Context<G>, canvas: &mut Surface) -> Result {
        Ok(())
    }

    /// Takes the place of [`draw`](Self::draw) in a text mode. `cells` starts as a copy of
    /// [`Context::background_cells`].
    fn draw_cells(&mut self, ctx: &mut Context<G>, cells: &mut Cells) -> Result {
        Ok(())
    }

    /// Whether the screen below shows through this one, as a game does through its pause menu.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether this frame starts from the background. A screen that paints over everything, as a
    /// tilemap does, says no and saves the copy. It then starts from the frame before.
    fn uses_background(&self) -> bool {
        true
    }
}
