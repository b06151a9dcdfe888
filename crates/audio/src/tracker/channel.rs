//! What the notes and effects of one channel do to its track.
//!
//! In files that an Amiga could play, slides stop at periods 113 and 856, as ProTracker's do.
//! Arpeggios go on above B-3, where an Amiga's wrap round.

use super::pattern::{Cell, effect::*};
use super::pitch::{self, FINE};
use super::{Module, instrument::Instrument};
use crate::{Arc, Samples, Segment, Sound, Track};

/// A vibrato or a tremolo.
#[derive(Clone, Default)]
struct Wobble {
    /// In 64ths of a turn.
    phase: u8,
    speed: u8,
    depth: u8,
    /// A sine, a ramp or a square, plus 4 if a note leaves the phase alone.
    shape: u8,
}

impl Wobble {
    /// A digit of 0 keeps the last.
    fn set(&mut self, (speed, depth): (u8, u8)) {
        remember(&mut self.speed, speed);
        remember(&mut self.depth, depth);
    }

    fn restart(&mut self) {
        if self.shape & 4 == 0 {
            self.phase = 0;
        }
    }

    /// The next value, up to 255 times the depth either way.
    fn next(&mut self) -> i32 {
        const HALF_SINE: [u8; 32] = [
            0, 24, 49, 74, 97, 120, 141, 161, 180, 197, 212, 224, 235, 244, 250, 253, 255, 253,
            250, 244, 235, 224, 212, 197, 180, 161, 141, 120, 97, 74, 49, 24,
        ];
        let (is_negative, step) = (self.phase & 32 != 0, self.phase & 31);
        self.phase = self.phase.wrapping_add(self.speed);
        let size = match self.shape & 3 {
            0 => HALF_SINE[usize::from(step)],
            1 if is_negative => 255 - step * 8,
            1 => step * 8,
            _ => 255,
        };
        let value = i32::from(size) * i32::from(self.depth);
        if is_negative { -value } else { value }
    }
}

fn remember(memory: &mut u8, parameter: u8) {
    if parameter != 0 {
        *memory = parameter;
    }
}

#[derive(Clone, Default)]
pub struct Channel {
    cell: Cell,
    /// Whether the row's later ticks have nothing to do.
    pub is_resting: bool,
    instrument: Instrument,
    finetune: u8,
    note: u8,
    /// 0 until the first note.
    period: i32,
    /// The period that the track has, which is costly to set.
    sounding: i32,
    /// From 0 to 64.
    volume: u8,
    /// The track's volume for a volume of 64.
    level: u8,
    /// The level on the nearer side, were the channel panned all the way.
    full_level: u8,
    pan: i8,
    /// The period that a glide is heading for, or 0.
    target: i32,
    glide_speed: u8,
    is_glissando: bool,
    vibrato: Wobble,
    tremolo: Wobble,
    /// The last parameter of an offset.
    offset: u8,
    /// The frame at which notes start.
    first_frame: usize,
    invert_speed: u8,
    invert_clock: u8,
    invert_frame: usize,
}

impl Channel {
    /// Channel `index` of `count`, which stand left, right, right, left as the Amiga's do.
    pub fn new(index: usize, count: usize) -> Self {
        let mut channel = Self {
            // Four channels just fill the range. More are seldom all at their peaks together.
            full_level: match count {
                ..=4 => 96,
                5..=6 => 80,
                _ => 64,
            },
            ..Self::default()
        };
        channel.place(if matches!(index % 4, 0 | 3) { 0 } else { 255 });
        channel
    }

    /// Pans from 0 to 255. The far side keeps a quarter of the sound, as one side alone is tiring in
    /// headphones, and the sum of the two stays the same.
    fn place(&mut self, place: u8) {
        let right = 128 + i32::from(place) + i32::from(place == 255);
        let (near, left) = (right.max(512 - right), 512 - right);
        self.pan = (127 * (right - left) / near) as i8;
        self.level = (i32::from(self.full_level) * near / 384) as u8;
    }

