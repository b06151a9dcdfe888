//! A stopwatch for a few milliseconds, which leaves the timer as it is.

use crate::pit;
use ia32_dos_rt::port::{inb, outb};

pub(super) struct Lap {
    start: u16,
    /// In square-wave mode the counter falls by two each clock.
    halve: bool,
}

impl Lap {
    pub fn start() -> Self {
        // SAFETY: latching and reading the status changes nothing.
        let status = unsafe {
            outb(0x43, 0xE2);
            inb(0x40)
        };
        Self {
            halve: status & 0x37 != 0x34,
            start: pit::counter(),
        }
    }

    pub fn micros(&self) -> u32 {
        let clocks = u32::from(self.start.wrapping_sub(pit::counter()) >> u8::from(self.halve));
        clocks * 858 / 1024
    }
}
