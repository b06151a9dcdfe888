//! Music that is made of samples, which the mixer plays in step with its own output.

use super::{Mixer, Track, frames_in};
use crate::{Fade, Sound};
use alloc::boxed::Box;
use core::num::NonZeroU32;

/// The most tracks that music may have.
pub const MAX_TRACKS: usize = 32;

/// Plays a tune by working tracks. But for `track_count`, its methods run in the card's interrupt,
/// and must not allocate, free or panic.
pub trait Sequencer: Send {
    /// How many tracks it needs, up to [`MAX_TRACKS`].
    fn track_count(&self) -> usize;

    /// The sounds that the tracks' segments name.
    fn sounds(&self) -> &[Sound];

    /// Plays the next tick, and returns how many frames it lasts at `rate` a second, or `None` if
    /// the tune is over.
    fn tick(&mut self, tracks: &mut [Track], rate: NonZeroU32) -> Option<NonZeroU32>;
}

/// A tune in progress.
pub struct Music {
    /// Whether it is held where it is, in silence.
    pub paused: bool,
    /// Its time is in frames.
    pub(super) volume: Fade,
    pub(super) frames_played: u64,
    rate: NonZeroU32,
    pub(super) sequencer: Box<dyn Sequencer>,
    pub(super) tracks: Box<[Track]>,
    /// Until the next tick.
    pub(super) frames_left: u32,
    /// How long the present tick is in all.
    pub(super) tick_frames: NonZeroU32,
    is_over: bool,
}

impl Music {
    /// A tune at its start and at full volume, for a mixer that makes `rate` frames a second.
    pub fn new(sequencer: Box<dyn Sequencer>, rate: NonZeroU32) -> Self {
        let count = sequencer.track_count().min(MAX_TRACKS);
        Self {
            paused: false,
            volume: Fade::at(u8::MAX),
            frames_played: 0,
            rate,
            sequencer,
            tracks: (0..count).map(|_| Track::new(rate)).collect(),
            frames_left: 0,
            tick_frames: NonZeroU32::MAX,
            is_over: false,
        }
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

    /// Roughly how loud each track is, from 0 to 255.
    pub fn levels(&self) -> [u8; MAX_TRACKS] {
        let mut levels = [0; _];
        if !self.paused && !self.is_over {
            for (level, track) in levels.iter_mut().zip(&self.tracks) {
                *level = track.level(self.sequencer.sounds());
            }
        }
        levels
    }

    /// Plays a tick if one is due. Returns whether there is music to mix.
    #[inline]
    pub(super) fn prepare(&mut self) -> bool {
        if self.frames_left == 0 && !self.paused && !self.is_over {
            let frames = self.sequencer.tick(&mut self.tracks, self.rate);
            (self.frames_left, self.is_over) =
                (frames.map_or(0, NonZeroU32::get), frames.is_none());
            self.tick_frames = frames.unwrap_or(NonZeroU32::MAX);
        }
        !self.paused && !self.is_over
    }
}

impl Mixer {
    /// Changes or stops the music. Returns the old, to be dropped where that holds nothing up.
    pub fn replace_music(&mut self, music: Option<Music>) -> Option<Music> {
        core::mem::replace(&mut self.music, music)
    }

    /// The music, if there is any.
    pub fn music(&mut self) -> Option<&mut Music> {
        self.music.as_mut()
    }
}
