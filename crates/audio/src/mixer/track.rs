use super::budget::{Candidate, Candidates};
use super::kernel::{self, Gains, Table, Walk};
use crate::{Channels, Samples, Sound};
use core::num::NonZeroU32;

/// The highest step through a sound for each frame of output, in 16.16.
const MAX_STEP: u32 = 128 << 16;
/// About how many instructions it takes to start a loop again.
const TURN_WORK: u32 = 190;

/// Frames `start..end` of one of the sounds that a track is mixed with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Segment {
    /// The sound's index.
    pub sound: usize,
    /// The first frame.
    pub start: usize,
    /// The frame after the last. Frames that the sound lacks are left out.
    pub end: usize,
}

/// Plays one segment, and then another over and over, as a channel of the Amiga does.
pub struct Track {
    /// From 0 to 255.
    pub volume: u8,
    /// From -127, left only, through 0, both sides in full, to 127.
    pub pan: i8,
    /// What plays, again and again, once the present segment ends. With none, the track stops.
    pub repeat: Option<Segment>,
    /// What is left of the present segment.
    playing: Option<Segment>,
    /// How far past that segment's start, in 65,536ths of a frame.
    fraction: u32,
    step: u32,
    output_rate: NonZeroU32,
    /// Set for each stretch of output before it is mixed.
    pub(super) gains: Gains,
    /// Whether it goes on unheard, for want of time to mix it.
    pub(super) is_shed: bool,
    table: Table,
}

impl Track {
    /// A silent track, for a mixer that makes `output_rate` frames a second.
    pub const fn new(output_rate: NonZeroU32) -> Self {
        Self {
            volume: u8::MAX,
            pan: 0,
            repeat: None,
            playing: None,
            fraction: 0,
            step: 1 << 16,
            output_rate,
            gains: [0; 2],
            is_shed: false,
            table: Table::new(),
        }
    }

    /// Starts a segment at once.
    pub fn play(&mut self, segment: Segment) {
        (self.playing, self.fraction) = (Some(segment), 0);
    }

    /// Falls silent at once.
    pub fn stop(&mut self) {
        self.playing = None;
    }

    /// What is left to play of the present segment, if there is one.
    #[inline]
    pub fn playing(&self) -> Option<Segment> {
        self.playing
    }

    /// Takes `frames / seconds` frames of the sound a second, and at most 128 for each of output.
    pub fn set_rate(&mut self, frames: u32, seconds: u32) {
        let divisor = u64::from(seconds.max(1)) * u64::from(self.output_rate.get());
        let step = ((u64::from(frames) << 16) + divisor / 2) / divisor;
        self.step = step.clamp(1, MAX_STEP.into()) as u32;
    }

    /// Roughly the peak of what it is about to play, from 0 to 255.
    pub(super) fn level(&self, sounds: &[Sound]) -> u8 {
        let frames = self
            .playing
            .into_iter()
            .flat_map(|Segment { sound, start, end }| {
                let ahead = (start..end).step_by(5).take(8);
                ahead.filter_map(move |index| sounds.get(sound)?.frame(index))
            });
        let peak = frames
            .map(|frame| frame[0].unsigned_abs())
            .max()
            .unwrap_or(0);
        scale(u32::from(peak >> 7).min(255), self.volume) as u8
    }

    /// Works out the gains, where `level` of 65,536 leaves the volume as it is.
    #[inline]
    pub(super) fn set_gains(&mut self, level: u32) {
        let gain = scale(level, self.volume);
        let side = |away: i32| match away {
            ..=0 => gain,
            _ => gain * (127 - away.min(127)) as u32 / 127,
        };
        self.gains = [side(self.pan.into()), side(-i32::from(self.pan))];
    }

    /// The gains over 2 to the `shift`. Even ones keep the rounded sum within 16 bits.
    #[inline(always)]
    fn shifted_gains(&self, shift: u32) -> Gains {
        self.gains.map(|gain| gain >> shift & !1)
    }

    /// The instructions for each frame that will soon go on starting its loop again.
    #[inline]
    pub(super) fn loop_work(&self) -> u32 {
        let reach = ((self.step * super::MAX_STRETCH as u32) >> 16) as usize;
        match (&self.playing, &self.repeat) {
            (Some(playing), Some(repeat)) if playing.end.saturating_sub(playing.start) <= reach => {
                let length = repeat.end.saturating_sub(repeat.start).clamp(1, 0xFFFF) as u32;
                (TURN_WORK * (self.step / length).min(1 << 16)) >> 16
            }
            _ => 0,
        }
    }

