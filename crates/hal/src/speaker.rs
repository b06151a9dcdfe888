//! Square-wave tones on the PC speaker, which the real-time clock ends on time.
//!
//! ```no_run
//! use ia32_dos_hal::{rtc::Rtc, speaker::Speaker, speaker::Tone};
//!
//! let clock = Rtc::start();
//! let mut speaker = Speaker::open(&clock);
//! speaker.play(&[Tone::new(880, 60), Tone::rest(20), Tone::new(1320, 120)]);
//! while speaker.is_playing() {}
//! ```

use crate::claim::Claim;
use crate::pit::CLOCK_HZ;
use crate::rtc::{self, Rtc};
use core::cell::RefCell;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use critical_section::Mutex;
use heapless::Deque;
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::{Undo, at_exit};

/// The most tones that one call plays.
pub const MAX_TONES: usize = 64;

const COUNTER: u16 = 0x42;
const CONTROL: u16 = 0x43;
const SQUARE_WAVE: u8 = 0xB6;
const SWITCHES: u16 = 0x61;
const TIMER_RUNS: u8 = 0x01;
/// The other bit connects the timer to the speaker.
const SOUNDING: u8 = TIMER_RUNS | 0x02;
/// The port's upper bits only report.
const WRITABLE: u8 = 0x0F;

static TAKEN: AtomicBool = AtomicBool::new(false);
/// Of the present tone; zero when there is none.
static TICKS_LEFT: AtomicU32 = AtomicU32::new(0);
static WAITING: Mutex<RefCell<Deque<Tone, MAX_TONES>>> = Mutex::new(RefCell::new(Deque::new()));

/// A pitch held for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// Below 19, which the timer cannot make, it is a rest.
    pub hertz: u16,
    /// How long it lasts.
    pub ms: u16,
}

impl Tone {
    /// A tone of `hertz` for `ms` milliseconds.
    pub const fn new(hertz: u16, ms: u16) -> Self {
        Self { hertz, ms }
    }

    /// Silence between two tones.
    pub const fn rest(ms: u16) -> Self {
        Self::new(0, ms)
    }
}

/// The speaker. Dropping it silences it.
pub struct Speaker {
    _undo: Undo,
    _claim: Claim,
}

impl Speaker {
    /// Takes the speaker. Tones advance only while the clock runs, so keep that.
    ///
    /// # Panics
    /// If the speaker is already open.
    #[track_caller]
    pub fn open(_clock: &Rtc) -> Self {
        Self {
            _claim: Claim::take(&TAKEN, "speaker"),
            _undo: at_exit(restore, (switches() & TIMER_RUNS).into()),
        }
    }

    /// Plays the first [`MAX_TONES`] of `tones` in turn, in place of any others. Returns at once.
    pub fn play(&mut self, tones: &[Tone]) {
        critical_section::with(|section| {
            let mut waiting = WAITING.borrow_ref_mut(section);
            waiting.clear();
            let heard = tones.iter().take(MAX_TONES).filter(|tone| tone.ms > 0);
            waiting.extend(heard);
            begin(waiting.pop_front());
        });
    }

    /// Whether a tone or a rest is in progress.
    pub fn is_playing(&self) -> bool {
        TICKS_LEFT.load(Relaxed) != 0
    }

    /// Ends the tones early.
    pub fn stop(&mut self) {
        silence();
    }
}

/// Called from the clock's interrupt.
#[inline]
pub(crate) fn pass(ticks: u32) {
    match TICKS_LEFT.load(Relaxed) {
        0 => {}
        left if left <= ticks => begin_next(),
        left => TICKS_LEFT.store(left - ticks, Relaxed),
    }
}

#[cold]
fn begin_next() {
    critical_section::with(|section| begin(WAITING.borrow_ref_mut(section).pop_front()));
}

fn silence() {
    critical_section::with(|_| begin(None));
}

/// Some BIOSes leave the timer running, unheard.
fn restore(timer_ran: u32) {
    silence();
    // SAFETY: as in `begin`.
    unsafe { outb(SWITCHES, switches() | timer_ran as u8) };
}

fn switches() -> u8 {
    // SAFETY: reading them changes nothing.
    unsafe { inb(SWITCHES) & WRITABLE }
}

/// Interrupts must be off.
fn begin(tone: Option<Tone>) {
    let Tone { hertz, ms } = tone.unwrap_or(Tone::rest(0));
    TICKS_LEFT.store((u32::from(ms) * rtc::HZ + 500) / 1000, Relaxed);
    let divisor = (CLOCK_HZ + u32::from(hertz) / 2).checked_div(hertz.into());
    // SAFETY: the timer's channel 2 and these two switches reach only the speaker.
    unsafe {
        let mut switches = switches() & !SOUNDING;
        if let Some(divisor @ ..=0xFFFF) = divisor {
            outb(CONTROL, SQUARE_WAVE);
            outb(COUNTER, divisor as u8);
            outb(COUNTER, (divisor >> 8) as u8);
            switches |= SOUNDING;
        }
        outb(SWITCHES, switches);
    }
}
