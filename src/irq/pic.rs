//! The two 8259 interrupt controllers.

use crate::port::{inb, outb};

/// The master's line that the slave is wired to.
pub const CASCADE: u8 = 2;

const MASTER: u16 = 0x20;
const SLAVE: u16 = 0xA0;
const END_OF_INTERRUPT: u8 = 0x20;
const SHOW_REQUESTS: u8 = 0x0A;
const SHOW_IN_SERVICE: u8 = 0x0B;

fn locate(line: u8) -> (u16, u8) {
    (if line < 8 { MASTER } else { SLAVE }, 1 << (line & 7))
}

/// Returns whether the line was masked before. Interrupts must be off.
pub fn set_masked(line: u8, masked: bool) -> bool {
    let (chip, bit) = locate(line);
    // SAFETY: a mask only holds interrupts back, and every line has a handler.
    unsafe {
        let mask = inb(chip + 1);
        outb(chip + 1, if masked { mask | bit } else { mask & !bit });
        mask & bit != 0
    }
}

pub fn is_in_service(line: u8) -> bool {
    let (chip, bit) = locate(line);
    // SAFETY: this only reads, and leaves the chip showing what it shows by default.
    unsafe {
        outb(chip, SHOW_IN_SERVICE);
        let in_service = inb(chip);
        outb(chip, SHOW_REQUESTS);
        in_service & bit != 0
    }
}

/// Ends the most urgent interrupt in service on the chip that has `line`.
#[inline]
pub fn end_on_chip(line: u8) {
    // SAFETY: it lets further interrupts in, and every line has a handler.
    unsafe { outb(locate(line).0, END_OF_INTERRUPT) }
}
