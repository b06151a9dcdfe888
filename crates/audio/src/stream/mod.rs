//! Recorded music, which stays on the disk. The program reads ahead into a ring, and the card's
//! interrupt decodes from that.

mod adpcm;
mod player;

use crate::{Channels, Playable, Sound};
use adpcm::{BLOCK_FRAMES, BLOCK_WORDS};
use alloc::{rc::Rc, vec::Vec};
use core::ops::Range;
use mode13_core::Result;

/// How a recording begins.
pub const SIGNATURE: &[u8; 4] = b"M13R";
/// The signature, the rate, the channels, and the frames before, in and after the loop.
const HEADER_WORDS: usize = 6;

/// Fills a buffer from an offset in a recording.
pub type Reader = Rc<dyn Fn(usize, &mut [u8]) -> Result>;

/// Compresses a sound to a quarter of 16 bits, with its loop, for [`Tune::stream`](crate::Tune::stream).
pub fn encode(sound: &Sound) -> Vec<u8> {
    let (looped, channels) = (sound.looped(), sound.channels() as usize);
    let parts = [0..looped.start, looped.clone(), looped.end..sound.frames()];
    let mut words = Vec::from([
        u32::from_le_bytes(*SIGNATURE),
        sound.rate(),
        channels as u32,
    ]);
    words.extend(parts.iter().map(|part| part.len() as u32));
    let first = sound.frame(0).unwrap_or_default();
    let mut states = first.map(adpcm::start);
    for part in parts {
        for start in part.clone().step_by(BLOCK_FRAMES) {
            for (side, state) in states[..channels].iter_mut().enumerate() {
                let frames = (start..part.end)
                    .take(BLOCK_FRAMES)
                    .filter_map(|at| sound.frame(at));
                adpcm::encode(
                    &Vec::from_iter(frames.map(|it| it[side])),
                    state,
                    &mut words,
                );
            }
        }
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

#[derive(Clone)]
pub(crate) struct Recording {
    read: Reader,
    rate: u32,
    pub channels: Channels,
    /// The frames before, in and after the loop. Each part starts a block.
    parts: [usize; 3],
}

impl Recording {
    pub fn open(read: Reader, len: usize) -> Result<Self> {
        let mut header = [[0; 4]; HEADER_WORDS];
        read(0, header.as_flattened_mut())?;
        let [_, rate, channels, parts @ ..] = header.map(u32::from_le_bytes);
        let recording = Self {
            read,
            rate,
            channels: if channels == 1 {
                Channels::Mono
            } else {
                Channels::Stereo
            },
            parts: parts.map(|frames| frames.min(1 << 29) as usize),
        };
        let is_whole = recording.offset(recording.blocks(3)) == len && recording.parts[1] > 0;
        match header[0] == *SIGNATURE && (1000..=96_000).contains(&rate) && is_whole {
            true => Ok(recording),
            false => Err("the recording is damaged".into()),
        }
    }

    pub fn duration_ms(&self) -> u32 {
        self.ms(self.parts.iter().sum())
    }

    pub fn start(&self, looping: bool) -> Playable {
        player::start(self.clone(), looping)
    }

    fn ms(&self, frames: usize) -> u32 {
        (frames as u64 * 1000 / u64::from(self.rate)) as u32
    }

    /// How many the first few parts have.
    fn blocks(&self, parts: usize) -> usize {
        self.parts[..parts]
            .iter()
            .map(|it| it.div_ceil(BLOCK_FRAMES))
            .sum()
    }

    fn looped(&self) -> Range<usize> {
        self.blocks(1)..self.blocks(2)
    }

    fn block_words(&self) -> usize {
        BLOCK_WORDS * self.channels as usize
    }

    fn offset(&self, block: usize) -> usize {
        4 * (HEADER_WORDS + block * self.block_words())
    }
}
