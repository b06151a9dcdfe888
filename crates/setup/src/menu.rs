//! Lists to choose from, by arrows, first letters or the mouse.

use crate::console::{Console, Event, width_of};
use crate::window;
use alloc::{string::String, vec::Vec};
use mode13::color::{BLACK, BLUE, LIGHT_CYAN, LIGHT_GREY, RED, WHITE, YELLOW};
use mode13::gfx::{Point, Rect};
use mode13::{Cell, Key};

const HINT: &str = "↑↓ Move     Enter Choose     Esc Back";
const MENU_WIDTH: i32 = 52;
const VALUE_COLUMN: i32 = 23;

pub(crate) struct Item<T> {
    choice: T,
    label: String,
    value: String,
    /// Whether a blank line comes before it.
    apart: bool,
}

impl<T> Item<T> {
    pub fn new(choice: T, label: impl Into<String>) -> Self {
        Self {
            choice,
            label: label.into(),
            value: String::new(),
            apart: false,
        }
    }

    /// Shows a setting beside the label.
    pub fn value(self, value: impl Into<String>) -> Self {
        let value = value.into();
        Self { value, ..self }
    }

    pub fn apart(self) -> Self {
        Self {
            apart: true,
            ..self
        }
    }
}

/// A page of settings, which remembers where the player was.
pub(crate) struct Menu {
    title: &'static str,
    selected: usize,
}

impl Menu {
    pub fn new(title: &'static str) -> Self {
        Self { title, selected: 0 }
    }

    /// The player's choice; `None` for going back.
    pub fn run<T: Copy>(&mut self, console: &mut Console, items: &[Item<T>]) -> Option<T> {
        console.on_top(|console| {
            let rows = items.iter().map(|it| 1 + i32::from(it.apart)).sum();
            let area = window::open(console, self.title, MENU_WIDTH, rows);
            choose(console, area, items, &mut self.selected)
        })
    }
}

/// Lets the player set `setting` to one of `options`.
pub(crate) fn pick<T: Copy + PartialEq>(
    console: &mut Console,
    title: &str,
    setting: &mut T,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> String,
) {
    let items: Vec<_> = options
        .into_iter()
        .map(|it| Item::new(it, name(it)))
        .collect();
    let mut selected = items
        .iter()
        .position(|it| it.choice == *setting)
        .unwrap_or(0);
    let widths = items.iter().map(|it| width_of(&it.label));
    let width = widths.fold(width_of(title), i32::max) + 2;
    let chosen = console.on_top(|console| {
        let area = window::open(console, title, width, items.len() as i32);
        choose(console, area, &items, &mut selected)
    });
    *setting = chosen.unwrap_or(*setting);
}

/// The number of the player's answer.
pub(crate) fn ask(
    console: &mut Console,
    title: &str,
    text: &str,
    answers: &[&str],
) -> Option<usize> {
    let items: Vec<_> = (0..)
        .zip(answers)
        .map(|(at, &it)| Item::new(at, it))
        .collect();
    console.on_top(|console| {
        let area = window::with_text(console, title, text, items.len() as i32);
        choose(console, area, &items, &mut 0)
    })
}

pub(crate) fn tell(console: &mut Console, title: &str, text: &str) {
    ask(console, title, text, &["OK"]);
}

fn choose<T: Copy>(
    console: &mut Console,
    area: Rect,
    items: &[Item<T>],
    selected: &mut usize,
) -> Option<T> {
    let mut y = area.y - 1;
    let rows = items.iter().map(|item| {
        y += 1 + i32::from(item.apart);
        Rect::new(area.x - 1, y, area.width + 2, 1)
    });
    let rows: Vec<Rect> = rows.collect();
    let under = |at: Point| rows.iter().position(|row| row.contains(at));
    let last = items.len() - 1;
    console.hint(HINT);
    let mut drawn = None;
    loop {
        if drawn.replace(*selected) != Some(*selected) {
            for (index, (item, &row)) in items.iter().zip(&rows).enumerate() {
                draw(console, item, row, index == *selected);
            }
        }
        match console.next() {
            Event::Key(Key::Escape, _) => return None,
            Event::Key(Key::Enter | Key::Space, _) => break,
            Event::Key(Key::Up, _) => *selected = selected.checked_sub(1).unwrap_or(last),
            Event::Key(Key::Down | Key::Tab, _) => *selected = (*selected + 1) % items.len(),
            Event::Key(Key::Home | Key::PageUp, _) => *selected = 0,
            Event::Key(Key::End | Key::PageDown, _) => *selected = last,
            Event::Key(_, Some(typed)) => {
                let mut after = (1..=items.len()).map(|step| (*selected + step) % items.len());
                let starts = |it: char| it.eq_ignore_ascii_case(&typed);
                *selected = after
                    .find(|&at| items[at].label.starts_with(starts))
                    .unwrap_or(*selected);
            }
            Event::Move(at) => *selected = under(at).unwrap_or(*selected),
            Event::Click(at) => match under(at) {
                Some(index) => {
                    *selected = index;
                    break;
                }
                None if !area.inset(-3).contains(at) => return None,
                None => {}
            },
            Event::Key(..) | Event::Frame => {}
        }
    }
    Some(items[*selected].choice)
}

fn draw<T>(console: &mut Console, item: &Item<T>, row: Rect, selected: bool) {
    let (paper, initial, label, value) = match selected {
        true => (LIGHT_GREY, RED, BLACK, BLUE),
        false => (BLUE, YELLOW, WHITE, LIGHT_CYAN),
    };
    let cells = &mut console.cells;
    cells.fill_rect(row, Cell::new(' ', label, paper));
    cells.print(&item.label, (row.x + 1, row.y), label);
    cells.put(
        (row.x + 1, row.y),
        item.label.chars().next().unwrap_or(' '),
        initial,
    );
    cells.print(&item.value, (row.x + VALUE_COLUMN, row.y), value);
}
