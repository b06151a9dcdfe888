//! A menu and a prompt that stand alone in a text mode, without the cost of a page.

use crate::command::{Command, Reader};
use crate::event::{Event, Reply};
use crate::{host::Host, list::List, name::NameEntry};
use alloc::vec::Vec;
use mode13_gfx::{Cell, Cells, Point, Rect};

/// A column of choices in a text mode, for keyboard, mouse and joystick.
pub struct CellMenu<I> {
    ids: Vec<I>,
    list: List,
    area: Rect,
    reader: Reader,
}

impl<I: Copy + PartialEq> CellMenu<I> {
    /// A menu whose first row starts at `at`, with that one selected.
    pub fn new(
        at: impl Into<Point>,
        width: u16,
        items: impl IntoIterator<Item = (I, &'static str)>,
    ) -> Self {
        let (mut ids, at) = (Vec::new(), at.into());
        let captions = items.into_iter().map(|(id, caption)| {
            ids.push(id);
            caption
        });
        Self {
            list: List::new(captions, i32::MAX as usize),
            area: Rect::new(at.x, at.y, width.into(), ids.len() as i32),
            ids,
            reader: Reader::default(),
        }
    }

    /// Takes this update's input as far as the next [`Event::Pressed`] or [`Event::Cancelled`].
    pub fn poll(&mut self, ctx: &impl Host) -> Option<Event<I>> {
        loop {
            let command = self.reader.next(ctx)?.without_typing();
            if command == Command::Cancel {
                return Some(Event::Cancelled);
            }
            if let Reply::Pressed = self.list.handle_as_menu(command, self.area, 1) {
                return self
                    .ids
                    .get(self.list.selected)
                    .copied()
                    .map(Event::Pressed);
            }
        }
    }

    /// Moves the selection to an item, if there is one of that name.
    pub fn select(&mut self, id: I) {
        let index = self.ids.iter().position(|&own| own == id);
        self.list.select(index.unwrap_or(self.list.selected));
    }

    /// Changes what an item says.
    pub fn set_caption(&mut self, id: I, caption: &'static str) {
        if let Some(index) = self.ids.iter().position(|&own| own == id) {
            self.list.items[index] = caption.into();
        }
    }

    /// Draws the items in `ink`, and the selected one as a bar with its own ink and paper.
    pub fn draw(&self, cells: &mut Cells, ink: u8, (bar_ink, bar_paper): (u8, u8)) {
        for (item, row, is_selected) in self.list.shown(self.area, 1) {
            if is_selected {
                cells.fill_rect(row, Cell::new(' ', bar_ink, bar_paper));
                cells.put(row.origin(), '►', bar_ink);
                cells.put((row.right() - 1, row.y), '◄', bar_ink);
            }
            let ink = if is_selected { bar_ink } else { ink };
            cells.print_centered(&item.text, row, ink);
        }
    }
}

/// Asks for a short text, such as a name, in a text mode. For a joystick, up and down change the
/// last letter, right adds one and left takes it away.
pub struct CellPrompt {
    name: NameEntry,
    limit: u8,
    reader: Reader,
}

impl CellPrompt {
    /// An empty prompt for up to `limit` characters.
    pub fn new(limit: u8) -> Self {
        Self {
            name: NameEntry::new(limit, b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
            limit,
            reader: Reader::default(),
        }
    }

    /// Call it when a game ends. Typing then replaces the last name, and keys are ignored until the
    /// prompt [is ready](Self::is_ready).
    pub fn offer(&mut self) {
        self.name.offer();
    }

    /// False from an [`offer`](Self::offer) until the player has pressed nothing for 0.6 seconds.
    pub fn is_ready(&self) -> bool {
        self.name.is_ready()
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.name.text()
    }

    /// Takes this update's input as far as the next [`Event::Pressed`] or [`Event::Cancelled`].
    pub fn poll(&mut self, ctx: &impl Host) -> Option<Event<()>> {
        loop {
            match self.name.read(&mut self.reader, ctx)? {
                Command::Accept => return Some(Event::Pressed(())),
                Command::Cancel => return Some(Event::Cancelled),
                command => _ = self.name.handle(command),
            }
        }
    }

    /// Draws the text and a caret, in a field one cell wider than the limit.
    pub fn draw(&self, cells: &mut Cells, at: impl Into<Point>, ink: u8, paper: u8) {
        let at = at.into();
        let field = Rect::new(at.x, at.y, i32::from(self.limit) + 1, 1);
        cells.fill_rect(field, Cell::new(' ', ink, paper));
        let caret = if self.is_ready() { "_" } else { "" };
        cells.print_fmt(format_args!("{}{caret}", self.text()), at, ink);
    }
}
