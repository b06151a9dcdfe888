//! The MIDI port of an MPU-401, or of a card that imitates one, in UART mode.

use crate::{claim::Claim, wait};
use core::sync::atomic::AtomicBool;
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::{Undo, at_exit};

const RESET: u8 = 0xFF;
const ENTER_UART_MODE: u8 = 0x3F;
const ACKNOWLEDGED: u8 = 0xFE;
// Bits of the status.
const IS_BUSY: u8 = 0x40;
const IS_EMPTY: u8 = 0x80;

/// A byte takes 320 microseconds on the wire, but a card may have many waiting.
const BYTE_MICROS: u32 = 20_000;
const REPLY_MICROS: u32 = 50_000;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The interface. Dropping it ends every note and resets it.
pub struct Mpu {
    port: Port,
    _undo: Undo,
    _claim: Claim,
}

impl Mpu {
    /// Opens the one at an even address from 300h to 360h, usually 330h. `None` if none answers,
    /// though one answers with no synthesiser plugged in too.
    ///
    /// # Panics
    /// If one is already open.
    #[track_caller]
    pub fn open(address: u16) -> Option<Self> {
        let claim = Claim::take(&TAKEN, "MIDI port");
        let port = Port(Some(address).filter(|it| (0x300..=0x360).contains(it) && it % 2 == 0)?);
        // In UART mode, the first reset only leaves that mode.
        (port.command(RESET) || port.command(RESET)).then_some(())?;
        let undo = at_exit(|address| Port(address as u16).close(), address.into());
        // Some cards do not acknowledge this.
        port.command(ENTER_UART_MODE);
        Some(Self {
            port,
            _undo: undo,
            _claim: claim,
        })
    }

    /// The way to its synthesiser.
    pub fn port(&self) -> Port {
        self.port
    }
}

/// Sends MIDI bytes.
#[derive(Clone, Copy, Debug)]
pub struct Port(u16);

impl Port {
    /// Whether it can take a byte, or comes to within a time.
    pub fn is_ready(self, micros: u32) -> bool {
        wait::until(micros, || {
            let status = self.read(1);
            // Some stop sending while what a keyboard has played lies unread.
            if status & IS_EMPTY == 0 {
                self.read(0);
            }
            status & IS_BUSY == 0
        })
    }

    /// Sends a byte, which is lost unless the port [is ready](Self::is_ready).
    pub fn write(self, byte: u8) {
        // SAFETY: the interface reaches no memory.
        unsafe { outb(self.0, byte) };
    }

    /// Sends bytes, waiting for each. Returns false if the port has stopped taking them.
    pub fn send(self, bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| {
            self.is_ready(BYTE_MICROS)
                .then(|| self.write(byte))
                .is_some()
        })
    }

    fn read(self, offset: u16) -> u8 {
        // SAFETY: the interface reaches no memory.
        unsafe { inb(self.0 + offset) }
    }

    /// Returns whether it was acknowledged.
    fn command(self, command: u8) -> bool {
        self.is_ready(BYTE_MICROS) && {
            Self(self.0 + 1).write(command);
            wait::until(REPLY_MICROS, || {
                self.read(1) & IS_EMPTY == 0 && self.read(0) == ACKNOWLEDGED
            })
        }
    }

    /// The first status byte also ends any message that was cut off.
    fn close(self) {
        let [pedal, notes_off, sound_off] = [64, 123, 120];
        if (0xB0..=0xBF).all(|status| self.send(&[status, pedal, 0, notes_off, 0, sound_off, 0])) {
            // A reset would drop what a card has yet to send.
            wait::pause(BYTE_MICROS);
        }
        Self(self.0 + 1).write(RESET);
        wait::pause(1000);
        self.is_ready(0);
    }
}
