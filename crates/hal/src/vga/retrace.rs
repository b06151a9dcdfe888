//! Following the beam, and doing each part of showing a frame at its moment.
//!
//! The program does that while it waits. The clock's interrupt does it too, so the program need not
//! wait, and an interrupt that mixes sound cannot hide the retrace.

use super::dac::{self, Dac};
use super::registers::{self, MEMORY, STATUS};
use crate::pit::Lap;
use crate::rtc::{self, Alarm};
use core::{cell::RefCell, slice};
use critical_section::{CriticalSection, Mutex};
use ia32_dos_rt::{Undo, at_exit, port::inb, real_mode::low_memory};
use mode13_core::video::{Sent, Vsync};

/// Writes a little more of a frame to the memory of mode 13h, but none of it below so many rows, and for
/// about so many microseconds. It runs with interrupts off, also in the clock's interrupt.
pub type Sender = fn(CriticalSection, &mut [u8], usize, u16) -> Sent;

const TICK_MICROS: u32 = 1_000_000 / rtc::HZ;
/// About how long the clock's interrupt may take to begin.
const MARGIN_MICROS: u32 = 150;
/// How long a sender is given: usually, and when the start of the blank must not be missed. From
/// there to the retrace is 380 µs.
const TURN_MICROS: [u16; 2] = [650, 240];
/// After this many ticks a blank has been missed. Flat panels show every mode at 60 frames a second.
const LONGEST_FRAME: u32 = 19;
/// The rows of mode 13h that the beam draws in a tick.
const ROWS_IN_A_TICK: u32 = 15;
/// The ticks from seeing a blank until the beam is surely in the picture.
const BLANK_TICKS: u32 = 3;
/// More than a frame on the fastest bus, and a few seconds on the slowest.
const MAX_STEPS: u32 = 200_000;

static BEAM: Mutex<RefCell<Beam>> = Mutex::new(RefCell::new(Beam::new(0)));

struct Beam {
    frame_micros: u32,
    is_blank: bool,
    blanks: u32,
    /// When the latest one was seen.
    blank_tick: u32,
    /// So many ticks later, the next may begin before another tick.
    due_ticks: u32,
    /// Where the next frame starts in memory, until the card is told.
    queued: Option<usize>,
    /// When it was told, until the blank.
    told_tick: Option<u32>,
    origin: usize,
    /// The pixels that the card skips after its start address.
    pan: usize,
    sender: Option<(Sender, usize)>,
    dac: Dac,
}

/// The program's side of the beam. There is one at a time.
pub(super) struct Retrace {
    /// The count of blanks when the program last went on from a frame.
    blanks: u32,
    /// When it queued that frame, plus the ticks for which it has waited since.
    busy_since: u32,
    _undo: Undo,
}

impl Retrace {
    pub fn new(frame_rate: u32) -> Self {
        with_beam(|beam, _| {
            *beam = Beam::new(1_000_000 / frame_rate);
            beam.blank_tick = rtc::ticks();
        });
        Self {
            blanks: 0,
            busy_since: rtc::ticks(),
            _undo: at_exit(|_| look_away(), 0),
        }
    }

    pub fn set_palette(&mut self, first: u8, colors: &[[u8; 3]]) {
        with_beam(|beam, _| beam.dac.set(first, colors));
    }

    /// For a frame that is yet to be written to the page that shows.
    pub fn wait(&mut self, vsync: Vsync) {
        let goes_on = with_beam(|beam, _| {
            let is_late = beam.blanks != self.blanks && !beam.is_pending();
            let goes_on = vsync == Vsync::Off || vsync == Vsync::Adaptive && is_late;
            if goes_on {
                beam.write_palette();
                self.blanks = beam.blanks;
            }
            goes_on
        });
        if !goes_on {
            self.show(None, None, Vsync::On);
        }
    }

