//! Decoded sounds.

use alloc::vec::Vec;

/// The most memory that one decoded sound may take.
pub const MAX_SOUND_BYTES: usize = 32 << 20;

/// Samples, with the channels of a frame side by side, left first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Samples {
    /// Unsigned; 128 is silence.
    U8(Vec<u8>),
    /// Signed; 0 is silence.
    I16(Vec<i16>),
}

/// A decoded sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Frames a second, at least 1.
    pub rate: u32,
    /// 1 or 2.
    pub channels: u8,
    /// A whole number of frames.
    pub samples: Samples,
}

impl Sound {
    /// The length in frames, each of which holds one sample for every channel.
    pub fn frames(&self) -> usize {
        let samples = match &self.samples {
            Samples::U8(samples) => samples.len(),
            Samples::I16(samples) => samples.len(),
        };
        samples / usize::from(self.channels)
    }
}
