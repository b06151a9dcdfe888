//! The OPL2 or OPL3 FM synthesiser of an AdLib or a Sound Blaster.
//!
//! A Sound Blaster Pro 1's two chips are played as one OPL2. The delays after a write have not been
//! tried on real chips.

mod playback;

pub use playback::{Playback, Source};

use crate::{claim::Claim, wait};
use core::sync::atomic::AtomicBool;
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::{Undo, at_exit};

/// Reads as the status. The data port follows, and then an OPL3's second pair.
const INDEX: u16 = 0x388;

const TIMER_1: u16 = 0x02;
const TIMER_CONTROL: u16 = 0x04;
const START_TIMER_1: u8 = 0x21;
const STOP_TIMERS: u8 = 0x60;
const CLEAR_FLAGS: u8 = 0x80;
const FLAGS: u8 = 0xE0;
const TIMER_1_RAN_OUT: u8 = 0xC0;
/// An OPL2 sets these bits of its status, and an OPL3 does not.
const OPL2_MARK: u8 = 0x06;
const FOUR_OPERATORS: u16 = 0x104;
const OPL3_MODE: u16 = 0x105;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The chip, which is silenced when this is dropped.
pub struct Opl {
    port: Port,
    _undo: Undo,
    _claim: Claim,
}

impl Opl {
    /// Finds the chip by its timers, and sets every register to zero. `None` if there is none.
    ///
    /// # Panics
    /// If the chip is already open.
    #[track_caller]
    pub fn open() -> Option<Self> {
        let claim = Claim::take(&TAKEN, "FM chip");
        let port = detect()?;
        let undo = at_exit(
            |kind| {
                Port {
                    is_opl3: Some(kind != 0),
                }
                .reset()
            },
            (port.is_opl3 == Some(true)).into(),
        );
        port.reset();
        Some(Self {
            port,
            _undo: undo,
            _claim: claim,
        })
    }

    /// Whether it has an OPL3's 18 channels and stereo, rather than an OPL2's nine in mono.
    pub fn is_opl3(&self) -> bool {
        self.port.is_opl3 == Some(true)
    }

    /// The way to its registers.
    pub fn port(&self) -> Port {
        self.port
    }
}

/// Writes to the chip's registers.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    /// `None` if there is no chip, and nothing is written.
    is_opl3: Option<bool>,
}

impl Port {
    /// Sets a register, and waits as long as the chip needs. Those from 100h are an OPL3's second
    /// bank, and are ignored on an OPL2.
    pub fn write(self, register: u16, value: u8) {
        // A read of the ISA bus takes most of a microsecond, however fast the processor is.
        let (index, index_reads, data_reads) = match (self.is_opl3, register) {
            (Some(false), ..0x100) => (INDEX, 6, 35),
            (Some(true), ..0x100) => (INDEX, 3, 3),
            (Some(true), 0x100..0x200) => (INDEX + 2, 3, 3),
            _ => return,
        };
        send(index, register as u8, index_reads);
        send(index + 1, value, data_reads);
    }

    /// How many writes leave a slow 386 time to spare in a clock tick.
    pub fn burst(self) -> u32 {
        if self.is_opl3 == Some(true) { 8 } else { 4 }
    }

    fn reset(self) {
        let banks = &[0, 0x100][..1 + usize::from(self.is_opl3 == Some(true))];
        let fill = |registers: core::ops::RangeInclusive<u16>, value| {
            for bank in banks {
                for register in registers.clone() {
                    self.write(bank + register, value);
                }
            }
        };
        // The second bank answers only in this mode.
        self.write(OPL3_MODE, 1);
        // A note whose release rate is zero never ends, so first let all go at the fastest.
        fill(0x40..=0x55, 0x3F);
        fill(0x80..=0x95, 0xFF);
        fill(0xB0..=0xBD, 0);
        wait::pause(4000);
        fill(0x20..=0xF5, 0);
        for register in [0x01, 0x08, FOUR_OPERATORS, OPL3_MODE] {
            self.write(register, 0);
        }
    }
}

fn detect() -> Option<Port> {
    let slowest = Port {
        is_opl3: Some(false),
    };
    let stop_timers = || {
        slowest.write(TIMER_CONTROL, STOP_TIMERS);
        slowest.write(TIMER_CONTROL, CLEAR_FLAGS);
    };
    stop_timers();
    let at_rest = status();
    if at_rest & FLAGS != 0 {
        return None;
    }
    // This runs out after 80 microseconds.
    slowest.write(TIMER_1, 0xFF);
    slowest.write(TIMER_CONTROL, START_TIMER_1);
    let ran_out = wait::until(2000, || status() & FLAGS == TIMER_1_RAN_OUT);
    stop_timers();
    ran_out.then_some(Port {
        is_opl3: Some(at_rest & OPL2_MARK == 0),
    })
}

#[inline]
fn send(port: u16, byte: u8, reads: u32) {
    // SAFETY: the chip reaches no memory.
    unsafe { outb(port, byte) };
    for _ in 0..reads {
        status();
    }
}

#[inline]
fn status() -> u8 {
    // SAFETY: reading the status changes nothing.
    unsafe { inb(INDEX) }
}
