//! How each of the VGA's own modes is set.

use super::dac::write_color;
use super::registers::{self, CRTC, MAP_MASK, MEMORY, MEMORY_MODE, SEQUENCER, UNCHAINED};
use super::registers::{PAGE_SPACING, PLANE_SIZE};
use super::screen::{set_scan_lines, video};
use ia32_dos_rt::{port::outb, real_mode::low_memory};
use mode13_core::Mode;

/// What a text mode starts full of: a grey space on black.
pub const BLANK_CELL: u16 = 0x0720;

pub(super) fn enter(mode: Mode) {
    if mode.is_text() {
        return enter_text(mode == Mode::Text80x50);
    }
    video(0x0013, 0, 0);
    if mode == Mode::X {
        unchain();
    }
}

fn enter_text(is_short_font: bool) {
    const LINES_400: u8 = 2;
    const NO_CURSOR: u16 = 0x2000;
    set_scan_lines(LINES_400);
    video(0x0003, 0, 0);
    if is_short_font {
        video(0x1112, 0, 0);
    }
    // The attribute bit that would blink brightens the paper.
    video(0x1003, 0, 0);
    video(0x0100, 0, NO_CURSOR);
    // The BIOS scatters the 16 colours over the first 64 entries of the palette. They move to the
    // first 16, so that a colour is its own index as in the other modes.
    for color in 0..16 {
        video(0x1000, u16::from_le_bytes([color, color]), 0);
        let level = |bit: u8| (color >> bit & 1) * 42 + (color >> 3) * 21;
        let brown = u8::from(color == 6) * 21;
        write_color(Some(color), [level(2), level(1) - brown, level(0)]);
    }
}

/// Turns mode 13h into Mode X: four planes, and the timing of 480 lines with each shown twice.
fn unchain() {
    const MISC_OUTPUT: u16 = 0x3C2;
    const RESET: u8 = 0x00;
    const TIMING: [(u8, u8); 11] = [
        (0x11, 0x2C), // end of retrace, and unlock the first eight registers
        (0x06, 0x0D), // vertical total
        (0x07, 0x3E), // high bits of the vertical counts
        (0x09, 0x41), // two scan lines to a row
        (0x10, 0xEA), // start of retrace
        (0x12, 0xDF), // last line shown
        (0x14, 0x00), // no double-word addresses
        (0x15, 0xE7), // start of blank
        (0x16, 0x06), // end of blank
        (0x17, 0xE3), // byte addresses
        (0x11, 0xAC), // lock again
    ];
    registers::set(SEQUENCER, MEMORY_MODE, UNCHAINED);
    // The BIOS cleared only what mode 13h shows.
    clear_planes(0, PLANE_SIZE);
    clear_planes(PAGE_SPACING, PLANE_SIZE);
    // Video memory is not refreshed during a reset, so nothing may prolong it.
    critical_section::with(|_| {
        registers::set(SEQUENCER, RESET, 0x01);
        // SAFETY: it selects the 25 MHz clock and the sync polarity of 480 lines.
        unsafe { outb(MISC_OUTPUT, 0xE3) };
        registers::set(SEQUENCER, RESET, 0x03);
    });
    for (index, value) in TIMING {
        registers::set(CRTC, index, value);
    }
}

/// Zeroes a part of all four planes of Mode X.
pub(super) fn clear_planes(start: usize, len: usize) {
    assert!(start + len <= 2 * PAGE_SPACING);
    registers::set(SEQUENCER, MAP_MASK, 0x0F);
    // SAFETY: this is video memory, which the caller has claimed.
    unsafe { low_memory(MEMORY).add(start).write_bytes(0, len) };
}
