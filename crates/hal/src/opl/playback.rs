//! Music from the real-time clock's interrupt.
//!
//! A tune may want hundreds of writes at once, which take an OPL2 ten milliseconds. They are
//! spread over ticks instead, so no interrupt waits long and none is lost.

use super::{Opl, Port};
use crate::rtc::{self, Alarm, Rtc};
use crate::{claim::Claim, lent::Lent, pit::Lap};
use core::{cell::Cell, mem, ptr::NonNull, sync::atomic::AtomicBool};
use critical_section::{CriticalSection, Mutex};
use ia32_dos_rt::{Undo, at_exit};

const TICK_MICROS: u32 = 1_000_000 / rtc::HZ;
/// How much of each tick a source may take. On the slowest machines a turn takes most of one, and
/// a source that never rested would leave the program nothing.
const SHARE_MICROS: u32 = TICK_MICROS / 3;
/// How far ahead of its share a source may be, as when a tune sets every register at its start.
const BURST_MICROS: u32 = 80_000;

/// Plays music on the chip. Its methods run in an interrupt, where using the heap panics and
/// calling DOS fails. They get at most about a third of the machine's time.
pub trait Source: Send + 'static {
    /// Learns that `ticks` have passed, at [`rtc::HZ`].
    fn pass(&mut self, ticks: u32);

    /// Makes the writes that are due, but no more than [`Port::burst`]. Returns how many ticks
    /// may pass before it is called again.
    fn work(&mut self, port: Port) -> u32;
}

struct Job {
    port: Port,
    source: NonNull<dyn Source>,
    /// The tick that the source knows of.
    told: u32,
    /// The tick up to which the next two are true.
    settled: u32,
    /// The ticks that the source has no use for.
    rest: u32,
    /// The time taken beyond its share.
    debt_micros: u32,
    /// When the last turn began, and how long it took, until it has been charged for.
    turn: Option<(Lap, u32)>,
}

// SAFETY: the source is `Send`.
unsafe impl Send for Job {}

static TAKEN: AtomicBool = AtomicBool::new(false);
static JOB: Mutex<Cell<Option<Job>>> = Mutex::new(Cell::new(None));

/// A chip that is playing. Dropping it silences the chip.
pub struct Playback<S> {
    // In this order: the interrupt lets go, and then its source is freed and the chip silenced.
    _undo: Undo,
    source: Lent<S>,
    _opl: Option<Opl>,
    _claim: Claim,
}

impl Opl {
    /// Lets `source` play for as long as the clock runs.
    pub fn play<S: Source>(self, clock: &Rtc, source: S) -> Playback<S> {
        Playback::start(Some(self), clock, source)
    }
}

impl<S: Source> Playback<S> {
    /// Likewise. With no chip, the source's writes are dropped, but it can still work a MIDI port.
    ///
    /// # Panics
    /// If another is playing.
    #[track_caller]
    pub fn start(opl: Option<Opl>, clock: &Rtc, source: S) -> Self {
        let claim = Claim::take(&TAKEN, "music's interrupt");
        let source = Lent::new(source);
        let undo = at_exit(|_| set_job(None), 0);
        set_job(Some(Job {
            port: opl.as_ref().map_or(Port { is_opl3: None }, Opl::port),
            source: source.0,
            told: clock.ticks(),
            settled: clock.ticks(),
            rest: 0,
            debt_micros: 0,
            turn: None,
        }));
        Self {
            _undo: undo,
            source,
            _opl: opl,
            _claim: claim,
        }
    }

    /// Lends out the source, which gets to work at the next tick. Interrupts are off meanwhile, so
    /// be brief.
    pub fn with<R>(&mut self, change: impl FnOnce(&mut S) -> R) -> R {
        critical_section::with(|section| {
            if let Some(mut job) = JOB.borrow(section).take() {
                // SAFETY: only one playback exists, and `self` is borrowed for any earlier loan.
                unsafe { job.catch_up() };
                job.rest = 0;
                JOB.borrow(section).set(Some(job));
            }
            rtc::set_alarm(section, Alarm::Music, 1, alarm);
            // SAFETY: the interrupt, its only other user, cannot run.
            change(unsafe { self.source.0.as_mut() })
        })
    }
}

fn set_job(job: Option<Job>) {
    critical_section::with(|section| {
        JOB.borrow(section).set(job);
        rtc::set_alarm(section, Alarm::Music, 1, alarm);
    });
}

impl Job {
    /// Tells the source the time, and returns it.
    ///
    /// # Safety
    /// This must be the present job, interrupts must be off, and the source must not be lent out.
    unsafe fn catch_up(&mut self) -> &mut dyn Source {
        let now = rtc::ticks();
        // SAFETY: the playback keeps it alive while there is a job.
        let source = unsafe { self.source.as_mut() };
        source.pass(now.wrapping_sub(mem::replace(&mut self.told, now)));
        source
    }

    /// Settles the account of the ticks that have passed. Returns how many more must before a turn.
    fn ticks_to_wait(&mut self) -> u32 {
        let now = rtc::ticks();
        let passed = now.wrapping_sub(mem::replace(&mut self.settled, now));
        if let Some((lap, spent)) = self.turn.take() {
            // A lap cannot time a long turn, which shows in that the next tick was waiting.
            let was_late = lap.micros().wrapping_sub(spent) < TICK_MICROS / 4;
            let ticks = if was_late {
                passed.clamp(1, rtc::HZ)
            } else {
                passed.saturating_sub(2).min(rtc::HZ)
            };
            self.debt_micros += spent.max(ticks * TICK_MICROS);
        }
        self.debt_micros = self
            .debt_micros
            .saturating_sub(passed.saturating_mul(SHARE_MICROS));
        self.rest = self.rest.saturating_sub(passed);
        let excess = self.debt_micros.saturating_sub(BURST_MICROS);
        self.rest.max(excess.div_ceil(SHARE_MICROS))
    }
}

fn alarm(section: CriticalSection) {
    if let Some(mut job) = JOB.borrow(section).take() {
        let mut wait = job.ticks_to_wait();
        if wait == 0 {
            let (lap, port) = (Lap::start(), job.port);
            // SAFETY: this is the interrupt, which cannot come while the source is lent out.
            job.rest = unsafe { job.catch_up() }.work(port);
            let spent = lap.micros();
            job.turn = Some((lap, spent));
            // Turns that fill their ticks would shut out the card's interrupt, which ranks lower.
            wait = 1 + u32::from(spent > 2 * SHARE_MICROS);
        }
        JOB.borrow(section).set(Some(job));
        rtc::set_alarm(section, Alarm::Music, wait.max(1), alarm);
    }
}
