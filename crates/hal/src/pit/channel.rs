//! Channel 0's registers and interrupt, which a [`Pit`](super::Pit) and the clock share.

use super::CLOCK_HZ;
use crate::{bios, rtc};
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, Ordering::Relaxed};
use critical_section::{CriticalSection, Mutex};
use ia32_dos_rt::irq::{self, Hook, Reply};
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::time;

const COUNTER: u16 = 0x40;
const CONTROL: u16 = 0x43;
const LATCH_COUNT: u8 = 0x00;
const LATCH_STATUS: u8 = 0xE2;
const RATE_GENERATOR: u8 = 0x34;
pub(super) const SQUARE_WAVE: u8 = 0x36;
const PIC: u16 = 0x20;
const SHOW_REQUESTS: u8 = 0x0A;
pub(super) const BIOS_DIVISOR: u32 = 0x1_0000;
/// [`elapsed`] tells of at most so many BIOS ticks, nearly a minute.
const MAX_BIOS_TICKS: u16 = 1000;

/// Interrupts so far, while they are hooked.
pub(super) static TICKS: AtomicU32 = AtomicU32::new(0);
pub(super) static DIVISOR: AtomicU32 = AtomicU32::new(BIOS_DIVISOR);
pub(super) static ON_TICK: Mutex<Cell<fn()>> = Mutex::new(Cell::new(|| {}));
/// Clocks since the BIOS last had its tick.
static OWED: AtomicU32 = AtomicU32::new(0);
static DRIVES_CLOCK: AtomicBool = AtomicBool::new(false);
/// What [`elapsed`] last saw.
static LAST_COUNT: AtomicU16 = AtomicU16::new(0);
static LAST_BIOS_TICK: AtomicU16 = AtomicU16::new(0);

static HOOK: Mutex<Cell<Option<Hook>>> = Mutex::new(Cell::new(None));
static USERS: Mutex<Cell<Users>> = Mutex::new(Cell::new(Users {
    divisor: None,
    clock: None,
    found_mode: SQUARE_WAVE,
}));

/// What the clock needs of the channel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ClockNeed {
    /// To ask for [`elapsed`].
    Counter,
    /// To be ticked from IRQ 0.
    Interrupt,
}

#[derive(Clone, Copy)]
struct Users {
    /// The `Pit`'s.
    divisor: Option<u32>,
    clock: Option<ClockNeed>,
    found_mode: u8,
}

impl Users {
    /// The divisor, if IRQ 0 is needed.
    fn interrupt_divisor(self) -> Option<u32> {
        let drives_clock = self.clock == Some(ClockNeed::Interrupt);
        self.divisor.or(drives_clock.then_some(CLOCK_HZ / rtc::HZ))
    }

    /// The mode and the divisor.
    fn settings(self) -> (u8, u32) {
        match (self.interrupt_divisor(), self.clock) {
            (Some(divisor), _) => (RATE_GENERATOR, divisor),
            // A square wave would count down twice in each tick.
            (None, Some(_)) => (RATE_GENERATOR, BIOS_DIVISOR),
            (None, None) => (self.found_mode, BIOS_DIVISOR),
        }
    }
}

/// Starts or ends a `Pit`'s use of the channel.
pub(super) fn set_divisor(divisor: Option<u32>) {
    change(divisor.is_some(), |users| users.divisor = divisor);
}

/// Starts or ends the clock's use of the channel.
pub(crate) fn set_clock_need(need: Option<ClockNeed>) {
    change(false, |users| users.clock = need);
    DRIVES_CLOCK.store(need == Some(ClockNeed::Interrupt), Relaxed);
}

fn change(restart: bool, edit: impl FnOnce(&mut Users)) {
    critical_section::with(|section| {
        let mut old = USERS.borrow(section).get();
        if old.divisor.is_none() && old.clock.is_none() {
            old.found_mode = mode();
        }
        let mut new = old;
        edit(&mut new);
        apply(section, new, restart || new.settings() != old.settings());
    });
}

