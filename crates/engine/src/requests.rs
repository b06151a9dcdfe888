//! What a screen can ask of the loop.

use crate::context::{Change, Context, Destination, Screen};
use crate::pointer::Pointer;
use crate::quit_keys::EngineController;
use crate::storage::save_screenshot;
use crate::transition::{ActiveTransition, Transition};
use alloc::boxed::Box;
use mode13_gfx::Palette;

/// A screen to go to: any [`Screen`], a box of one, or the name that
/// [`add_screen`](crate::BaseGame::add_screen) gave one. `Kind` only tells these apart.
///
/// A screen that is given as a value is dropped when it is hidden. One with a name is kept.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a `Screen<{G}>` nor a screen's name")]
pub trait NextScreen<G, Kind> {
    #[doc(hidden)]
    fn destination(self) -> Destination<G>;
}

impl<G, S: Screen<G> + 'static> NextScreen<G, ()> for S {
    fn destination(self) -> Destination<G> {
        let (name, screen) = (core::any::type_name::<S>(), Box::new(self));
        Destination {
            name,
            screen: Some(screen),
        }
    }
}

impl<G> NextScreen<G, Self> for Box<dyn Screen<G>> {
    fn destination(self) -> Destination<G> {
        Destination {
            name: "in a box",
            screen: Some(self),
        }
    }
}

impl<G> NextScreen<G, Self> for &'static str {
    fn destination(self) -> Destination<G> {
        Destination {
            name: self,
            screen: None,
        }
    }
}

impl<G> NextScreen<G, Self> for &&'static str {
    fn destination(self) -> Destination<G> {
        Destination {
            name: self,
            screen: None,
        }
    }
}

impl<G> NextScreen<G, Self> for Destination<G> {
    fn destination(self) -> Self {
        self
    }
}

impl<G> Context<'_, G> {
    /// Queues a change to one screen in place of all that are showing, for the start of the next
    /// update. It overrides the changes queued before it.
    pub fn switch_to<K>(&mut self, screen: impl NextScreen<G, K>) {
        self.queue.changes.clear();
        if self.queue.after_transition.take().is_some() {
            (self.requests.transition, self.requests.palette_changed) = (None, true);
        }
        self.queue
            .changes
            .push(Change::Switch(screen.destination()));
    }

    /// Like [`switch_to`](Self::switch_to), through a fade or a wipe.
    pub fn switch_with<K>(&mut self, screen: impl NextScreen<G, K>, transition: Transition) {
        self.queue.after_transition = Some(screen.destination());
        self.requests.transition = Some(ActiveTransition::new(transition));
        self.requests.palette_changed = true;
    }

    /// Queues putting a screen over this one, which rests until that is popped.
    pub fn push<K>(&mut self, screen: impl NextScreen<G, K>) {
        self.queue.changes.push(Change::Push(screen.destination()));
    }

    /// Queues taking the active screen away. The game ends if none is left.
    pub fn pop(&mut self) {
        self.queue.changes.push(Change::Pop);
    }

    /// Ends the game after this frame, with exit code 0.
    pub fn quit(&mut self) {
        self.exit(0);
    }

    /// Ends the game after this frame, with an exit code for DOS. The first call counts.
    pub fn exit(&mut self, code: u8) {
        self.requests.exit_code.get_or_insert(code);
    }

    /// Chooses the keys with which the engine ends the game, from the next update on.
    pub fn set_controller(&mut self, controller: EngineController) {
        self.requests.controller = controller;
    }

    /// Shows or hides the frame rate, the time that frames take and the memory in use.
    pub fn show_stats(&mut self, shown: bool) {
        self.requests.shows_stats = shown;
    }

    /// Saves this frame, once it is drawn, as the first of `SHOT0001.PCX` and so on that is free;
    /// in a text mode, as `.TXT`. A failure is logged, and the game goes on.
    pub fn take_screenshot(&mut self) {
        self.requests.screenshot = Some(|canvas, palette| match save_screenshot(canvas, palette) {
            Ok(path) => log::info!("saved {path}"),
            Err(error) => log::warn!("no screenshot: {error}"),
        });
    }

    /// Chooses what the engine draws at the mouse's position, above all else. It starts hidden.
    pub fn set_pointer(&mut self, pointer: Pointer) {
        let shown = self.requests.pointer.as_ref();
        // A game may say so at every update.
        if !shown.is_some_and(|shown| shown.pointer().is_same(&pointer)) {
            self.requests.pointer = pointer.into_overlay();
        }
    }

    /// The colours of this frame. A game starts with [`Palette::default`].
    pub fn palette(&self) -> &Palette {
        #[cfg(feature = "watch")]
        self.resources.note_colors_read();
        &self.requests.palette
    }

    /// The colours, to change. They reach the screen together with this frame.
    pub fn palette_mut(&mut self) -> &mut Palette {
        #[cfg(feature = "watch")]
        self.resources.note_colors_read();
        self.requests.palette_changed = true;
        &mut self.requests.palette
    }

    /// Replaces all the colours.
    pub fn set_palette(&mut self, palette: &Palette) {
        self.palette_mut().clone_from(palette);
    }
}
