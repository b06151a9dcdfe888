//! Creative Voice files.
//!
//! Silence and counted repeats are written out. The first endless repeat is the sound's loop.

mod blocks;
pub(crate) mod codec;

use crate::error::{Error, Result};
use crate::memory::reserve;
use crate::pcm::{MAX_SOUND_BYTES, Pcm};
use alloc::vec::Vec;
use blocks::{Format, Piece};
use codec::{Decoder, Sample};
use mode13_audio::Samples;

/// Whether a file claims to be a VOC.
pub fn is_voc(file: &[u8]) -> bool {
    file.starts_with(b"Creative Voice File")
}

/// Reads a VOC file. The result is 8-bit unless a block holds more.
pub fn decode(file: &[u8]) -> Result<Pcm> {
    // Finding the format and the size first lets the samples be allocated once.
    let mut format: Option<Format> = None;
    let mut wide = false;
    blocks::walk(file, |offset, piece| {
        if let Piece::Data {
            format: next,
            codec,
            ..
        } = piece
        {
            wide |= codec.is_wide();
            if !format.get_or_insert(next).matches(next) {
                return Err(Error::at_byte(
                    offset,
                    "the rate or the number of channels changes within the sound",
                ));
            }
        }
        Ok(())
    })?;
    let format =
        format.ok_or_else(|| Error::at_byte(file.len(), "the file has no block of samples"))?;
    if wide {
        render(file, format, Samples::I16)
    } else {
        render(file, format, Samples::U8)
    }
}

fn silent_samples(micros: u32, format: Format) -> u64 {
    (u64::from(micros) * u64::from(format.rate) + 500_000) / 1_000_000 * u64::from(format.channels)
}

/// An upper bound on the number of samples, refused if it is above `limit`.
fn measure(file: &[u8], format: Format, limit: usize) -> Result<usize> {
    let (mut total, mut loop_start) = (0u64, 0);
    blocks::walk(file, |offset, piece| {
        match piece {
            Piece::Data { codec, bytes, .. } => total += codec.most_samples(bytes.len()),
            Piece::Silence { micros } => total += silent_samples(micros, format),
            Piece::LoopStart => loop_start = total,
            Piece::LoopEnd { repeats } => total += (total - loop_start) * u64::from(repeats),
            Piece::EndlessLoopEnd => {}
        }
        if total > limit as u64 {
            return Err(Error::at_byte(
                offset,
                "the sound is larger than the limit of 32 MB",
            ));
        }
        Ok(())
    })?;
    Ok(total as usize)
}

fn render<S: Sample>(file: &[u8], format: Format, wrap: fn(Vec<S>) -> Samples) -> Result<Pcm> {
    let mut samples = reserve(measure(file, format, MAX_SOUND_BYTES / size_of::<S>())?)?;
    let mut decoder = Decoder::default();
    let (mut loop_start, mut looped) = (0, None);
    let channels = usize::from(format.channels);
    blocks::walk(file, |_, piece| {
        let length = samples.len();
        match piece {
            Piece::Data {
                codec,
                bytes,
                continued,
                ..
            } => decoder.decode(codec, bytes, continued, &mut samples),
            Piece::Silence { micros } => samples.resize(
                length + silent_samples(micros, format) as usize,
                S::from_i16(0),
            ),
            Piece::LoopStart => loop_start = length,
            Piece::LoopEnd { repeats } if loop_start < length => {
                (0..repeats).for_each(|_| samples.extend_from_within(loop_start..length));
            }
            Piece::EndlessLoopEnd if looped.is_none() => {
                let frames = loop_start / channels..length / channels;
                looped = (!frames.is_empty()).then_some(frames);
            }
            Piece::LoopEnd { .. } | Piece::EndlessLoopEnd => {}
        }
        Ok(())
    })?;
    samples.truncate(samples.len() - samples.len() % channels);
    Ok(Pcm {
        rate: format.rate,
        channels: format.channels,
        samples: wrap(samples),
        looped,
    })
}
