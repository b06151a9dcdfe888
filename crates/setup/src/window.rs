//! Boxes over the backdrop: choices, messages, and room for a test to draw in.

use crate::console::{Console, DESK};
use alloc::{format, vec::Vec};
use mode13_gfx::color::{BLACK, BLUE, DARK_GREY, WHITE, YELLOW};
use mode13_gfx::{Align, Cell, Rect};
use mode13_ui::{Command, Event, Item, Page};

const TEXT_WIDTH: u16 = 60;
/// What fits on the desk.
const MOST_ROWS: usize = 14;

/// A page for the middle of the desk, which starts with `text` unless that is empty.
pub fn window(title: &str, text: &str) -> Page<()> {
    let page = Page::new(title).placed(DESK, Align::Center);
    match text {
        "" => page,
        _ => page.width(TEXT_WIDTH).label(format!("{text}\n\n")),
    }
}

/// Adds a menu to a window, and returns which item the player chooses; `None` for going back.
pub fn choose(
    console: &mut Console,
    window: Page<()>,
    items: Vec<Item>,
    at: &mut usize,
) -> Option<usize> {
    let mut page = window.menu((), items.len().min(MOST_ROWS) as u8, items);
    page.select((), *at);
    let is_chosen = run(console, &mut page, "↑↓ Move     Enter Choose     Esc Back");
    *at = page.selected(())?;
    is_chosen.then_some(*at)
}

/// Shows a page until its widget is pressed, which gives true, or the player goes back.
pub fn run(console: &mut Console, page: &mut Page<()>, hint: &str) -> bool {
    console.hint(hint);
    let below = console.cells.clone();
    let is_pressed = loop {
        page.draw_cells(&console.devices, &mut console.cells);
        let command = loop {
            if let Some(command) = console.next() {
                break command;
            }
        };
        if matches!(command, Command::Press(at) if !page.area(()).inset(-3).contains(at)) {
            break false;
        }
        match page.handle(&console.devices, command) {
            Some(Event::Pressed(())) => break true,
            Some(Event::Cancelled) => break false,
            _ => {}
        }
    };
    console.cells = below;
    is_pressed
}

/// The number of the player's answer.
pub fn ask(console: &mut Console, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    let items = answers.iter().map(|&answer| answer.into()).collect();
    choose(console, window(title, text), items, &mut 0)
}

pub fn tell(console: &mut Console, title: &str, text: &str) {
    ask(console, title, text, &["OK"]);
}

/// Draws a window with `text`, and returns the `rows` that are left free below it.
pub fn with_text(console: &mut Console, title: &str, text: &str, rows: usize) -> Rect {
    let mut page = window(title, text).named_label((), "\n".repeat(rows));
    page.draw_cells(&console.devices, &mut console.cells);
    page.area(())
}

/// Blanks an area of a window.
pub fn erase(console: &mut Console, area: Rect) {
    console.cells.fill_rect(area, Cell::new(' ', WHITE, BLUE));
}

/// Shows a row of names, lit or not.
pub fn lamps(console: &mut Console, mut x: i32, y: i32, lamps: &[(&str, bool)]) {
    for &(name, is_lit) in lamps {
        let (ink, paper) = [(WHITE, DARK_GREY), (BLACK, YELLOW)][usize::from(is_lit)];
        let area = Rect::new(x, y, name.chars().count() as i32 + 2, 1);
        console.cells.fill_rect(area, Cell::new(' ', ink, paper));
        console.cells.print(name, (x + 1, y), ink);
        x = area.right() + 2;
    }
}
