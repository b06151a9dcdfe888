use super::registers::Registers;
use super::tune::Cursor;
use super::{CHANNELS, Chip, Cue, Event, MIDI_PORT, TICK_HZ, Tune, UNITS_PER_SECOND, midi::Line};
use crate::{Fade, Place};
use alloc::rc::Rc;

const TICK_UNITS: u32 = UNITS_PER_SECOND / TICK_HZ;
/// A tune that asks for more than the chip can take slows down, rather than fall further behind.
const MAX_LAG_TICKS: u32 = TICK_HZ;
/// The fastest release takes 2.4 ms.
const RELEASE_TICKS: u32 = 4;
/// A MIDI synthesiser may take this long to reset.
const RESET_TICKS: u32 = 100;
const FADE_STEP_TICKS: u32 = 32;
/// A write takes as long as this many steps that write nothing.
const STEPS_PER_WRITE: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Over,
    /// Letting go of the notes of the tune before.
    Hushing,
    /// Waiting this many ticks for them to end.
    Releasing(u32),
    /// Resetting the registers.
    Clearing,
    Playing,
}

/// Plays tunes on a chip, whose registers must all be zero at first.
///
/// Its controls write nothing themselves: [`work`](Self::work) does. That and
/// [`pass`](Self::pass) never allocate, free or panic, so an interrupt may call them.
pub struct Player {
    registers: Registers,
    chip: Chip,
    /// The MIDI port, if there is one.
    line: Option<Line>,
    /// Whether the tune is played there.
    is_on_line: bool,
    /// A bit for each of the tune's channels that is not heard.
    muted: u32,
    tune: Option<Tune>,
    cursor: Cursor,
    phase: Phase,
    /// Until the tune's next event, in [`UNITS_PER_SECOND`]. Below zero, that is late.
    due_in: i32,
    is_looped: bool,
    is_paused: bool,
    volume: u8,
    fade: Fade,
    /// What the registers or the line were last told, which is `None` for silence.
    heard_volume: Option<u8>,
}

impl Player {
    /// A player with no tune, at full volume.
    pub fn new(chip: Chip) -> Self {
        Self {
            registers: Registers::new(chip),
            chip,
            line: None,
            is_on_line: false,
            muted: 0,
            tune: None,
            cursor: Cursor::default(),
            phase: Phase::Over,
            due_in: 0,
            is_looped: false,
            is_paused: false,
            volume: u8::MAX,
            fade: Fade::at(u8::MAX),
            heard_volume: None,
        }
    }

    /// Sends MIDI tunes to a port and not to the chip, as writes to [`MIDI_PORT`].
    pub fn add_midi_port(&mut self) {
        self.line.get_or_insert_default();
    }

    /// Whether its next write may be to that port.
    pub fn uses_midi_port(&self) -> bool {
        self.is_on_line || self.line.as_ref().is_some_and(Line::has_notes)
    }

    /// Starts a tune, unpaused and unfaded. Returns the old, to be dropped where that holds
    /// nothing up.
    pub fn play(&mut self, tune: Rc<Tune>, looped: bool) -> Option<Tune> {
        (self.is_looped, self.is_paused, self.fade) = (looped, false, Fade::at(u8::MAX));
        self.muted = 0;
        self.play_from(Cue {
            tune: Tune::clone(&tune),
            cursor: Cursor::default(),
            ms: 0,
            wait: 0,
        })
    }

    /// Goes on from a cue, with the same loop, pause, fade and muted channels. Returns the old tune.
    #[inline(never)]
    pub fn play_from(&mut self, cue: Cue) -> Option<Tune> {
        (self.cursor, self.phase, self.due_in) = (cue.cursor, Phase::Hushing, cue.wait as i32);
        self.apply_volume();
        self.is_on_line = self.line.is_some() && cue.tune.is_midi();
        self.cursor.midi.chip = (!self.is_on_line).then_some(self.chip);
        self.registers.now = cue.ms.saturating_add(cue.ms / 125 * 3);
        let old = self.tune.replace(cue.tune);
        self.set_muted(self.muted);
        old
    }

    /// A bit for each channel of the tune that goes on unheard.
    pub fn muted(&self) -> u32 {
        self.muted
    }

    /// Changes those.
    #[inline(never)]
    pub fn set_muted(&mut self, channels: u32) {
        let is_midi = self.tune.as_ref().is_some_and(Tune::is_midi);
        (self.muted, self.cursor.midi.muted) = (channels, channels as u16);
        self.registers.set_muted(if is_midi { 0 } else { channels });
        self.tell_line();
    }

    /// Where a MIDI or HSC tune is in its score.
    pub fn place(&self) -> Option<Place> {
        self.cursor.midi.place.or(self.cursor.hsc.place)
    }

    /// Silences the tune, and returns it.
    pub fn stop(&mut self) -> Option<Tune> {
        self.phase = Phase::Over;
        self.tune.take()
    }

