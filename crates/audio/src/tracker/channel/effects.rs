//! What each effect does at each tick.

use super::{Channel, Tick, pitches::wobble};
use crate::Track;
use crate::tracker::cell::{self, Command, Effect, digits};
use crate::tracker::envelope::{Action, PAN, VOLUME};
use crate::tracker::module::Setting;
use crate::tracker::{Dialect, IT, MOD, S3M, XM, is_scream, pitch::FINE, voice::Globals, wave};

fn add(value: &mut u8, change: i32, most: u8) {
    *value = (i32::from(*value) + change).clamp(0, most.into()) as u8;
}

/// How far a slide with a digit for each way goes on this tick.
fn change<const D: Dialect>(parameter: u8, is_first: bool, is_fast: bool) -> i32 {
    let (up, down) = (i32::from(parameter >> 4), i32::from(parameter & 15));
    let when = |acts: bool, change: i32| if acts { change } else { 0 };
    match (up, down) {
        (1.., 15) if is_scream(D) => when(is_first, up),
        (15, 1..) if is_scream(D) => when(is_first, -down),
        (1.., 1..) if D == IT => 0,
        (_, 1..) if up == 0 || D == S3M => when(!is_first || is_fast, -down),
        _ => when(!is_first || is_fast, up),
    }
}

