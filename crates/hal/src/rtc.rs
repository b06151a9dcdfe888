//! A clock of 1024 ticks a second. The DOS clock keeps its pace.
//!
//! The real-time clock's periodic interrupt makes the ticks. It queues none, so they are checked
//! against the PIT's counter, and those that were lost are made up. On a machine without that
//! interrupt, the PIT makes them.

use crate::pit::{self, ClockNeed};
use crate::{bios, claim::Claim, wait};
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicI32, AtomicU16, AtomicU32, Ordering::Relaxed};
use critical_section::{CriticalSection, Mutex};
use ia32_dos_rt::irq::{self, Hook, Reply};
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::{Undo, at_exit};

/// Ticks in a second.
pub const HZ: u32 = 1024;

/// Bit 7 is left clear, so NMI stays on.
const INDEX: u16 = 0x70;
const DATA: u16 = 0x71;
const RATE: u8 = 0x0A;
const CONTROL: u8 = 0x0B;
const CAUSE: u8 = 0x0C;
const RATE_1024_HZ: u8 = 6;
const PERIODIC: u8 = 0x40;
/// Checking every tick would take a hundredth of a 386.
const CHECK_TICKS: u32 = 4;
/// The first interrupt is due within a millisecond.
const PATIENCE_MICROS: u32 = 3000;
/// Time is owed in parts of the PIT's clock, so that a tick is a whole number of them.
const PARTS_IN_A_CLOCK: u32 = 32;
const PARTS_IN_A_TICK: i32 = (pit::CLOCK_HZ * PARTS_IN_A_CLOCK).div_ceil(HZ) as i32;

static TAKEN: AtomicBool = AtomicBool::new(false);
static TICKS: AtomicU32 = AtomicU32::new(0);
/// Time that has passed and is not yet in [`TICKS`].
static OWED: AtomicI32 = AtomicI32::new(0);
/// For each [`Alarm`], the tick at which it rings and what it then calls.
static ALARMS: Mutex<[Setting; 2]> = Mutex::new([const { (Cell::new(0), Cell::new(None)) }; 2]);

type Ring = fn(CriticalSection);
type Setting = (Cell<u32>, Cell<Option<Ring>>);

/// Each user of the interrupt has one. The first is the most urgent.
#[derive(Clone, Copy)]
pub(crate) enum Alarm {
    Display,
    Music,
}

/// The running clock.
pub struct Rtc {
    periodic: Option<Periodic>,
    _pit: Undo,
    _claim: Claim,
}

impl Rtc {
    /// Starts counting from zero.
    ///
    /// # Panics
    /// If the clock is already running, or if the machine lacks IRQ 8 and IRQ 0 is hooked by
    /// something other than a [`Pit`](pit::Pit).
    #[track_caller]
    pub fn start() -> Self {
        let claim = Claim::take(&TAKEN, "real-time clock");
        let pit = at_exit(|_| pit::set_clock_need(None), 0);
        pit::set_clock_need(Some(ClockNeed::Counter));
        TICKS.store(0, Relaxed);
        let periodic = Some(Periodic::start());
        let periodic = periodic.filter(|_| wait::until(PATIENCE_MICROS, || ticks() != 0));
        if periodic.is_none() {
            pit::set_clock_need(Some(ClockNeed::Interrupt));
        }
        TICKS.store(0, Relaxed);
        Self {
            periodic,
            _pit: pit,
            _claim: claim,
        }
    }

    /// Ticks since the start. The count wraps after 48 days.
    pub fn ticks(&self) -> u32 {
        if let Some(periodic) = &self.periodic {
            periodic.keep_going();
        }
        ticks()
    }
}

/// The periodic interrupt.
struct Periodic {
    /// The BIOS's tick and ours at the last look.
    seen: (AtomicU16, AtomicU32),
    _undo: Undo,
    _hook: Hook,
}

impl Periodic {
    fn start() -> Self {
        let [rate, control] = critical_section::with(|_| [read(RATE), read(CONTROL)]);
        let hook = irq::hook(8, interrupt);
        let found = u32::from_le_bytes([rate, control, bios::WAIT_FLAG.get(), 0]);
        let restore = |found: u32| {
            let [rate, control, wait_flag, _] = found.to_le_bytes();
            program(rate, control);
            bios::WAIT_FLAG.set(wait_flag);
        };
        let undo = at_exit(restore, found);
        Self::switch_on();
        Self {
            seen: Default::default(),
            _undo: undo,
            _hook: hook,
        }
    }

