//! What the notes and effects of one channel do to its voice.

mod effects;
mod memory;
mod notes;
mod pitches;

use super::cell::{Cell, Effect};
use super::module::{Placement, Song};
use super::voice::{Globals, OPEN, Shake, Voice};
use super::{Dialect, IT, MOD, S3M, XM, wave::Wobble};
use crate::{Arc, Samples, Sound, Track};

/// One tick, and what a channel can reach in it.
pub struct Tick<'a> {
    pub song: &'a Song,
    pub globals: &'a mut Globals,
    /// The notes that ring on behind the channels, and their tracks.
    pub background: (&'a mut [Voice], &'a mut [Track]),
    /// It counts from 0 again each time that a row is held over.
    pub number: u32,
    pub is_row_start: bool,
    /// Whether fine slides act, and others rest.
    pub is_first: bool,
    pub speed: u8,
}

#[derive(Clone, Default)]
pub struct Channel {
    pub cell: Cell,
    /// Whether the next tick would change nothing, unless it has a new cell.
    pub is_resting: bool,
    pub voice: Voice,
    shake: Shake,
    /// The last that were named.
    instrument: u8,
    key: u8,
    /// The note that sounds, after transposing.
    note: u8,
    /// As a sample has it.
    tuning: i32,
    /// The period that a glide is heading for, or 0.
    target: i32,
    /// FastTracker settles which way a glide goes when it is given its note.
    is_rising: bool,
    is_glissando: bool,
    /// One that ProTracker has delayed past its row, and whose pitch the next row takes.
    late_note: u8,
    /// Where Scream Tracker's last arpeggio left the period.
    arpeggio_period: i32,
    /// The channel's own pan, while an instrument has moved it.
    own_pan: Option<(u16, bool)>,
    memory: [u8; memory::SLOTS],
    vibrato: Wobble,
    tremolo: Wobble,
    panbrello: Wobble,
    pan_offset: i32,
    /// Whether a tremor is in its silent part, and the ticks that are left of this part.
    tremor: (bool, u8),
    retrigger_count: u8,
    /// The frame at which notes start.
    first_frame: usize,
    high_offset: u8,
    chosen_macro: u8,
    invert_speed: u8,
    invert_clock: u8,
    invert_frame: usize,
}

impl Channel {
    pub fn new(placement: Placement) -> Self {
        let mut channel = Self {
            // Impulse Tracker strikes its lowest note for an instrument that is named before any.
            key: 1,
            ..Self::default()
        };
        let voice = &mut channel.voice;
        (voice.pan, voice.is_surround) = (placement.pan, placement.is_surround);
        (voice.channel_volume, voice.cutoff) = (placement.volume, OPEN);
        channel
    }

    pub fn play<const D: Dialect>(&mut self, tick: &mut Tick, track: &mut Track) {
        self.shake = Shake::default();
        if tick.is_row_start {
            self.recall::<D>(tick.song);
            let late = if D == MOD {
                core::mem::take(&mut self.late_note)
            } else {
                0
            };
            if late != 0 && self.cell.note == 0 {
                self.set_note::<D>(late, tick.song);
            }
        }
        let Cell {
            column, command, ..
        } = self.cell;
        let delay = match (command.effect, command.parameter) {
            (Effect::DelayNote, 0) if D == IT => 1,
            (Effect::DelayNote, 0) if D == S3M => u32::MAX,
            (Effect::DelayNote, ticks) => ticks.into(),
            _ => 0,
        };
        let is_due = if delay == 0 {
            tick.is_row_start
        } else {
            tick.number == delay
        };
        let acts_as_note = D == MOD && command.effect == Effect::Offset
            || D == XM && command == Effect::Release.with(0);
        if is_due && (self.cell.note | self.cell.instrument != 0 || delay != 0 || acts_as_note) {
            self.start_note::<D>(delay != 0, tick, track);
        } else if tick.is_row_start && delay != 0 {
            self.await_note::<D>(tick, track);
        }
        if D != MOD && column.effect != Effect::None && tick.number >= delay {
            self.play_column::<D>(is_due, tick, track);
        }
        if command.effect != Effect::None {
            self.play_effect::<D>(command, tick, track);
        }
        self.hold_effects::<D>();
        let is_moving = self
            .voice
            .sound::<D>(self.shake, tick.song, tick.globals, track);
        self.is_resting = !is_moving && !command.effect.lasts() && !column.effect.lasts();
    }

    /// Takes what lasts from a cell that is skipped, as in seeking.
    pub fn pass(&mut self, cell: &Cell, globals: &mut Globals) {
        if cell.instrument != 0 {
            self.instrument = cell.instrument;
        }
        for command in [cell.column, cell.command] {
            self.set(command, globals);
        }
    }

    /// Plays a tick of `EFx`, which turns the frames of the loop upside down, one after another.
    pub fn invert_loop(&mut self, song: &Song, sounds: &mut [Sound]) {
        const PACES: [u8; 16] = [0, 5, 6, 7, 8, 10, 11, 13, 16, 19, 22, 26, 32, 43, 64, 128];
        self.invert_clock += PACES[usize::from(self.invert_speed & 15)];
        if self.invert_clock < 128 {
            return;
        }
        self.invert_clock = 0;
        if let Some(sample) = self.named_sample(song)
            && let Some(looped) = &sample.looped
            && let Some(sound) = sounds.get_mut(sample.sound)
            && let Some(Samples::U8(samples)) = Arc::get_mut(&mut sound.samples)
        {
            self.invert_frame = (self.invert_frame + 1) % looped.turn;
            let frames = samples.get_mut(looped.turns.start + self.invert_frame..looped.turns.end);
            let copies = frames.unwrap_or_default().iter_mut().step_by(looped.turn);
            copies.for_each(|sample| *sample = !*sample);
        }
    }
}
