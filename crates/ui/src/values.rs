//! Reading and changing widgets by name. A change by the game causes no event.

use crate::list::{Item, List};
use crate::widget::{Kind, Widget};
use crate::{page::Page, stack::Index};
use alloc::borrow::ToOwned;
use core::fmt::Debug;
use mode13_gfx::Rect;

/// What a widget is set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Whether it is checked.
    Checkbox(bool),
    /// Its number.
    Slider(i32),
    /// The index of its selected item.
    Choice(usize),
}

impl<I: Copy + PartialEq + Debug> Page<I> {
    /// The page's own checkboxes, sliders and choices, without those of dialogs.
    pub fn values(&self) -> impl Iterator<Item = (I, Value)> {
        let widgets = self.ids[0].iter().zip(&self.stack.panels[0].widgets);
        widgets.filter_map(|(&id, widget)| id.zip(value_of(widget)))
    }

    /// Sets each of [those](Self::values) to what `change` makes of it. For a checkbox that is 0 or 1.
    pub fn map_values(&mut self, mut change: impl FnMut(I, Value) -> i32) {
        for (&id, widget) in self.ids[0].iter().zip(&mut self.stack.panels[0].widgets) {
            let Some((id, value)) = id.zip(value_of(widget)) else {
                continue;
            };
            let number = change(id, value);
            match &mut widget.kind {
                Kind::Checkbox(is_checked) => *is_checked = number != 0,
                Kind::Slider(slider) => slider.set(number.into()),
                Kind::Choice(list) => list.select(number.max(0) as usize),
                _ => {}
            }
        }
    }

    /// Whether a checkbox is checked.
    #[track_caller]
    pub fn is_checked(&self, id: I) -> bool {
        match self.widget(id).kind {
            Kind::Checkbox(is_checked) => is_checked,
            _ => is_not(&id, "checkbox"),
        }
    }

    /// Checks or clears a checkbox.
    #[track_caller]
    pub fn set_checked(&mut self, id: I, is_checked: bool) {
        match &mut self.widget_mut(id).kind {
            Kind::Checkbox(own) => *own = is_checked,
            _ => is_not(&id, "checkbox"),
        }
    }

    /// A slider's value.
    #[track_caller]
    pub fn value(&self, id: I) -> i32 {
        match &self.widget(id).kind {
            Kind::Slider(slider) => slider.value,
            _ => is_not(&id, "slider"),
        }
    }

    /// Moves a slider, within its range.
    #[track_caller]
    pub fn set_value(&mut self, id: I, value: i32) {
        match &mut self.widget_mut(id).kind {
            Kind::Slider(slider) => slider.set(value.into()),
            _ => is_not(&id, "slider"),
        }
    }

    /// The index of the selected item of a list or choice, unless it has none.
    #[track_caller]
    pub fn selected(&self, id: I) -> Option<usize> {
        match &self.widget(id).kind {
            Kind::List(list) | Kind::Choice(list) => {
                let item = list.items.get(list.selected)?;
                (!item.is_heading).then_some(list.selected)
            }
            _ => is_not(&id, "list or choice"),
        }
    }

    /// Selects an item, or the last if there are too few, and scrolls to it.
    #[track_caller]
    pub fn select(&mut self, id: I, index: usize) {
        self.list_mut(id).select(index);
    }

    /// Replaces the items of a list or choice. The selection keeps its index if it can.
    #[track_caller]
    pub fn set_items(&mut self, id: I, items: impl IntoIterator<Item = impl Into<Item>>) {
        let list = self.list_mut(id);
        list.items = items.into_iter().map(Into::into).collect();
        list.select(list.selected);
        self.unsettle(id);
    }

    /// A line edit's text, the selected item of a list or choice, or any other widget's caption.
    #[track_caller]
    pub fn text(&self, id: I) -> &str {
        let widget = self.widget(id);
        match &widget.kind {
            Kind::Edit(edit) => &edit.text,
            Kind::List(list) | Kind::Choice(list) => list.text(),
            _ => &widget.caption,
        }
    }

    /// Replaces a line edit's text, cut to its limit, or any other widget's caption.
    #[track_caller]
    pub fn set_text(&mut self, id: I, text: &str) {
        let widget = self.widget_mut(id);
        match &mut widget.kind {
            Kind::Edit(edit) if edit.text != text => edit.set(text),
            Kind::Edit(_) => return,
            _ if widget.caption == text => return,
            _ => text.clone_into(&mut widget.caption),
        }
        self.unsettle(id);
    }

    /// A disabled widget is greyed, and takes neither focus nor clicks.
    #[track_caller]
    pub fn set_enabled(&mut self, id: I, is_enabled: bool) {
        let (panel, index) = self.find(id);
        let panel = &mut self.stack.panels[panel];
        panel.widgets[index].is_enabled = is_enabled;
        panel.settle_focus();
    }

    /// The widget that takes the keys.
    pub fn focused(&self) -> Option<I> {
        let active = self.stack.active;
        self.ids[active][self.stack.panels[active].focus?]
    }

    /// Gives a widget the focus within its page or dialog, if it can take it.
    #[track_caller]
    pub fn focus(&mut self, id: I) {
        let (panel, index) = self.find(id);
        self.stack.panels[panel].set_focus(index);
    }

    /// Where a widget lay at the latest poll or draw, without the caption beside it.
    #[track_caller]
    pub fn area(&self, id: I) -> Rect {
        self.widget(id).field
    }

    /// Looks in the latest dialog first.
    #[track_caller]
    fn find(&self, id: I) -> Index {
        for (panel, ids) in self.ids.iter().enumerate().rev() {
            if let Some(index) = ids.iter().position(|&own| own == Some(id)) {
                return (panel, index);
            }
        }
        panic!("no widget is named {id:?}")
    }

    #[track_caller]
    fn widget(&self, id: I) -> &Widget {
        let (panel, index) = self.find(id);
        &self.stack.panels[panel].widgets[index]
    }

    #[track_caller]
    pub(crate) fn widget_mut(&mut self, id: I) -> &mut Widget {
        let (panel, index) = self.find(id);
        &mut self.stack.panels[panel].widgets[index]
    }

    #[track_caller]
    pub(crate) fn list_mut(&mut self, id: I) -> &mut List {
        match &mut self.widget_mut(id).kind {
            Kind::List(list) | Kind::Choice(list) => list,
            _ => is_not(&id, "list or choice"),
        }
    }

    fn unsettle(&mut self, id: I) {
        let panel = self.find(id).0;
        self.stack.panels[panel].is_laid_out = false;
    }
}

fn value_of(widget: &Widget) -> Option<Value> {
    match &widget.kind {
        Kind::Checkbox(is_checked) => Some(Value::Checkbox(*is_checked)),
        Kind::Slider(slider) => Some(Value::Slider(slider.value)),
        Kind::Choice(list) => Some(Value::Choice(list.selected)),
        _ => None,
    }
}

#[track_caller]
fn is_not(id: &dyn Debug, kind: &str) -> ! {
    panic!("widget {id:?} is no {kind}")
}
