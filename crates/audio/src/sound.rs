use alloc::vec::Vec;

/// Sample values. In stereo they alternate, left first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Samples {
    /// Unsigned: 128 is silence.
    U8(Vec<u8>),
    /// Signed: 0 is silence.
    I16(Vec<i16>),
}

/// How many samples make one frame of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// One, for both speakers.
    Mono = 1,
    /// Left, then right.
    Stereo = 2,
}

/// A recording, kept in the format that it came in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    pub(crate) samples: Samples,
    pub(crate) channels: Channels,
    rate: u32,
}

impl Sound {
    /// A sound of `rate` frames a second; `None` if the rate is 0.
    pub fn new(samples: Samples, channels: Channels, rate: u32) -> Option<Self> {
        (rate > 0).then_some(Self {
            samples,
            channels,
            rate,
        })
    }

    /// The sample values.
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
    pub fn frames(&self) -> usize {
        let samples = match &self.samples {
            Samples::U8(samples) => samples.len(),
            Samples::I16(samples) => samples.len(),
        };
        samples / self.channels as usize
    }

    /// The length in milliseconds, rounded down.
    pub fn duration_ms(&self) -> u32 {
        u32::try_from(self.frames() as u64 * 1000 / u64::from(self.rate)).unwrap_or(u32::MAX)
    }

    /// The left and right values of a frame, as 16 bits; `None` past the end.
    pub fn frame(&self, index: usize) -> Option<[i16; 2]> {
        let left = index.checked_mul(self.channels as usize)?;
        let sample = |at: usize| match &self.samples {
            Samples::U8(samples) => samples.get(at).copied().map(widen),
            Samples::I16(samples) => samples.get(at).copied(),
        };
        Some([sample(left)?, sample(left + self.channels as usize - 1)?])
    }
}

pub(crate) fn widen(sample: u8) -> i16 {
    (i16::from(sample) - 128) << 8
}
