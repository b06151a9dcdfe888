//! Channel 0 of the 8254 timer, at a rate of your choice. The DOS clock keeps its pace.

mod channel;

pub(crate) use channel::{ClockNeed, counter, elapsed, set_clock_need};

use crate::claim::Claim;
use channel::{BIOS_DIVISOR, DIVISOR, ON_TICK, SQUARE_WAVE, TICKS, mode, tick_is_pending};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use ia32_dos_rt::{Undo, at_exit};

/// The timer's input clock.
pub const CLOCK_HZ: u32 = ia32_dos_rt::time::TIMER_HZ;
/// The fastest rate. A 386 has little time left between interrupts at this one.
pub const MAX_HZ: u32 = 10_000;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The running timer.
pub struct Pit {
    _undo: Undo,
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
        let undo = at_exit(|_| stop(), 0);
        critical_section::with(|section| {
            TICKS.store(0, Relaxed);
            ON_TICK.borrow(section).set(on_tick);
            channel::set_divisor(Some(divisor));
        });
        Self {
            _undo: undo,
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

fn stop() {
    channel::set_divisor(None);
    critical_section::with(|section| ON_TICK.borrow(section).set(|| {}));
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
        match DIVISOR.load(Relaxed) {
            ..BIOS_DIVISOR => Self::Running { start: clocks() },
            _ => Self::Bios {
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
