//! A page with its dialogs: input in, events and pictures out.

use crate::stack::{Index, Stack};
use crate::{command::Command, event::Event, host::Host, panel::Panel, theme::Theme};
use alloc::{string::String, vec, vec::Vec};
use mode13_gfx::{Cells, Surface};

/// A column of widgets, with the dialogs that are open over it.
///
/// `I` names the widgets: an enum, or `&'static str`. Asking for a name that no widget has, or for
/// a value that its kind lacks, is a panic.
pub struct Page<I> {
    pub(crate) stack: Stack,
    /// For each widget of each panel.
    pub(crate) ids: Vec<Vec<Option<I>>>,
}

impl<I: Copy> Page<I> {
    /// An empty page for the middle of the screen. With an empty title it has no title bar.
    pub fn new(title: impl Into<String>) -> Self {
        let mut stack = Stack::default();
        stack.panels.push(Panel {
            title: title.into(),
            ..Panel::default()
        });
        let ids = vec![Vec::new()];
        Self { stack, ids }
    }

    /// Takes this update's input as far as the next event. Call it in `update` until it gives `None`.
    ///
    /// What the game does about an event, such as opening a dialog, holds for the input after it.
    pub fn poll(&mut self, ctx: &impl Host) -> Option<Event<I>> {
        let event = self.stack.poll(&ctx.host_state())?;
        self.name(event)
    }

    /// Takes one command in place of [`poll`](Self::poll), for a screen that has a
    /// [`Reader`](crate::Reader) and keeps some commands for itself.
    pub fn handle(&mut self, ctx: &impl Host, command: Command) -> Option<Event<I>> {
        let event = self.stack.handle(&ctx.host_state(), command)?;
        self.name(event)
    }

    /// Draws the page and its dialogs in a graphics mode.
    pub fn draw(&mut self, ctx: &impl Host, canvas: &mut Surface) {
        self.stack.draw(&ctx.host_state(), canvas);
    }

    /// Draws them in a text mode, where sizes count cells and the theme's font is not used.
    pub fn draw_cells(&mut self, ctx: &impl Host, cells: &mut Cells) {
        self.stack.draw_cells(&ctx.host_state(), cells);
    }

    /// Shows another page over this one, in this one's theme. It takes all the input until one of
    /// its buttons or Esc is pressed. Its values can be read until the next dialog opens.
    pub fn open(&mut self, mut dialog: Self) {
        let Self { stack, ids } = self;
        stack.panels[stack.active].grab = None;
        stack.active += 1;
        stack.panels.truncate(stack.active);
        stack.panels.push(dialog.stack.panels.swap_remove(0));
        stack.panels[stack.active].is_laid_out = false;
        ids.truncate(stack.active);
        ids.push(dialog.ids.swap_remove(0));
    }

    /// Closes the uppermost dialog, and returns whether there was one.
    pub fn close(&mut self) -> bool {
        self.stack.close()
    }

    /// Whether a dialog is open.
    pub fn has_dialog(&self) -> bool {
        self.stack.active != 0
    }

    /// Changes the font and colours. Colours that are left to the palette are fitted anew.
    pub fn set_theme(&mut self, theme: Theme) {
        self.stack.set_theme(theme);
    }

    fn name(&self, event: Event<Index>) -> Option<Event<I>> {
        match event {
            Event::Pressed((panel, index)) => self.ids[panel][index].map(Event::Pressed),
            Event::Changed((panel, index)) => self.ids[panel][index].map(Event::Changed),
            Event::Cancelled => Some(Event::Cancelled),
            Event::Dismissed => Some(Event::Dismissed),
        }
    }
}