    /// Plays the first tick of a row.
    pub fn begin_row(&mut self, cell: Cell, module: &Module, track: &mut Track) {
        let was_resting = self.is_resting;
        self.is_resting = cell.is_empty() || cell.effect == VOLUME;
        self.cell = cell;
        if was_resting && cell.is_empty() {
            return;
        }
        let index = usize::from(cell.instrument).wrapping_sub(1);
        if let Some(instrument) = module.instruments.get(index) {
            self.instrument = *instrument;
            (self.volume, self.finetune) = (instrument.volume, instrument.finetune);
            self.first_frame = 0;
        }
        let mut skip = 0;
        match cell.effect {
            FINETUNE => self.finetune = cell.parameter,
            OFFSET => {
                remember(&mut self.offset, cell.parameter);
                skip = usize::from(self.offset) << 8;
            }
            _ => {}
        }
        self.first_frame = self.first_frame.saturating_add(skip);
        let glides = matches!(cell.effect, GLIDE | GLIDE_AND_FADE) && self.period != 0;
        if cell.note != 0 && !glides && cell.effect != DELAY_NOTE {
            self.strike(track);
            // ProTracker skips again, which shows in later notes that name no sample.
            self.first_frame = self.first_frame.saturating_add(skip);
        } else if cell.instrument != 0 && cell.effect != DELAY_NOTE {
            self.swap_sample(module, track);
        }
        if !module.score.is_amiga {
            self.first_frame = 0;
        }
        if cell.note != 0 && glides {
            self.target = pitch::period(cell.note, self.finetune);
        }
        match cell.effect {
            ARPEGGIO => self.is_resting = cell.parameter == 0,
            GLIDE => remember(&mut self.glide_speed, cell.parameter),
            VIBRATO => self.vibrato.set(cell.digits()),
            TREMOLO => self.tremolo.set(cell.digits()),
            PAN => self.place(cell.parameter),
            VOLUME => self.volume = cell.parameter.min(64),
            GLISSANDO => self.is_glissando = cell.parameter != 0,
            VIBRATO_SHAPE => self.vibrato.shape = cell.parameter,
            TREMOLO_SHAPE => self.tremolo.shape = cell.parameter,
            INVERT => self.invert_speed = cell.parameter,
            NUDGE_UP.. => self.play_timed_effect(0, module, track),
            _ => {}
        }
        track.pan = self.pan;
        self.sound(self.period, self.volume, track);
    }

    /// Plays any other tick. They count from 0 again each time that a row is held over.
    pub fn continue_row(&mut self, tick: u8, module: &Module, track: &mut Track) {
        let (effect, parameter) = (self.cell.effect, i32::from(self.cell.parameter));
        if matches!(effect, FADE | GLIDE_AND_FADE | VIBRATO_AND_FADE) {
            self.volume = match self.cell.digits() {
                (0, down) => self.volume.saturating_sub(down),
                (up, _) => (self.volume + up).min(64),
            };
        }
        let (mut period, mut volume) = (None, None);
        match effect {
            ARPEGGIO => period = Some(self.arpeggio(tick)),
            SLIDE_UP => self.slide(-parameter, module),
            SLIDE_DOWN => self.slide(parameter, module),
            GLIDE | GLIDE_AND_FADE => period = Some(self.glide()),
            VIBRATO | VIBRATO_AND_FADE => {
                period = Some(self.period + self.vibrato.next() * FINE / 128);
            }
            TREMOLO => {
                let shaken = i32::from(self.volume) + self.tremolo.next() / 64;
                volume = Some(shaken.clamp(0, 64) as u8);
            }
            NUDGE_UP.. => self.play_timed_effect(tick, module, track),
            _ => {}
        }
        let period = period.unwrap_or(self.period);
        self.sound(period, volume.unwrap_or(self.volume), track);
    }

