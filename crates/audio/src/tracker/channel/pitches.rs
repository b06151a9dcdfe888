//! The effects that change a channel's pitch.

use super::{Channel, Tick};
use crate::Track;
use crate::tracker::cell::{Effect, HIGHEST, digits};
use crate::tracker::pitch::{self, FINE, SEMITONE, STEP};
use crate::tracker::{Dialect, IT, MOD, S3M, XM, is_scream, module::Song, wave};

/// The units of period in the finest slide.
fn unit<const D: Dialect>(song: &Song) -> i32 {
    if D >= XM && song.rules.is_linear {
        STEP
    } else {
        1
    }
}

impl Channel {
    pub(super) fn period_of<const D: Dialect>(&self, note: u8, song: &Song) -> i32 {
        match D {
            MOD => pitch::protracker(note, self.tuning as u8),
            S3M | IT if !song.rules.is_linear => {
                let period = pitch::scream(note, self.tuning as u32).min(if D == S3M {
                    32_767
                } else {
                    i32::MAX
                });
                let (least, most) = pitch::AMIGA_PERIODS;
                if song.rules.is_amiga {
                    period.clamp(least, most)
                } else {
                    period
                }
            }
            _ => pitch::tempered(note, self.tuning, song.rules.is_linear),
        }
    }

    /// Lowers the pitch by a number of the finest steps.
    pub(super) fn slide<const D: Dialect>(&mut self, steps: i32, song: &Song, track: &mut Track) {
        if D == S3M && self.arpeggio_period != 0 {
            self.voice.period = core::mem::take(&mut self.arpeggio_period);
        }
        let (least, most) = match D {
            MOD | S3M if song.rules.is_amiga => pitch::AMIGA_PERIODS,
            MOD => pitch::ALL_PERIODS,
            S3M => (1, 32_767),
            IT => (1, 1 << 24),
            _ => (1, 31_999 * unit::<D>(song)),
        };
        let slid = self.voice.period + steps * unit::<D>(song);
        match steps {
            _ if self.voice.period == 0 => {}
            ..0 if is_scream(D) && slid < least && !song.rules.is_amiga => track.stop(),
            ..0 => self.voice.period = slid.max(least),
            0 => {}
            _ => self.voice.period = slid.min(most),
        }
    }

    /// Moves towards the target, unless this tick is the first.
    pub(super) fn glide<const D: Dialect>(&mut self, is_first: bool, song: &Song) {
        if self.target != 0 && self.voice.period != 0 && !is_first {
            let most = i32::from(self.glide_speed::<D>(song)) * FINE * unit::<D>(song);
            let gap = self.target - self.voice.period;
            let has_passed = D == XM && (gap < 0) != self.is_rising;
            self.voice.period += if has_passed {
                gap
            } else {
                gap.max(-most).min(most)
            };
            self.is_rising &= self.voice.period != self.target;
            if self.voice.period == self.target && (D == MOD || D == IT) {
                self.target = 0;
            }
        }
        if self.is_glissando && !(D == MOD && is_first) {
            self.shift_to_note::<D>(0, song);
        }
    }

    /// Sounds the note that is some semitones above the one that the period has come to.
    fn shift_to_note<const D: Dialect>(&mut self, semitones: u8, song: &Song) {
        let period = self.voice.period;
        let note = match D {
            _ if self.period_of::<D>(self.note, song) == period => self.note,
            MOD => pitch::note_from(period, self.tuning as u8),
            _ => [64, 32, 16, 8, 4, 2, 1].into_iter().fold(1, |note, step| {
                let [below, above] =
                    [step - 1, step].map(|it| self.period_of::<D>(note + it, song));
                // FastTracker takes the nearest, and the others the next one up.
                let edge = if D == XM {
                    below.midpoint(above)
                } else {
                    below
                };
                note + step * u8::from(edge > period)
            }),
        };
        let note = match note + semitones {
            note if D == XM && semitones != 0 => note.min(HIGHEST - 11),
            note if D == MOD && song.rules.is_amiga && note > *pitch::AMIGA_NOTES.end() + 1 => {
                note - 37
            }
            note => note,
        };
        self.shake.period = self.period_of::<D>(note, song) - period;
    }

    pub(super) fn arpeggio<const D: Dialect>(&mut self, parameter: u8, tick: &Tick) {
        let place = match u32::from(tick.speed).saturating_sub(tick.number) {
            _ if D != XM => tick.number % 3,
            // FastTracker counts down, and reads past the end of its table.
            _ if tick.is_first => 0,
            17.. => 2,
            16 => 0,
            left => left % 3,
        };
        let semitones = [0, digits(parameter).0, digits(parameter).1][place as usize];
        match D {
            IT => self.shake.bend += i32::from(semitones) * SEMITONE,
            S3M => {
                self.arpeggio_period = self.period_of::<D>(self.note + semitones, tick.song);
                self.shake.period = self.arpeggio_period - self.voice.period;
            }
            _ if place == 0 => {}
            _ => self.shift_to_note::<D>(semitones, tick.song),
        }
    }

    /// Plays a tick of the vibrato, whose depth is in the finest steps.
    pub(super) fn vibrate<const D: Dialect>(&mut self, tick: &mut Tick) {
        let (rules, vibrato) = (tick.song.rules, &mut self.vibrato);
        let moves =
            tick.number != 0 || D == IT && !rules.has_old_effects || D == XM && !tick.is_first;
        if D == MOD && rules.is_amiga && tick.is_first {
            return;
        }
        if D == IT && moves {
            vibrato.advance();
        }
        let value = wobble::<D>(vibrato, tick) * i32::from(vibrato.depth) * unit::<D>(tick.song);
        self.shake.period += match D {
            IT if rules.has_old_effects => value / 128,
            IT => -value / 256,
            S3M if self.cell.command.effect == Effect::FineVibrato => value / 512,
            _ => value / 128,
        };
        if D != IT && moves {
            vibrato.advance();
        }
    }
}

/// The present value of a vibrato or tremolo, from -255 to 255.
pub(super) fn wobble<const D: Dialect>(wobble: &wave::Wobble, tick: &mut Tick) -> i32 {
    let random = &mut tick.globals.random;
    match (D, wobble.shape & 3) {
        (IT, wave::SQUARE) if wobble.phase >= 128 => 0,
        (MOD | XM, wave::RAMP_DOWN) => wave::value(wave::RAMP_UP, wobble.phase, random),
        (S3M, wave::RAMP_DOWN) => -wave::value(wave::RAMP_UP, wobble.phase, random),
        (MOD | XM, wave::RANDOM) => wave::value(wave::SQUARE, wobble.phase, random),
        (_, shape) => wave::value(shape, wobble.phase, random),
    }
}