/// Programming the channel costs the BIOS a part of a tick, so it is done only if `must_program`.
fn apply(section: CriticalSection, users: Users, must_program: bool) {
    let hook = HOOK.borrow(section).take();
    let hook = (users.interrupt_divisor()).map(|_| hook.unwrap_or_else(|| irq::hook(0, interrupt)));
    HOOK.borrow(section).set(hook);
    USERS.borrow(section).set(users);
    let (mode, divisor) = users.settings();
    if must_program {
        program(mode, divisor);
        DIVISOR.store(divisor, Relaxed);
        irq::set_timer_multiple(((BIOS_DIVISOR + divisor / 2) / divisor) as u16);
        time::set_tick_phase((divisor != BIOS_DIVISOR).then_some(since_bios_tick));
    }
    // An emulator may not have loaded the counter yet.
    let count = if must_program { 0 } else { counter() };
    LAST_COUNT.store(count, Relaxed);
    LAST_BIOS_TICK.store(bios::TICKS.get(), Relaxed);
}

/// The clocks since the last call, however many interrupts were lost meanwhile, or 0 if the channel
/// cannot tell. Interrupts must be off.
#[inline]
pub(crate) fn elapsed() -> u32 {
    if DIVISOR.load(Relaxed) != BIOS_DIVISOR {
        return 0;
    }
    let (count, bios_tick) = (read_counter(), bios::TICKS.get());
    let (clocks, has_wrapped) = LAST_COUNT.load(Relaxed).overflowing_sub(count);
    let bios_ticks = bios_tick.wrapping_sub(LAST_BIOS_TICK.load(Relaxed));
    LAST_COUNT.store(count, Relaxed);
    LAST_BIOS_TICK.store(bios_tick, Relaxed);
    match bios_ticks {
        // A virtual timer may step back a little.
        0 if clocks > 0xF000 => 0,
        // One tick may only have come late, and at midnight the count starts again.
        2..=MAX_BIOS_TICKS => {
            u32::from(bios_ticks - u16::from(has_wrapped)) * BIOS_DIVISOR + u32::from(clocks)
        }
        _ => clocks.into(),
    }
}

fn since_bios_tick() -> u32 {
    let whole_ticks = TICKS.load(Relaxed).wrapping_mul(DIVISOR.load(Relaxed));
    OWED.load(Relaxed) + super::clocks().wrapping_sub(whole_ticks)
}

fn interrupt() -> Reply {
    TICKS.store(TICKS.load(Relaxed).wrapping_add(1), Relaxed);
    // SAFETY: a handler runs with interrupts off.
    let section = unsafe { CriticalSection::new() };
    ON_TICK.borrow(section).get()();
    let divisor = DIVISOR.load(Relaxed);
    if DRIVES_CLOCK.load(Relaxed) {
        rtc::advance(section, divisor, 0);
    }
    let owed = OWED.load(Relaxed) + divisor;
    OWED.store(owed % BIOS_DIVISOR, Relaxed);
    if owed >= BIOS_DIVISOR {
        Reply::Chain
    } else {
        Reply::Done
    }
}

/// Whether IRQ 0 is waiting for interrupts to come back on.
pub(super) fn tick_is_pending() -> bool {
    // SAFETY: this only reads, and leaves the controller showing what it shows by default.
    unsafe {
        outb(PIC, SHOW_REQUESTS);
        inb(PIC) & 1 != 0
    }
}

/// Which of the two periodic modes the BIOS chose.
pub(super) fn mode() -> u8 {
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
    critical_section::with(|_| read_counter())
}

/// Interrupts must be off, or a handler could take one of the bytes.
#[inline]
fn read_counter() -> u16 {
    // SAFETY: latching and reading both bytes changes nothing.
    unsafe {
        outb(CONTROL, LATCH_COUNT);
        u16::from_le_bytes([inb(COUNTER), inb(COUNTER)])
    }
}
