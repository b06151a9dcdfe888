//! A steady clock, from the BIOS's count of ticks and the timer's counter. It changes neither.

use crate::port::{inb, outb};
use crate::real_mode::peek_u16;
use core::{cell::Cell, time::Duration};
use critical_section::Mutex;

/// The timer's input clock.
pub const TIMER_HZ: u32 = 1_193_182;

const BIOS_TICKS: u32 = 0x46C;
/// The BIOS's count starts again here, at midnight.
const TICKS_IN_A_DAY: u32 = 0x18_00B0;
const CLOCKS_IN_A_TICK: u32 = 0x1_0000;

#[derive(Clone, Copy)]
struct State {
    phase: fn() -> u32,
    bios_ticks: u32,
    /// The same, and those of earlier days.
    ticks: u64,
    latest_clocks: u64,
    /// Starting the timer again loses a part of a tick, which this makes up.
    lost_clocks: u64,
    was_restarted: bool,
}

static STATE: Mutex<Cell<State>> = Mutex::new(Cell::new(State {
    phase: phase_at_bios_rate,
    bios_ticks: 0,
    ticks: 0,
    latest_clocks: 0,
    lost_clocks: 0,
    was_restarted: false,
}));

/// The time since the midnight before the first call, to about a microsecond. It never goes back.
pub fn uptime() -> Duration {
    let clocks = critical_section::with(|cs| {
        let mut state = STATE.borrow(cs).get();
        let bios_ticks =
            u32::from(peek_u16(BIOS_TICKS + 2)) << 16 | u32::from(peek_u16(BIOS_TICKS));
        let passed = bios_ticks.checked_sub(state.bios_ticks);
        let past_midnight = || (bios_ticks + TICKS_IN_A_DAY).saturating_sub(state.bios_ticks);
        state.ticks += u64::from(passed.unwrap_or_else(past_midnight));
        state.bios_ticks = bios_ticks;
        let clocks = state.ticks * u64::from(CLOCKS_IN_A_TICK) + u64::from((state.phase)());
        if core::mem::take(&mut state.was_restarted) {
            state.lost_clocks = state
                .lost_clocks
                .max(state.latest_clocks.saturating_sub(clocks));
        }
        state.latest_clocks = state.latest_clocks.max(clocks + state.lost_clocks);
        STATE.borrow(cs).set(state);
        state.latest_clocks
    });
    // A 64-bit division is slow, and this fraction of a nanosecond is right to one in a million.
    const NANOS_IN_1024_CLOCKS: u64 = 1024 * 1_000_000_000 / TIMER_HZ as u64;
    let part = clocks % 1024 * NANOS_IN_1024_CLOCKS / 1024;
    Duration::from_nanos(clocks / 1024 * NANOS_IN_1024_CLOCKS + part)
}

/// For a driver that has programmed the timer. If that now runs faster than the BIOS set it, `phase`
/// gives the clocks since the BIOS last had its tick.
pub fn set_tick_phase(phase: Option<fn() -> u32>) {
    let phase = phase.unwrap_or(phase_at_bios_rate);
    critical_section::with(|cs| {
        STATE.borrow(cs).update(|state| State {
            phase,
            was_restarted: true,
            ..state
        })
    });
}

/// Interrupts are off.
fn phase_at_bios_rate() -> u32 {
    const LATCH_STATUS_AND_COUNT: u8 = 0xC2;
    const SQUARE_WAVE: u8 = 0x06;
    const FIRST_HALF: u8 = 0x80;
    // SAFETY: latching and reading changes nothing, and the controller shows its requests by default.
    let (status, count, is_tick_waiting) = unsafe {
        outb(0x43, LATCH_STATUS_AND_COUNT);
        let [status, low, high] = [0x40; 3].map(|port| inb(port));
        (status, u16::from_le_bytes([low, high]), inb(0x20) & 1 != 0)
    };
    let fallen = u32::from(count.wrapping_neg());
    let phase = match (
        status & SQUARE_WAVE == SQUARE_WAVE,
        status & FIRST_HALF != 0,
    ) {
        (false, _) => fallen,
        // It counts down twice, in steps of two.
        (true, true) => fallen / 2,
        (true, false) => (CLOCKS_IN_A_TICK + fallen) / 2,
    };
    let has_wrapped = is_tick_waiting && phase < CLOCKS_IN_A_TICK / 2;
    phase + CLOCKS_IN_A_TICK * u32::from(has_wrapped)
}
