//! Channel 0 of the 8254 timer, at a rate of your choice. The DOS clock keeps its pace.

use crate::claim::Claim;
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use critical_section::Mutex;
use ia32_dos_rt::irq::{self, Hook, Reply};
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::{Undo, at_exit};

/// The timer's input clock.
pub const CLOCK_HZ: u32 = 1_193_182;
/// The fastest rate. A 386 has little time left between interrupts at this one.
pub const MAX_HZ: u32 = 10_000;

const COUNTER: u16 = 0x40;
const CONTROL: u16 = 0x43;
const LATCH_COUNT: u8 = 0x00;
const LATCH_STATUS: u8 = 0xE2;
const RATE_GENERATOR: u8 = 0x34;
const SQUARE_WAVE: u8 = 0x36;
const PIC: u16 = 0x20;
const SHOW_REQUESTS: u8 = 0x0A;
const BIOS_DIVISOR: u32 = 0x1_0000;

static TAKEN: AtomicBool = AtomicBool::new(false);
static TICKS: AtomicU32 = AtomicU32::new(0);
static DIVISOR: AtomicU32 = AtomicU32::new(BIOS_DIVISOR);
/// Clocks since the BIOS last had its tick.
static OWED: AtomicU32 = AtomicU32::new(0);
static ON_TICK: Mutex<Cell<fn()>> = Mutex::new(Cell::new(|| {}));

/// The running timer.
pub struct Pit {
    _undo: Undo,
    _hook: Hook,
    _claim: Claim,
}

impl Pit {
    /// Ticks as near to `hz` as the timer can, from 18.2 to [`MAX_HZ`] times a second.
    ///
    /// # Panics
    /// If the timer is already running.
    #[track_caller]
    pub fn start(hz: u32) -> Self {
        Self::start_with(hz, || {})
    }

    /// Like [`start`](Self::start), and calls `on_tick` from each interrupt. That must be brief,
    /// and must not allocate or call DOS.
    #[track_caller]
    pub fn start_with(hz: u32, on_tick: fn()) -> Self {
        let claim = Claim::take(&TAKEN, "timer");
        let hz = hz.clamp(1, MAX_HZ);
        let divisor = ((CLOCK_HZ + hz / 2) / hz).min(BIOS_DIVISOR);
        TICKS.store(0, Relaxed);
        DIVISOR.store(divisor, Relaxed);
        critical_section::with(|section| ON_TICK.borrow(section).set(on_tick));
        let hook = irq::hook(0, interrupt);
        let undo = at_exit(|mode| program(mode as u8, BIOS_DIVISOR), mode().into());
        program(RATE_GENERATOR, divisor);
        Self {
            _undo: undo,
            _hook: hook,
            _claim: claim,
        }
    }

    /// Ticks since the start. The count wraps.
    pub fn ticks(&self) -> u32 {
        TICKS.load(Relaxed)
    }

    /// Input clocks since the start, at [`CLOCK_HZ`]: a stopwatch finer than a microsecond. The
    /// count wraps after an hour.
    pub fn clocks(&self) -> u32 {
        clocks()
    }

    /// Clocks in a tick: the exact rate is [`CLOCK_HZ`] divided by this.
    pub fn divisor(&self) -> u32 {
        DIVISOR.load(Relaxed)
    }
}

/// A stopwatch for up to 27 ms, which works whether or not a [`Pit`] runs and changes nothing.
pub(crate) enum Lap {
    Running {
        start: u32,
    },
    /// At the BIOS's rate the counter wraps as a `u16` does.
    Bios {
        start: u16,
        counts_twice: bool,
    },
}

impl Lap {
    pub fn start() -> Self {
        match TAKEN.load(Relaxed) {
            true => Self::Running { start: clocks() },
            false => Self::Bios {
                counts_twice: mode() == SQUARE_WAVE,
                start: counter(),
            },
        }
    }

    #[inline]
    pub fn micros(&self) -> u32 {
        const MICROS_IN_1024_CLOCKS: u32 = 1024 * 1_000_000 / CLOCK_HZ;
        let clocks = match *self {
            Self::Running { start } => clocks().wrapping_sub(start).min(BIOS_DIVISOR),
            Self::Bios {
                start,
                counts_twice,
            } => u32::from(start.wrapping_sub(counter()) >> u8::from(counts_twice)),
        };
        clocks * MICROS_IN_1024_CLOCKS / 1024
    }
}

fn clocks() -> u32 {
    let divisor = DIVISOR.load(Relaxed);
    critical_section::with(|_| {
        let read = || (divisor as u16).wrapping_sub(counter());
        // An emulator may raise the interrupt a little after the reload.
        let settled = (0..64).map(|_| read()).find(|&clocks| clocks >= 8);
        let pending = tick_is_pending();
        // The reload may also have come after that reading.
        let into_tick = settled.filter(|_| !pending).unwrap_or_else(read);
        let ticks = TICKS.load(Relaxed).wrapping_add(pending.into());
        ticks.wrapping_mul(divisor).wrapping_add(into_tick.into())
    })
}

fn interrupt() -> Reply {
    TICKS.store(TICKS.load(Relaxed).wrapping_add(1), Relaxed);
    critical_section::with(|section| ON_TICK.borrow(section).get())();
    let owed = OWED.load(Relaxed) + DIVISOR.load(Relaxed);
    OWED.store(owed % BIOS_DIVISOR, Relaxed);
    if owed >= BIOS_DIVISOR {
        Reply::Chain
    } else {
        Reply::Done
    }
}

/// Whether IRQ 0 is waiting for interrupts to come back on.
fn tick_is_pending() -> bool {
    // SAFETY: this only reads, and leaves the controller showing what it shows by default.
    unsafe {
        outb(PIC, SHOW_REQUESTS);
        inb(PIC) & 1 != 0
    }
}

/// Which of the two periodic modes the BIOS chose.
fn mode() -> u8 {
    // SAFETY: latching and reading the status changes nothing.
    let status = critical_section::with(|_| unsafe {
        outb(CONTROL, LATCH_STATUS);
        inb(COUNTER)
    });
    if status & 0x37 == RATE_GENERATOR {
        RATE_GENERATOR
    } else {
        SQUARE_WAVE
    }
}

fn program(mode: u8, divisor: u32) {
    // SAFETY: channel 0 only raises IRQ 0. Its 16 bits hold 65536 as 0.
    critical_section::with(|_| unsafe {
        outb(CONTROL, mode);
        outb(COUNTER, divisor as u8);
        outb(COUNTER, (divisor >> 8) as u8);
    });
}

/// The counter, which falls to zero and is reloaded.
pub(crate) fn counter() -> u16 {
    // SAFETY: latching and reading both bytes changes nothing.
    critical_section::with(|_| unsafe {
        outb(CONTROL, LATCH_COUNT);
        u16::from_le_bytes([inb(COUNTER), inb(COUNTER)])
    })
}
