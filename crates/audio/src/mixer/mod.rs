//! Sums sound effects and music into 16-bit stereo.

mod budget;
mod effects;
mod filter;
mod kernel;
mod listener;
mod music;
mod options;
mod track;

pub use effects::{VOICES, Voice};
pub use listener::Listener;
pub use music::{Jump, MAX_TRACKS, Music, Sequencer};
pub use options::{NORMAL_PITCH, PlayOptions};
pub use track::{Segment, Track};
pub(crate) use {filter::Filter, kernel::settled};

use crate::Sound;
use budget::{Budget, Candidates};
use core::{num::NonZeroU32, slice};
use effects::{Effect, Slot};
use options::NORMAL_PRIORITY;
use track::scale;

/// The most frames that are mixed at one set of gains. It also keeps 16.16 positions within range.
const MAX_STRETCH: usize = 384;
/// Prime, so that no common tone always hides between the frames that are looked at.
const PEAK_STRIDE: usize = 7;
/// About how many instructions each track of the music takes at each tick.
const TICK_WORK: u32 = 350;
const FULL_GAIN: u32 = 1 << 16;

/// Those that are being mixed.
type Tunes<'a> = heapless::Vec<&'a mut Music, 2>;

/// Sums sounds of any format into 16-bit stereo, cutting off what is too loud.
///
/// An interrupt may call [`mix`](Self::mix) and [`record_time`](Self::record_time). The other
/// methods may free a sound, which panics there.
pub struct Mixer {
    /// The volume of all sound effects together, from 0 to 255.
    pub effects_volume: u8,
    /// The volume of the music, likewise.
    pub music_volume: u8,
    /// Whether to interpolate between samples. That sounds cleaner, and costs three times as much.
    pub smooth: bool,
    rate: NonZeroU32,
    slots: [Slot; VOICES],
    /// No later slot holds a sound.
    slots_in_use: usize,
    started: u32,
    listener: Listener,
    music: [Option<Music>; 2],
    peaks: Option<[u16; 2]>,
    /// There is none until a time has been recorded.
    budget: Option<Budget>,
}

impl Mixer {
    /// A silent mixer that makes `rate` frames a second.
    pub fn new(rate: NonZeroU32) -> Self {
        Self {
            effects_volume: u8::MAX,
            music_volume: u8::MAX,
            smooth: false,
            rate,
            slots: core::array::from_fn(|_| Slot {
                track: Track::new(rate),
                effect: None,
            }),
            slots_in_use: 0,
            started: 0,
            listener: Listener::default(),
            music: [None, None],
            peaks: None,
            budget: None,
        }
    }

    /// The frames that it makes a second.
    pub fn rate(&self) -> NonZeroU32 {
        self.rate
    }

    /// Roughly the loudest samples on the left and right since the last call.
    ///
    /// They are looked for only once this has been called.
    pub fn take_peaks(&mut self) -> [u16; 2] {
        self.peaks.replace([0; 2]).unwrap_or_default()
    }

    /// Tells it how long it took to mix and deliver the frames since the last call.
    ///
    /// From the first call on, it keeps to about two thirds of the time that its frames last. It
    /// gives up smoothing first, and then the voices and tracks of the lowest priority and volume.
    /// Those go on unheard, and come back when there is time for them. The first block after
    /// the first call is silent, and is used to time the machine.
    pub fn record_time(&mut self, micros: u32) {
        let budget = self.budget.get_or_insert_default();
        budget.record_time(micros, self.rate);
    }

    /// Fills `output` with the next frames, left first. Returns false if that was plain silence.
    ///
    /// It never allocates, frees or panics.
    pub fn mix(&mut self, mut output: &mut [[i16; 2]]) -> bool {
        if let Some(budget) = self.budget.as_mut().filter(|budget| budget.is_new()) {
            budget.make_silence(output);
            return false;
        }
        // On a slow machine, starting every channel's note leaves no time to mix them as well.
        let starts_later = self.music.each_ref().map(|tune| {
            let work = tune.as_ref().map_or(0, Music::starting_work);
            work != 0 && self.budget.as_ref().is_some_and(|it| it.is_much(work))
        });
        let mut any_sound = false;
        while !output.is_empty() {
            let (mut music, mut until_tick) = (Tunes::new(), usize::MAX);
            for (tune, starts_later) in self.music.iter_mut().zip(starts_later) {
                if let Some(tune) = tune
                    && tune.prepare()
                    && !starts_later
                {
                    until_tick = until_tick.min(tune.frames_left as usize);
                    // There is room for both.
                    let _ = music.push(tune);
                }
            }
            let (now, later) = output.split_at_mut(output.len().min(until_tick).min(MAX_STRETCH));
            let slots = &mut self.slots[..self.slots_in_use];
            let levels = [self.effects_volume, self.music_volume].map(|it| scale(FULL_GAIN, it));
            any_sound |= mix_stretch(
                now,
                slots,
                &mut music,
                levels,
                self.smooth,
                &mut self.budget,
            );
            if let Some(peaks) = &mut self.peaks {
                for frame in now.iter().step_by(PEAK_STRIDE) {
                    *peaks = [0, 1].map(|side| peaks[side].max(frame[side].unsigned_abs()));
                }
            }
            output = later;
        }
        any_sound
    }
}

