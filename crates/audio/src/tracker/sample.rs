//! A sample, and how it is laid out for the mixer, which only loops forward.

use super::{Error, reserve};
use crate::{Samples, Segment, Track};
use alloc::vec::Vec;
use core::ops::Range;

/// Shorter loops are written out until they are this long, as each turn costs the mixer time.
const SHORTEST_REPEAT: usize = 512;

#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Its own place among the song's.
    pub sound: usize,
    pub frames: usize,
    pub looped: Option<Loop>,
    /// The loop until the note is released.
    pub sustain: Option<Loop>,
    /// What a note starts at, from 0 to 64.
    pub volume: u8,
    /// What its volume is scaled by, likewise.
    pub level: u8,
    pub pan: Option<u16>,
    /// Semitones that are added to each note.
    pub transpose: i8,
    /// A MOD's finetune, an S3M's rate at the middle note, or else an interval.
    pub tuning: i32,
    pub vibrato: Vibrato,
}

/// One that every note has by itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vibrato {
    pub shape: u8,
    pub speed: u8,
    pub depth: u8,
    /// How much deeper it gets at each tick, in 256ths.
    pub sweep: u16,
}

#[derive(Clone, Debug)]
pub struct Loop {
    frames: Range<usize>,
    /// Where a note leaves the sample for the turns.
    pub entry: usize,
    /// The frames in one turn, of which those beyond its own go backward.
    pub turn: usize,
    /// A whole number of turns.
    pub turns: Range<usize>,
}

impl Loop {
    /// `None` if none of the frames is among the first `len`.
    pub fn new(start: usize, end: usize, len: usize) -> Option<Self> {
        let frames = start..end.min(len);
        (!frames.is_empty()).then(|| Self {
            entry: frames.end,
            turn: frames.len(),
            turns: frames.clone(),
            frames,
        })
    }

    /// Goes back after going forward, but for `missed` frames.
    pub fn ping_pong(self, missed: usize) -> Self {
        Self {
            entry: self.frames.start,
            turn: 2 * self.turn - missed,
            ..self
        }
    }

    /// Adds what its turns need to the end of the samples.
    fn write_out<T: Copy>(&mut self, samples: &mut Vec<T>) -> Result<(), Error> {
        let Range { start, end } = self.frames;
        let len = self.turn * SHORTEST_REPEAT.div_ceil(self.turn);
        if len > end - start {
            let at = if end == samples.len() {
                start
            } else {
                samples.len()
            };
            reserve(samples, at + len - samples.len())?;
            if at != start {
                samples.extend_from_within(start..end);
            }
            let forward_end = samples.len();
            samples.extend_from_within(start..start + self.turn - (end - start));
            samples[forward_end..].reverse();
            while samples.len() < at + len {
                samples.extend_from_within(at..at + self.turn);
            }
            self.turns = at..at + len;
        }
        Ok(())
    }

    /// How far into a turn a frame of the laid-out sample is, unless it is before them.
    fn phase(&self, playing: Segment) -> Option<usize> {
        let into = playing.start.checked_sub(self.turns.start)?;
        (playing.end == self.turns.end).then(|| into % self.turn)
    }
}

impl Sample {
    /// Drops the frames that no note reaches, and writes out the loops.
    pub fn lay_out(&mut self, samples: &mut Samples) -> Result<(), Error> {
        match samples {
            Samples::U8(samples) => self.lay_out_in(samples),
            Samples::I16(samples) => self.lay_out_in(samples),
        }
    }

    pub fn lay_out_in<T: Copy>(&mut self, samples: &mut Vec<T>) -> Result<(), Error> {
        if let Some(looped) = &self.looped {
            let sustained = self.sustain.as_ref().map_or(0, |it| it.frames.end);
            samples.truncate(looped.frames.end.max(looped.entry).max(sustained));
        }
        self.frames = samples.len();
        let mut loops = self.looped.iter_mut().chain(&mut self.sustain);
        loops.try_for_each(|looped| looped.write_out(samples))
    }

    fn segment(&self, Range { start, end }: Range<usize>) -> Segment {
        let sound = self.sound;
        Segment { sound, start, end }
    }

    pub fn repeat(&self) -> Option<Segment> {
        Some(self.segment(self.looped.as_ref()?.turns.clone()))
    }

    /// Plays it from a frame. One past a loop is taken round it.
    pub fn play(&self, frame: usize, is_held: bool, track: &mut Track) {
        let sustain = self.sustain.as_ref().filter(|_| is_held);
        let looped = sustain.or(self.looped.as_ref());
        track.repeat = looped.map(|it| self.segment(it.turns.clone()));
        let frames = match looped {
            None if frame >= self.frames => return track.stop(),
            None => frame..self.frames,
            Some(it) if frame < it.entry => frame..it.entry,
            Some(it) => it.turns.start + (frame - it.frames.start) % it.turn..it.turns.end,
        };
        track.play(self.segment(frames));
    }

    /// Which of its own frames a track has come to.
    pub fn position(&self, playing: Segment) -> usize {
        let mut loops = self.sustain.iter().chain(&self.looped);
        let in_loop = loops.find_map(|it| {
            let phase = it.phase(playing)?;
            let is_forward = phase < it.frames.len();
            Some(
                it.frames.start
                    + if is_forward {
                        phase
                    } else {
                        it.turn - 1 - phase
                    },
            )
        });
        in_loop.unwrap_or(playing.start)
    }

    /// What is left of `playing`, up to the next end of a turn.
    pub fn rest_of_turn(&self, playing: Segment) -> Segment {
        let left = |it: &Loop| Some(it.turn - it.phase(playing)?);
        let left = self.looped.as_ref().and_then(left);
        Segment {
            end: left.map_or(playing.end, |left| playing.start + left),
            ..playing
        }
    }
}
