//! The text screen, the keyboard and the mouse, as a stream of commands.

use alloc::{format, string::String};
use ia32_dos_hal::keyboard::Keyboard;
use ia32_dos_hal::mouse::{Mouse, MouseState};
use ia32_dos_hal::rtc::{self, Rtc};
use ia32_dos_hal::vga::Vga;
use mode13_core::{Mode, Result, time::Time};
use mode13_gfx::color::{BLACK, BLUE, LIGHT_BLUE, LIGHT_CYAN, LIGHT_GREY, YELLOW};
use mode13_gfx::{Cell, Cells, Rect};
use mode13_ui::{Command, Host, HostState, Reader};

const WIDTH: i32 = 80;
const HEIGHT: i32 = 25;
const PANEL: Rect = Rect::new(2, 19, WIDTH - 4, 4);
/// The rows that windows are centred in.
pub const DESK: Rect = Rect::new(0, 1, WIDTH, 18);
const TICKS_IN_FRAME: u32 = 25;

/// What widgets read.
pub struct Devices {
    pub driver: Option<Mouse>,
    pub mouse: MouseState,
    pub keyboard: Keyboard,
    pub time: Time,
}

impl Host for Devices {
    fn host_state(&self) -> HostState<'_> {
        HostState {
            time: &self.time,
            keys: self.keyboard.keys(),
            mouse: &self.mouse,
            joystick: None,
            bounds: DESK,
            palette: None,
            edition: 0,
        }
    }
}

pub struct Console {
    /// What the next frame shows.
    pub cells: Cells,
    title: String,
    pub devices: Devices,
    reader: Reader,
    /// The pointer stays hidden until the mouse is used.
    shows_pointer: bool,
    clock: Rtc,
    vga: Vga,
}

impl Console {
    pub fn open(title: &str) -> Result<Self> {
        let vga = Vga::open(Mode::Text80x25)?;
        let mut driver = Mouse::open();
        if let Some(mouse) = &mut driver {
            mouse.set_area(WIDTH as u16, HEIGHT as u16);
        }
        let mut console = Self {
            cells: Cells::new(WIDTH as u16, HEIGHT as u16),
            title: format!("{:.74} Setup", title.replace(char::is_control, " ")),
            devices: Devices {
                mouse: driver
                    .as_ref()
                    .map(Mouse::state)
                    .copied()
                    .unwrap_or_default(),
                driver,
                keyboard: Keyboard::open(),
                time: Time::default(),
            },
            reader: Reader::default(),
            shows_pointer: false,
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

    /// The next command. If there is none, the screen is shown and a frame passes.
    pub fn next(&mut self) -> Option<Command> {
        let command = self.reader.next(&self.devices);
        self.shows_pointer |= matches!(command, Some(Command::Move(_)));
        if command.is_none() {
            self.show();
            self.wait();
        }
        command
    }

    /// Like `next`, for a window that offers no choice.
    pub fn is_closed(&mut self) -> bool {
        matches!(
            self.next(),
            Some(Command::Accept | Command::Cancel | Command::Press(_))
        )
    }

    fn show(&mut self) {
        let (MouseState { x, y, .. }, cells) = (self.devices.mouse, &mut self.cells);
        let covered = cells.get((x, y)).unwrap_or(Cell::BLANK);
        if self.shows_pointer {
            cells.set((x, y), covered.inverted());
        }
        self.vga.cells().copy_from_slice(cells.words());
        cells.set((x, y), covered);
    }

    fn wait(&mut self) {
        let start = self.clock.ticks();
        // The BIOS's timer ends each rest even if the clock is dead.
        for _ in 0..2 * TICKS_IN_FRAME {
            if self.clock.ticks().wrapping_sub(start) < TICKS_IN_FRAME {
                ia32_dos_rt::idle();
            }
        }
        let devices = &mut self.devices;
        devices.time.tick += 1;
        devices.time.now_ms = (u64::from(self.clock.ticks()) * 1000 / u64::from(rtc::HZ)) as u32;
        devices.keyboard.poll();
        if let Some(driver) = &mut devices.driver {
            devices.mouse = *driver.poll();
        }
    }
}

fn bar(cells: &mut Cells, y: i32, text: &str) {
    let row = Rect::new(0, y, WIDTH, 1);
    cells.fill_rect(row, Cell::new(' ', BLACK, LIGHT_GREY));
    cells.print_centered(text, row, BLACK);
}
