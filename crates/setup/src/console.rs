//! The text screen, the keyboard and the mouse, as a stream of events.

use alloc::{collections::VecDeque, format, string::String};
use ia32_dos_hal::keyboard::{Action, Key, Keyboard, Layout};
use ia32_dos_hal::mouse::{Button, Mouse, MouseState};
use ia32_dos_hal::rtc::{self, Rtc};
use ia32_dos_hal::vga::{Mode, Vga};
use mode13::color::{BLACK, BLUE, LIGHT_BLUE, LIGHT_CYAN, LIGHT_GREY, YELLOW};
use mode13::gfx::{Point, Rect};
use mode13::{Cell, Cells, Error, Result};

pub(crate) const WIDTH: i32 = 80;
const HEIGHT: i32 = 25;
const PANEL: Rect = Rect::new(2, 19, WIDTH - 4, 4);
/// The rows that windows are centred in.
pub(crate) const DESK: Rect = Rect::new(0, 1, WIDTH, 17);
const TICKS_IN_FRAME: u32 = 25;
/// Turns both colours of a cell into their opposites, as mouse drivers do.
const POINTER: u16 = 0x7700;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    /// A key, and what it typed. Both Enters are the same one, and the keypad's arrows the grey ones.
    Key(Key, Option<char>),
    Move(Point),
    Click(Point),
    /// A frame passed with nothing else to tell.
    Frame,
}

impl Event {
    /// Whether it ends a window that offers no choice.
    pub fn closes(self) -> bool {
        matches!(
            self,
            Self::Key(Key::Escape | Key::Enter, _) | Self::Click(_)
        )
    }
}

pub(crate) struct Console {
    /// What the next frame shows.
    pub cells: Cells,
    title: String,
    events: VecDeque<Event>,
    mouse: Option<Mouse>,
    /// The pointer stays hidden until the mouse is used.
    pointer: Option<Point>,
    keyboard: Keyboard,
    clock: Rtc,
    vga: Vga,
}

impl Console {
    pub fn open(title: &str) -> Result<Self> {
        let vga = Vga::open(Mode::Text80x25).map_err(Error::new)?;
        let mut mouse = Mouse::open();
        if let Some(mouse) = &mut mouse {
            mouse.set_area(WIDTH as u16, HEIGHT as u16);
        }
        let mut console = Self {
            cells: Cells::new(WIDTH as u16, HEIGHT as u16),
            title: format!("{} Setup", title.replace(char::is_control, " ")),
            events: VecDeque::new(),
            mouse,
            pointer: None,
            keyboard: Keyboard::open(),
            clock: Rtc::start(),
            vga,
        };
        console.clear("Nothing yet.");
        console.show();
        Ok(console)
    }

    /// Draws the backdrop, with two lines about the machine.
    pub fn clear(&mut self, found: &str) {
        self.cells.clear(Cell::new('░', LIGHT_BLUE, BLUE));
        bar(&mut self.cells, 0, &self.title);
        self.cells.draw_box(PANEL, LIGHT_CYAN, BLUE);
        self.cells.print(" Found ", (PANEL.x + 2, PANEL.y), YELLOW);
        self.cells
            .print(found, (PANEL.x + 2, PANEL.y + 1), LIGHT_GREY);
        self.hint("");
    }

    /// Sets the bottom line.
    pub fn hint(&mut self, text: &str) {
        bar(&mut self.cells, HEIGHT - 1, text);
    }

    /// Runs `work`, and takes away whatever it drew.
    pub fn on_top<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let below = self.cells.clone();
        let result = work(self);
        self.cells = below;
        result
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.keyboard.set_layout(layout);
    }

    pub fn mouse(&self) -> Option<&MouseState> {
        self.mouse.as_ref().map(Mouse::state)
    }

    pub fn now_ms(&self) -> u32 {
        (u64::from(self.clock.ticks()) * 1000 / u64::from(rtc::HZ)) as u32
    }

    /// The next event. If none is waiting, the screen is shown and a frame passes.
    pub fn next(&mut self) -> Event {
        if self.events.is_empty() {
            self.show();
            let start = self.clock.ticks();
            // The BIOS's timer ends each rest even if the clock is dead.
            for _ in 0..2 * TICKS_IN_FRAME {
                if self.clock.ticks().wrapping_sub(start) < TICKS_IN_FRAME {
                    ia32_dos_rt::idle();
                }
            }
            self.poll_keyboard();
            self.poll_mouse();
        }
        self.events.pop_front().unwrap_or(Event::Frame)
    }

    /// Drops the events that are waiting, which were meant for a window that has closed.
    pub fn forget_events(&mut self) {
        self.events.clear();
    }

    fn show(&mut self) {
        let pointer = self.pointer.map(|at| (at.y * WIDTH + at.x) as usize);
        let flip = |cells: &mut Cells| {
            if let Some(index) = pointer {
                cells.words_mut()[index] ^= POINTER;
            }
        };
        flip(&mut self.cells);
        self.vga.cells().copy_from_slice(self.cells.words());
        flip(&mut self.cells);
    }

    fn poll_keyboard(&mut self) {
        let keys = self.keyboard.poll();
        for &event in keys.events() {
            let typed = keys.character(event);
            let key = match (event.key, typed) {
                (Key::NumpadEnter, _) => Key::Enter,
                (Key::Numpad8, None) => Key::Up,
                (Key::Numpad2, None) => Key::Down,
                (key, _) => key,
            };
            // A held Enter or Esc would run through one window after another.
            let repeats = !matches!(key, Key::Enter | Key::Escape);
            if event.action == Action::Press || event.action == Action::Repeat && repeats {
                self.events.push_back(Event::Key(key, typed));
            }
        }
    }

    fn poll_mouse(&mut self) {
        let Some(mouse) = &mut self.mouse else { return };
        let before = *mouse.state();
        let now = mouse.poll();
        if now.pressed(Button::Left) {
            self.events.push_back(Event::Click(now.pressed_at.into()));
        }
        if (now.x, now.y) != (before.x, before.y) {
            let at = Point::new(now.x, now.y);
            self.pointer = Some(at);
            self.events.push_back(Event::Move(at));
        }
    }
}

fn bar(cells: &mut Cells, y: i32, text: &str) {
    cells.fill_rect(Rect::new(0, y, WIDTH, 1), Cell::new(' ', BLACK, LIGHT_GREY));
    cells.print(text, (((WIDTH - width_of(text)) / 2).max(0), y), BLACK);
}

/// How many cells a line takes.
pub(crate) fn width_of(line: &str) -> i32 {
    line.chars().count() as i32
}
