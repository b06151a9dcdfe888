//! What a note or an instrument's number starts. Here the trackers differ most.

use super::{Channel, Tick};
use crate::Track;
use crate::tracker::cell::{self, Cell, Command, Effect};
use crate::tracker::envelope::{Action, Duplicate, Instrument};
use crate::tracker::{Dialect, IT, MOD, S3M, XM, module::Song, pitch, sample::Sample};

impl Channel {
    #[inline]
    pub(super) fn start_note<const D: Dialect>(
        &mut self,
        is_delayed: bool,
        tick: &mut Tick,
        track: &mut Track,
    ) {
        let cell = self.cell;
        match D {
            MOD if is_delayed && cell.note == 0 => {}
            MOD if is_delayed => self.strike_protracker(tick.song, track),
            MOD => self.start_protracker(cell, tick.song, track),
            S3M => self.start_scream(cell, tick.song, track),
            XM => self.start_fast(cell, is_delayed, tick.song, track),
            _ => self.start_impulse(cell, tick, track),
        }
    }

    /// The first tick of a row whose note is delayed.
    pub(super) fn await_note<const D: Dialect>(&mut self, tick: &Tick, track: &mut Track) {
        let cell = self.cell;
        match D {
            MOD => {
                self.start_protracker(Cell { note: 0, ..cell }, tick.song, track);
                let is_too_late = cell.command.parameter >= tick.speed && tick.song.rules.is_amiga;
                self.late_note = cell.note * u8::from(is_too_late);
            }
            XM | IT if cell.instrument != 0 => self.instrument = cell.instrument,
            _ => {}
        }
    }

    /// ProTracker's and FastTracker's `E9x`.
    pub(super) fn repeat_note<const D: Dialect>(
        &mut self,
        interval: u8,
        tick: &mut Tick,
        track: &mut Track,
    ) {
        let is_due = match tick.number.checked_rem(interval.into()) {
            Some(rest) if D == MOD => rest == 0 && !(tick.is_first && self.cell.note != 0),
            Some(rest) => rest == 0 && !tick.is_first,
            None => D == XM && tick.is_first,
        };
        if is_due {
            self.restart_note::<D>(tick, track);
            if D == XM {
                self.restart_instrument(tick.song);
            }
        }
    }

    /// Plays the sample again from its start.
    pub(super) fn restart_note<const D: Dialect>(&mut self, tick: &Tick, track: &mut Track) {
        let (song, frame) = (
            tick.song,
            if D == XM || D == IT {
                0
            } else {
                self.first_frame
            },
        );
        match D {
            _ if self.voice.period == 0 => {}
            MOD => self.play_protracker(song, track),
            XM => self.strike_fast(self.key, Command::default(), song, track),
            IT if track.playing().is_none() => {}
            _ => {
                if let Some(sample) = self.voice.sample(song) {
                    sample.play(frame, !self.voice.is_released, track);
                }
            }
        }
    }

    /// Stops the note so that nothing but a new one sounds.
    pub(super) fn cut(&mut self, track: &mut Track) {
        self.voice.period = 0;
        track.stop();
    }