    /// Joins the `candidates` if it can be heard. One that is shed does so only for a review.
    #[inline]
    pub(super) fn offer<'a>(
        &'a mut self,
        candidates: &mut Candidates<'a>,
        sounds: &[Sound],
        priority: u8,
        shift: u32,
        is_review: bool,
    ) {
        self.is_shed &= self.playing.is_some();
        if self.is_shed && !is_review {
            self.gains = [0; 2];
        } else if self.playing.is_some() && self.gains != [0; 2] {
            self.join(candidates, sounds, priority, shift);
        }
    }

    #[inline(never)]
    fn join<'a>(
        &'a mut self,
        candidates: &mut Candidates<'a>,
        sounds: &[Sound],
        priority: u8,
        shift: u32,
    ) {
        let sound = self.playing.and_then(|playing| sounds.get(playing.sound));
        let suits_table = |sound: &Sound| {
            matches!(
                (sound.samples(), sound.channels),
                (Samples::U8(_), Channels::Mono)
            )
        };
        // There is room for every track.
        let _ = candidates.push(Candidate {
            has_table: self.table.is_made_for(self.shifted_gains(shift))
                && sound.is_some_and(suits_table),
            loop_work: self.loop_work(),
            priority,
            track: self,
        });
    }

    /// Adds the next frames to `sums`, at the gains over 2 to the `shift`.
    pub(super) fn add_to(
        &mut self,
        mut sums: &mut [[i16; 2]],
        sounds: &[Sound],
        shift: u32,
        smooth: bool,
    ) {
        let gains = self.shifted_gains(shift);
        if gains == [0; 2] {
            return self.skip(sums.len() as u32, sounds);
        }
        while let Some((segment, sound)) = self.settle(sounds) {
            if sums.is_empty() {
                return;
            }
            let left = segment.end - segment.start;
            // Smoothing reads a frame ahead, so the last frame is mixed apart, with the one to follow.
            let is_last = smooth && left == 1;
            let count = self.frames_within(left - usize::from(smooth && !is_last), sums.len());
            let (now, later) = sums.split_at_mut(count);
            let walk = Walk {
                fraction: self.fraction,
                step: self.step,
                gains,
            };
            if is_last {
                let next = self
                    .repeat
                    .and_then(|next| sounds.get(next.sound)?.frame(next.start));
                let pair = [sound.frame(segment.start), next].map(Option::unwrap_or_default);
                kernel::add(&pair, walk, true, now);
            } else {
                self.add_frames(sound, segment, walk, smooth, now);
            }
            let moved = self.fraction + self.step * count as u32;
            let start = segment.start + (moved >> 16) as usize;
            (self.playing, self.fraction) = (Some(Segment { start, ..segment }), moved & 0xFFFF);
            if later.is_empty() && start < segment.end {
                return;
            }
            sums = later;
        }
    }

    /// Moves on by `count` frames of output in one step, however often it loops meanwhile.
    #[inline(never)]
    fn skip(&mut self, count: u32, sounds: &[Sound]) {
        let Some(playing) = &mut self.playing else {
            return;
        };
        let moved = self.fraction + self.step * count;
        playing.start = playing.start.saturating_add((moved >> 16) as usize);
        self.fraction = moved & 0xFFFF;
        if playing.start >= playing.end {
            self.settle(sounds);
        }
    }

    #[inline(always)]
    fn add_frames(
        &mut self,
        sound: &Sound,
        segment: Segment,
        walk: Walk,
        smooth: bool,
        sums: &mut [[i16; 2]],
    ) {
        let frames = segment.start..segment.end;
        match (sound.samples(), sound.channels) {
            (Samples::U8(data), Channels::Mono) if !smooth => {
                self.table.add(&data[frames], walk, sums)
            }
            (Samples::U8(data), Channels::Mono) => kernel::add(&data[frames], walk, smooth, sums),
            (Samples::I16(data), Channels::Mono) => kernel::add(&data[frames], walk, smooth, sums),
            (Samples::U8(data), Channels::Stereo) => {
                kernel::add(&data.as_chunks::<2>().0[frames], walk, smooth, sums);
            }
            (Samples::I16(data), Channels::Stereo) => {
                kernel::add(&data.as_chunks::<2>().0[frames], walk, smooth, sums);
            }
        }
    }

    /// How many frames of output, up to `most`, stay within the next `frames` of the sound.
    #[inline(always)]
    fn frames_within(&self, frames: usize, most: usize) -> usize {
        let distance = ((frames.min(0xFFFF) as u32) << 16) - self.fraction;
        let most = most.min(super::MAX_STRETCH);
        if self.step * (most as u32 - 1) < distance {
            most
        } else {
            distance.div_ceil(self.step) as usize
        }
    }

    /// Moves on to the repeat if the segment is over. Returns a segment that is whole and not empty.
    #[inline(always)]
    fn settle<'a>(&mut self, sounds: &'a [Sound]) -> Option<(Segment, &'a Sound)> {
        let trimmed = |segment: Segment| {
            let sound = sounds.get(segment.sound)?;
            let end = segment.end.min(sound.frames());
            Some((Segment { end, ..segment }, sound))
        };
        let current = trimmed(self.playing.take()?)?;
        let (segment, sound) = match current.0.start.checked_sub(current.0.end) {
            None => current,
            Some(beyond) => {
                let (repeat, sound) = trimmed(self.repeat?)?;
                let start =
                    repeat.start + beyond.checked_rem(repeat.end.checked_sub(repeat.start)?)?;
                (Segment { start, ..repeat }, sound)
            }
        };
        self.playing = Some(segment);
        Some((segment, sound))
    }
}

/// `level` times a volume, of which 255 changes nothing.
#[inline]
pub(super) fn scale(level: u32, volume: u8) -> u32 {
    (level * (u32::from(volume) + u32::from(volume >> 7))) >> 8
}
