//! Reading and changing widgets by name. A change by the game causes no event.

use super::widget::{Kind, Widget};
use super::{Page, list::List};
use alloc::{borrow::ToOwned, string::String};
use core::fmt::Debug;
use mode13_gfx::Rect;

impl<I: Copy + PartialEq + Debug> Page<I> {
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

    /// The index of the selected item of a list or choice, unless it is empty.
    #[track_caller]
    pub fn selected(&self, id: I) -> Option<usize> {
        match &self.widget(id).kind {
            Kind::List(list) | Kind::Choice(list) => {
                (!list.items.is_empty()).then_some(list.selected)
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
    pub fn set_items(&mut self, id: I, items: impl IntoIterator<Item = impl Into<String>>) {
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
            Kind::List(list) | Kind::Choice(list) => {
                list.items.get(list.selected).map_or("", |it| it)
            }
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
        let (layer, index) = self.find(id);
        let panel = &mut self.layers[layer].panel;
        panel.widgets[index].is_enabled = is_enabled;
        panel.settle_focus();
    }

    /// The widget that takes the keys.
    pub fn focused(&self) -> Option<I> {
        let layer = &self.layers[self.active];
        layer.ids[layer.panel.focus?]
    }

    /// Gives a widget the focus within its page or dialog, if it can take it.
    #[track_caller]
    pub fn focus(&mut self, id: I) {
        let (layer, index) = self.find(id);
        self.layers[layer].panel.set_focus(index);
    }

    /// Where a widget lay at the latest poll or draw, without the caption beside it.
    #[track_caller]
    pub fn area(&self, id: I) -> Rect {
        self.widget(id).field
    }

    /// The layer and index of a widget, looking in the latest dialog first.
    #[track_caller]
    fn find(&self, id: I) -> (usize, usize) {
        for (layer, own) in self.layers.iter().enumerate().rev() {
            if let Some(index) = own.ids.iter().position(|&it| it == Some(id)) {
                return (layer, index);
            }
        }
        panic!("no widget is named {id:?}")
    }

    #[track_caller]
    fn widget(&self, id: I) -> &Widget {
        let (layer, index) = self.find(id);
        &self.layers[layer].panel.widgets[index]
    }

    #[track_caller]
    fn widget_mut(&mut self, id: I) -> &mut Widget {
        let (layer, index) = self.find(id);
        &mut self.layers[layer].panel.widgets[index]
    }

    #[track_caller]
    fn list_mut(&mut self, id: I) -> &mut List {
        match &mut self.widget_mut(id).kind {
            Kind::List(list) | Kind::Choice(list) => list,
            _ => is_not(&id, "list or choice"),
        }
    }

    fn unsettle(&mut self, id: I) {
        let layer = self.find(id).0;
        self.layers[layer].panel.is_laid_out = false;
    }
}

#[track_caller]
fn is_not(id: &dyn Debug, kind: &str) -> ! {
    panic!("widget {id:?} is no {kind}")
}
