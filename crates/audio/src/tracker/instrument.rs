//! A sample, and how it is played.

use super::{Error, header::Record, reserve};
use crate::{Channels, Samples, Segment, Sound};

/// Shorter loops are written out until they are this long, as each turn costs the mixer time.
const SHORTEST_REPEAT: usize = 512;
/// Frames a second at C-2.
const RATE: u32 = 8287;

#[derive(Clone, Copy, Debug, Default)]
pub struct Instrument {
    /// From 0 to 64.
    pub volume: u8,
    pub finetune: u8,
    /// What a note plays first.
    pub attack: Segment,
    /// A whole number of turns of the loop.
    pub repeat: Option<Segment>,
    /// The frames in one turn.
    pub turn: usize,
}

impl Instrument {
    /// Makes sound number `sound` from the signed samples in `data`.
    pub fn new(
        sound: usize,
        record: &Record,
        data: &[u8],
        is_amiga: bool,
    ) -> Result<(Self, Option<Sound>), Error> {
        let segment = |start, end| Segment { sound, start, end };
        let mut start = record.loop_start;
        // Files converted from Soundtracker's may still count this in bytes.
        if start + record.loop_length > record.length
            && start / 2 + record.loop_length <= record.length
        {
            start /= 2;
        }
        let end = (start + record.loop_length).min(data.len());
        let turn = end.saturating_sub(start);
        // A loop of one word stands for none.
        let is_looped = turn > 2;
        // ProTracker plays the whole sample once before a loop that begins at its start.
        let is_whole = !is_looped || (is_amiga && start == 0);
        let attack_end = if is_whole { data.len() } else { end };
        let copies = match is_looped && attack_end == end {
            true => (SHORTEST_REPEAT - 1) / turn,
            false => 0,
        };
        let mut samples = reserve(attack_end + copies * turn)?;
        samples.extend_from_slice(&data[..attack_end]);
        make_unsigned(&mut samples);
        for _ in 0..copies {
            samples.extend_from_within(start..end);
        }
        let instrument = Self {
            volume: record.volume.min(64),
            finetune: record.finetune & 15,
            attack: segment(0, attack_end),
            repeat: is_looped.then(|| segment(start, end + copies * turn)),
            turn,
        };
        let sound = Sound::new(Samples::U8(samples), Channels::Mono, RATE);
        Ok((instrument, sound))
    }

    /// What is left of `playing`, a part of this sample, up to the next end of a turn.
    pub fn rest_of_turn(&self, playing: Segment) -> Segment {
        let past_attack = playing.start.checked_sub(self.attack.end);
        let turned = past_attack.and_then(|frames| frames.checked_rem(self.turn));
        let end = turned.map_or(self.attack.end, |it| playing.start + self.turn - it);
        Segment {
            end: end.min(playing.end),
            ..playing
        }
    }
}

fn make_unsigned(samples: &mut [u8]) {
    // SAFETY: any four bytes are a `u32`, and the reverse.
    let (before, words, after) = unsafe { samples.align_to_mut::<[u32; 8]>() };
    for group in words {
        group.iter_mut().for_each(|word| *word ^= 0x8080_8080);
    }
    before.iter_mut().chain(after).for_each(|it| *it ^= 0x80);
}
