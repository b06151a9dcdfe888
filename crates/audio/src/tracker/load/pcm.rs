//! Sample values as files hold them.

use super::{Bytes, Result};
use crate::{Samples, tracker::reserve};
use alloc::vec::Vec;

/// How much of the last sample may be missing. Some trackers and rippers drop a word or two.
pub const SLACK: usize = 16;

/// The left or only side of a sample, and the right.
pub type Sides = (Samples, Option<Samples>);

#[derive(Clone, Copy)]
pub struct Coding {
    pub is_wide: bool,
    pub is_signed: bool,
    /// Each value is the difference from the last.
    pub is_delta: bool,
    /// All of the left side comes before the right.
    pub is_stereo: bool,
}

impl Coding {
    pub fn bytes(self, frames: usize) -> usize {
        frames << (u8::from(self.is_wide) + u8::from(self.is_stereo))
    }

    pub fn read(self, file: Bytes, at: usize, frames: usize) -> Result<Sides> {
        let len = self.bytes(frames);
        let present = file
            .all
            .len()
            .saturating_sub(at)
            .clamp(len.saturating_sub(SLACK), len);
        let data = if present == 0 {
            &[]
        } else {
            file.part(at, present, "a sample")?.all
        };
        let (left, right) = data.split_at(data.len().min(len >> u8::from(self.is_stereo)));
        let right = (self.is_stereo && right.len() == left.len()).then(|| self.side(right));
        Ok((self.side(left)?, right.transpose()?))
    }

    fn side(self, data: &[u8]) -> Result<Samples> {
        if self.is_wide {
            let (mut samples, mut last) = (Vec::new(), 0_i16);
            reserve(&mut samples, data.len() / 2)?;
            let (kept, sign) = (-i16::from(self.is_delta), i16::from(!self.is_signed) << 15);
            samples.extend(data.as_chunks().0.iter().map(|&bytes| {
                last = (last & kept).wrapping_add(i16::from_le_bytes(bytes));
                last ^ sign
            }));
            return Ok(Samples::I16(samples));
        }
        let mut samples = copy(data, self.is_signed && !self.is_delta)?;
        if self.is_delta {
            let mut last = 0x80_u8;
            for sample in &mut samples {
                last = last.wrapping_add(*sample);
                *sample = last;
            }
        }
        Ok(Samples::U8(samples))
    }
}

/// ModPlug packs a sample as 16 differences, and four bits to choose among them for each frame.
pub fn packed_bytes(frames: usize) -> usize {
    16 + frames.div_ceil(2)
}

pub fn unpack(file: Bytes, at: usize, frames: usize) -> Result<Sides> {
    let (table, codes) = file
        .part(at, packed_bytes(frames), "a sample")?
        .all
        .split_at(16);
    let (mut samples, mut last) = (Vec::new(), 0x80_u8);
    reserve(&mut samples, frames)?;
    samples.extend(
        codes
            .iter()
            .flat_map(|it| [it & 15, it >> 4])
            .take(frames)
            .map(|code| {
                last = last.wrapping_add(table[usize::from(code)]);
                last
            }),
    );
    Ok((Samples::U8(samples), None))
}

/// As unsigned values.
pub fn copy(data: &[u8], is_signed: bool) -> Result<Vec<u8>> {
    let mut samples = Vec::new();
    reserve(&mut samples, data.len())?;
    samples.extend_from_slice(data);
    if is_signed {
        // SAFETY: any four bytes are a `u32`, and the reverse.
        let (before, words, after) = unsafe { samples.align_to_mut::<[u32; 8]>() };
        for group in words {
            group.iter_mut().for_each(|word| *word ^= 0x8080_8080);
        }
        before.iter_mut().chain(after).for_each(|it| *it ^= 0x80);
    }
    Ok(samples)
}

pub fn interleave<T: Copy>(left: &[T], right: &[T]) -> Result<Vec<T>> {
    let mut both = Vec::new();
    reserve(&mut both, 2 * left.len())?;
    both.extend(
        left.iter()
            .zip(right)
            .flat_map(|(&left, &right)| [left, right]),
    );
    Ok(both)
}