    /// Queues a frame, with the sender of what it lacks and the length of the memory to give that.
    pub fn show(&mut self, origin: Option<usize>, sender: Option<(Sender, usize)>, vsync: Vsync) {
        let now = rtc::ticks();
        let busy_ticks = now.wrapping_sub(core::mem::replace(&mut self.busy_since, now));
        let has_time = with_beam(|beam, section| {
            (beam.queued, beam.sender) = (origin.or(beam.queued).or(Some(beam.origin)), sender);
            rtc::set_alarm(section, Alarm::Display, 1, tick);
            beam.blanks == self.blanks && busy_ticks < beam.frame_micros / 4 * 3 / TICK_MICROS
        });
        // With time to spare, to go on would only make the next frame older by the time it is seen.
        if vsync == Vsync::On || vsync == Vsync::Adaptive && has_time {
            self.finish(Vsync::On);
        } else {
            send_up_to_beam();
            let is_due = with_beam(|beam, _| {
                self.blanks = beam.blanks;
                beam.must_watch(0)
            });
            // The clock's next tick might come too late to pan.
            if is_due {
                self.finish(vsync);
            }
        }
    }

    /// Waits for the frame that is queued, or with `Vsync::Off` only until it has all been sent.
    #[inline(never)]
    pub fn finish(&mut self, vsync: Vsync) {
        let mut then = rtc::ticks();
        for steps in 0.. {
            let sent = with_beam(|beam, section| {
                if beam.sender.is_none() && (vsync == Vsync::Off || !beam.is_pending()) {
                    self.blanks = if steps == 0 { self.blanks } else { beam.blanks };
                    return None;
                }
                if steps >= MAX_STEPS {
                    beam.tell_card();
                    beam.show_queued();
                }
                Some(beam.step(section, None))
            });
            if sent == Some(Sent::Part) {
                send_up_to_beam();
            }
            let now = rtc::ticks();
            match sent {
                None => break,
                Some(Sent::Part) => {}
                Some(_) => self.busy_since = self.busy_since.wrapping_add(now.wrapping_sub(then)),
            }
            then = now;
        }
    }
}

impl Beam {
    const fn new(frame_micros: u32) -> Self {
        Self {
            frame_micros,
            is_blank: false,
            blanks: 0,
            blank_tick: 0,
            due_ticks: 0,
            queued: None,
            told_tick: None,
            origin: 0,
            pan: 0,
            sender: None,
            dac: Dac::new(),
        }
    }

    fn is_pending(&self) -> bool {
        self.queued.is_some() || self.told_tick.is_some() || self.sender.is_some()
    }

    fn ticks_since_blank(&self) -> u32 {
        rtc::ticks().wrapping_sub(self.blank_tick)
    }

    /// Looks at the beam once, and does what is due. `watch` began with this tick, if it is watched.
    fn step(&mut self, section: CriticalSection, watch: Option<&Lap>) -> Sent {
        let was_blank = self.is_blank;
        // A blank that is imagined costs more than one that seems to last.
        self.is_blank = is_in_vertical_blank(if was_blank { 10 } else { 20 });
        if self.is_blank && !was_blank {
            self.show_queued();
            (self.blanks, self.blank_tick) = (self.blanks.wrapping_add(1), rtc::ticks());
            // Unwatched, it may have begun a tick ago.
            let micros = watch.map_or(0, |watch| watch.micros() + TICK_MICROS);
            self.due_ticks =
                (micros + self.frame_micros - TICK_MICROS - MARGIN_MICROS) / TICK_MICROS;
        } else if self.ticks_since_blank() >= LONGEST_FRAME {
            self.pass_missed_blank();
        }
        if !self.is_blank {
            self.tell_card();
        }
        self.send(section)
    }

    #[inline(always)]
    fn send(&mut self, section: CriticalSection) -> Sent {
        let Some((send, len)) = self.sender else {
            return Sent::All;
        };
        let rows = match (self.queued, self.told_tick) {
            (Some(_), _) => 0,
            (_, Some(_)) => self.ticks_since_blank().saturating_sub(BLANK_TICKS) * ROWS_IN_A_TICK,
            _ => u32::MAX,
        };
        // SAFETY: this is mode 13h's memory, which `Vga` lends to no one else while there is a sender.
        let memory = unsafe { slice::from_raw_parts_mut(low_memory(MEMORY), len) };
        let sent = send(
            section,
            memory,
            rows as usize,
            TURN_MICROS[usize::from(self.must_watch(1))],
        );
        self.sender.take_if(|_| sent == Sent::All);
        sent
    }

