//! The keyboard's page.

use crate::menu::{Row, State, or_automatic};
use crate::window::{run, window};
use alloc::{format, string::String};
use ia32_dos_hal::keyboard::{Layout, dos_layout};

pub fn summary(state: &mut State) -> String {
    name(state.config.keyboard)
}

fn name(code: Option<&str>) -> String {
    match code.and_then(Layout::from_code) {
        Some(layout) => layout.name().into(),
        None => format!("As in DOS: {}", dos_layout().name()),
    }
}

pub fn page(state: &mut State) {
    let codes = or_automatic(Layout::ALL.iter().map(|layout| layout.code()));
    let layout = Row::pick("Layout", |config| &mut config.keyboard, codes, name);
    state.page("Keyboard", &[layout, Row::new("Test", test)]);
}

fn test(state: &mut State) {
    let text = "Type something. It should match the caps of your keys.";
    let mut page = window("Keyboard test", text).line_edit((), "", "", u8::MAX);
    run(&mut state.console, &mut page, "Enter or Esc Back");
}

#[test]
fn every_layout_can_be_saved() {
    let codes: Vec<_> = Layout::ALL.iter().map(|layout| layout.code()).collect();
    assert_eq!(codes, mode13_formats::config::KEYBOARDS);
}
