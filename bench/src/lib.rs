//! What the benchmarks share.

#![no_std]

extern crate alloc;

pub mod cases;
pub mod crowd;
pub mod voices;
pub mod workload;

use ia32_dos_hal::pit::{CLOCK_HZ, Pit};

/// The rate at which the timer takes least from what it times.
pub const SLOWEST_HZ: u32 = 18;
/// The speed at which the emulator is run for the published figures.
const CYCLES_PER_SECOND: u64 = 20_000_000;

/// Measures in twentieths of a microsecond, which are cycles at `cycles=fixed 20000`.
pub struct Stopwatch {
    pit: Pit,
    /// What reading the timer twice takes, in its own clocks.
    overhead: u32,
}

impl Stopwatch {
    /// Takes over the timer, which then interrupts `hz` times a second.
    pub fn new(hz: u32) -> Self {
        let mut watch = Self {
            pit: Pit::start(hz),
            overhead: 0,
        };
        watch.overhead = median(|| watch.now().wrapping_sub(watch.now()).wrapping_neg());
        watch
    }

    /// The cycles that `work` takes.
    pub fn time(&self, work: impl FnOnce()) -> u32 {
        let start = self.now();
        work();
        self.since(start)
    }

    /// A moment, for [`since`](Self::since).
    pub fn now(&self) -> u32 {
        self.pit.clocks()
    }

    /// The cycles that have passed.
    pub fn since(&self, start: u32) -> u32 {
        let clocks = self.now().wrapping_sub(start).saturating_sub(self.overhead);
        (u64::from(clocks) * CYCLES_PER_SECOND / u64::from(CLOCK_HZ)) as u32
    }

    /// How many times the timer has interrupted.
    pub fn interrupts(&self) -> u32 {
        self.pit.ticks()
    }
}

/// The middle one of five results.
pub fn median(mut measure: impl FnMut() -> u32) -> u32 {
    let mut results = [0; 5].map(|_| measure());
    results.sort_unstable();
    results[2]
}
