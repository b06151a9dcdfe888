//! The forms in which cards take samples.

/// The form in which the card is fed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Unsigned 8-bit mono, on a 1.x or 2.0.
    Mono8,
    /// Unsigned 8-bit stereo, on a Pro.
    Stereo8,
    /// Signed 16-bit stereo, on a 16.
    Stereo16,
}

impl Format {
    /// The bytes in one frame.
    pub const fn frame_bytes(self) -> usize {
        match self {
            Self::Mono8 => 1,
            Self::Stereo8 => 2,
            Self::Stereo16 => 4,
        }
    }

    /// Every byte of silence.
    pub const fn silence(self) -> u8 {
        match self {
            Self::Mono8 | Self::Stereo8 => 0x80,
            Self::Stereo16 => 0,
        }
    }

    /// Writes `frames` to `bytes` in this form. Mono is the mean of the two sides.
    ///
    /// # Panics
    /// Unless `bytes` has just the room for them.
    pub fn convert(self, frames: &[[i16; 2]], bytes: &mut [u8]) {
        assert!(bytes.len() == frames.len() * self.frame_bytes());
        match self {
            Self::Mono8 => each(frames, bytes, |[left, right]| {
                [((i32::from(left) + i32::from(right)) >> 9) as u8 ^ 0x80]
            }),
            Self::Stereo8 => each(frames, bytes, |frame| {
                frame.map(|side| (side >> 8) as u8 ^ 0x80)
            }),
            Self::Stereo16 => each(frames, bytes, |frame| {
                let [[a, b], [c, d]] = frame.map(i16::to_le_bytes);
                [a, b, c, d]
            }),
        }
    }
}

impl core::fmt::Display for Format {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Mono8 => "8-bit mono",
            Self::Stereo8 => "8-bit stereo",
            Self::Stereo16 => "16-bit stereo",
        })
    }
}

/// Converts in groups, which the compiler unrolls.
#[inline(never)]
fn each<const N: usize>(
    frames: &[[i16; 2]],
    bytes: &mut [u8],
    convert: impl Fn([i16; 2]) -> [u8; N],
) {
    let (groups, rest) = frames.as_chunks::<8>();
    let (to_groups, to_rest) = bytes.as_chunks_mut::<N>().0.as_chunks_mut::<8>();
    for (to, group) in to_groups.iter_mut().zip(groups) {
        for index in 0..8 {
            to[index] = convert(group[index]);
        }
    }
    for (to, &frame) in to_rest.iter_mut().zip(rest) {
        *to = convert(frame);
    }
}
