//! The mouse, through its DOS driver on INT 33h. The driver's own pointer stays hidden.

pub use mode13_core::input::{Button, MouseState};

use crate::{bios, claim::Claim};
use core::sync::atomic::AtomicBool;
use ia32_dos_rt::memory::DosBuffer;
use ia32_dos_rt::real_mode::{self, Registers};
use ia32_dos_rt::{Undo, at_exit};

const VECTOR: u8 = 0x33;
const RESET: u16 = 0x00;
const SET_POSITION: u16 = 0x04;
const SET_X_RANGE: u16 = 0x07;
const SET_Y_RANGE: u16 = 0x08;
const SET_HANDLER: u16 = 0x0C;
const SET_SPEED: u16 = 0x0F;
const SOFT_RESET: u16 = 0x21;
/// Motion, then a press and a release for each button.
const ALL_EVENTS: u16 = 0x7F;
const PRESSES: u16 = 0x2A;

/// What the driver last told its handler. It starts the handler's segment.
#[derive(Clone, Copy)]
#[repr(C)]
struct Report {
    events: u16,
    buttons: u16,
    position: [i16; 2],
    steps: [i16; 2],
    pressed_at: [i16; 2],
}

/// Real-mode code that fills in the report. Asking the driver for as much would take eight trips
/// to real mode each frame.
#[rustfmt::skip]
const HANDLER: [u8; 45] = [
    0x2E, 0x09, 0x06, 0, 0,     // or  cs:[0], ax
    0x2E, 0x89, 0x1E, 2, 0,     // mov cs:[2], bx
    0x2E, 0x89, 0x0E, 4, 0,     // mov cs:[4], cx
    0x2E, 0x89, 0x16, 6, 0,     // mov cs:[6], dx
    0x2E, 0x89, 0x36, 8, 0,     // mov cs:[8], si
    0x2E, 0x89, 0x3E, 10, 0,    // mov cs:[10], di
    0xA8, PRESSES as u8,        // test al, PRESSES
    0x74, 10,                   // jz  to the end
    0x2E, 0x89, 0x0E, 12, 0,    // mov cs:[12], cx
    0x2E, 0x89, 0x16, 14, 0,    // mov cs:[14], dx
    0xCB,                       // retf
];

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The mouse.
pub struct Mouse {
    state: MouseState,
    /// The driver counts 640 across a 320-pixel screen, and 8 to a text cell. It may take a VESA
    /// mode for text, so a pixel there counts as a cell.
    scale: [i32; 2],
    last: [i32; 2],
    steps: [i16; 2],
    _undo: Undo,
    handler: DosBuffer,
    _claim: Claim,
}

impl Mouse {
    /// Resets the driver for a 320x200 screen. `None` if there is no driver or no mouse.
    ///
    /// # Panics
    /// If it is already open.
    #[track_caller]
    pub fn open() -> Option<Self> {
        let claim = Claim::take(&TAKEN, "mouse");
        let segment = real_mode::peek_u16(u32::from(VECTOR) * 4 + 2);
        if segment == 0 || driver([RESET, 0, 0, 0])[0] != 0xFFFF {
            return None;
        }
        let mut handler = DosBuffer::new(size_of::<Report>() + HANDLER.len()).ok()?;
        handler[size_of::<Report>()..].copy_from_slice(&HANDLER);
        let mut mouse = Self {
            state: MouseState::default(),
            scale: [1; 2],
            last: [0; 2],
            steps: [0; 2],
            _undo: at_exit(|_| release_driver(), 0),
            handler,
            _claim: claim,
        };
        mouse.set_area(320, 200);
        Some(mouse)
    }

    /// Gives the screen's size in pixels or text cells, and centres the pointer.
    ///
    /// Call it after each change of video mode, which makes the driver forget.
    pub fn set_area(&mut self, width: u16, height: u16) {
        // The mouse's steps for each 8 that the driver counts.
        let (scale, steps) = match width {
            ..=132 => ([8, 8], [8, 16]),
            133..=360 => ([2, 1], [8, 16]),
            _ => ([8, 8], [1, 1]),
        };
        self.scale = scale;
        driver([SET_SPEED, 0, steps[0], steps[1]]);
        self.last = [width, height].map(|size| i32::from(size.clamp(1, 4096)) - 1);
        for (axis, function) in [SET_X_RANGE, SET_Y_RANGE].into_iter().enumerate() {
            driver([
                function,
                0,
                0,
                ((self.last[axis] + 1) * self.scale[axis] - 1) as u16,
            ]);
        }
        self.move_to((width / 2).into(), (height / 2).into());
        let mut registers = Registers {
            eax: SET_HANDLER.into(),
            ecx: ALL_EVENTS.into(),
            edx: size_of::<Report>() as u32,
            es: self.handler.segment(),
            ..Registers::default()
        };
        // SAFETY: the undo record removes the handler before its memory is freed.
        unsafe { real_mode::int(VECTOR, &mut registers) };
    }

    /// Puts the pointer somewhere in the area.
    pub fn move_to(&mut self, x: i32, y: i32) {
        (self.state.x, self.state.y) = (x.clamp(0, self.last[0]), y.clamp(0, self.last[1]));
        let position = [self.state.x * self.scale[0], self.state.y * self.scale[1]];
        driver([SET_POSITION, 0, position[0] as u16, position[1] as u16]);
        self.update_report(|report| report.position = position.map(|it| it as i16));
    }

    /// Returns all that happened since the last poll. Call it once a frame.
    pub fn poll(&mut self) -> &MouseState {
        let report = self.update_report(|report| report.events = 0);
        self.state.next_frame();
        if report.events == 0 {
            return &self.state;
        }
        let position = self.on_screen(report.position);
        [self.state.x, self.state.y] = match report.events & PRESSES {
            0 => position,
            _ => self.on_screen(report.pressed_at),
        };
        let motion = [0, 1].map(|axis| report.steps[axis].wrapping_sub(self.steps[axis]).into());
        self.state.motion = motion.into();
        self.steps = report.steps;
        for (index, button) in Button::ALL.into_iter().enumerate() {
            let down = report.buttons >> index & 1 != 0;
            if report.events >> (1 + 2 * index) & 0b11 == 0b11 {
                // Both edges came, so it has been the other way whichever way it ended.
                self.state.record(button, !self.state.down(button));
                self.state.record(button, !self.state.down(button));
            }
            self.state.record(button, down);
        }
        [self.state.x, self.state.y] = position;
        &self.state
    }

    /// What the last poll returned.
    pub fn state(&self) -> &MouseState {
        &self.state
    }

    fn on_screen(&self, position: [i16; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (i32::from(position[axis]) / self.scale[axis]).clamp(0, self.last[axis]))
    }

    /// Changes the report, and returns it as it was.
    fn update_report(&mut self, change: impl FnOnce(&mut Report)) -> Report {
        let shared = self.handler.as_mut_ptr().cast::<Report>();
        // SAFETY: the buffer starts with an aligned report, and the handler cannot run meanwhile.
        critical_section::with(|_| unsafe {
            let found = shared.read_volatile();
            let mut changed = found;
            change(&mut changed);
            shared.write_volatile(changed);
            found
        })
    }
}

fn release_driver() {
    driver([SET_HANDLER, 0, 0, 0]);
    driver([SOFT_RESET, 0, 0, 0]);
}

fn driver(registers: [u16; 4]) -> [u16; 4] {
    // SAFETY: no function that this module calls so takes a buffer.
    unsafe { bios::call(VECTOR, registers) }
}
