//! Polled output on an 8250 UART.

use crate::io::{self, Error, Result};
use crate::{at_exit, port, real_mode};
use core::fmt;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

const BIOS_PORT_TABLE: u32 = 0x400;

const DATA: u16 = 0;
const DIVISOR: [u16; 2] = [0, 1];
const LINE_CONTROL: u16 = 3;
const LINE_STATUS: u16 = 5;

const DIVISOR_ACCESS: u8 = 0x80;
const READY_FOR_BYTE: u8 = 0x20;
const ALL_SENT: u8 = 0x40;

/// The divisor's two bytes and the line control, for 115,200 baud and 8N1.
const SETTINGS: [u8; 3] = [1, 0, 0x03];
/// A status read takes about a microsecond, and a byte 87.
const MAX_POLLS: u32 = 20_000;

/// Zero for none.
static BASE: AtomicU16 = AtomicU16::new(0);

#[derive(Clone, Copy)]
pub(super) struct Serial {
    base: u16,
}

impl Serial {
    pub fn open(com: u8) -> Result<()> {
        let serial = Self::find(com).ok_or(Error::NotFound)?;
        let [low, high, control] = serial.settings();
        at_exit(Self::close, u32::from_le_bytes([low, high, control, com])).keep();
        serial.configure(SETTINGS);
        BASE.store(serial.base, Relaxed);
        Ok(())
    }

    pub fn current() -> Option<Self> {
        Self::at(BASE.load(Relaxed))
    }

    fn close(saved: u32) {
        let [low, high, control, com] = saved.to_le_bytes();
        BASE.store(0, Relaxed);
        if let Some(serial) = Self::find(com) {
            serial.wait_for(ALL_SENT);
            serial.configure([low, high, control]);
        }
    }

    fn find(com: u8) -> Option<Self> {
        let index = com.checked_sub(1).filter(|&index| index < 4)?;
        Self::at(real_mode::peek_u16(BIOS_PORT_TABLE + 2 * u32::from(index)))
    }

    fn at(base: u16) -> Option<Self> {
        (base != 0).then_some(Self { base })
    }

    fn settings(self) -> [u8; 3] {
        critical_section::with(|_| {
            let control = self.read(LINE_CONTROL);
            self.write(LINE_CONTROL, control | DIVISOR_ACCESS);
            let [low, high] = DIVISOR.map(|register| self.read(register));
            self.write(LINE_CONTROL, control);
            [low, high, control]
        })
    }

    fn configure(self, [low, high, control]: [u8; 3]) {
        critical_section::with(|_| {
            self.write(LINE_CONTROL, DIVISOR_ACCESS);
            self.write(DIVISOR[0], low);
            self.write(DIVISOR[1], high);
            self.write(LINE_CONTROL, control);
        });
    }

    fn wait_for(self, status: u8) -> bool {
        (0..MAX_POLLS).any(|_| self.read(LINE_STATUS) & status != 0)
    }

    fn read(self, register: u16) -> u8 {
        // SAFETY: the BIOS found a UART here, and a UART cannot reach memory.
        unsafe { port::inb(self.base + register) }
    }

    fn write(self, register: u16, value: u8) {
        // SAFETY: as for `read`.
        unsafe { port::outb(self.base + register, value) }
    }
}

impl fmt::Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut working = true;
        io::encode_text(text, |byte| {
            working = working && self.wait_for(READY_FOR_BYTE);
            if working {
                self.write(DATA, byte);
            }
        });
        working.then_some(()).ok_or(fmt::Error)
    }
}
