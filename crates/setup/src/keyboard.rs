//! The keyboard's page.

use crate::console::{Console, Event, width_of};
use crate::menu::{Item, Menu, pick};
use crate::window;
use alloc::{format, string::String};
use ia32_dos_hal::keyboard::{Key, Layout, dos_layout};
use mode13::color::{BLACK, WHITE};
use mode13::{Cell, Config};

#[derive(Clone, Copy)]
enum Choice {
    Layout,
    Test,
    Back,
}

/// The layout that the game will use.
pub(crate) fn layout(config: &Config) -> Layout {
    let chosen = config.keyboard.and_then(Layout::from_code);
    chosen.unwrap_or_else(dos_layout)
}

pub(crate) fn summary(config: &Config) -> String {
    name(config.keyboard)
}

fn name(code: Option<&str>) -> String {
    match code.and_then(Layout::from_code) {
        Some(layout) => layout.name().into(),
        None => format!("As in DOS: {}", dos_layout().name()),
    }
}

pub(crate) fn page(console: &mut Console, config: &mut Config) {
    let mut menu = Menu::new("Keyboard");
    loop {
        console.set_layout(layout(config));
        let items = [
            Item::new(Choice::Layout, "Layout").value(summary(config)),
            Item::new(Choice::Test, "Test"),
            Item::new(Choice::Back, "Back").apart(),
        ];
        match menu.run(console, &items) {
            Some(Choice::Layout) => {
                let codes = Layout::ALL.iter().map(|it| Some(it.code()));
                let options = [None].into_iter().chain(codes);
                pick(console, "Layout", &mut config.keyboard, options, name);
            }
            Some(Choice::Test) => console.on_top(test),
            Some(Choice::Back) | None => return,
        }
    }
}

fn test(console: &mut Console) {
    let text = "Type something. It should match the caps of your keys.";
    let field = window::with_text(console, "Keyboard test", text, 1);
    console.hint("Enter or Esc Back");
    let mut line = String::new();
    loop {
        console.cells.fill_rect(field, Cell::new(' ', WHITE, BLACK));
        console
            .cells
            .print(&format!("{line}_"), field.origin(), WHITE);
        match console.next() {
            event if event.closes() => return,
            Event::Key(Key::Backspace, _) => drop(line.pop()),
            Event::Key(_, Some(typed)) => line.push(typed),
            _ => {}
        }
        if width_of(&line) >= field.width {
            line.remove(0);
        }
    }
}

#[test]
fn every_layout_can_be_saved() {
    let codes: Vec<_> = Layout::ALL.iter().map(|it| it.code()).collect();
    assert_eq!(codes, mode13_formats::config::KEYBOARDS);
}
