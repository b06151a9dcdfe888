//! Pages of settings, as tables of what each row shows and does.

use crate::window::{choose, window};
use crate::{cards::Cards, console::Console};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use ia32_dos_hal::keyboard::{Layout, dos_layout};
use mode13_formats::config::Config;
use mode13_ui::Item;

const MENU_WIDTH: u16 = 58;

/// What the rows work on.
pub struct State {
    pub console: Console,
    pub config: Config,
    pub cards: Cards,
}

/// One of the settings.
pub type Field<T> = fn(&mut Config) -> &mut T;

pub struct Row {
    label: &'static str,
    value: Box<dyn Fn(&mut State) -> String>,
    action: Box<dyn Fn(&mut State)>,
}

impl Row {
    /// With an empty label, it is a gap.
    pub fn new(label: &'static str, action: impl Fn(&mut State) + 'static) -> Self {
        let (value, action) = (Box::new(|_: &mut _| String::new()), Box::new(action));
        Self {
            label,
            value,
            action,
        }
    }

    /// Shows a setting beside the label.
    pub fn value<T: Into<String>>(mut self, value: impl Fn(&mut State) -> T + 'static) -> Self {
        self.value = Box::new(move |state| value(state).into());
        self
    }

    /// A switch that is on unless the file says otherwise.
    pub fn switch(label: &'static str, field: Field<Option<bool>>) -> Self {
        let is_off = move |state: &mut State| *field(&mut state.config) == Some(false);
        let toggle = move |state: &mut State| *field(&mut state.config) = Some(is_off(state));
        Self::new(label, toggle).value(move |state| if is_off(state) { "No" } else { "Yes" })
    }

    /// A setting that the player picks from `options`.
    pub fn pick<T: Copy + 'static>(
        label: &'static str,
        field: Field<Option<T>>,
        options: Vec<Option<T>>,
        name: fn(Option<T>) -> String,
    ) -> Self {
        let pick = move |state: &mut State| {
            let (setting, console) = (field(&mut state.config), &mut state.console);
            let own = (options.iter()).position(|&option| name(option) == name(*setting));
            let items = options.iter().map(|&option| name(option).into()).collect();
            let picked = choose(console, window(label, ""), items, &mut own.unwrap_or(0));
            if let Some(index) = picked.filter(|_| picked != own) {
                *setting = options[index];
            }
        };
        Self::new(label, pick).value(move |state| name(*field(&mut state.config)))
    }
}

impl State {
    /// Shows a page until the player goes back.
    pub fn page(&mut self, title: &str, rows: &[Row]) {
        self.menu(title, rows, &["Back"], &mut 0);
    }

    /// Works the rows until the player chooses one of `exits`, and returns which; `None` for Esc.
    pub fn menu(
        &mut self,
        title: &str,
        rows: &[Row],
        exits: &[&str],
        selected: &mut usize,
    ) -> Option<usize> {
        loop {
            let layout = self.config.keyboard.and_then(Layout::from_code);
            let keyboard = &mut self.console.devices.keyboard;
            keyboard.set_layout(layout.unwrap_or_else(dos_layout));
            self.console.clear(&self.cards.report());
            let items = rows.iter().map(|row| match row.label {
                "" => Item::heading(""),
                label => format!("{label:22}{}", (row.value)(self)).into(),
            });
            let items = items.chain([Item::heading("")]);
            let items = items.chain(exits.iter().map(|&exit| exit.into())).collect();
            let window = window(title, "").width(MENU_WIDTH);
            let index = choose(&mut self.console, window, items, selected)?;
            match rows.get(index) {
                Some(row) => (row.action)(self),
                None => return Some(index - rows.len() - 1),
            }
        }
    }
}

/// `options`, after `None` for leaving it to the game.
pub fn or_automatic<T>(options: impl IntoIterator<Item = T>) -> Vec<Option<T>> {
    let options = options.into_iter().map(Some);
    [None].into_iter().chain(options).collect()
}
