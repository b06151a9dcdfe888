//! Music that is made of samples, which the mixer plays in step with its own output.

use super::{FULL_GAIN, Mixer, Track, frames_in};
use crate::{Fade, Place, Sound};
use alloc::boxed::Box;
use core::{mem, num::NonZeroU32};

/// The most tracks that music may have.
pub const MAX_TRACKS: usize = 64;
/// About how many instructions it takes to start a note.
const NOTE_WORK: u32 = 1000;

/// Plays a tune by working tracks. But for `track_count` and `skip`, its methods may run in the
/// card's interrupt, and must not allocate, free or panic.
pub trait Sequencer: Send {
    /// How many tracks it needs, up to [`MAX_TRACKS`].
    fn track_count(&self) -> usize;

    /// The sounds that the tracks' segments name.
    fn sounds(&self) -> &[Sound];

    /// Plays the next tick, and returns how many frames it lasts at `rate` a second, or `None` if
    /// the tune is over.
    fn tick(&mut self, tracks: &mut [Track], rate: NonZeroU32) -> Option<NonZeroU32>;

    /// What all its tracks are scaled by, up to 65,536.
    fn level(&self) -> u32 {
        FULL_GAIN
    }

    /// Before the first tick, moves on by about this time. Returns how far it has moved.
    fn skip(&mut self, _ms: u32) -> u32 {
        0
    }

    /// Where it is in its score, if it has one.
    fn place(&self) -> Option<Place> {
        None
    }

    /// Returns whether it will make the jump.
    fn jump(&mut self, _jump: Jump) -> bool {
        false
    }
}

/// A move to another part of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// The place in its list of patterns, from 0.
    pub order: usize,
    /// Whether the present pattern ends first, and not only the row.
    pub waits: bool,
}

/// A tune in progress.
pub struct Music {
    /// Whether it is held where it is, in silence.
    pub paused: bool,
    /// A bit for each channel that goes on unheard.
    pub muted: u64,
    /// Its time is in frames.
    pub(super) volume: Fade,
    pub(super) frames_played: u64,
    rate: NonZeroU32,
    pub(super) sequencer: Box<dyn Sequencer>,
    pub(super) tracks: Box<[Track]>,
    /// No later track plays in this tick.
    pub(super) tracks_in_use: usize,
    /// The sequencer's, in this tick.
    pub(super) level: u32,
    /// Until the next tick.
    pub(super) frames_left: u32,
    /// How long the present tick is in all.
    pub(super) tick_frames: NonZeroU32,
    is_over: bool,
}

impl Music {
    /// A tune at its start and at full volume, for a mixer that makes `rate` frames a second.
    pub fn new(sequencer: Box<dyn Sequencer>, rate: NonZeroU32) -> Self {
        let track = |channel| {
            let mut track = Track::new(rate);
            track.channel = channel as u8;
            track
        };
        Self {
            paused: false,
            muted: 0,
            volume: Fade::at(u8::MAX),
            frames_played: 0,
            rate,
            tracks: (0..sequencer.track_count().min(MAX_TRACKS))
                .map(track)
                .collect(),
            sequencer,
            tracks_in_use: 0,
            level: 0,
            frames_left: 0,
            tick_frames: NonZeroU32::MAX,
            is_over: false,
        }
    }

    /// Before it is mixed, moves on by about this time.
    pub fn skip(&mut self, ms: u32) {
        self.frames_played += u64::from(frames_in(self.sequencer.skip(ms), self.rate));
    }

    /// Takes on the pause, the fade and the muted channels of the music that it replaces.
    pub fn follow(&mut self, old: &Self) {
        (self.paused, self.muted, self.volume) = (old.paused, old.muted, old.volume);
    }

    /// Its sequencer, for the place and for jumps.
    pub fn sequencer(&mut self) -> &mut dyn Sequencer {
        &mut *self.sequencer
    }

    /// Whether it has played to its end.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Takes its own volume steadily to another.
    pub fn fade_to(&mut self, volume: u8, duration_ms: u32) {
        self.volume.to(volume, frames_in(duration_ms, self.rate));
    }

    /// Its own volume.
    pub fn fade(&self) -> Fade {
        self.volume
    }

    /// How long it has played.
    pub fn position_ms(&self) -> u32 {
        (self.frames_played * 1000 / u64::from(self.rate.get())) as u32
    }

    /// Roughly how loud each channel is, from 0 to 255.
    pub fn levels(&self) -> [u8; MAX_TRACKS] {
        let mut levels = [0; _];
        for track in self.tracks[..self.tracks_in_use]
            .iter()
            .filter(|it| self.is_mixed() && !it.is_among(self.muted))
        {
            let level = &mut levels[usize::from(track.channel) % MAX_TRACKS];
            *level = track.level(self.sequencer.sounds(), self.level).max(*level);
        }
        levels
    }

    /// About how many instructions its first tick takes, if that is still to come.
    #[inline]
    pub(super) fn starting_work(&self) -> u32 {
        match self.tick_frames {
            NonZeroU32::MAX => self.tracks.len() as u32 * NOTE_WORK,
            _ => 0,
        }
    }

    #[inline]
    pub(super) fn is_mixed(&self) -> bool {
        !self.paused && !self.is_over
    }

    /// Plays a tick if one is due. Returns whether there is music to mix.
    #[inline]
    pub(super) fn prepare(&mut self) -> bool {
        if self.frames_left == 0 && self.is_mixed() {
            self.tick();
        }
        self.is_mixed()
    }

    #[inline(never)]
    fn tick(&mut self) {
        let frames = self.sequencer.tick(&mut self.tracks, self.rate);
        (self.frames_left, self.is_over) = (frames.map_or(0, NonZeroU32::get), frames.is_none());
        self.tick_frames = frames.unwrap_or(NonZeroU32::MAX);
        self.level = self.sequencer.level().min(FULL_GAIN);
        let last = self.tracks.iter().rposition(|it| it.playing().is_some());
        self.tracks_in_use = last.map_or(0, |last| last + 1);
    }
}

impl Mixer {
    /// Changes or stops the music. Returns the old, to be dropped where that holds nothing up.
    pub fn replace_music(&mut self, music: Option<Music>) -> Option<Music> {
        mem::replace(&mut self.music[0], music)
    }

    /// The music, if there is any.
    pub fn music(&mut self) -> Option<&mut Music> {
        self.music[0].as_mut()
    }

    /// A second tune that is mixed with it, as the old one is in a crossfade.
    pub fn other_music(&mut self) -> &mut Option<Music> {
        &mut self.music[1]
    }
}
