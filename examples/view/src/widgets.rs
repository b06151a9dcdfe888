//! Small pieces of user interface.

use crate::theme::Theme;
use mode13::{Action, Keys, MouseState, prelude::*};

/// No line on the screen has more characters than this.
const MAX_LINE: usize = WIDTH as usize;

/// Draws in the viewer's font and colours.
pub struct Pen<'a> {
    pub canvas: &'a mut Surface,
    pub font: &'a Font,
    pub theme: Theme,
}

impl Pen<'_> {
    /// Returns the column after the text.
    pub fn text(&mut self, text: &str, x: i32, y: i32, color: u8) -> i32 {
        self.canvas.draw_text(self.font, text, (x, y), color);
        x + self.font.measure(text).width
    }

    /// Draws as much of the start of `text` as fits in `width`.
    pub fn text_within(&mut self, text: &str, x: i32, y: i32, width: i32, color: u8) -> i32 {
        if fitting(self.font, text.chars(), width) == text.len() {
            return self.text(text, x, y, color);
        }
        let room = width - self.font.measure("...").width - 1;
        let start = &text[..fitting(self.font, text.chars(), room)];
        self.text(&format!("{start}..."), x, y, color)
    }

    /// Draws as much of the end of a path as fits in `width`, ending at column `right`.
    pub fn path(&mut self, path: &str, right: i32, y: i32, width: i32, color: u8) {
        let mut path = path.replace('/', "\\");
        if fitting(self.font, path.chars(), width) < path.len() {
            let room = width - self.font.measure("...").width - 1;
            let cut = path.len() - fitting(self.font, path.chars().rev(), room);
            path.replace_range(..cut, "...");
        }
        self.text(&path, right - self.font.measure(&path).width, y, color);
    }

    /// Draws a line just outside `area`.
    pub fn outline(&mut self, area: Rect, color: u8) {
        let Rect {
            x,
            y,
            width,
            height,
        } = area;
        for row in [y - 1, area.bottom()] {
            self.canvas
                .fill_rect(Rect::new(x - 1, row, width + 2, 1), color);
        }
        for column in [x - 1, area.right()] {
            self.canvas
                .fill_rect(Rect::new(column, y, 1, height), color);
        }
    }

    /// Draws text in any font, broken into lines that fit `area`. Returns the row below it.
    pub fn paragraph(&mut self, font: &Font, mut text: &str, area: Rect, color: u8) -> i32 {
        let mut y = area.y;
        while let Some(first) = text.chars().next().filter(|_| y < area.bottom()) {
            let mut end = fitting(font, text.chars(), area.width).max(first.len_utf8());
            if end < text.len() && !text[end..].starts_with(' ') {
                end = text[..end]
                    .rfind(' ')
                    .filter(|&space| space > 0)
                    .unwrap_or(end);
            }
            self.canvas
                .draw_text(font, &text[..end], (area.x, y), color);
            text = text[end..].trim_start_matches(' ');
            y += font.height() + 1;
        }
        y
    }
}

/// How many bytes of `characters` fit in `width`.
fn fitting(font: &Font, characters: impl Iterator<Item = char>, width: i32) -> usize {
    let mut room = width;
    let shown = characters.take(MAX_LINE).take_while(|&character| {
        room -= font.advance(character);
        room >= 0 && character != '\n'
    });
    shown.map(char::len_utf8).sum()
}

pub fn inset(area: Rect, by: i32) -> Rect {
    Rect::new(
        area.x + by,
        area.y + by,
        area.width - 2 * by,
        area.height - 2 * by,
    )
}

pub fn centered(width: i32, height: i32, area: Rect) -> Rect {
    let (x, y) = ((area.width - width) / 2, (area.height - height) / 2);
    Rect::new(area.x + x, area.y + y, width, height)
}

/// Where the corner of something goes, counted from that of `area`: as near to `wanted` as leaves
/// no gap, or in the middle if it is the smaller.
pub fn placed(size: Rect, wanted: Point, area: Rect) -> Point {
    let place = |wanted: i32, spare: i32| match spare {
        0.. => spare / 2,
        _ => wanted.clamp(spare, 0),
    };
    Point::new(
        place(wanted.x, area.width - size.width),
        place(wanted.y, area.height - size.height),
    )
}

pub fn position(mouse: &MouseState) -> Point {
    Point::new(mouse.x, mouse.y)
}

pub fn clicked(mouse: &MouseState, area: Rect) -> bool {
    mouse.pressed(Button::Left) && area.contains(position(mouse))
}

/// The frame's presses and repeats in order, with the numeric keypad as cursor keys.
pub fn typed(keys: &Keys) -> impl Iterator<Item = Key> {
    let events = keys
        .events()
        .iter()
        .filter(|event| event.action != Action::Release);
    events.filter_map(|event| match event.key {
        Key::Numpad1 => Some(Key::End),
        Key::Numpad2 => Some(Key::Down),
        Key::Numpad3 => Some(Key::PageDown),
        Key::Numpad4 => Some(Key::Left),
        Key::Numpad6 => Some(Key::Right),
        Key::Numpad7 => Some(Key::Home),
        Key::Numpad8 => Some(Key::Up),
        Key::Numpad9 => Some(Key::PageUp),
        // Held a little too long, these would act again on the next screen.
        Key::Enter | Key::NumpadEnter | Key::Space | Key::Escape
            if event.action == Action::Repeat =>
        {
            None
        }
        Key::NumpadEnter | Key::Space => Some(Key::Enter),
        key => Some(key),
    })
}
