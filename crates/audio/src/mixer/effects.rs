//! The mixer's voices, which play sound effects.

use super::{Mixer, NORMAL_PITCH, PlayOptions, Segment, Track, frames_in};
use crate::{Fade, Sound};
use alloc::rc::Rc;
use core::cmp::Reverse;
use mode13_core::math::Vec2;

/// How many sound effects can play at once. Music has tracks of its own.
pub const VOICES: usize = 16;

/// Names one playing of a sound. It is harmless once that has ended, and the default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice(u32);

pub(super) struct Slot {
    pub track: Track,
    /// Outlives the track's playing, because `mix` must not drop it.
    pub effect: Option<Effect>,
}

pub(super) struct Effect {
    pub sound: Sound,
    pub volume: Fade,
    /// Whether it stops when the fade ends.
    pub is_leaving: bool,
    pub is_paused: bool,
    voice: Voice,
    pub priority: u8,
    pub place: Option<Vec2>,
    /// What its place scales its volume by.
    pub nearness: u8,
}

impl Mixer {
    /// Starts a sound, which the mixer keeps alive while it plays.
    ///
    /// With every voice busy, one of the lowest priority gives way: the oldest, and a loop last.
    /// If all are of a higher priority than this sound, it is not played.
    pub fn play(&mut self, sound: Rc<Sound>, options: PlayOptions) -> Voice {
        self.release_finished();
        self.started = self.started.checked_add(1).unwrap_or(1);
        let (voice, fade_frames) = (
            Voice(self.started),
            frames_in(options.fade_in_ms, self.rate),
        );
        let worth = |slot: &&mut Slot| {
            let effect = slot.effect.as_ref()?;
            let age = voice.0.wrapping_sub(effect.voice.0);
            Some((effect.priority, slot.track.repeat.is_some(), Reverse(age)))
        };
        let slot = self.slots.iter_mut().min_by_key(worth);
        let may_go = |slot: &&mut Slot| worth(slot).is_none_or(|it| it.0 <= options.priority);
        let Some(Slot { track, effect }) = slot.filter(may_go) else {
            return Voice::default();
        };

        let (start, end) = (sound.looped().start, sound.looped().end);
        track.repeat = options.looping.then_some(Segment {
            sound: 0,
            start,
            end,
        });
        let end = if options.looping { end } else { sound.frames() };
        track.play(Segment {
            sound: 0,
            start: 0,
            end,
        });
        if end == 0 {
            track.stop();
        }
        (track.pan, track.is_shed) = (options.pan, false);
        set_pitch(track, &sound, options.pitch);
        let mut volume = Fade::at(0);
        volume.to(options.volume, fade_frames);
        let priority = options.priority;
        *effect = Some(Effect {
            sound: Sound::clone(&sound),
            volume,
            is_leaving: false,
            is_paused: false,
            voice,
            priority,
            place: None,
            nearness: u8::MAX,
        });
        self.slots_in_use = VOICES
            - self
                .slots
                .iter()
                .rev()
                .take_while(|it| it.effect.is_none())
                .count();
        voice
    }

    /// Whether a voice is still sounding.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.slots.iter().any(|slot| slot.plays(voice))
    }

    /// Changes a voice's volume at once, and ends any fade.
    pub fn set_volume(&mut self, voice: Voice, volume: u8) {
        self.fade(voice, volume, 0);
    }

    /// Moves a voice: see [`PlayOptions::pan`].
    pub fn set_pan(&mut self, voice: Voice, pan: i8) {
        self.change(voice, |track, _| track.pan = pan);
    }

    /// Changes a voice's speed: see [`PlayOptions::pitch`].
    pub fn set_pitch(&mut self, voice: Voice, pitch: u16) {
        self.change(voice, |track, effect| {
            set_pitch(track, &effect.sound, pitch)
        });
    }

    /// Holds a voice where it is, in silence, or lets it go on.
    pub fn pause(&mut self, voice: Voice, paused: bool) {
        self.change(voice, |_, effect| effect.is_paused = paused);
    }

    /// Takes a voice steadily to another volume.
    pub fn fade(&mut self, voice: Voice, volume: u8, duration_ms: u32) {
        let frames = frames_in(duration_ms, self.rate);
        self.change(voice, |_, effect| {
            effect.volume.to(volume, frames);
            effect.is_leaving = false;
        });
    }

    /// Takes a voice steadily to silence, and stops it.
    pub fn fade_out(&mut self, voice: Voice, duration_ms: u32) {
        self.fade(voice, 0, duration_ms);
        self.change(voice, |_, effect| effect.is_leaving = true);
    }

    /// Stops a voice after a time, at the volume that it has now.
    pub fn stop_after(&mut self, voice: Voice, duration_ms: u32) {
        let frames = frames_in(duration_ms, self.rate);
        self.change(voice, |_, effect| {
            effect.volume.to(effect.volume.volume(), frames);
            effect.is_leaving = true;
        });
    }

    /// Silences a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.change(voice, |track, _| track.stop());
        self.release_finished();
    }

    /// Silences every voice, but not the music.
    pub fn stop_all(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.track.stop());
        self.release_finished();
    }

    /// Lets go of the sounds that have ended.
    #[inline]
    pub fn release_finished(&mut self) {
        let mut in_use = 0;
        for (slot, count) in self.slots[..self.slots_in_use].iter_mut().zip(1..) {
            match slot.track.playing() {
                Some(_) => in_use = count,
                None => slot.effect = None,
            }
        }
        self.slots_in_use = in_use;
    }

    pub(super) fn change(&mut self, voice: Voice, change: impl FnOnce(&mut Track, &mut Effect)) {
        let slot = self.slots.iter_mut().find(|slot| slot.plays(voice));
        if let Some(Slot {
            track,
            effect: Some(effect),
        }) = slot
        {
            change(track, effect);
        }
    }
}

impl Slot {
    fn plays(&self, voice: Voice) -> bool {
        self.track.playing().is_some() && self.effect.as_ref().is_some_and(|it| it.voice == voice)
    }
}

fn set_pitch(track: &mut Track, sound: &Sound, pitch: u16) {
    match sound.rate().checked_mul(pitch.into()) {
        Some(frames) => track.set_rate(frames, NORMAL_PITCH.into()),
        None => track.set_rate(
            (sound.rate() / u32::from(NORMAL_PITCH)).saturating_mul(pitch.into()),
            1,
        ),
    }
}
