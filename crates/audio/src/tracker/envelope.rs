//! Instruments, and the envelopes that shape their notes.

use super::cell::HIGHEST;
use super::{Dialect, XM};
use alloc::{boxed::Box, vec::Vec};

pub const VOLUME: usize = 0;
pub const PAN: usize = 1;
/// Or else the filter's cutoff.
pub const PITCH: usize = 2;

/// What becomes of a note that another replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Cut,
    Continue,
    Release,
    FadeOut,
}

impl Action {
    pub fn numbered(number: u8) -> Self {
        [Self::Cut, Self::Continue, Self::Release, Self::FadeOut][usize::from(number & 3)]
    }
}

/// Which earlier notes of an instrument a new one is a duplicate of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duplicate {
    #[default]
    None,
    Note,
    Sample,
    Any,
}

#[derive(Clone, Debug, Default)]
pub struct Instrument {
    /// For each key, the note and the sample from 1. Without them, it has no sample.
    pub keys: Option<Box<[(u8, u16); HIGHEST as usize]>>,
    pub envelopes: [Envelope; 3],
    pub has_filter_envelope: bool,
    /// What each tick takes from 65,536 once a note fades out.
    pub fade_out: u32,
    /// From 0 to 64.
    pub level: u8,
    pub pan: Option<u16>,
    /// Half of the pan that each semitone adds, and the key that has none.
    pub spread: (i8, u8),
    /// How far each note's level strays, in percent, and its pan, in 64ths.
    pub swing: (u8, u8),
    pub cutoff: Option<u8>,
    pub resonance: Option<u8>,
    pub action: Action,
    pub duplicate: (Duplicate, Action),
}

impl Instrument {
    /// The note that a key plays, and the index of its sample.
    pub fn key(&self, key: u8) -> Option<(u8, usize)> {
        let (note, sample) = *self.keys.as_ref()?.get(usize::from(key).wrapping_sub(1))?;
        Some((note, usize::from(sample).checked_sub(1)?))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Envelope {
    points: Vec<Point>,
    pub is_on: bool,
    /// Whether a new note takes it up where the last left off.
    pub carries: bool,
    /// The first and last tick.
    pub looped: Option<(u16, u16)>,
    /// Likewise, until the note is released.
    pub sustain: Option<(u16, u16)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    tick: u16,
    value: i16,
    /// Towards the next, in 65,536ths for each tick.
    slope: i32,
}

/// How far a note is through an envelope.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The next to be played.
    pub tick: u16,
    /// The point that was last passed, where the search for the next starts.
    point: u8,
    pub is_running: bool,
    pub value: Option<i16>,
}

impl Envelope {
    /// Takes ticks and values. `flags` has bits for being on, looped and sustained, and `marks` are
    /// the numbers of the points that begin and end the loop and the sustain.
    pub fn new(points: impl Iterator<Item = (u16, i16)>, flags: [bool; 3], marks: [u8; 4]) -> Self {
        let mut all: Vec<Point> = Vec::new();
        for (mut tick, value) in points {
            if let Some(last) = all.last_mut() {
                tick = tick.max(last.tick);
                let rise = i32::from(value - last.value) << 16;
                last.slope = rise.checked_div((tick - last.tick).into()).unwrap_or(0);
            } else {
                tick = 0;
            }
            all.push(Point {
                tick,
                value,
                slope: 0,
            });
        }
        let tick = |mark: u8| Some(all.get(usize::from(mark)).or(all.last())?.tick);
        let span = |start: u8, end: u8| tick(start.min(end)).zip(tick(end));
        Self {
            is_on: flags[0] && !all.is_empty(),
            carries: false,
            looped: span(marks[0], marks[1]).filter(|_| flags[1]),
            sustain: span(marks[2], marks[3]).filter(|_| flags[2]),
            points: all,
        }
    }

    /// Plays a tick, and returns whether that was past the end.
    #[inline]
    pub fn advance<const D: Dialect>(&self, progress: &mut Progress, is_held: bool) -> bool {
        let Some(last) = self.points.last() else {
            return false;
        };
        let mut tick = progress.tick;
        let sustain = self.sustain.filter(|_| is_held);
        match (sustain, self.looped) {
            (Some((start, end)), _) if D == XM && tick == end.wrapping_add(1) => tick = start,
            // FastTracker leaves a loop at whose end it was sustained.
            (_, Some((start, end)))
                if D == XM && tick == end && (is_held || self.sustain != Some((end, end))) =>
            {
                tick = start
            }
            (Some((start, end)), _) | (_, Some((start, end))) if D != XM && tick > end => {
                tick = start
            }
            _ => {}
        }
        let is_over = tick > last.tick;
        tick = tick.min(last.tick);
        let mut at = usize::from(progress.point);
        if self.points.get(at).is_none_or(|it| it.tick > tick) {
            at = 0;
        }
        while self.points.get(at + 1).is_some_and(|it| it.tick <= tick) {
            at += 1;
        }
        let point = self.points[at];
        let rise = (point.slope * i32::from(tick - point.tick) + 0x8000) >> 16;
        (progress.tick, progress.point) = (tick.saturating_add(1), at as u8);
        progress.value = Some(point.value + rise as i16);
        is_over
    }
}
