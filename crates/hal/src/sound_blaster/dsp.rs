//! The ports of a Sound Blaster's sound processor and mixer.

use crate::wait;
use ia32_dos_rt::port::{inb, outb};

const MIXER_INDEX: u16 = 0x4;
const MIXER_DATA: u16 = 0x5;
const RESET: u16 = 0x6;
const READ: u16 = 0xA;
const WRITE: u16 = 0xC;
const READ_STATUS: u16 = 0xE;
const ACKNOWLEDGE_16_BIT: u16 = 0xF;
const SIGNAL: u8 = 0x80;
const READY: u8 = 0xAA;

/// A Creative card answers in 100 µs; clones take longer.
const ANSWER_MICROS: u32 = 5_000;
/// An early card is busy for up to 220 ms while it turns its speaker on or off.
const BUSY_MICROS: u32 = 220_000;

/// A card's base address, from 210h to 280h.
#[derive(Clone, Copy)]
pub(super) struct Dsp(pub u16);

impl Dsp {
    /// Stops whatever it is doing, in any mode. `None` if nothing answers.
    pub fn reset(self) -> Option<()> {
        self.put(RESET, 1);
        wait::pause(10);
        self.put(RESET, 0);
        let ready = || self.has_data() && self.get(READ) == READY;
        wait::until(ANSWER_MICROS, ready).then_some(())
    }

    /// Sends a command and its arguments. `None` if the card stays busy.
    pub fn send(self, bytes: &[u8]) -> Option<()> {
        bytes.iter().try_for_each(|&byte| {
            wait::until(BUSY_MICROS, || self.get(WRITE) & SIGNAL == 0)
                .then(|| self.put(WRITE, byte))
        })
    }

    pub fn receive(self) -> Option<u8> {
        wait::until(ANSWER_MICROS, || self.has_data()).then(|| self.get(READ))
    }

    /// Lets the card interrupt again.
    pub fn acknowledge(self, sixteen_bit: bool) {
        self.get(if sixteen_bit {
            ACKNOWLEDGE_16_BIT
        } else {
            READ_STATUS
        });
    }

    pub fn mixer(self, register: u8) -> u8 {
        critical_section::with(|_| {
            self.put(MIXER_INDEX, register);
            self.get(MIXER_DATA)
        })
    }

    pub fn set_mixer(self, register: u8, value: u8) {
        critical_section::with(|_| {
            self.put(MIXER_INDEX, register);
            self.put(MIXER_DATA, value);
        });
    }

    fn has_data(self) -> bool {
        self.get(READ_STATUS) & SIGNAL != 0
    }

    fn get(self, offset: u16) -> u8 {
        // SAFETY: the card reaches memory only through a DMA channel, which only reads.
        unsafe { inb(self.0 + offset) }
    }

    fn put(self, offset: u16, value: u8) {
        // SAFETY: as in `get`.
        unsafe { outb(self.0 + offset, value) }
    }
}
