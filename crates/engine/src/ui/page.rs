//! A page with its dialogs: input in, events and pixels out.

use super::command::{Command, Reader};
use super::widget::{Kind, Reply};
use super::{Colors, Theme, paint::Painter, panel::Panel};
use crate::Context;
use alloc::{string::String, vec, vec::Vec};
use mode13_gfx::Surface;

/// The caret is on for this long, and then off for as long.
const BLINK_MS: u32 = 256;

/// What the player did. `I` names a widget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<I> {
    /// Pressed a button, picked a list's selected item, or pressed Enter in a line edit.
    Pressed(I),
    /// Changed a widget's value, text or selection.
    Changed(I),
    /// Pressed Esc, or the joystick's second button, with no dialog open.
    Cancelled,
    /// Did so in a dialog, which closed it.
    Dismissed,
}

/// A column of widgets, with the dialogs that are open over it.
///
/// `I` names the widgets: an enum, or `&'static str`. Asking for a name that no widget has, or for
/// a value that its kind lacks, is a panic.
pub struct Page<I> {
    /// The page's own, the open dialogs, and then those that closed since one was last opened.
    pub(super) layers: Vec<Layer<I>>,
    /// Which of those takes the input.
    pub(super) active: usize,
    /// The default is made on first use, since a page that becomes a dialog needs none.
    pub(super) theme: Option<Theme>,
    fitted: Colors,
    drawn_frame: Option<u32>,
    reader: Reader,
    input_ms: u32,
}

pub(super) struct Layer<I> {
    pub panel: Panel,
    /// For each of its widgets.
    pub ids: Vec<Option<I>>,
}

impl<I: Copy> Page<I> {
    /// An empty page for the middle of the screen. With an empty title it has no title bar.
    pub fn new(title: impl Into<String>) -> Self {
        let panel = Panel {
            title: title.into(),
            ..Panel::default()
        };
        let ids = Vec::new();
        Self {
            layers: vec![Layer { panel, ids }],
            active: 0,
            theme: None,
            fitted: Colors::default(),
            drawn_frame: None,
            reader: Reader::default(),
            input_ms: 0,
        }
    }

    /// Takes this update's input as far as the next event. Call it in `update` until it gives `None`.
    ///
    /// What the game does about an event, such as opening a dialog, holds for the input after it.
    pub fn poll<G>(&mut self, ctx: &Context<G>) -> Option<Event<I>> {
        if self.reader.begin(ctx) {
            self.layers[self.active].panel.grab = None;
        }
        while let Some(command) = self.reader.next(ctx) {
            if !matches!(command, Command::Move(_)) {
                self.input_ms = ctx.time.now_ms;
            }
            if command == Command::Cancel {
                let closed = self.close();
                return Some(if closed {
                    Event::Dismissed
                } else {
                    Event::Cancelled
                });
            }
            let font = &self.theme.get_or_insert_default().font;
            let Layer { panel, ids } = &mut self.layers[self.active];
            panel.lay_out(ctx.bounds, font);
            match panel.handle(command, font) {
                Some((index, Reply::Changed)) => return ids[index].map(Event::Changed),
                Some((index, Reply::Pressed)) => {
                    let event = ids[index].map(Event::Pressed);
                    if let Kind::Button = panel.widgets[index].kind {
                        self.close();
                    }
                    return event;
                }
                _ => {}
            }
        }
        // Scrolling depends on the layouts before it, so those must not depend on the draws.
        self.lay_out(ctx);
        None
    }

    /// Draws the page and its dialogs.
    pub fn draw<G>(&mut self, ctx: &Context<G>, canvas: &mut Surface) {
        self.lay_out(ctx);
        let theme = self.theme.get_or_insert_default();
        let before = self.drawn_frame.replace(ctx.time.frame);
        let has_appeared = before.is_none_or(|it| ctx.time.frame.wrapping_sub(it) > 1);
        if has_appeared && theme.colors.is_none() {
            self.fitted = Colors::fitted(ctx.palette());
        }
        let painter = Painter {
            font: &theme.font,
            colors: theme.colors.unwrap_or(self.fitted),
            shows_caret: ctx.time.since(self.input_ms) % (2 * BLINK_MS) < BLINK_MS,
        };
        for (index, layer) in self.layers[..=self.active].iter().enumerate() {
            if !layer.panel.widgets.is_empty() {
                painter.panel(canvas, &layer.panel, index == self.active);
            }
        }
    }

    /// Shows another page over this one, in this one's theme. It takes all the input until one of
    /// its buttons or Esc is pressed. Its values can be read until the next dialog opens.
    pub fn open(&mut self, dialog: Self) {
        self.layers[self.active].panel.grab = None;
        self.active += 1;
        self.layers.truncate(self.active);
        self.layers.extend(dialog.layers.into_iter().take(1));
    }

    /// Closes the uppermost dialog, and returns whether there was one.
    pub fn close(&mut self) -> bool {
        let was_open = self.has_dialog();
        self.active -= usize::from(was_open);
        was_open
    }

    /// Whether a dialog is open.
    pub fn has_dialog(&self) -> bool {
        self.active != 0
    }

    /// Changes the font and colours. Colours that are left to the palette are fitted anew.
    pub fn set_theme(&mut self, theme: Theme) {
        (self.theme, self.drawn_frame) = (Some(theme), None);
        for layer in &mut self.layers {
            layer.panel.is_laid_out = false;
        }
    }

    fn lay_out<G>(&mut self, ctx: &Context<G>) {
        let font = &self.theme.get_or_insert_default().font;
        for layer in &mut self.layers[..=self.active] {
            layer.panel.lay_out(ctx.bounds, font);
        }
    }
}
