//! The real-time clock's periodic interrupt, at 1024 Hz. The DOS clock is not involved.

use crate::claim::Claim;
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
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

static TAKEN: AtomicBool = AtomicBool::new(false);
static TICKS: AtomicU32 = AtomicU32::new(0);
/// The tick at which [`ALARM`] is called.
static ALARM_TICK: AtomicU32 = AtomicU32::new(0);
static ALARM: Mutex<Cell<Option<Alarm>>> = Mutex::new(Cell::new(None));

type Alarm = fn(CriticalSection);

/// The running clock.
pub struct Rtc {
    _undo: Undo,
    _hook: Hook,
    _claim: Claim,
}

impl Rtc {
    /// Starts counting from zero.
    ///
    /// # Panics
    /// If the clock is already running.
    #[track_caller]
    pub fn start() -> Self {
        let claim = Claim::take(&TAKEN, "real-time clock");
        TICKS.store(0, Relaxed);
        let [rate, control] = critical_section::with(|_| [read(RATE), read(CONTROL)]);
        let hook = irq::hook(8, interrupt);
        let undo = at_exit(
            |found| program(found as u8, (found >> 8) as u8),
            u16::from_le_bytes([rate, control]).into(),
        );
        program(rate & 0xF0 | RATE_1024_HZ, control | PERIODIC);
        Self {
            _undo: undo,
            _hook: hook,
            _claim: claim,
        }
    }

    /// Ticks since the start. The count wraps after 48 days.
    pub fn ticks(&self) -> u32 {
        ticks()
    }
}

/// Stands still while no [`Rtc`] runs.
pub(crate) fn ticks() -> u32 {
    TICKS.load(Relaxed)
}

/// Has the interrupt call `alarm` once, `after` ticks from now, in place of any other alarm.
pub(crate) fn set_alarm(section: CriticalSection, after: u32, alarm: Alarm) {
    ALARM.borrow(section).set(Some(alarm));
    ALARM_TICK.store(ticks().wrapping_add(after.max(1)), Relaxed);
}

/// Never chains, because many a BIOS would switch the interrupt off.
fn interrupt() -> Reply {
    // No further interrupt comes until the cause is read.
    if read(CAUSE) & PERIODIC != 0 {
        let now = ticks().wrapping_add(1);
        TICKS.store(now, Relaxed);
        crate::speaker::tick();
        if now == ALARM_TICK.load(Relaxed) {
            // SAFETY: a handler runs with interrupts off.
            let section = unsafe { CriticalSection::new() };
            if let Some(alarm) = ALARM.borrow(section).take() {
                alarm(section);
            }
        }
    }
    Reply::Done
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
