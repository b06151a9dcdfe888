//! One sounding note, in a channel or left to ring out behind it.

use super::envelope::{Action, Instrument, PAN, PITCH, Progress, VOLUME};
use super::module::Song;
use super::pitch::{self, OCTAVE, STEP};
use super::{Dialect, IT, MOD, S3M, XM, sample::Sample, wave};
use crate::{Track, mixer::Filter};
use mode13_core::math::Random;

const UNFADED: u32 = 1 << 16;
pub const OPEN: u8 = 127;

/// What all of a player's voices share.
pub struct Globals {
    /// From 0 to 128.
    pub volume: u8,
    pub random: Random,
    /// The mixer's.
    pub rate: u32,
    /// A track's step at a period of 1, or of 0 if periods are linear.
    pub step: u32,
}

/// What effects do to a voice for one tick.
#[derive(Clone, Copy, Default)]
pub struct Shake {
    pub period: i32,
    /// An interval.
    pub bend: i32,
    /// In quarters of a step of volume.
    pub volume: i32,
    pub pan: i32,
}

#[derive(Clone, Default)]
pub struct Voice {
    pub sample: Option<usize>,
    pub instrument: Option<usize>,
    /// The note as the pattern has it.
    pub key: u8,
    /// 0 until the first note.
    pub period: i32,
    /// From 0 to 64.
    pub volume: u8,
    /// The channel's, likewise.
    pub channel_volume: u8,
    /// The sample's and the instrument's, up to 4,096.
    pub level: u32,
    /// From 0 to 256.
    pub pan: u16,
    pub pan_swing: i32,
    pub is_surround: bool,
    pub is_released: bool,
    /// Envelopes learn of a release a tick late.
    was_released: bool,
    pub is_fading: bool,
    /// How much it has lost, of 65,536.
    pub faded: u32,
    pub envelopes: [Progress; 3],
    /// The phase of the sample's vibrato, and its depth in 256ths.
    pub vibrato: (u8, u16),
    pub action: Action,
    pub cutoff: u8,
    pub resonance: u8,
    /// Whether it was struck on this tick, which alone can turn the filter off.
    pub is_new: bool,
    /// What the track's filter and step were made for, as they are costly.
    filtered: (u16, u8),
    sounding: (i32, i32),
}

