//! A menu and a prompt for the text modes.

use super::Event;
use super::command::{Command, Reader};
use crate::{Cell, Cells, Context};
use alloc::{string::String, vec::Vec};
use mode13_gfx::{Point, Rect};

/// A column of choices in a text mode, for keyboard, mouse and joystick.
pub struct CellMenu<I> {
    items: Vec<(I, &'static str)>,
    top: Rect,
    selected: usize,
    /// Whether a click that began on an item is under way.
    is_held: bool,
    reader: Reader,
}

impl<I: Copy + PartialEq> CellMenu<I> {
    /// A menu whose first row starts at `at`, with that one selected.
    pub fn new(
        at: impl Into<Point>,
        width: u16,
        items: impl IntoIterator<Item = (I, &'static str)>,
    ) -> Self {
        let at = at.into();
        Self {
            items: items.into_iter().collect(),
            top: Rect::new(at.x, at.y, width.into(), 1),
            selected: 0,
            is_held: false,
            reader: Reader::default(),
        }
    }

    /// Takes this update's input as far as the next [`Event::Pressed`] or [`Event::Cancelled`].
    pub fn poll<G>(&mut self, ctx: &Context<G>) -> Option<Event<I>> {
        self.reader.begin(ctx);
        let count = self.items.len() as i32;
        let area = Rect::new(self.top.x, self.top.y, self.top.width, count);
        while let Some(command) = self.reader.next(ctx) {
            let was_held = self.is_held;
            match command {
                Command::Press(at) => self.is_held = area.contains(at),
                Command::Release(_) => self.is_held = false,
                _ => {}
            }
            match command {
                Command::Cancel => return Some(Event::Cancelled),
                Command::Vertical { by, .. } => {
                    self.selected = (self.selected as i32 + by).rem_euclid(count.max(1)) as usize;
                }
                Command::Move(at) | Command::Press(at) if area.contains(at) => {
                    self.selected = (at.y - area.y) as usize;
                }
                Command::Release(at) if was_held && self.row(self.selected).contains(at) => {
                    return self.press();
                }
                Command::Accept
                | Command::Type {
                    character: ' ',
                    is_repeat: false,
                } => return self.press(),
                _ => {}
            }
        }
        None
    }

    /// Moves the selection to an item, if there is one of that name.
    pub fn select(&mut self, id: I) {
        let index = self.items.iter().position(|item| item.0 == id);
        self.selected = index.unwrap_or(self.selected);
    }

    /// Changes what an item says.
    pub fn set_caption(&mut self, id: I, caption: &'static str) {
        for item in self.items.iter_mut().filter(|item| item.0 == id) {
            item.1 = caption;
        }
    }

    /// Draws the items in `ink`, and the selected one as a bar with its own ink and paper.
    pub fn draw(&self, cells: &mut Cells, ink: u8, (bar_ink, bar_paper): (u8, u8)) {
        for (index, (_, caption)) in self.items.iter().enumerate() {
            let row = self.row(index);
            if index == self.selected {
                cells.fill_rect(row, Cell::new(' ', bar_ink, bar_paper));
                cells.put(row.origin(), '►', bar_ink);
                cells.put((row.right() - 1, row.y), '◄', bar_ink);
            }
            let ink = if index == self.selected { bar_ink } else { ink };
            cells.print_centered(caption, row, ink);
        }
    }

    fn press(&self) -> Option<Event<I>> {
        Some(Event::Pressed(self.items.get(self.selected)?.0))
    }

    fn row(&self, index: usize) -> Rect {
        let y = self.top.y.saturating_add(index as i32);
        Rect { y, ..self.top }
    }
}

/// Asks for a short text, such as a name, in a text mode. For a joystick, up and down change the
/// last letter, right adds one and left takes it away.
pub struct CellPrompt {
    text: String,
    limit: u8,
    reader: Reader,
}

impl CellPrompt {
    /// An empty prompt for up to `limit` characters.
    pub fn new(limit: u8) -> Self {
        Self {
            text: String::new(),
            limit,
            reader: Reader::default(),
        }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes this update's input as far as the next [`Event::Pressed`] or [`Event::Cancelled`].
    pub fn poll<G>(&mut self, ctx: &Context<G>) -> Option<Event<()>> {
        self.reader.begin(ctx);
        while let Some(command) = self.reader.next(ctx) {
            let added = match command {
                Command::Accept => return Some(Event::Pressed(())),
                Command::Cancel => return Some(Event::Cancelled),
                Command::Backspace | Command::Horizontal(..0) => self.text.pop().and(None),
                Command::Horizontal(_) => Some('A'),
                Command::Vertical { by, .. } => {
                    let last = self.text.pop().filter(char::is_ascii_alphabetic);
                    let letter = last.map_or(0, |it| it.to_ascii_uppercase() as i32 - 65 - by);
                    Some(char::from(b'A' + letter.rem_euclid(26) as u8))
                }
                Command::Type { character, .. } => Some(character),
                _ => None,
            };
            if self.text.chars().count() < self.limit.into() {
                self.text.extend(added);
            }
        }
        None
    }

    /// Draws the text and a caret, in a field one cell wider than the limit.
    pub fn draw(&self, cells: &mut Cells, at: impl Into<Point>, ink: u8, paper: u8) {
        let at = at.into();
        let field = Rect::new(at.x, at.y, i32::from(self.limit) + 1, 1);
        cells.fill_rect(field, Cell::new(' ', ink, paper));
        cells.print_fmt(format_args!("{}_", self.text), at, ink);
    }
}