/// The frames in some milliseconds.
fn frames_in(ms: u32, rate: NonZeroU32) -> u32 {
    let whole_seconds = (ms / 1000).saturating_mul(rate.get());
    whole_seconds.saturating_add((ms % 1000).saturating_mul(rate.get()) / 1000)
}

#[inline(always)]
fn mix_stretch(
    output: &mut [[i16; 2]],
    slots: &mut [Slot],
    tunes: &mut [&mut Music],
    [effects_level, music_level]: [u32; 2],
    mut smooth: bool,
    budget: &mut Option<Budget>,
) -> bool {
    let frames = output.len() as u32;
    let (mut totals, mut any_playing) = ([0; 2], false);
    let mut count = |track: &mut Track, level| {
        if track.playing().is_some() {
            track.set_gains(level);
            totals = [totals[0] + track.gains[0], totals[1] + track.gains[1]];
            any_playing = true;
        }
    };
    for Slot { track, effect } in &mut *slots {
        if let Some(
            effect @ Effect {
                is_paused: false, ..
            },
        ) = effect
        {
            if effect.is_leaving && effect.volume.is_steady() {
                track.stop();
            }
            track.volume = scale(effect.volume.volume().into(), effect.nearness) as u8;
            effect.volume.advance(frames);
            count(track, effects_level);
        }
    }
    for music in &mut *tunes {
        let level = (scale(music_level, music.volume.volume()) * (music.level >> 1)) >> 15;
        music.volume.advance(frames);
        music.frames_left -= frames;
        music.frames_played += u64::from(frames);
        for track in &mut music.tracks[..music.tracks_in_use] {
            count(
                track,
                if track.is_among(music.muted) {
                    0
                } else {
                    level
                },
            );
        }
    }
    if !any_playing {
        match budget {
            Some(budget) => budget.make_silence(output),
            None => output.as_flattened_mut().fill(0),
        }
        return false;
    }

    // The fewest halvings after which even the loudest samples cannot overflow a sum.
    let loudest = totals[0].max(totals[1]).max(FULL_GAIN);
    let shift = (loudest - 1).ilog2() + 1 - FULL_GAIN.ilog2();
    if let Some(budget) = budget {
        smooth = plan(budget, slots, tunes, smooth, frames);
    }
    kernel::begin(output, shift);
    for Slot { track, effect } in slots {
        if let Some(
            effect @ Effect {
                is_paused: false, ..
            },
        ) = effect
        {
            add_all(
                slice::from_mut(track),
                slice::from_ref(&effect.sound),
                output,
                shift,
                smooth,
            );
        }
    }
    for music in tunes {
        add_all(
            &mut music.tracks[..music.tracks_in_use],
            music.sequencer.sounds(),
            output,
            shift,
            smooth,
        );
    }
    kernel::finish(output, shift);
    if let Some(budget) = budget {
        budget.declick(output);
    }
    true
}

#[inline(never)]
fn add_all(
    tracks: &mut [Track],
    sounds: &[Sound],
    sums: &mut [[i16; 2]],
    shift: u32,
    smooth: bool,
) {
    for track in tracks.iter_mut().filter(|it| it.playing().is_some()) {
        track.add_to(sums, sounds, shift, smooth);
    }
}

/// Lets the budget choose among the tracks that can be heard. Returns whether to smooth them.
#[inline(never)]
fn plan(
    budget: &mut Budget,
    slots: &mut [Slot],
    tunes: &mut [&mut Music],
    smooth: bool,
    frames: u32,
) -> bool {
    let tally = || {
        let (mut count, mut loop_work) = (0, 0);
        let mut add = |track: &Track| {
            count += u32::from(track.playing().is_some());
            loop_work += track.loop_work();
        };
        slots.iter().for_each(|slot| add(&slot.track));
        for music in &*tunes {
            music.tracks[..music.tracks_in_use]
                .iter()
                .for_each(&mut add);
        }
        (count, loop_work)
    };
    if budget.admits_all(frames, tally) {
        return smooth;
    }
    let (mut candidates, is_review) = (Candidates::new(), budget.is_review_due());
    let mut upkeep = slots.len() as u32 / 2;
    for music in tunes {
        let (sounds, count) = (music.sequencer.sounds(), music.tracks_in_use as u32);
        upkeep += count / 2 + count * TICK_WORK / music.tick_frames;
        for track in &mut music.tracks[..music.tracks_in_use] {
            track.offer(&mut candidates, sounds, NORMAL_PRIORITY, is_review);
        }
    }
    for Slot { track, effect } in slots {
        if let Some(effect) = effect.as_ref().filter(|effect| !effect.is_paused) {
            let sounds = slice::from_ref(&effect.sound);
            track.offer(&mut candidates, sounds, effect.priority, is_review);
        }
    }
    budget.plan(&mut candidates, upkeep, smooth, frames)
}