impl Voice {
    pub fn sample<'a>(&self, song: &'a Song) -> Option<&'a Sample> {
        song.samples.get(self.sample?)
    }

    pub fn instrument<'a>(&self, song: &'a Song) -> Option<&'a Instrument> {
        song.instruments.get(self.instrument?)
    }

    pub fn is_faded(&self) -> bool {
        self.faded >= UNFADED
    }

    /// Ends any release and fade.
    pub fn hold(&mut self) {
        (self.is_released, self.was_released) = (false, false);
        (self.is_fading, self.faded) = (false, 0);
    }

    /// Restarts the envelopes, or only those that do not carry on.
    pub fn restart_envelopes(&mut self, song: &Song, are_carried: bool) {
        let envelopes = self.instrument(song).map(|it| &it.envelopes[..]);
        for (at, progress) in self.envelopes.iter_mut().enumerate() {
            let envelope = envelopes.and_then(|all| all.get(at));
            if !are_carried || envelope.is_none_or(|it| !it.carries) {
                *progress = Progress::default();
            }
            progress.is_running = envelope.is_some_and(|it| it.is_on);
        }
    }

    pub fn release<const D: Dialect>(&mut self, song: &Song, track: &mut Track) {
        let was_held = !core::mem::replace(&mut self.is_released, true);
        if let Some(instrument) = self.instrument(song) {
            let envelope = &instrument.envelopes[VOLUME];
            self.is_fading |= D == XM || !envelope.is_on || envelope.looped.is_some();
            if D == XM && !envelope.is_on {
                self.volume = 0;
            }
        }
        if let Some((sample, playing)) = self.sample(song).zip(track.playing())
            && D == IT
            && was_held
            && sample.sustain.is_some()
        {
            sample.play(sample.position(playing), false, track);
        }
    }

    /// Does to it what a new note would.
    pub fn undergo(&mut self, action: Action, song: &Song, track: &mut Track) {
        match action {
            Action::Cut => track.stop(),
            Action::Continue => {}
            Action::Release => self.release::<IT>(song, track),
            Action::FadeOut => self.is_fading = true,
        }
    }

    /// Plays a tick on its track. Returns whether the next would differ even with no effect.
    #[inline]
    pub fn sound<const D: Dialect>(
        &mut self,
        mut shake: Shake,
        song: &Song,
        globals: &mut Globals,
        track: &mut Track,
    ) -> bool {
        if D != MOD && track.playing().is_none() {
            return false;
        }
        let volume = (4 * i32::from(self.volume) + shake.volume).clamp(0, 256) as u32;
        let mut gain = volume << 8;
        let mut pan = i32::from(self.pan);
        let mut is_moving = false;
        if D == IT {
            gain = (volume * u32::from(self.channel_volume) * self.level) >> 10;
            pan = (pan + self.pan_swing + shake.pan).clamp(0, 256);
        }
        if D == S3M {
            gain = (gain * u32::from(self.channel_volume)) >> 6;
        }
        if D == XM || D == IT {
            is_moving = self.shape::<D>(song, (&mut gain, &mut pan), &mut shake, globals, track);
            is_moving |= self.vibrate::<D>(song, &mut shake, globals);
        }
        if D != MOD && self.is_surround {
            pan = 128;
        }
        track.set_sides(
            [256 - pan, pan].map(|side| match D == XM && song.rules.pans_by_power {
                true => (gain * u32::from(ROOTS[side as usize])) >> 8,
                false => (gain * side as u32) >> 8,
            }),
        );
        let pitch = (self.period + shake.period, shake.bend);
        if core::mem::replace(&mut self.sounding, pitch) != pitch {
            track.set_step(step::<D>(pitch, song, globals));
        }
        is_moving
    }

    /// Applies the instrument's envelopes and fade. Returns whether it has any.
    #[inline]
    fn shape<const D: Dialect>(
        &mut self,
        song: &Song,
        (gain, pan): (&mut u32, &mut i32),
        shake: &mut Shake,
        globals: &Globals,
        track: &mut Track,
    ) -> bool {
        let (mut is_moving, mut opening) = (false, 512);
        if let Some(instrument) = self.instrument(song) {
            let is_held = !self.was_released;
            self.was_released = self.is_released;
            for at in [VOLUME, PAN, PITCH] {
                let (envelope, progress) = (&instrument.envelopes[at], &mut self.envelopes[at]);
                if !progress.is_running || D == XM && at == PITCH {
                    continue;
                }
                let next = progress.tick;
                let is_over = envelope.advance::<D>(progress, is_held);
                is_moving = true;
                if is_over && at == VOLUME && D == IT {
                    self.is_fading = true;
                    self.faded |= UNFADED * u32::from(progress.value == Some(0));
                }
                // FastTracker never lets go of a pan that it has sustained.
                if D == XM && at == PAN && is_held && progress.tick == next {
                    progress.is_running &= envelope.sustain.is_none_or(|it| it.0 != next - 1);
                }
            }
            let [volume, swing, pitch] = self.envelopes.map(|it| it.value.map(i32::from));
            if let Some(volume) = volume {
                *gain = (*gain * volume as u32) >> 8;
            }
            if let Some(swing) = swing {
                *pan += swing * (*pan).min(256 - *pan) / 256;
            }
            match pitch {
                Some(pitch) if D == IT && instrument.has_filter_envelope => opening = 256 + pitch,
                Some(pitch) if D == IT => shake.bend += pitch * 4 * STEP,
                _ => {}
            }
            if self.is_fading {
                self.faded = (self.faded + instrument.fade_out).min(UNFADED);
                is_moving = true;
            }
            *gain = (*gain * ((UNFADED - self.faded.min(UNFADED)) >> 4)) >> 12;
            if D == IT && self.is_faded() {
                track.stop();
            }
        }
        if D == IT {
            self.filter(opening, song, globals.rate, track);
        }
        is_moving
    }

    /// `opening` scales the cutoff, which 512 leaves as it is.
    fn filter(&mut self, opening: i32, song: &Song, rate: u32, track: &mut Track) {
        let wanted = (u16::from(self.cutoff) * opening as u16, self.resonance);
        let is_new = core::mem::take(&mut self.is_new);
        if is_new {
            track.filter = None;
        }
        if wanted == (u16::from(OPEN) * 512, 0) || wanted == self.filtered && track.filter.is_some()
        {
            return;
        }
        self.filtered = wanted;
        let steps_in_octave = if song.rules.has_wide_filter { 20 } else { 24 };
        let interval = i32::from(wanted.0) * (OCTAVE / 512) / steps_in_octave;
        let hertz = pitch::raise(110 << 4, OCTAVE / 4 + interval).min(rate << 3);
        // Resonance takes 24 dB off the damping over its 128 steps.
        let damping = pitch::raise(1 << 16, -i32::from(self.resonance) * 383);
        Filter::tune(&mut track.filter, hertz, rate << 4, damping);
    }

    /// Applies the sample's own vibrato. Returns whether it has one.
    #[inline]
    fn vibrate<const D: Dialect>(
        &mut self,
        song: &Song,
        shake: &mut Shake,
        globals: &mut Globals,
    ) -> bool {
        let vibrato = self.sample(song).map(|it| it.vibrato);
        let Some(vibrato) = vibrato.filter(|it| it.depth != 0 && it.speed != 0) else {
            return false;
        };
        let (before, depth) = self.vibrato;
        let full = u16::from(vibrato.depth) << 8;
        let depth = match D == XM && self.is_released && depth < full {
            true => depth,
            false => depth.saturating_add(vibrato.sweep).min(full),
        };
        self.vibrato = (before.wrapping_add(vibrato.speed), depth);
        let phase = if D == XM { self.vibrato.0 } else { before };
        let value = match vibrato.shape {
            wave::SQUARE if D == IT && phase >= 128 => 0,
            wave::RAMP_DOWN if D == XM => -wave::value(wave::RAMP_UP, phase, &mut globals.random),
            shape => wave::value(shape, phase, &mut globals.random),
        };
        let steps = (value * i32::from(depth)) >> 12;
        match D == IT || song.rules.is_linear {
            true => shake.bend += steps,
            false => shake.period -= steps / STEP,
        }
        true
    }
}

/// For each pan, its square root in 256ths.
const ROOTS: [u16; 257] = {
    let (mut roots, mut pan) = ([0; 257], 0);
    while pan < roots.len() {
        (roots[pan], pan) = ((pan * 256).isqrt() as u16, pan + 1);
    }
    roots
};

fn step<const D: Dialect>((period, bend): (i32, i32), song: &Song, globals: &Globals) -> u32 {
    if D >= XM && song.rules.is_linear {
        return pitch::raise(globals.step, bend - period);
    }
    let shortest = match D {
        MOD => pitch::ALL_PERIODS.0,
        S3M => 64,
        _ => 1,
    };
    let period = period.max(shortest) as u32;
    let step = globals.step.saturating_add(period / 2) / period;
    if D == MOD || bend == 0 {
        step
    } else {
        pitch::raise(step, bend)
    }
}