    /// Holds the tune and its fade where they are, in silence, or lets them go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.is_paused = paused;
    }

    /// Whether it is held.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether the tune has played to its end, or there is none.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// How long the tune has played, repeats included.
    pub fn position_ms(&self) -> u32 {
        (u64::from(self.registers.now) * 1000 / u64::from(TICK_HZ)) as u32
    }

    /// Sets the volume of this tune and those to come, from 0 to 255.
    pub fn set_volume(&mut self, volume: u8) {
        self.volume = volume;
    }

    /// Moves the tune's own volume steadily to another. At zero it plays on unheard.
    pub fn fade_to(&mut self, volume: u8, ms: u32) {
        let ticks = ms.saturating_add(ms / 125 * 3);
        self.fade.to(volume, ticks);
    }

    /// The tune's own volume.
    pub fn fade(&self) -> Fade {
        self.fade
    }

    /// Each channel's amplitude from 0 to 255, as estimated from its envelope, for a level meter.
    pub fn levels(&self) -> [u8; CHANNELS] {
        self.registers.levels()
    }

    /// Lets `ticks` pass, at [`TICK_HZ`], and makes all their writes, as for a chip with no delays.
    pub fn advance(&mut self, mut ticks: u32, mut write: impl FnMut(u16, u8)) {
        loop {
            let rest = self.work(u32::MAX, &mut write).min(ticks);
            if rest == 0 {
                return;
            }
            self.pass(rest);
            ticks -= rest;
        }
    }

    /// Lets `ticks` pass, at [`TICK_HZ`].
    #[inline]
    pub fn pass(&mut self, ticks: u32) {
        match &mut self.phase {
            Phase::Releasing(left) => *left = left.saturating_sub(ticks),
            Phase::Playing if !self.is_paused => {
                self.registers.now = self.registers.now.wrapping_add(ticks);
                self.fade.advance(ticks);
                let units = (ticks.min(8 * MAX_LAG_TICKS) * TICK_UNITS) as i32;
                self.due_in = (self.due_in - units).max(-((MAX_LAG_TICKS * TICK_UNITS) as i32));
            }
            _ => {}
        }
    }

    /// Calls `write` with a register and a value for what is due, at most `max_writes` times, and
    /// takes time in proportion to that. Returns how many ticks may pass before the next call,
    /// unless a control is used meanwhile.
    pub fn work(&mut self, max_writes: u32, mut write: impl FnMut(u16, u8)) -> u32 {
        self.apply_volume();
        let mut steps = max_writes.saturating_mul(STEPS_PER_WRITE);
        while steps >= STEPS_PER_WRITE {
            steps -= 1;
            if let Some(byte) = self.line.as_mut().and_then(Line::take) {
                write(MIDI_PORT, byte);
                steps -= STEPS_PER_WRITE - 1;
                continue;
            }
            let register = match self.registers.take_stale() {
                Some(register) => register,
                None => match self.step() {
                    Step::Changed(register) => register,
                    Step::Moved => continue,
                    Step::Rest(ticks) => return ticks,
                },
            };
            if let Some(value) = self.registers.sync(register) {
                write(register, value);
                steps -= STEPS_PER_WRITE - 1;
            }
        }
        1
    }

    #[inline]
    fn apply_volume(&mut self) {
        let volume = match self.phase {
            Phase::Clearing | Phase::Playing if !self.is_paused => {
                Some((u32::from(self.volume) * u32::from(self.fade.volume())).div_ceil(255) as u8)
            }
            _ => None,
        };
        if core::mem::replace(&mut self.heard_volume, volume) != volume {
            self.registers
                .set_volume(volume.filter(|_| !self.is_on_line).unwrap_or(0));
            self.tell_line();
        }
    }

    #[inline(never)]
    fn tell_line(&mut self) {
        if let Some(line) = &mut self.line {
            line.set_volume(
                self.heard_volume.filter(|_| self.is_on_line),
                self.muted as u16,
            );
        }
    }

    /// Moves on, now that the chip has caught up.
    #[inline]
    fn step(&mut self) -> Step {
        let Some(Tune(tune)) = self.tune.as_ref().filter(|_| !self.is_paused) else {
            return Step::Rest(u32::MAX);
        };
        self.phase = match self.phase {
            Phase::Playing if self.due_in > 0 => {
                let ticks = (self.due_in as u32).div_ceil(TICK_UNITS);
                let is_fading = !self.fade.is_steady();
                return Step::Rest(if is_fading {
                    ticks.min(FADE_STEP_TICKS)
                } else {
                    ticks
                });
            }
            Phase::Playing => match tune.next(&mut self.cursor) {
                Event::Write(register, value) => {
                    self.registers.set(register, value);
                    return Step::Changed(register);
                }
                Event::Send(step) => {
                    self.line.iter_mut().for_each(|line| line.send(step));
                    return Step::Moved;
                }
                Event::Wait(units) => {
                    self.due_in += units as i32;
                    return Step::Moved;
                }
                Event::End if self.is_looped => return Step::Moved,
                Event::End => Phase::Over,
            },
            Phase::Over => return Step::Rest(u32::MAX),
            Phase::Hushing if self.is_on_line => {
                self.line.iter_mut().for_each(Line::reset);
                Phase::Releasing(RESET_TICKS)
            }
            Phase::Hushing => Phase::Releasing(RELEASE_TICKS),
            Phase::Releasing(0) => {
                self.registers.clear(tune);
                Phase::Clearing
            }
            Phase::Releasing(ticks) => return Step::Rest(ticks),
            Phase::Clearing => Phase::Playing,
        };
        self.apply_volume();
        Step::Moved
    }
}

enum Step {
    Changed(u16),
    Moved,
    Rest(u32),
}