    /// The effects that act on certain ticks.
    fn play_timed_effect(&mut self, tick: u8, module: &Module, track: &mut Track) {
        let (note, parameter) = (self.cell.note, self.cell.parameter);
        match (self.cell.effect, tick) {
            (NUDGE_UP, 0) => self.slide(-i32::from(parameter), module),
            (NUDGE_DOWN, 0) => self.slide(parameter.into(), module),
            (LOUDER, 0) => self.volume = (self.volume + parameter).min(64),
            (SOFTER, 0) => self.volume = self.volume.saturating_sub(parameter),
            (CUT, _) if tick == parameter => self.volume = 0,
            (DELAY_NOTE, _) if tick == parameter && note != 0 => self.strike(track),
            (RETRIGGER, _) if tick.checked_rem(parameter) == Some(0) && self.period != 0 => {
                self.start_sample(track);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn sound(&mut self, period: i32, volume: u8, track: &mut Track) {
        track.volume = (u32::from(volume) * u32::from(self.level)).div_ceil(64) as u8;
        if period != self.sounding {
            self.sounding = period;
            track.set_rate(pitch::CLOCK, period.max(pitch::ALL_PERIODS.0) as u32);
        }
    }

    /// Plays the row's note.
    fn strike(&mut self, track: &mut Track) {
        self.note = self.cell.note;
        self.period = pitch::period(self.note, self.finetune);
        self.vibrato.restart();
        self.tremolo.restart();
        self.start_sample(track);
    }

    fn start_sample(&self, track: &mut Track) {
        let Instrument { attack, repeat, .. } = self.instrument;
        let start = self.first_frame.min(attack.end);
        track.repeat = repeat;
        track.play(Segment { start, ..attack });
    }

    /// A sample named without a note takes over, with its loop, when the one playing runs out.
    fn swap_sample(&self, module: &Module, track: &mut Track) {
        let repeat = self.instrument.repeat;
        if track.repeat == repeat || self.period == 0 {
            return;
        }
        track.repeat = repeat;
        let rest = track.playing().and_then(|playing| {
            let old = module.instruments.get(playing.sound)?;
            Some(old.rest_of_turn(playing))
        });
        if let Some(segment) = rest.or(repeat) {
            track.play(segment);
        }
    }

    fn slide(&mut self, change: i32, module: &Module) {
        let (least, most) = match module.score.is_amiga {
            true => pitch::AMIGA_PERIODS,
            false => pitch::ALL_PERIODS,
        };
        let slid = self.period + change * FINE;
        match change {
            _ if self.period == 0 => {}
            ..0 => self.period = slid.max(least),
            0 => {}
            _ => self.period = slid.min(most),
        }
    }

    /// Moves towards the target, and returns the period to sound.
    fn glide(&mut self) -> i32 {
        if self.target != 0 {
            let most = i32::from(self.glide_speed) * FINE;
            self.period += (self.target - self.period).max(-most).min(most);
            if self.period == self.target {
                self.target = 0;
            }
        }
        match self.is_glissando {
            true => self.semitones_up(0),
            false => self.period,
        }
    }

    fn arpeggio(&self, tick: u8) -> i32 {
        match (tick % 3, self.cell.digits()) {
            (0, _) => self.period,
            (1, (semitones, _)) | (_, (_, semitones)) => self.semitones_up(semitones),
        }
    }

    fn semitones_up(&self, semitones: u8) -> i32 {
        let note = match pitch::period(self.note, self.finetune) == self.period {
            true => self.note,
            false => pitch::note_from(self.period, self.finetune),
        };
        pitch::period(note + semitones, self.finetune)
    }

    /// Plays a tick of `EFx`, which turns the frames of the loop upside down, one after another.
    pub fn invert_loop(&mut self, sounds: &mut [Sound]) {
        const PACES: [u8; 16] = [0, 5, 6, 7, 8, 10, 11, 13, 16, 19, 22, 26, 32, 43, 64, 128];
        self.invert_clock += PACES[usize::from(self.invert_speed & 15)];
        if self.invert_clock < 128 {
            return;
        }
        self.invert_clock = 0;
        let Instrument { repeat, turn, .. } = self.instrument;
        if let Some(Segment { sound, start, end }) = repeat
            && let Some(sound) = sounds.get_mut(sound)
            && let Some(Samples::U8(samples)) = Arc::get_mut(&mut sound.samples)
        {
            self.invert_frame = (self.invert_frame + 1) % turn;
            let frames = samples.get_mut(start + self.invert_frame..end);
            let copies = frames.unwrap_or_default().iter_mut().step_by(turn);
            copies.for_each(|sample| *sample = !*sample);
        }
    }
}
