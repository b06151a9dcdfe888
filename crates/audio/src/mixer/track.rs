use super::budget::{Candidate, Candidates};
use super::filter::Filter;
use super::kernel::{self, GAIN_STEP, Gains, Table, Walk};
use crate::{Channels, Samples, Sound};
use core::{mem, num::NonZeroU32};

/// The highest step through a sound for each frame of output, in 16.16.
const MAX_STEP: u32 = 128 << 16;
/// About how many instructions it takes to start a loop again.
const TURN_WORK: u32 = 190;
/// And how many a filter adds to each frame.
const FILTER_WORK: u32 = 45;
/// Likewise for making a table.
const TABLE_WORK: u32 = 6;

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
    /// Which of the tune's channels it plays for, by which it is muted and metered.
    pub channel: u8,
    /// A tracker's own gains, in place of the volume and pan. Unless they are smoothed, its samples
    /// are mixed by their top eight bits, whose noise is far below that of the missing smoothing.
    sides: Option<Gains>,
    pub(crate) filter: Option<Filter>,
    /// What is left of the present segment.
    playing: Option<Segment>,
    /// How far past that segment's start, in 65,536ths of a frame.
    fraction: u32,
    step: u32,
    output_rate: NonZeroU32,
    /// Set for each stretch of output before it is mixed.
    pub(super) gains: Gains,
    /// Those when the budget last looked. Others need a new table.
    planned_gains: Gains,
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
            channel: 0,
            sides: None,
            filter: None,
            playing: None,
            fraction: 0,
            step: 1 << 16,
            output_rate,
            gains: [0; 2],
            planned_gains: [0; 2],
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
        self.set_step(step.min(MAX_STEP.into()) as u32);
    }

    /// The frames of the sound for each of output, in 16.16.
    #[inline]
    pub(crate) fn set_step(&mut self, step: u32) {
        self.step = step.clamp(1, MAX_STEP);
    }

    /// Each up to 65,536.
    #[inline]
    pub(crate) fn set_sides(&mut self, sides: Gains) {
        self.sides = Some(sides);
    }

    /// The sum of those, or 0 if it has stopped.
    pub(crate) fn loudness(&self) -> u32 {
        self.playing
            .and(self.sides)
            .map_or(0, |[left, right]| left + right + 1)
    }

    /// Goes on with what another track is playing.
    pub(crate) fn take_over(&mut self, other: &Self) {
        (self.playing, self.repeat, self.fraction) = (other.playing, other.repeat, other.fraction);
        (self.step, self.sides, self.filter) = (other.step, other.sides, other.filter);
        (self.channel, self.is_shed) = (other.channel, other.is_shed);
    }

    /// How many frames of output the present segment lasts, if it is shorter than 65,536.
    pub(crate) fn frames_left(&self) -> u32 {
        let left = self.playing.map_or(0, |it| it.end.saturating_sub(it.start)) as u32;
        (left << 16)
            .saturating_sub(self.fraction)
            .div_ceil(self.step)
    }

    /// Roughly the peak of what it is about to play, from 0 to 255.
    pub(super) fn level(&self, sounds: &[Sound], level: u32) -> u8 {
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
        let volume = self.sides.map_or(self.volume, |[left, right]| {
            ((left.max(right) * (level >> 4)) >> 20).min(255) as u8
        });
        scale(u32::from(peak >> 7).min(255), volume) as u8
    }

    /// Whether its channel's bit is set.
    #[inline]
    pub(super) fn is_among(&self, channels: u64) -> bool {
        channels != 0 && channels >> (self.channel % 64) & 1 != 0
    }

    /// Works out the gains, where `level` of 65,536 leaves the volume as it is.
    #[inline]
    pub(super) fn set_gains(&mut self, level: u32) {
        if let Some(sides) = self.sides {
            let shift = 15 - u32::from(self.filter.is_some());
            self.gains = sides.map(|side| (side * (level >> 1)) >> shift);
            return;
        }
        let gain = scale(level, self.volume);
        let side = |away: i32| match away {
            ..=0 => gain,
            _ => gain * (127 - away.min(127)) as u32 / 127,
        };
        self.gains = [side(self.pan.into()), side(-i32::from(self.pan))];
    }

    /// The gains over 2 to the `shift`. Rounding down keeps the sum within 16 bits.
    #[inline(always)]
    fn shifted_gains(&self, shift: u32) -> Gains {
        self.gains.map(|gain| gain >> shift & !(GAIN_STEP - 1))
    }

    /// The instructions for each frame that go on its filter, or soon on starting its loop again.
    #[inline]
    pub(super) fn loop_work(&self) -> u32 {
        let reach = ((self.step * super::MAX_STRETCH as u32) >> 16) as usize;
        match (&self.playing, &self.repeat) {
            (Some(_), _) if self.filter.is_some() => FILTER_WORK,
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
        is_review: bool,
    ) {
        self.is_shed &= self.playing.is_some();
        if self.is_shed && !is_review {
            self.gains = [0; 2];
        } else if self.playing.is_some() && self.gains != [0; 2] {
            self.join(candidates, sounds, priority);
        }
    }

    #[inline(never)]
    fn join<'a>(&'a mut self, candidates: &mut Candidates<'a>, sounds: &[Sound], priority: u8) {
        let sound = self.playing.and_then(|playing| sounds.get(playing.sound));
        let suits_table = |sound: &Sound| {
            sound.channels == Channels::Mono
                && (self.sides.is_some() || sound.samples().bits() == 8)
        };
        // There is room for every track.
        let _ = candidates.push(Candidate {
            has_table: sound.is_some_and(suits_table),
            loop_work: self.loop_work(),
            table_work: TABLE_WORK
                * u32::from(mem::replace(&mut self.planned_gains, self.gains) != self.gains),
            priority,
            track: self,
        });
    }

    /// Adds the next frames to `sums`, at the gains over 2 to the `shift`.
    #[inline(always)]
    pub(super) fn add_to(
        &mut self,
        sums: &mut [[i16; 2]],
        sounds: &[Sound],
        shift: u32,
        smooth: bool,
    ) {
        let (gains, count) = (self.shifted_gains(shift), sums.len() as u32);
        if gains == [0; 2] {
            return self.skip(count, sounds);
        }
        // Most stretches lie within one segment of a sound that suits the table.
        let moved = self.fraction + self.step * count;
        if let Some(playing) = &mut self.playing
            && let Some(sound) = sounds.get(playing.sound)
            && let next = playing.start.wrapping_add((moved >> 16) as usize)
            && (playing.start..playing.end.min(sound.frames())).contains(&next)
            && !smooth
            && sound.channels == Channels::Mono
            && self.filter.is_none()
        {
            let (frames, walk) = (
                playing.start..next + 1,
                Walk {
                    fraction: self.fraction,
                    step: self.step,
                    gains,
                },
            );
            match sound.samples() {
                Samples::U8(data) => self.table.add(&data[frames], walk, sums),
                Samples::I16(data) if self.sides.is_some() => {
                    self.table.add(&data[frames], walk, sums)
                }
                Samples::I16(_) => return self.add_in_parts(sums, sounds, gains, smooth),
            }
            (playing.start, self.fraction) = (next, moved & 0xFFFF);
        } else {
            self.add_in_parts(sums, sounds, gains, smooth);
        }
    }

    #[inline(never)]
    fn add_in_parts(
        &mut self,
        mut sums: &mut [[i16; 2]],
        sounds: &[Sound],
        gains: Gains,
        smooth: bool,
    ) {
        while let Some((segment, sound)) = self.settle(sounds) {
            if sums.is_empty() {
                return;
            }
            let left = segment.end - segment.start;
            let looks_ahead = smooth && self.filter.is_none();
            // Smoothing reads a frame ahead, so the last frame is mixed apart, with the one to follow.
            let is_last = looks_ahead && left == 1;
            let count = self.frames_within(left - usize::from(looks_ahead && !is_last), sums.len());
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
        if let Some(filter) = &mut self.filter {
            return (filter.add)(filter, sound, frames, walk, smooth, sums);
        }
        let is_plain = (walk.step, walk.fraction) == (1 << 16, 0) && walk.gains[0] == walk.gains[1];
        match (sound.samples(), sound.channels) {
            (Samples::I16(data), Channels::Mono) if is_plain && self.sides.is_none() => {
                kernel::add_plain(&data[frames][..sums.len()], walk.gains[0], sums);
            }
            (Samples::I16(data), Channels::Mono) if !smooth && self.sides.is_some() => {
                self.table.add(&data[frames], walk, sums)
            }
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
