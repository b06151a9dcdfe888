use crate::Arc;
use alloc::vec::Vec;
use core::ops::Range;

/// Sample values. In stereo they alternate, left first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Samples {
    /// Unsigned: 128 is silence.
    U8(Vec<u8>),
    /// Signed: 0 is silence.
    I16(Vec<i16>),
}

impl Samples {
    /// How many values there are.
    pub fn count(&self) -> usize {
        match self {
            Self::U8(samples) => samples.len(),
            Self::I16(samples) => samples.len(),
        }
    }

    /// The size of one value: 8 or 16.
    pub fn bits(&self) -> u8 {
        match self {
            Self::U8(_) => 8,
            Self::I16(_) => 16,
        }
    }
}

/// How many samples make one frame of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// One, for both speakers.
    Mono = 1,
    /// Left, then right.
    Stereo = 2,
}

/// A recording, kept in the format that it came in. Its clones share the samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    pub(crate) samples: Arc<Samples>,
    pub(crate) channels: Channels,
    rate: u32,
    frames: usize,
    looped: Range<usize>,
}

impl Sound {
    /// A sound of `rate` frames a second; `None` if the rate is 0.
    pub fn new(samples: Samples, channels: Channels, rate: u32) -> Option<Self> {
        let frames = samples.count() / channels as usize;
        (rate > 0).then(|| Self {
            samples: Arc::new(samples),
            channels,
            rate,
            frames,
            looped: 0..frames,
        })
    }

    /// The same sound, of which only `frames` repeat when it is played in a loop; `None` unless it has
    /// those frames, and at least one.
    #[inline]
    pub fn with_loop(self, frames: Range<usize>) -> Option<Self> {
        (!frames.is_empty() && frames.end <= self.frames).then_some(Self {
            looped: frames,
            ..self
        })
    }

    /// The frames that repeat when it is played in a loop: all, unless it was told otherwise.
    pub fn looped(&self) -> Range<usize> {
        self.looped.clone()
    }

    /// The sample values.
    #[inline]
    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    /// Mono or stereo.
    pub fn channels(&self) -> Channels {
        self.channels
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The length in frames.
    #[inline]
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// The length in milliseconds, rounded down.
    pub fn duration_ms(&self) -> u32 {
        u32::try_from(self.frames() as u64 * 1000 / u64::from(self.rate)).unwrap_or(u32::MAX)
    }

    /// The left and right values of a frame, as 16 bits; `None` past the end.
    pub fn frame(&self, index: usize) -> Option<[i16; 2]> {
        let left = index.checked_mul(self.channels as usize)?;
        let sample = |at: usize| match self.samples() {
            Samples::U8(samples) => samples.get(at).copied().map(widen),
            Samples::I16(samples) => samples.get(at).copied(),
        };
        Some([sample(left)?, sample(left + self.channels as usize - 1)?])
    }
}

#[inline(always)]
pub(crate) fn widen(sample: u8) -> i16 {
    (i16::from(sample) - 128) << 8
}