    /// In a song without instruments.
    pub(super) fn named_sample<'a>(&self, song: &'a Song) -> Option<&'a Sample> {
        song.samples
            .get(usize::from(self.instrument).wrapping_sub(1))
    }

    fn named_instrument<'a>(&self, song: &'a Song) -> Option<&'a Instrument> {
        song.instruments
            .get(usize::from(self.instrument).wrapping_sub(1))
    }

    /// The note and sample that a key has with the instrument or sample that was named last.
    fn mapped<'a>(&self, key: u8, song: &'a Song) -> Option<(u8, &'a Sample)> {
        if song.instruments.is_empty() {
            return Some((key, self.named_sample(song)?));
        }
        let (note, sample) = self.named_instrument(song)?.key(key)?;
        Some((note, song.samples.get(sample)?))
    }

    fn offset(command: Command) -> Option<usize> {
        (command.effect == Effect::Offset).then_some(usize::from(command.parameter) << 8)
    }

    pub(super) fn set_note<const D: Dialect>(&mut self, note: u8, song: &Song) {
        (self.note, self.voice.period) = (note, self.period_of::<D>(note, song));
        if D != XM {
            self.vibrato.restart();
        }
        if D == MOD || D == S3M {
            self.tremolo.restart();
        }
    }

    fn start_protracker(&mut self, cell: Cell, song: &Song, track: &mut Track) {
        if cell.instrument != 0 {
            (self.instrument, self.first_frame) = (cell.instrument, 0);
            if let Some(sample) = self.named_sample(song) {
                (self.voice.volume, self.tuning) = (sample.volume, sample.tuning);
            }
        }
        if cell.command.effect == Effect::Finetune {
            self.tuning = cell.command.parameter.into();
        }
        let skip = Self::offset(cell.command).unwrap_or(0);
        self.first_frame = self.first_frame.saturating_add(skip);
        let glides = cell.glides() && self.voice.period != 0;
        if cell.note != 0 && !glides {
            self.strike_protracker(song, track);
            // ProTracker skips again, which shows in later notes that name no sample.
            self.first_frame = self.first_frame.saturating_add(skip);
        } else if cell.instrument != 0 {
            self.swap_sample(song, track);
        }
        if !song.rules.is_amiga {
            self.first_frame = 0;
        }
        if cell.note != 0 && glides {
            self.target = self.period_of::<MOD>(cell.note, song);
        }
    }

    fn strike_protracker(&mut self, song: &Song, track: &mut Track) {
        self.set_note::<MOD>(self.cell.note, song);
        self.play_protracker(song, track);
    }

    fn play_protracker(&self, song: &Song, track: &mut Track) {
        match self.named_sample(song) {
            Some(sample) => sample.play(self.first_frame.min(sample.frames), false, track),
            None => track.stop(),
        }
    }

    /// A sample named without a note takes over, with its loop, when the one playing runs out.
    fn swap_sample(&self, song: &Song, track: &mut Track) {
        let repeat = self.named_sample(song).and_then(Sample::repeat);
        if track.repeat == repeat || self.voice.period == 0 {
            return;
        }
        track.repeat = repeat;
        let rest = track
            .playing()
            .and_then(|it| Some(song.samples.get(it.sound)?.rest_of_turn(it)));
        if let Some(segment) = rest.or(repeat) {
            track.play(segment);
        }
    }

    fn start_scream(&mut self, cell: Cell, song: &Song, track: &mut Track) {
        let named = song
            .samples
            .get(usize::from(cell.instrument).wrapping_sub(1));
        if let Some(sample) = named.filter(|it| it.frames != 0) {
            (self.instrument, self.first_frame) = (cell.instrument, 0);
            self.voice.volume = sample.volume;
        }
        if cell.note == cell::CUT {
            self.cut(track);
        } else if cell.has_pitch() && cell.glides() && track.playing().is_some() {
            (self.note, self.target) = (cell.note, self.period_of::<S3M>(cell.note, song));
        } else if let Some(sample) = self.named_sample(song).filter(|_| cell.has_pitch()) {
            (self.voice.sample, self.tuning) = (Some(sample.sound), sample.tuning);
            if cell.command.effect == Effect::Finetune {
                let eighths = i32::from(cell.command.parameter) - 8;
                self.tuning =
                    pitch::raise(pitch::MIDDLE_RATE, eighths * pitch::SEMITONE / 8) as i32;
            }
            self.set_note::<S3M>(cell.note, song);
            (self.target, self.arpeggio_period) = (self.voice.period, 0);
            self.first_frame = Self::offset(cell.command).unwrap_or(self.first_frame);
            sample.play(self.first_frame, false, track);
        }
    }

    fn start_fast(&mut self, cell: Cell, is_delayed: bool, song: &Song, track: &mut Track) {
        if cell.instrument != 0 {
            self.instrument = cell.instrument;
        }
        let glides = cell.glides() && !is_delayed;
        let is_release =
            cell.note == cell::RELEASE || cell.command == Effect::Release.with(0) && !glides;
        if is_release {
            self.voice.release::<XM>(song, track);
        } else if glides && cell.note != 0 {
            let transpose = self.voice.sample(song).map_or(0, |it| it.transpose);
            if let Some(note) = transposed(cell.note, transpose) {
                self.target = self.period_of::<XM>(note, song);
                self.is_rising = self.target < self.voice.period;
            }
        } else if cell.note != 0 {
            self.strike_fast(cell.note, cell.command, song, track);
        } else if is_delayed {
            self.strike_fast(self.key, cell.command, song, track);
        }
        let sample = || {
            self.voice
                .sample(song)
                .or(self.mapped(cell::MIDDLE, song).map(|it| it.1))
        };
        if let Some(sample) = (cell.instrument != 0).then(sample).flatten() {
            (self.voice.volume, self.voice.pan) = (sample.volume, sample.pan.unwrap_or(128));
        }
        if is_delayed || cell.instrument != 0 && !is_release {
            self.restart_instrument(song);
        }
    }

    fn strike_fast(&mut self, key: u8, command: Command, song: &Song, track: &mut Track) {
        let Some((_, sample)) = self.mapped(key, song) else {
            (self.key, self.voice.sample) = (key, None);
            return track.stop();
        };
        let Some(note) = transposed(key, sample.transpose) else {
            return;
        };
        (self.key, self.voice.sample) = (key, Some(sample.sound));
        self.voice.instrument = Some(usize::from(self.instrument).wrapping_sub(1));
        self.tuning = match command.effect {
            Effect::Finetune => (i32::from(command.parameter) - 8) * pitch::SEMITONE / 8,
            _ => sample.tuning,
        };
        self.set_note::<XM>(note, song);
        match Self::offset(command).unwrap_or(0) {
            frame if frame >= sample.frames => track.stop(),
            frame => sample.play(frame, false, track),
        }
    }

    fn restart_instrument(&mut self, song: &Song) {
        self.vibrato.restart();
        self.tremolo.restart();
        (self.retrigger_count, self.tremor, self.voice.vibrato) = (0, (false, 0), (0, 0));
        self.voice.hold();
        self.voice.restart_envelopes(song, false);
    }

    fn start_impulse(&mut self, mut cell: Cell, tick: &mut Tick, track: &mut Track) {
        let (song, is_playing) = (tick.song, track.playing().is_some());
        let has_instruments = !song.instruments.is_empty();
        if cell.instrument != 0 {
            self.instrument = cell.instrument;
        }
        let index = has_instruments.then(|| usize::from(self.instrument).wrapping_sub(1));
        let sounding = if has_instruments {
            self.voice.instrument
        } else {
            self.voice.sample
        };
        let is_other = sounding != Some(usize::from(self.instrument).wrapping_sub(1));
        // A number alone strikes the last note again, unless that is still sounding with it.
        if cell.note == 0 && cell.instrument != 0 && (is_other || !is_playing) {
            cell.note = self.key;
        }
        if cell.has_pitch() {
            self.key = cell.note;
        }
        let mapped = self.mapped(
            if cell.has_pitch() {
                cell.note
            } else {
                self.voice.key.max(1)
            },
            song,
        );
        if !cell.has_pitch() {
            if let Some((_, sample)) = mapped.filter(|_| cell.instrument != 0) {
                self.voice.volume = sample.volume;
            }
            return self.end_impulse(cell, index, song, track);
        }
        let Some((note, mut sample)) = mapped else {
            // A key that has no sample does nothing, but one whose sample is missing is silence.
            if !has_instruments
                || !cell.glides()
                    && self
                        .named_instrument(song)
                        .is_some_and(|it| it.key(cell.note).is_some())
            {
                track.stop();
            }
            return;
        };
        let glides = cell.glides() && is_playing;
        let is_compatible = song.rules.has_compatible_glides;
        if let Some(old) = self
            .voice
            .sample(song)
            .filter(|_| glides && (is_compatible || cell.instrument == 0 && !is_other))
        {
            sample = old;
        }
        // Envelopes carry on only from a note of this instrument that is still held.
        let may_carry = is_playing && !is_other && !self.voice.is_released;
        if !glides && has_instruments {
            self.push_back(sample, tick, track);
        }
        let is_new_sample = self.voice.sample.replace(sample.sound) != Some(sample.sound);
        (self.voice.instrument, self.voice.key, self.tuning) = (index, cell.note, sample.tuning);
        let instrument = self.voice.instrument(song);
        self.voice.level = u32::from(sample.level) * instrument.map_or(64, |it| it.level.into());
        self.place_impulse(sample, instrument, cell.note);
        if !glides || is_other {
            self.voice.action = instrument.map_or(Action::Cut, |it| it.action);
        }
        let named = cell.instrument != 0;
        if named {
            self.voice.volume = sample.volume;
        }
        if !glides || named && is_compatible {
            self.voice.restart_envelopes(song, may_carry);
            self.voice.hold();
        } else if is_other && has_instruments {
            self.voice.hold();
            for (progress, envelope) in self
                .voice
                .envelopes
                .iter_mut()
                .zip(instrument.iter().flat_map(|it| &it.envelopes))
            {
                progress.is_running = envelope.is_on;
                progress.value = None;
            }
        }
        let offset =
            Self::offset(cell.command).map(|it| it + (usize::from(self.high_offset) << 16));
        if !glides || is_new_sample || offset.is_some() {
            let frame = match offset.unwrap_or(0) {
                frame if frame < sample.frames => frame,
                _ if song.rules.has_old_effects => sample.frames,
                _ => 0,
            };
            sample.play(frame, !self.voice.is_released, track);
        }
        if glides {
            self.voice.is_new |= is_new_sample && !has_instruments;
            (self.note, self.target) = (note, self.period_of::<IT>(note, song));
            return;
        }
        self.set_note::<IT>(note, song);
        (self.target, self.voice.vibrato, self.voice.is_new) = (0, (0, 0), true);
        if let Some(instrument) = instrument {
            let voice = &mut self.voice;
            voice.cutoff = instrument.cutoff.unwrap_or(voice.cutoff);
            voice.resonance = instrument.resonance.unwrap_or(voice.resonance);
            let mut stray = |most: u8| {
                tick.globals
                    .random
                    .range(-i32::from(most)..i32::from(most) + 1)
            };
            let level = voice.level as i32 * (100 + stray(instrument.swing.0)) / 100;
            (voice.level, voice.pan_swing) =
                (level.clamp(0, 4096) as u32, 4 * stray(instrument.swing.1));
        }
    }

    /// A cell of Impulse Tracker's that strikes no note.
    fn end_impulse(
        &mut self,
        cell: Cell,
        instrument: Option<usize>,
        song: &Song,
        track: &mut Track,
    ) {
        match cell.note {
            0 => {}
            cell::RELEASE => self.voice.release::<IT>(song, track),
            cell::CUT => self.cut(track),
            _ => self.voice.is_fading = true,
        }
        if cell.note != 0 {
            self.key = 0;
        }
        let rules = song.rules;
        if cell.instrument == 0 || instrument.is_none() {
            return;
        }
        if cell.note == cell::RELEASE && rules.has_old_effects {
            self.voice.instrument = instrument;
            if !cell.glides() {
                self.voice.hold();
            }
            if let Some((_, sample)) = self.mapped(self.voice.key, song) {
                self.place_impulse(sample, self.voice.instrument(song), self.voice.key);
            }
        }
        if if cell.glides() {
            rules.has_compatible_glides
        } else {
            rules.has_old_effects
        } {
            self.voice.restart_envelopes(song, false);
            self.voice.faded = 0;
        }
    }

    /// An instrument's or a sample's pan lasts for one note.
    fn place_impulse(&mut self, sample: &Sample, instrument: Option<&Instrument>, key: u8) {
        let voice = &mut self.voice;
        let own = self
            .own_pan
            .take()
            .unwrap_or((voice.pan, voice.is_surround));
        let given = sample.pan.or(instrument.and_then(|it| it.pan));
        let (spread, centre) = instrument.map_or((0, 0), |it| it.spread);
        let spread = (i32::from(key) - i32::from(centre)) * i32::from(spread) / 2;
        voice.pan = (i32::from(given.unwrap_or(own.0)) + spread).clamp(0, 256) as u16;
        (voice.is_surround, self.own_pan, self.pan_offset) =
            (own.1 && given.is_none(), Some(own), 0);
    }

    /// Ends the duplicates of a new note, and leaves the one that it replaces to ring on.
    fn push_back(&mut self, sample: &Sample, tick: &mut Tick, own: &mut Track) {
        let (song, (voices, tracks)) = (tick.song, &mut tick.background);
        let (index, channel) = (usize::from(self.instrument).wrapping_sub(1), own.channel);
        let (check, action) = song
            .instruments
            .get(index)
            .map(|it| it.duplicate)
            .unwrap_or_default();
        if check != Duplicate::None {
            let all = voices
                .iter_mut()
                .zip(&mut **tracks)
                .chain([(&mut self.voice, &mut *own)]);
            for (voice, track) in all.filter(|(voice, track)| {
                track.channel == channel && voice.instrument == Some(index)
            }) {
                let is_duplicate = match check {
                    Duplicate::Note => voice.key == self.key,
                    Duplicate::Sample => voice.sample == Some(sample.sound),
                    _ => true,
                };
                if is_duplicate {
                    voice.undergo(action, song, track);
                }
            }
        }
        if self.voice.action == Action::Cut || self.voice.volume == 0 || own.playing().is_none() {
            return;
        }
        let spare = voices
            .iter_mut()
            .zip(&mut **tracks)
            .min_by_key(|(_, track)| track.loudness());
        if let Some((voice, track)) = spare.filter(|(_, track)| track.loudness() <= own.loudness())
        {
            voice.clone_from(&self.voice);
            track.take_over(own);
            voice.undergo(voice.action, song, track);
        }
    }
}

/// FastTracker ignores a note that is transposed beyond its ten octaves.
fn transposed(key: u8, semitones: i8) -> Option<u8> {
    key.checked_add_signed(semitones)
        .filter(|it| (12..=131).contains(it))
}
