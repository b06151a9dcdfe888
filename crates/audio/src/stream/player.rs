//! The two ends of a recording's ring.

use super::Recording;
use super::adpcm::{self, BLOCK_FRAMES, BLOCK_WORDS};
use crate::{Arc, Channels, Playable, Samples, Segment, Sequencer, Sound, Track};
use alloc::{boxed::Box, vec, vec::Vec};
use core::num::NonZeroU32;
use core::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::*};
use mode13_core::Result;

/// Over four seconds of stereo at the mixer's rate. With the buffers, a stream takes under 128 KB.
const RING_WORDS: usize = 384 * BLOCK_WORDS;
/// Counts go round twice as far, which tells a full ring from an empty one.
const COUNTED_WORDS: usize = 2 * RING_WORDS;
/// What is read at once: enough to be worth a call of DOS, and too little to make a frame late.
const READ_WORDS: usize = 16 * BLOCK_WORDS;
/// How long a tick is while there is nothing to play.
const IDLE_FRAMES: NonZeroU32 = NonZeroU32::new(256).expect("it is not zero");

struct Ring {
    words: Box<[AtomicU32]>,
    /// How many words have been put in, and taken out.
    written: AtomicUsize,
    taken: AtomicUsize,
    /// The next block of the recording to be put in.
    next: AtomicUsize,
    is_finished: AtomicBool,
}

struct Feeder {
    recording: Recording,
    looping: bool,
    ring: Arc<Ring>,
    buffer: Vec<[u8; 4]>,
}

struct Player {
    ring: Arc<Ring>,
    /// Room for two blocks: the track plays one, and has the other as its repeat.
    sound: [Sound; 1],
    parts: [usize; 3],
    looping: bool,
}

pub fn start(recording: Recording, looping: bool) -> Playable {
    let ring = Arc::new(Ring {
        words: (0..RING_WORDS).map(|_| AtomicU32::new(0)).collect(),
        written: 0.into(),
        taken: 0.into(),
        next: 0.into(),
        is_finished: false.into(),
    });
    let samples = Samples::I16(vec![0; 2 * BLOCK_FRAMES * recording.channels as usize]);
    let sound = Sound::new(samples, recording.channels, recording.rate);
    let player = Player {
        ring: ring.clone(),
        sound: [sound.expect("its rate was checked")],
        parts: recording.parts,
        looping,
    };
    let buffer = vec![[0; 4]; READ_WORDS];
    let mut feeder = Feeder {
        recording,
        looping,
        ring,
        buffer,
    };
    Playable::Streamed(Box::new(player), Box::new(move || feeder.feed()))
}

impl Feeder {
    fn feed(&mut self) -> Result<bool> {
        let ring = &*self.ring;
        let (next, written) = (ring.next.load(Relaxed), ring.written.load(Relaxed));
        let held = (written + COUNTED_WORDS - ring.taken.load(Acquire)) % COUNTED_WORDS;
        if ring.is_finished.load(Relaxed) || held + READ_WORDS > RING_WORDS {
            return Ok(false);
        }
        let (looped, size) = (self.recording.looped(), self.recording.block_words());
        let end = if self.looping {
            looped.end
        } else {
            self.recording.blocks(3)
        };
        let blocks = (READ_WORDS / size).min(end.saturating_sub(next));
        let words = &mut self.buffer[..blocks * size];
        let read = match blocks {
            0 => Ok(()),
            _ => (self.recording.read)(self.recording.offset(next), words.as_flattened_mut()),
        };
        if read.is_err() || blocks == 0 {
            ring.is_finished.store(true, Release);
            return read.map(|()| false);
        }
        let (before, after) = ring.words.split_at(written % RING_WORDS);
        let (first, second) = words.split_at(words.len().min(after.len()));
        for (slots, words) in [(after, first), (before, second)] {
            slots
                .iter()
                .zip(words)
                .for_each(|(slot, &word)| slot.store(u32::from_le_bytes(word), Relaxed));
        }
        ring.written
            .store((written + words.len()) % COUNTED_WORDS, Release);
        let is_at_end = self.looping && next + blocks == end;
        ring.next.store(
            if is_at_end {
                looped.start
            } else {
                next + blocks
            },
            Relaxed,
        );
        Ok(held + words.len() < RING_WORDS / 3)
    }
}

impl Player {
    /// Decodes the next block, if it has been read, into the half that starts at this frame.
    fn decode(&mut self, start: usize) -> Option<Segment> {
        let taken = self.ring.taken.load(Relaxed);
        if taken == self.ring.written.load(Acquire) {
            return None;
        }
        let channels = self.sound[0].channels();
        let Samples::I16(samples) = Arc::get_mut(&mut self.sound[0].samples)? else {
            return None;
        };
        let mut frames = 0;
        for side in 0..channels as usize {
            let block = self
                .ring
                .words
                .get(taken % RING_WORDS + side * BLOCK_WORDS..)?;
            let (head, words) = block.get(..BLOCK_WORDS)?.split_first()?;
            let (head, words) = (head.load(Relaxed), words.iter().map(|it| it.load(Relaxed)));
            match channels {
                Channels::Mono => {
                    adpcm::decode::<1>(head, words, samples.as_chunks_mut().0.get_mut(start..)?, 0)
                }
                Channels::Stereo => adpcm::decode::<2>(
                    head,
                    words,
                    samples.as_chunks_mut().0.get_mut(start..)?,
                    side,
                ),
            }
            frames = adpcm::frames_in(head);
        }
        self.ring.taken.store(
            (taken + BLOCK_WORDS * channels as usize) % COUNTED_WORDS,
            Release,
        );
        Some(Segment {
            sound: 0,
            start,
            end: start + frames,
        })
    }
}

impl Sequencer for Player {
    fn track_count(&self) -> usize {
        1
    }

    fn sounds(&self) -> &[Sound] {
        &self.sound
    }

    /// A tick lasts until the track has moved on to its repeat, or has stopped for want of one.
    fn tick(&mut self, tracks: &mut [Track], _: NonZeroU32) -> Option<NonZeroU32> {
        let (track, is_finished) = (tracks.first_mut()?, self.ring.is_finished.load(Acquire));
        if track.playing().is_none() {
            let Some(first) = self.decode(0) else {
                return (!is_finished).then_some(IDLE_FRAMES);
            };
            track.set_rate(self.sound[0].rate(), 1);
            track.play(first);
        }
        let is_in_first = track.playing()?.start < BLOCK_FRAMES;
        track.repeat = self.decode(if is_in_first { BLOCK_FRAMES } else { 0 });
        Some(NonZeroU32::new(track.frames_left()).unwrap_or(NonZeroU32::MIN))
    }

    fn skip(&mut self, ms: u32) -> u32 {
        let rate = u64::from(self.sound[0].rate());
        let wanted = (u64::from(ms) * rate / 1000).min(u32::MAX.into()) as usize;
        let ([before, looped, _], mut frame, mut block) = (self.parts, wanted, 0);
        if self.looping && frame > before {
            frame = before + (frame - before) % looped;
        }
        for part in self.parts {
            if frame < part {
                break;
            }
            (frame, block) = (frame - part, block + part.div_ceil(BLOCK_FRAMES));
        }
        self.ring.next.store(block + frame / BLOCK_FRAMES, Relaxed);
        ((wanted - frame % BLOCK_FRAMES) as u64 * 1000 / rate) as u32
    }
}
