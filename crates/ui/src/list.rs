//! Items of which one is selected: a scrolling list, a menu, or a choice that shows just that one.

use crate::{command::Command, event::Reply, metrics::Metrics};
use alloc::{string::String, vec::Vec};
use mode13_gfx::{Point, Rect};

/// A line of a list or menu. Any text converts into one.
pub struct Item {
    pub(crate) text: String,
    pub(crate) is_heading: bool,
}

impl Item {
    /// A line that the selection passes over. An empty one makes a gap.
    pub fn heading(text: impl Into<String>) -> Self {
        Self {
            is_heading: true,
            ..text.into().into()
        }
    }
}

impl<T: Into<String>> From<T> for Item {
    fn from(text: T) -> Self {
        Self {
            text: text.into(),
            is_heading: false,
        }
    }
}

#[derive(Default)]
pub struct List {
    pub items: Vec<Item>,
    pub selected: usize,
    /// The first item in view.
    pub top: usize,
    pub rows: usize,
    /// A menu's selection goes round, follows the pointer, and is picked by one click.
    pub is_menu: bool,
    /// Whether the click that is under way can pick an item.
    pub is_armed: bool,
    /// Whether it began on the scroll bar.
    is_dragged: bool,
}

impl List {
    pub fn new(items: impl IntoIterator<Item = impl Into<Item>>, rows: usize) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        let mut list = Self {
            items,
            rows: rows.max(1),
            ..Self::default()
        };
        list.select(0);
        list
    }

    pub fn text(&self) -> &str {
        self.items.get(self.selected).map_or("", |item| &item.text)
    }

    /// Selects the nearest item that there is, and scrolls to it and its heading.
    pub fn select(&mut self, index: usize) {
        let index = index.min(self.items.len().saturating_sub(1));
        self.selected = self
            .seek(index, 1)
            .or_else(|| self.seek(index, -1))
            .unwrap_or(0);
        let above = self.seek(self.selected.wrapping_sub(1), -1);
        let earliest = (self.selected + 1).saturating_sub(self.rows);
        let latest = above.map_or(0, |above| above + 1);
        self.top = self.top.min(self.hidden()).min(latest).max(earliest);
    }

    /// The items in view, each with its row of `area` and whether it is selected.
    pub fn shown(&self, area: Rect, height: i32) -> impl Iterator<Item = (&Item, Rect, bool)> {
        let indices = self.top..self.items.len().min(self.top + self.rows);
        indices.map(move |index| {
            let y = area.y.saturating_add((index - self.top) as i32 * height);
            let item = &self.items[index];
            (
                item,
                Rect { y, height, ..area },
                index == self.selected && !item.is_heading,
            )
        })
    }

    /// Where the items show, and the scroll bar beside them, which is empty if all fit.
    pub fn parts(&self, field: Rect, metrics: &Metrics) -> (Rect, Rect) {
        let mut items = field.inset(metrics.border);
        let width = if self.hidden() == 0 { 0 } else { metrics.grip };
        items.width -= width;
        let bar = Rect::new(items.right(), items.y, width, items.height);
        (items, bar)
    }

    pub fn thumb(&self, bar: Rect, metrics: &Metrics) -> Rect {
        let share = bar.height as usize * self.rows / self.items.len().max(self.rows);
        let height = (share as i32)
            .max(metrics.grip - metrics.border)
            .min(bar.height);
        let along = (bar.height - height) as u64 * self.top as u64 / self.hidden().max(1) as u64;
        Rect::new(bar.x, bar.y + along as i32, bar.width, height)
    }

    pub fn handle(&mut self, command: Command, field: Rect, metrics: &Metrics) -> Reply {
        let before = self.selected;
        let (items, bar) = match command {
            Command::Press(_) | Command::Move(_) | Command::Release(_) => {
                self.parts(field, metrics)
            }
            // Keys are quicker without them.
            _ => Default::default(),
        };
        if self.items.get(before).is_none_or(|item| item.is_heading) {
            return Reply::Ignored;
        }
        match command {
            Command::Press(at) => (self.is_dragged, self.is_armed) = (bar.contains(at), false),
            Command::Release(_) => self.is_dragged = false,
            _ => {}
        }
        let item_at = |at| self.item_at(at, items, metrics.item);
        let index = match command {
            Command::Home => 0,
            Command::End => usize::MAX,
            Command::Page(by) => before.saturating_add_signed(by as isize * self.rows as isize),
            Command::Type { character, .. } => self.next_with_initial(character),
            Command::Press(at) | Command::Move(at) if self.is_dragged => {
                self.scroll_to(at.y, bar, metrics);
                return Reply::Taken;
            }
            _ if self.is_menu => return self.handle_as_menu(command, items, metrics.item),
            Command::Accept => return Reply::Pressed,
            // A held key stops at the end, and a fresh press goes on to the next widget.
            Command::Vertical { by, is_repeat } => match self.step(by) {
                None if !is_repeat => return Reply::Ignored,
                next => next.unwrap_or(before),
            },
            Command::Press(at) => {
                let index = item_at(at);
                self.is_armed = index == Some(before);
                index.unwrap_or(before)
            }
            Command::Release(at) if self.is_armed && item_at(at) == Some(before) => {
                return Reply::Pressed;
            }
            _ => return Reply::Ignored,
        };
        self.select(index);
        Reply::changed_if(self.selected != before)
    }

    /// Handles the commands in which a menu differs from a list. Its items are `height` apart.
    pub fn handle_as_menu(&mut self, command: Command, area: Rect, height: i32) -> Reply {
        let before = self.selected;
        let item_at = |at| {
            let index = self.item_at(at, area, height);
            index.filter(|&index| !self.items[index].is_heading)
        };
        let index = match command {
            Command::Accept => return Reply::Pressed,
            Command::Vertical { by, .. } => {
                self.step(by).or(Some(if by < 0 { usize::MAX } else { 0 }))
            }
            Command::Move(at) => item_at(at),
            Command::Press(at) => {
                let index = item_at(at);
                self.is_armed = index.is_some();
                index
            }
            Command::Release(at) => {
                let is_picked = self.is_armed && item_at(at) == Some(before);
                self.is_armed = false;
                return if is_picked {
                    Reply::Pressed
                } else {
                    Reply::Taken
                };
            }
            _ => return Reply::Ignored,
        };
        if let Some(index) = index {
            self.select(index);
        }
        Reply::changed_if(self.selected != before)
    }

    /// Handles a command as a choice does, wrapping around.
    pub fn handle_as_choice(&mut self, command: Command, field: Rect, metrics: &Metrics) -> Reply {
        let back_arrow = Rect {
            width: metrics.em,
            ..field
        };
        let by = match command {
            Command::Horizontal(by) => by,
            Command::Release(at) if back_arrow.contains(at) => -1,
            Command::Accept | Command::Release(_) => 1,
            _ => return Reply::Ignored,
        };
        self.handle_as_menu(
            Command::Vertical {
                by,
                is_repeat: false,
            },
            field,
            1,
        )
    }

    /// The first item that is no heading, from `index` in a direction.
    #[inline(always)]
    fn seek(&self, mut index: usize, by: i32) -> Option<usize> {
        while self.items.get(index)?.is_heading {
            index = index.wrapping_add_signed(by as isize);
        }
        Some(index)
    }

    fn step(&self, by: i32) -> Option<usize> {
        self.seek(self.selected.wrapping_add_signed(by as isize), by)
    }

    fn item_at(&self, at: Point, area: Rect, height: i32) -> Option<usize> {
        let row = area.contains(at).then(|| at.y - area.y)? / height;
        Some(self.top + row as usize).filter(|&index| index < self.items.len())
    }

    fn hidden(&self) -> usize {
        self.items.len().saturating_sub(self.rows)
    }

    fn scroll_to(&mut self, y: i32, bar: Rect, metrics: &Metrics) {
        let thumb = self.thumb(bar, metrics).height;
        let travel = (bar.height - thumb).max(1);
        let along = (y - bar.y - thumb / 2).clamp(0, travel) as u64;
        self.top = ((along * self.hidden() as u64 + travel as u64 / 2) / travel as u64) as usize;
    }

    fn next_with_initial(&self, initial: char) -> usize {
        let matches = |&index: &usize| {
            let Item { text, is_heading } = &self.items[index];
            !is_heading && text.starts_with(|first: char| first.eq_ignore_ascii_case(&initial))
        };
        let mut others = (self.selected + 1..self.items.len()).chain(0..self.selected);
        others.find(matches).unwrap_or(self.selected)
    }
}
