//! Items of which one is selected: a scrolling list, or a choice that shows just that one.

use super::command::Command;
use super::widget::Reply;
use alloc::{string::String, vec::Vec};
use mode13_gfx::{Font, Point, Rect};

const BAR_WIDTH: i32 = 7;
const SHORTEST_THUMB: i32 = 6;

pub(super) struct List {
    pub items: Vec<String>,
    pub selected: usize,
    /// The first item in view.
    pub top: usize,
    pub rows: usize,
    /// Whether the latest click began on the item that was already selected.
    is_second_click: bool,
}

pub(super) fn item_height(font: &Font) -> i32 {
    font.height().max(0) + 2
}

impl List {
    pub fn new(items: impl IntoIterator<Item = impl Into<String>>, rows: u8) -> Self {
        Self {
            items: items.into_iter().map(Into::into).collect(),
            selected: 0,
            top: 0,
            rows: rows.max(1).into(),
            is_second_click: false,
        }
    }

    /// Selects the nearest item that there is, and scrolls to it.
    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.items.len().saturating_sub(1));
        let earliest = (self.selected + 1).saturating_sub(self.rows);
        self.top = self.top.min(self.hidden()).clamp(earliest, self.selected);
    }

    /// Where the items show, and the scroll bar beside them, which is empty if all fit.
    pub fn parts(&self, field: Rect) -> (Rect, Rect) {
        let mut items = field.inset(1);
        let width = if self.hidden() == 0 { 0 } else { BAR_WIDTH };
        items.width -= width;
        let bar = Rect::new(items.right(), items.y, width, items.height);
        (items, bar)
    }

    pub fn thumb(&self, bar: Rect) -> Rect {
        let share = bar.height as usize * self.rows / self.items.len().max(self.rows);
        let height = (share as i32).max(SHORTEST_THUMB).min(bar.height);
        let along = (bar.height - height) as u64 * self.top as u64 / self.hidden().max(1) as u64;
        Rect::new(bar.x, bar.y + along as i32, bar.width, height)
    }

    pub fn handle(
        &mut self,
        command: Command,
        field: Rect,
        font: &Font,
        is_dragged: &mut bool,
    ) -> Reply {
        let Some(last) = self.items.len().checked_sub(1) else {
            return Reply::Ignored;
        };
        let (before, (items, bar)) = (self.selected, self.parts(field));
        let item_at = |at: Point| {
            let row = items.contains(at).then(|| at.y - items.y)? / item_height(font);
            Some(self.top + row as usize).filter(|&index| index <= last)
        };
        let moved = |by: i32| before.saturating_add_signed(by as isize).min(last);
        if let Command::Press(at) = command {
            *is_dragged = bar.contains(at);
            self.is_second_click = item_at(at) == Some(before);
        }
        let index = match command {
            Command::Accept => return Reply::Pressed,
            // A held key stops at the end, and a fresh press goes on to the next widget.
            Command::Vertical { by, is_repeat } if is_repeat || moved(by) != before => moved(by),
            Command::Leap(by) => moved(by * self.rows as i32),
            Command::Home => 0,
            Command::End => last,
            Command::Type { character, .. } => self.next_with_initial(character),
            Command::Press(at) | Command::Move(at) if *is_dragged => {
                self.scroll_to(at.y, bar);
                return Reply::Taken;
            }
            Command::Press(at) => item_at(at).unwrap_or(before),
            Command::Release(at) if self.is_second_click && item_at(at) == Some(before) => {
                return Reply::Pressed;
            }
            _ => return Reply::Ignored,
        };
        self.select(index);
        Reply::changed_if(index != before)
    }

    /// Handles a command as a choice does, wrapping around.
    pub fn cycle(&mut self, command: Command, field: Rect) -> Reply {
        let (before, count) = (self.selected, self.items.len().max(1));
        let back_arrow = Rect {
            width: field.height,
            ..field
        };
        self.select(match command {
            Command::Horizontal(..0) => (before + count - 1) % count,
            Command::Release(at) if back_arrow.contains(at) => (before + count - 1) % count,
            Command::Horizontal(_) | Command::Accept | Command::Release(_) => (before + 1) % count,
            _ => return Reply::Ignored,
        });
        Reply::changed_if(self.selected != before)
    }

    fn hidden(&self) -> usize {
        self.items.len().saturating_sub(self.rows)
    }

    fn scroll_to(&mut self, y: i32, bar: Rect) {
        let thumb = self.thumb(bar).height;
        let travel = (bar.height - thumb).max(1);
        let along = (y - bar.y - thumb / 2).clamp(0, travel) as u64;
        self.top = ((along * self.hidden() as u64 + travel as u64 / 2) / travel as u64) as usize;
    }

    fn next_with_initial(&self, initial: char) -> usize {
        let matches = |&index: &usize| {
            let first = self.items[index].chars().next();
            first.is_some_and(|it| it.eq_ignore_ascii_case(&initial))
        };
        let mut others = (self.selected + 1..self.items.len()).chain(0..self.selected);
        others.find(matches).unwrap_or(self.selected)
    }
}