    fn switch_on() {
        // A BIOS would wait for its own handler, which no longer runs. Told that the interrupt is
        // taken, it counts instead. Should that handler get a tick, as it may during an exit, it
        // must not find the wait over and write to where the last one's flag was.
        if bios::WAIT_FLAG.get() & 1 == 0 {
            bios::WAIT_LEFT.set(i32::MAX as u32);
            bios::WAIT_FLAG.set(1);
        }
        let [rate, control] = critical_section::with(|_| [read(RATE), read(CONTROL)]);
        program(rate & 0xF0 | RATE_1024_HZ, control | PERIODIC);
    }

    /// Starts the interrupt again if a BIOS or a driver has stopped it.
    #[inline]
    fn keep_going(&self) {
        let bios_tick = bios::TICKS.get();
        if self.seen.0.load(Relaxed) != bios_tick {
            if self.seen.1.load(Relaxed) == ticks() {
                Self::switch_on();
            }
            self.seen.0.store(bios_tick, Relaxed);
            self.seen.1.store(ticks(), Relaxed);
        }
    }
}

/// Stands still while no [`Rtc`] runs.
pub(crate) fn ticks() -> u32 {
    TICKS.load(Relaxed)
}

/// Has the interrupt call `ring` once, `after` ticks from now, in place of what the alarm would have.
pub(crate) fn set_alarm(section: CriticalSection, alarm: Alarm, after: u32, ring: Ring) {
    let (tick, action) = &ALARMS.borrow(section)[alarm as usize];
    tick.set(ticks().wrapping_add(after.max(1)));
    action.set(Some(ring));
}

pub(crate) fn cancel(section: CriticalSection, alarm: Alarm) {
    ALARMS.borrow(section)[alarm as usize].1.set(None);
}

/// Never chains, because many a BIOS would switch the interrupt off.
fn interrupt() -> Reply {
    // No further interrupt comes until the cause is read.
    if read(CAUSE) & PERIODIC != 0 {
        // SAFETY: a handler runs with interrupts off.
        let section = unsafe { CriticalSection::new() };
        if ticks().is_multiple_of(CHECK_TICKS) {
            advance(section, pit::elapsed(), 1);
        } else {
            OWED.store(OWED.load(Relaxed) - PARTS_IN_A_TICK, Relaxed);
            pass(section, 1);
        }
    }
    Reply::Done
}

/// Lets that many of the PIT's clocks pass, but no fewer ticks than `least`.
#[inline]
pub(crate) fn advance(section: CriticalSection, clocks: u32, least: i32) {
    let owed = OWED.load(Relaxed) + (clocks * PARTS_IN_A_CLOCK) as i32;
    let passed = (owed / PARTS_IN_A_TICK).max(least);
    // A little credit is kept, as an interrupt that was late makes the next seem early.
    let left = (owed - passed * PARTS_IN_A_TICK).max(-2 * PARTS_IN_A_TICK);
    OWED.store(left, Relaxed);
    pass(section, passed as u32);
}

#[inline(always)]
fn pass(section: CriticalSection, passed: u32) {
    let before = ticks();
    TICKS.store(before.wrapping_add(passed), Relaxed);
    crate::speaker::pass(passed);
    for (tick, action) in ALARMS.borrow(section) {
        if tick.get().wrapping_sub(before).wrapping_sub(1) < passed
            && let Some(ring) = action.take()
        {
            ring(section);
        }
    }
}

fn program(rate: u8, control: u8) {
    critical_section::with(|_| {
        // The top bit of the rate register only tells of an update in progress.
        write(RATE, rate & 0x7F);
        write(CONTROL, control);
        read(CAUSE);
    });
}

/// Interrupts must be off, or a handler could change the index. So too for `write`.
fn read(register: u8) -> u8 {
    // SAFETY: the clock's registers reach no memory.
    unsafe {
        outb(INDEX, register);
        inb(DATA)
    }
}

fn write(register: u8, value: u8) {
    // SAFETY: as in `read`.
    unsafe {
        outb(INDEX, register);
        outb(DATA, value);
    }
}