impl Channel {
    /// `is_due` on the tick that has the row's note.
    pub(super) fn play_column<const D: Dialect>(
        &mut self,
        is_due: bool,
        tick: &mut Tick,
        track: &mut Track,
    ) {
        let Command { effect, parameter } = self.cell.column;
        let amount = i32::from(parameter);
        let is_first = is_due || tick.is_first;
        // FastTracker slides on the tick of a delayed note, unless that names an instrument.
        let slides = !is_first || D == XM && !tick.is_first && self.cell.instrument == 0;
        let nudges = is_due && (D != XM || tick.is_first);
        let volume = &mut self.voice.volume;
        match effect {
            Effect::Volume if is_due => *volume = parameter,
            // FastTracker takes no pan beside a delayed release.
            Effect::Pan if D == XM && !tick.is_first && self.cell.note == cell::RELEASE => {}
            Effect::Pan if is_due => self.set(self.cell.column, tick.globals),
            Effect::FadeUp if slides => add(volume, amount, 64),
            Effect::FadeDown if slides => add(volume, -amount, 64),
            Effect::Louder if nudges => add(volume, amount, 64),
            Effect::Softer if nudges => add(volume, -amount, 64),
            Effect::PanLeft if slides && amount == 0 => self.voice.pan = 0,
            Effect::PanLeft if slides => self.move_pan(-amount),
            Effect::PanRight if slides => self.move_pan(amount),
            Effect::SlideUp if slides => self.slide::<D>(-amount * FINE, tick.song, track),
            Effect::SlideDown if slides => self.slide::<D>(amount * FINE, tick.song, track),
            Effect::Glide => {
                for _ in 0..1 + u8::from(D == XM && self.cell.command.effect == Effect::Glide) {
                    self.glide::<D>(is_first, tick.song);
                }
            }
            Effect::VibratoSpeed => self.vibrato.set(parameter, 0),
            Effect::Vibrato => {
                self.vibrato.set(0, parameter * 4);
                let is_doubled = matches!(
                    self.cell.command.effect,
                    Effect::Vibrato | Effect::VibratoAndFade
                );
                match D == XM && is_doubled {
                    true if tick.is_first => {}
                    true => self.vibrato.advance(),
                    false => self.vibrate::<D>(tick),
                }
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn play_effect<const D: Dialect>(
        &mut self,
        command: Command,
        tick: &mut Tick,
        track: &mut Track,
    ) {
        let (Command { effect, parameter }, song, is_first) = (command, tick.song, tick.is_first);
        let (amount, (high, low)) = (i32::from(parameter), digits(parameter));
        let is_its_tick = tick.number == u32::from(parameter);
        let nudges = D == XM && is_first || D == MOD && tick.number == 0;
        let slid = || change::<D>(parameter, is_first, false);
        match effect {
            Effect::Fade => self.fade::<D>(parameter, tick),
            Effect::GlideAndFade | Effect::VibratoAndFade => {
                if !(D == S3M && song.rules.is_scream_tracker && is_first) {
                    self.fade::<D>(parameter, tick);
                }
                match effect {
                    Effect::GlideAndFade => self.glide::<D>(is_first, song),
                    _ => self.vibrate::<D>(tick),
                }
            }
            Effect::Glide if D == XM && self.cell.column.effect == Effect::Glide => {}
            Effect::Glide => self.glide::<D>(is_first, song),
            Effect::SlideUp | Effect::SlideDown => {
                let steps = match high {
                    15 if is_scream(D) => i32::from(low) * FINE * i32::from(is_first),
                    14 if is_scream(D) => i32::from(low) * i32::from(is_first),
                    _ => amount * FINE * i32::from(!is_first),
                };
                self.slide::<D>(
                    if effect == Effect::SlideUp {
                        -steps
                    } else {
                        steps
                    },
                    song,
                    track,
                );
            }
            Effect::Arpeggio if parameter != 0 => self.arpeggio::<D>(parameter, tick),
            Effect::Vibrato | Effect::FineVibrato => {
                let is_fine = D == IT && effect == Effect::FineVibrato;
                let is_overruled = D == IT
                    && self.cell.column.effect == Effect::Vibrato
                    && self.cell.column.parameter != 0;
                self.vibrato.set(
                    high,
                    if is_overruled {
                        0
                    } else if is_fine {
                        low
                    } else {
                        low * 4
                    },
                );
                self.vibrate::<D>(tick);
            }
            Effect::Tremolo => self.tremble::<D>(parameter, tick),
            Effect::Louder if nudges => add(&mut self.voice.volume, amount, 64),
            Effect::Softer if nudges => add(&mut self.voice.volume, -amount, 64),
            Effect::NudgeUp if nudges => self.slide::<D>(-amount * FINE, song, track),
            Effect::NudgeDown if nudges => self.slide::<D>(amount * FINE, song, track),
            Effect::TuneUp if D == XM && is_first => self.slide::<D>(-amount, song, track),
            Effect::TuneDown if D == XM && is_first => self.slide::<D>(amount, song, track),
            Effect::Repeat if !is_scream(D) => self.repeat_note::<D>(parameter, tick, track),
            Effect::Cut if !is_scream(D) && is_its_tick => self.voice.volume = 0,
            Effect::Cut if D == S3M && is_its_tick && parameter != 0 => self.cut(track),
            Effect::Cut if D == IT && tick.number == u32::from(parameter.max(1)) => track.stop(),
            Effect::Volume if tick.is_row_start => self.voice.volume = parameter,
            Effect::Invert if D == MOD => self.invert_speed = parameter,
            _ if D == MOD && !tick.is_row_start => {}
            Effect::Release if D == XM && is_its_tick && parameter != 0 => {
                self.voice.release::<D>(song, track)
            }
            Effect::Retrigger if D != MOD => self.retrigger::<D>(parameter, tick, track),
            Effect::Tremor if D != MOD => self.tremor::<D>(parameter, tick, track),
            Effect::GlobalFade if D != MOD => add(
                &mut tick.globals.volume,
                slid() * if D == IT { 1 } else { 2 },
                128,
            ),
            Effect::ChannelFade if is_scream(D) => add(&mut self.voice.channel_volume, slid(), 64),
            Effect::PanSlide if D != MOD => self.move_pan(slid() * if D == XM { 1 } else { -4 }),
            Effect::Panbrello if D == IT => {
                self.panbrello.set(high, low);
                self.pan_offset =
                    wobble::<D>(&self.panbrello, tick) * i32::from(self.panbrello.depth) / 32;
                self.panbrello.phase = self.panbrello.phase.wrapping_add(self.panbrello.speed);
            }
            Effect::EnvelopePosition if D == XM && is_first => {
                let instrument = self.voice.instrument(song);
                self.voice.envelopes[VOLUME].tick = parameter.into();
                if instrument.is_some_and(|it| it.envelopes[VOLUME].sustain.is_some()) {
                    self.voice.envelopes[PAN].tick = parameter.into();
                }
            }
            Effect::Control if D == IT && tick.is_row_start => self.control(parameter, tick, track),
            Effect::Macro if D == IT && is_first => self.run_macro(parameter, tick),
            _ if is_first => self.set(command, tick.globals),
            _ => {}
        }
    }

    /// Carries out an effect that only sets something.
    pub(super) fn set(&mut self, Command { effect, parameter }: Command, globals: &mut Globals) {
        match effect {
            Effect::Pan | Effect::Surround => {
                self.voice.is_surround = effect == Effect::Surround && parameter != 0;
                if effect == Effect::Pan {
                    self.voice.pan = u16::from(parameter) + u16::from(parameter == 255);
                }
                (self.own_pan, self.pan_offset, self.voice.pan_swing) = (None, 0, 0);
            }
            Effect::GlobalVolume => globals.volume = parameter,
            Effect::ChannelVolume => self.voice.channel_volume = parameter,
            Effect::HighOffset => self.high_offset = parameter,
            Effect::Glissando => self.is_glissando = parameter != 0,
            Effect::VibratoShape => self.vibrato.shape = parameter,
            Effect::TremoloShape => self.tremolo.shape = parameter,
            Effect::PanbrelloShape => (self.panbrello.shape, self.panbrello.phase) = (parameter, 0),
            Effect::ChooseMacro => self.chosen_macro = parameter,
            _ => {}
        }
    }

    /// Applies what earlier effects have left behind.
    #[inline]
    pub(super) fn hold_effects<const D: Dialect>(&mut self) {
        self.shake.pan = self.pan_offset;
        if D == XM && self.tremor.0 {
            self.shake.volume = -512;
        }
        if D == S3M && self.cell.command.effect != Effect::Arpeggio {
            self.arpeggio_period = 0;
        }
    }

    fn move_pan(&mut self, change: i32) {
        self.voice.pan = (i32::from(self.voice.pan) + change).clamp(0, 256) as u16;
        self.own_pan = None;
    }

    fn fade<const D: Dialect>(&mut self, parameter: u8, tick: &Tick) {
        let is_fast =
            is_scream(D) && (tick.song.rules.has_fast_fades || matches!(parameter, 0x0F | 0xF0));
        add(
            &mut self.voice.volume,
            change::<D>(parameter, tick.is_first, is_fast),
            64,
        );
    }

    fn tremble<const D: Dialect>(&mut self, parameter: u8, tick: &mut Tick) {
        let (rules, (speed, depth)) = (tick.song.rules, digits(parameter));
        self.tremolo.set(speed, depth);
        if D == MOD && rules.is_amiga && tick.is_first {
            return;
        }
        let mut value = wobble::<D>(&self.tremolo, tick);
        // The ramp looks at the vibrato's phase, by a slip that FastTracker copied from ProTracker.
        if !is_scream(D) && self.tremolo.shape & 3 == wave::RAMP_DOWN {
            let size = i32::from(self.tremolo.phase & 127) * 2;
            let size = if self.vibrato.phase < 128 {
                size
            } else {
                255 - size
            };
            value = if self.tremolo.phase < 128 {
                size
            } else {
                -size
            };
        }
        if self.voice.volume != 0 || D == IT {
            self.shake.volume =
                value * i32::from(self.tremolo.depth) / if is_scream(D) { 32 } else { 16 };
        }
        if !tick.is_first || D == IT && !rules.has_old_effects {
            self.tremolo.advance();
        }
    }

    fn tremor<const D: Dialect>(&mut self, parameter: u8, tick: &Tick, track: &Track) {
        if D == XM && tick.is_first || D == IT && track.playing().is_none() {
            return;
        }
        let (on, off) = digits(parameter);
        let is_short = D == IT && !tick.song.rules.has_old_effects;
        let ticks = |digit: u8| if is_short { digit.max(1) } else { digit + 1 };
        // A count of 0 is the state before any tremor.
        self.tremor = match self.tremor {
            (is_silent, left @ 2..) => (is_silent, left - 1),
            (false, 1) => (true, ticks(off)),
            _ => (false, ticks(on)),
        };
        if self.tremor.0 {
            self.shake.volume = -512;
        }
    }

    fn retrigger<const D: Dialect>(&mut self, parameter: u8, tick: &mut Tick, track: &mut Track) {
        let (kind, interval) = digits(parameter);
        let (cell, count) = (self.cell, &mut self.retrigger_count);
        match D {
            XM if tick.is_first
                && cell.column.effect != Effect::None
                && cell.column != Effect::Volume.with(0)
                && cell.column != Effect::Pan.with(0) =>
            {
                return;
            }
            IT if tick.is_row_start && cell.note != 0 => return *count = 0,
            S3M if tick.is_row_start && cell.note != 0 => return *count = 0,
            _ => *count = count.saturating_add(1),
        }
        if *count < interval {
            return;
        }
        *count = 0;
        let volume = i32::from(self.voice.volume);
        let changed = match kind {
            _ if D == XM && cell.column.effect == Effect::Volume => cell.column.parameter.into(),
            1..=5 => volume - (1 << (kind - 1)),
            6 => volume * 5 / 8,
            7 => volume / 2,
            9..=13 => volume + (1 << (kind - 9)),
            14 => volume * 3 / 2,
            15 => volume * 2,
            _ => volume,
        };
        self.voice.volume = changed.clamp(0, 64) as u8;
        self.restart_note::<D>(tick, track);
    }

    /// Impulse Tracker's `S7x`.
    fn control(&mut self, parameter: u8, tick: &mut Tick, own: &Track) {
        match parameter {
            ..=2 => {
                let action = Action::numbered(parameter + u8::from(parameter != 0));
                let (voices, tracks) = &mut tick.background;
                for (voice, track) in voices.iter_mut().zip(&mut **tracks) {
                    if track.channel == own.channel {
                        voice.undergo(action, tick.song, track);
                    }
                }
            }
            3..=6 => self.voice.action = Action::numbered(parameter - 3),
            7..=12 => {
                self.voice.envelopes[usize::from(parameter - 7) / 2].is_running = parameter & 1 == 0
            }
            _ => {}
        }
    }

    fn run_macro(&mut self, parameter: u8, tick: &Tick) {
        let index = parameter
            .checked_sub(128)
            .map_or(self.chosen_macro, |fixed| 16 + fixed);
        let chosen = tick
            .song
            .macros
            .get(usize::from(index))
            .copied()
            .unwrap_or_default();
        let voice = &mut self.voice;
        let loudness = u32::from(voice.volume) * u32::from(voice.channel_volume) * voice.level;
        let value = |setting| match setting {
            Setting::Fixed(value) => value,
            Setting::Parameter => parameter,
            Setting::Volume => {
                (((loudness >> 12) * u32::from(tick.globals.volume)) >> 12).clamp(1, 127) as u8
            }
            Setting::Note => self.key.saturating_sub(1),
        };
        for (setting, field) in [
            (chosen.cutoff, &mut voice.cutoff),
            (chosen.resonance, &mut voice.resonance),
        ] {
            *field = setting.map(value).filter(|&it| it < 128).unwrap_or(*field);
        }
    }
}
