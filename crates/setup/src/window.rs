//! Boxes with a title and a shadow.

use crate::console::{Console, DESK, width_of};
use alloc::{format, string::String, vec::Vec};
use mode13::Cell;
use mode13::color::{BLACK, BLUE, DARK_GREY, WHITE, YELLOW};
use mode13::gfx::Rect;

/// The width inside a window of text.
pub(crate) const TEXT_WIDTH: i32 = 56;
/// More lines would not fit beside a window's buttons.
const MAX_LINES: usize = 11;

/// Draws an empty window in the middle of the desk, and returns its inside, of the size given.
pub(crate) fn open(console: &mut Console, title: &str, width: i32, height: i32) -> Rect {
    let (width, height) = (width + 6, height + 4);
    let top = DESK.y + ((DESK.height - height + 1) / 2).max(0);
    let frame = Rect::new((DESK.width - width) / 2, top, width, height);
    let cells = &mut console.cells;
    let shadow = Rect::new(frame.x + 2, top + 1, width, height);
    cells.fill_rect(shadow, Cell::new('░', DARK_GREY, BLACK));
    cells.draw_box(frame, WHITE, BLUE);
    let title = format!(" {title} ");
    cells.print(
        &title,
        (frame.x + (width - width_of(&title)) / 2, top),
        YELLOW,
    );
    Rect::new(frame.x + 3, top + 2, width - 6, height - 4)
}

/// Draws a window with `text`, and returns the `rows` that are left free below it.
pub(crate) fn with_text(console: &mut Console, title: &str, text: &str, rows: i32) -> Rect {
    let lines = wrap(text);
    let used = lines.len() as i32 + 1;
    let inside = open(console, title, TEXT_WIDTH, used + rows);
    console
        .cells
        .print(&lines.join("\n"), inside.origin(), WHITE);
    Rect::new(inside.x, inside.y + used, inside.width, rows)
}

/// Blanks an area of a window.
pub(crate) fn erase(console: &mut Console, area: Rect) {
    console.cells.fill_rect(area, Cell::new(' ', WHITE, BLUE));
}

/// Shows a row of names, lit or not.
pub(crate) fn lamps(console: &mut Console, x: i32, y: i32, lamps: &[(&str, bool)]) {
    let mut x = x;
    for &(name, lit) in lamps {
        let (ink, paper) = if lit {
            (BLACK, YELLOW)
        } else {
            (WHITE, DARK_GREY)
        };
        let area = Rect::new(x, y, width_of(name) + 2, 1);
        console.cells.fill_rect(area, Cell::new(' ', ink, paper));
        console.cells.print(name, (x + 1, y), ink);
        x = area.right() + 2;
    }
}

/// Breaks lines at spaces. A long paragraph, as a damaged file may give, is cut short.
fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let first = lines.len();
        let mut line = String::new();
        for word in paragraph.split(' ') {
            let word: String = word.chars().take(TEXT_WIDTH as usize).collect();
            if width_of(&line) + width_of(&word) > TEXT_WIDTH {
                lines.push(core::mem::take(&mut line));
            }
            line = line + &word + " ";
            if lines.len() - first > MAX_LINES / 2 {
                line = "...".into();
                break;
            }
        }
        lines.push(line);
    }
    lines.truncate(MAX_LINES);
    lines
}
