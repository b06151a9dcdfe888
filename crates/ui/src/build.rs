//! Putting a page together.

use crate::list::{Item, List};
use crate::widget::{Kind, Widget};
use crate::{edit::Edit, page::Page, panel::Panel, slider::Slider, theme::Theme};
use alloc::string::String;
use core::ops::RangeInclusive;
use mode13_gfx::{Align, Rect};

impl<I: Copy> Page<I> {
    /// Adds text that wraps. It is centred, except in a text mode.
    #[must_use]
    pub fn label(self, text: impl Into<String>) -> Self {
        self.add(None, Widget::new(Kind::Label, text.into()))
    }

    /// Adds a label that [`set_text`](Self::set_text) can change.
    #[must_use]
    pub fn named_label(self, id: I, text: impl Into<String>) -> Self {
        self.named(id, Kind::Label, text)
    }

    /// Adds a button as wide as the page.
    #[must_use]
    pub fn button(self, id: I, caption: impl Into<String>) -> Self {
        self.named(id, Kind::Button, caption)
    }

    /// Adds a row of buttons.
    #[must_use]
    pub fn buttons(mut self, row: impl IntoIterator<Item = (I, impl Into<String>)>) -> Self {
        for (column, (id, caption)) in row.into_iter().enumerate() {
            let mut button = Widget::new(Kind::Button, caption.into());
            button.is_beside = column != 0;
            self = self.add(Some(id), button);
        }
        self
    }

    /// Adds a checkbox.
    #[must_use]
    pub fn checkbox(self, id: I, caption: impl Into<String>, is_checked: bool) -> Self {
        self.named(id, Kind::Checkbox(is_checked), caption)
    }

    /// Adds a slider. An empty range is a panic.
    ///
    /// Left and Right move it by a hundredth, and Page Up and Down by a tenth, each at least 1.
    #[must_use]
    pub fn slider(
        self,
        id: I,
        caption: impl Into<String>,
        range: RangeInclusive<i32>,
        value: i32,
    ) -> Self {
        self.named(id, Kind::Slider(Slider::new(range, value)), caption)
    }

    /// Adds a row that shows one of a few items, and steps through them.
    #[must_use]
    pub fn choice(
        self,
        id: I,
        caption: impl Into<String>,
        items: impl IntoIterator<Item = impl Into<Item>>,
        selected: usize,
    ) -> Self {
        let mut list = List::new(items, 1);
        list.select(selected);
        self.named(id, Kind::Choice(list), caption)
    }

    /// Adds a list that shows `rows` items at a time, with the first selected.
    #[must_use]
    pub fn list(self, id: I, rows: u8, items: impl IntoIterator<Item = impl Into<Item>>) -> Self {
        self.named(id, Kind::List(List::new(items, rows.into())), "")
    }

    /// Adds a list whose selection goes round, follows the pointer, and is picked by one click.
    #[must_use]
    pub fn menu(self, id: I, rows: u8, items: impl IntoIterator<Item = impl Into<Item>>) -> Self {
        let mut list = List::new(items, rows.into());
        list.is_menu = true;
        self.named(id, Kind::List(list), "")
    }

    /// Adds a field for a line of up to `limit` characters.
    ///
    /// It scrolls sideways and has no selection. A joystick cannot type in it.
    #[must_use]
    pub fn line_edit(self, id: I, caption: impl Into<String>, text: &str, limit: u8) -> Self {
        let mut edit = Edit::new(limit);
        edit.set(text);
        self.named(id, Kind::Edit(edit), caption)
    }

    /// Aligns the page in an area, which also limits its size.
    #[must_use]
    pub fn placed(mut self, area: Rect, align: Align) -> Self {
        self.panel().place = Some((area, align));
        self
    }

    /// Sets the width, which otherwise follows from the widgets.
    #[must_use]
    pub fn width(mut self, width: u16) -> Self {
        self.panel().width = Some(width.into());
        self
    }

    /// Leaves out the box behind the widgets, as suits a menu over a picture.
    #[must_use]
    pub fn bare(mut self) -> Self {
        self.panel().is_bare = true;
        self
    }

    /// Chooses the font and colours.
    #[must_use]
    pub fn themed(mut self, theme: Theme) -> Self {
        self.set_theme(theme);
        self
    }

    fn named(self, id: I, kind: Kind, caption: impl Into<String>) -> Self {
        self.add(Some(id), Widget::new(kind, caption.into()))
    }

    pub(crate) fn add(mut self, id: Option<I>, widget: Widget) -> Self {
        self.ids[0].push(id);
        self.panel().add(widget);
        self
    }

    pub(crate) fn panel(&mut self) -> &mut Panel {
        self.stack.panels[0].is_laid_out = false;
        &mut self.stack.panels[0]
    }
}

impl Page<&'static str> {
    /// Adds the sliders "Music" and "Effects", from 0 to 10, which the engine's `Options` applies.
    /// At 10 they give the volumes that the player chose in SETUP.
    #[must_use]
    pub fn volumes(self) -> Self {
        self.slider("Music", "Music", 0..=10, 8)
            .slider("Effects", "Effects", 0..=10, 8)
    }
}
