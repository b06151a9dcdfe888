//! The two 8237 DMA controllers.

use ia32_dos_rt::port::{inb, outb};

const MASK: u8 = 0x0A;
const MODE: u8 = 0x0B;
const LOW_BYTE_NEXT: u8 = 0x0C;
const MASKED: u8 = 0x04;
/// One transfer for each request, from memory, starting over at the end.
const LOOPING_READ: u8 = 0x58;
const PAGE_PORTS: [u16; 8] = [0x87, 0x83, 0x81, 0x82, 0x8F, 0x8B, 0x89, 0x8A];

/// Channels 0 to 3 move bytes; 5 to 7 move words.
#[derive(Clone, Copy)]
pub(crate) struct Channel(pub u8);

impl Channel {
    /// Offers the device `length` bytes at physical `address`, over and over. They must not cross
    /// a multiple of 64 KB.
    pub fn start_loop(self, address: u32, length: usize) {
        let unit = self.0 & 3;
        let shift = u32::from(self.is_wide());
        let words = [address >> shift, (length as u32 >> shift) - 1];
        critical_section::with(|_| {
            self.stop();
            self.write(MODE, LOOPING_READ | unit);
            self.write(LOW_BYTE_NEXT, 0);
            for (register, word) in (unit * 2..).zip(words) {
                self.write(register, word as u8);
                self.write(register, (word >> 8) as u8);
            }
            // SAFETY: the channel only reads memory.
            unsafe { outb(PAGE_PORTS[usize::from(self.0 & 7)], (address >> 16) as u8) };
            self.write(MASK, unit);
        });
    }

    pub fn stop(self) {
        self.write(MASK, MASKED | self.0 & 3);
    }

    /// How many bytes are left before the loop starts over.
    pub fn remaining(self) -> usize {
        let port = self.port((self.0 & 3) * 2 + 1);
        let count = critical_section::with(|_| {
            self.write(LOW_BYTE_NEXT, 0);
            // SAFETY: reading the count changes nothing.
            unsafe { u16::from_le_bytes([inb(port), inb(port)]) }
        });
        (usize::from(count) + 1) << usize::from(self.is_wide())
    }

    fn is_wide(self) -> bool {
        self.0 >= 4
    }

    fn port(self, register: u8) -> u16 {
        u16::from(if self.is_wide() {
            0xC0 + register * 2
        } else {
            register
        })
    }

    fn write(self, register: u8, value: u8) {
        // SAFETY: the channel is only ever set to read memory.
        unsafe { outb(self.port(register), value) }
    }
}
