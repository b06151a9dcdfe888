//! The VGA's ports and addresses.

use ia32_dos_rt::port::{inb, outb, outw};

pub const MEMORY: u32 = 0xA_0000;
pub const SEQUENCER: u16 = 0x3C4;
pub const MAP_MASK: u8 = 0x02;
pub const MEMORY_MODE: u8 = 0x04;
/// Its value in which each address reaches four planes.
pub const UNCHAINED: u8 = 0x06;
pub const CRTC: u16 = 0x3D4;
pub const STATUS: u16 = 0x3DA;

/// The addresses from one page of Mode X to the next.
pub const PAGE_SPACING: usize = 0x8000;
/// What the screen of Mode X takes of each plane.
pub const PLANE_SIZE: usize = 320 * 240 / 4;

#[inline]
pub fn set(port: u16, index: u8, value: u8) {
    // SAFETY: the VGA's registers reach no memory but its own.
    unsafe { outw(port, u16::from_le_bytes([index, value])) }
}

/// Where the picture starts, in steps of four pixels.
pub fn set_start_address(address: u16) {
    let [high, low] = address.to_be_bytes();
    set(CRTC, 0x0C, high);
    set(CRTC, 0x0D, low);
}

/// Has the picture start up to three pixels after that. Interrupts must be off.
pub fn set_pan(pixels: u8) {
    const ATTRIBUTES: u16 = 0x3C0;
    /// With the bit that keeps the screen on.
    const PAN: u8 = 0x13 | 0x20;
    // SAFETY: as in `set`. Reading the status makes the next write an index.
    unsafe {
        inb(STATUS);
        outb(ATTRIBUTES, PAN);
        outb(ATTRIBUTES, 2 * pixels);
    }
}
