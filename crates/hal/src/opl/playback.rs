//! Music from the real-time clock's interrupt.
//!
//! A tune may want hundreds of writes at once, which take an OPL2 ten milliseconds. They are
//! spread over ticks instead, so no interrupt waits long and none is lost.

use super::{Opl, Port};
use crate::lent::Lent;
use crate::rtc::{self, Rtc};
use core::{cell::Cell, ptr::NonNull};
use critical_section::{CriticalSection, Mutex};
use ia32_dos_rt::{Undo, at_exit};

/// A source that has had this many turns with no rest to speak of is made to rest. On the slowest
/// machines a turn takes most of a tick, and the program would never run again.
const MAX_BUSY_TURNS: u8 = 128;
const FORCED_REST_TICKS: u32 = 3;

/// Plays music on the chip. Its methods run with interrupts off, and must not allocate, free or
/// call DOS.
pub trait Source: Send + 'static {
    /// Learns that `ticks` have passed, at [`rtc::HZ`].
    fn pass(&mut self, ticks: u32);

    /// Makes the writes that are due, but no more than [`Port::burst`]. Returns how many ticks
    /// may pass before it is called again.
    fn work(&mut self, port: Port) -> u32;
}

#[derive(Clone, Copy)]
struct Job {
    port: Port,
    source: NonNull<dyn Source>,
    /// The tick that the source knows of.
    told: u32,
    busy_turns: u8,
}

// SAFETY: the source is `Send`.
unsafe impl Send for Job {}

static JOB: Mutex<Cell<Option<Job>>> = Mutex::new(Cell::new(None));

/// A chip that is playing. Dropping it silences the chip.
pub struct Playback<S> {
    // In this order: the interrupt lets go, and then its source is freed and the chip silenced.
    _undo: Undo,
    source: Lent<S>,
    _opl: Opl,
}

impl Opl {
    /// Lets `source` play for as long as the clock runs.
    pub fn play<S: Source>(self, clock: &Rtc, source: S) -> Playback<S> {
        let source = Lent::new(source);
        let undo = at_exit(|_| set_job(None), 0);
        set_job(Some(Job {
            port: self.port,
            source: source.0,
            told: clock.ticks(),
            busy_turns: 0,
        }));
        Playback {
            _undo: undo,
            source,
            _opl: self,
        }
    }
}

impl<S: Source> Playback<S> {
    /// Lends out the source, which gets to work at the next tick. Interrupts are off meanwhile, so
    /// be brief, and do not call DOS.
    pub fn with<R>(&mut self, change: impl FnOnce(&mut S) -> R) -> R {
        critical_section::with(|section| {
            catch_up(section);
            rtc::set_alarm(section, 1, alarm);
            // SAFETY: the interrupt, its only other user, cannot run.
            change(unsafe { self.source.0.as_mut() })
        })
    }
}

fn set_job(job: Option<Job>) {
    critical_section::with(|section| {
        JOB.borrow(section).set(job);
        rtc::set_alarm(section, 1, alarm);
    });
}

/// Tells the source the time.
fn catch_up(section: CriticalSection) -> Option<Job> {
    let mut job = JOB.borrow(section).get()?;
    let now = rtc::ticks();
    // SAFETY: the playback keeps it alive while there is a job, and has not lent it out.
    unsafe { job.source.as_mut() }.pass(now.wrapping_sub(job.told));
    job.told = now;
    JOB.borrow(section).set(Some(job));
    Some(job)
}

fn alarm(section: CriticalSection) {
    if let Some(mut job) = catch_up(section) {
        // SAFETY: as in `catch_up`.
        let mut rest = unsafe { job.source.as_mut() }.work(job.port);
        if rest >= FORCED_REST_TICKS {
            job.busy_turns = 0;
        } else if job.busy_turns < MAX_BUSY_TURNS {
            job.busy_turns += 1;
        } else {
            rest = FORCED_REST_TICKS;
        }
        JOB.borrow(section).set(Some(job));
        rtc::set_alarm(section, rest, alarm);
    }
}