    /// Some drivers mask every interrupt for longer than a blank lasts.
    #[cold]
    fn pass_missed_blank(&mut self) {
        let frame_ticks = self.frame_micros / TICK_MICROS;
        let frames = (self.ticks_since_blank() - 1) / frame_ticks;
        self.blank_tick = self.blank_tick.wrapping_add(frames * frame_ticks);
        self.blanks = self.blanks.wrapping_add(1);
        // Otherwise the old page may still be shown.
        let lead = |told: u32| self.blank_tick.wrapping_sub(told).cast_signed();
        if self.told_tick.is_some_and(|told| lead(told) >= 2) {
            self.show_queued();
        }
        // A card that is never seen out of the blank must not hold the frame back for ever.
        self.tell_card();
    }

    /// The card takes up a start address at the retrace, so this is for the time before the blank.
    fn tell_card(&mut self) {
        if let Some(origin) = self.queued.take() {
            if origin / 4 != self.origin / 4 {
                registers::set_start_address((origin / 4) as u16);
            }
            (self.origin, self.told_tick) = (origin, Some(rtc::ticks()));
        }
    }

    /// Some cards pan at once and others from the retrace on, so this is for the start of the blank.
    fn show_queued(&mut self) {
        if self.told_tick.take().is_some() {
            if self.pan != self.origin % 4 {
                self.pan = self.origin % 4;
                registers::set_pan(self.pan as u8);
            }
            self.write_palette();
        }
    }

    #[inline(never)]
    fn write_palette(&mut self) {
        self.dac.flush(dac::write_color);
    }

    /// Whether the start of the blank must be caught, and may come before the tick after `ticks` more.
    fn must_watch(&self, ticks: u32) -> bool {
        self.pan != self.origin % 4 && self.ticks_since_blank() + ticks >= self.due_ticks
    }
}

/// By its name, a profile tells this from waiting.
#[inline(never)]
fn send_up_to_beam() {
    // Until the blank is near, the clock's looks at the beam are enough.
    let turn = |beam: &mut Beam, section: CriticalSection| match beam.queued.is_none()
        && beam.ticks_since_blank() + 1 < beam.due_ticks
    {
        true => beam.send(section),
        false => beam.step(section, None),
    };
    while with_beam(turn) == Sent::Part {}
}

/// Until the next frame is queued, the clock's interrupt leaves the card alone.
pub(super) fn look_away() {
    critical_section::with(|section| rtc::cancel(section, Alarm::Display));
}

/// Takes a little over a tick at most.
fn tick(section: CriticalSection) {
    let beam = &mut *BEAM.borrow_ref_mut(section);
    let mut sent = Sent::Part;
    if beam.must_watch(0) {
        let watch = Lap::start();
        while beam.must_watch(0) && watch.micros() < TICK_MICROS - MARGIN_MICROS {
            sent = beam.step(section, Some(&watch));
        }
    } else {
        sent = beam.step(section, None);
    }
    let until_due = beam.due_ticks.saturating_sub(beam.ticks_since_blank());
    let quiet_ticks = match sent {
        _ if beam.queued.is_some() => 1,
        // The picture must be seen between two blanks.
        Sent::All => until_due.saturating_sub(beam.is_blank.into()),
        Sent::Part => 1,
        Sent::UpToBeam => until_due.min(4),
    };
    rtc::set_alarm(section, Alarm::Display, quiet_ticks, tick);
}

#[inline(always)]
fn with_beam<R>(action: impl FnOnce(&mut Beam, CriticalSection) -> R) -> R {
    critical_section::with(|section| action(&mut BEAM.borrow_ref_mut(section), section))
}

/// Each look takes two microseconds, and the blank at the end of a line is over in seven.
fn is_in_vertical_blank(looks: u8) -> bool {
    const BLANK: u8 = 0x01;
    const RETRACE: u8 = 0x08;
    /// Reading it takes about a microsecond on any bus.
    const SLOW_PORT: u16 = 0x61;
    for _ in 0..looks {
        // SAFETY: reading these ports reaches no memory.
        match unsafe { inb(STATUS) } & (BLANK | RETRACE) {
            0 => return false,
            // SAFETY: likewise.
            BLANK => _ = unsafe { inb(SLOW_PORT) },
            _ => break,
        }
    }
    true
}
