//! One box of widgets, and the focus among them.

use crate::widget::{Kind, Widget};
use crate::{command::Command, event::Reply, metrics::Metrics};
use alloc::{string::String, vec::Vec};
use mode13_gfx::{Align, Point, Rect};

#[derive(Default)]
pub struct Panel {
    pub title: String,
    pub widgets: Vec<Widget>,
    /// Where it goes, if not in the middle of the screen.
    pub place: Option<(Rect, Align)>,
    pub width: Option<i32>,
    pub is_bare: bool,
    pub focus: Option<usize>,
    /// While the mouse's button is held on the focused widget, whether the pointer is still on it.
    pub grab: Option<bool>,
    pub frame: Rect,
    /// How far a panel that is too tall has been moved up.
    pub scroll: i32,
    pub is_laid_out: bool,
}

impl Panel {
    /// Returns which widget took the command, and how.
    pub fn handle(&mut self, command: Command, metrics: &Metrics) -> Option<(usize, Reply)> {
        match (command, self.grab) {
            (Command::Press(at), _) => {
                self.grab = None;
                self.set_focus(self.widget_at(at)?);
                self.grab = Some(true);
            }
            (Command::Move(at), Some(_)) => self.grab = Some(self.widget_at(at) == self.focus),
            (Command::Move(at), None) => {
                // A nudge of the mouse must not interrupt typing.
                if !matches!(self.widgets[self.focus?].kind, Kind::Edit(_)) {
                    self.set_focus(self.widget_at(at)?);
                }
                if !matches!(&self.widgets[self.focus?].kind, Kind::List(list) if list.is_menu) {
                    return None;
                }
            }
            (Command::Release(_), _) => _ = self.grab.take()?,
            _ => {}
        }
        let focus = self.focus?;
        let reply = self.widgets[focus].handle(command, metrics);
        if let Reply::Ignored = reply {
            self.navigate(focus, command);
        }
        Some((focus, reply))
    }

    pub fn add(&mut self, widget: Widget) {
        self.widgets.push(widget);
        self.settle_focus();
        self.is_laid_out = false;
    }

    pub fn set_focus(&mut self, index: usize) {
        if self.focus != Some(index) && self.widgets[index].takes_focus() {
            (self.focus, self.grab) = (Some(index), None);
            self.is_laid_out &= !self.is_scrolled_to_fit();
        }
    }

    /// Moves the focus on if it is nowhere, or on a widget that cannot have it.
    pub fn settle_focus(&mut self) {
        if !self
            .focus
            .is_some_and(|index| self.widgets[index].takes_focus())
        {
            let (count, from) = (self.widgets.len(), self.focus.unwrap_or(0));
            let mut order = (from..count).chain(0..from);
            self.focus = order.find(|&index| self.widgets[index].takes_focus());
            (self.grab, self.is_laid_out) = (None, false);
        }
    }

    fn is_scrolled_to_fit(&self) -> bool {
        let last = self.widgets.last();
        self.scroll != 0 || last.is_some_and(|last| last.area.bottom() > self.frame.bottom())
    }

    fn navigate(&mut self, focus: usize, command: Command) {
        let count = self.widgets.len();
        let row = |index: usize| self.widgets[index].area.y;
        let is_list = matches!(self.widgets[focus].kind, Kind::List(_));
        let seek = |from: usize, by: i32, suits: &dyn Fn(usize) -> bool| {
            let step = if by < 0 { count - 1 } else { 1 };
            let mut order = (1..=count).map(|steps| (from + steps * step) % count);
            order.find(|&index| self.widgets[index].takes_focus() && suits(index))
        };
        let next = match command {
            Command::Tab(by) => seek(focus, by, &|_| true),
            // This is a joystick's way out of a long list.
            Command::Horizontal(by) if is_list => seek(focus, by, &|_| true),
            Command::Horizontal(by) => seek(focus, by, &|index| row(index) == row(focus)),
            Command::Vertical { by, .. } => seek(focus, by, &|index| row(index) != row(focus))
                .or_else(|| seek(focus, by, &|_| true)),
            Command::Home => seek(count - 1, 1, &|_| true),
            Command::End => seek(0, -1, &|_| true),
            _ => None,
        };
        if let Some(next) = next {
            self.set_focus(next);
        }
    }

    fn widget_at(&self, at: Point) -> Option<usize> {
        let is_hit = |widget: &Widget| widget.area.contains(at) && widget.takes_focus();
        let index = self.widgets.iter().position(is_hit);
        index.filter(|_| self.frame.contains(at))
    }
}
