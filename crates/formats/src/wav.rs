//! Uncompressed WAV files.

use crate::error::reserve;
use crate::{Error, MAX_SOUND_BYTES, Result, Samples, Sound};
use alloc::{format, vec::Vec};

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;
/// What a program writes for the length of its samples when it cannot go back and fill that in.
const TO_THE_END: u32 = u32::MAX;

/// Whether a file claims to be a WAV.
pub fn is_wav(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE")
}

/// Reads mono or stereo: integers of 8 to 32 bits, or 32-bit floats. Past 8 bits, 16 are kept.
pub fn decode(file: &[u8]) -> Result<Sound> {
    if !is_wav(file) {
        return Err(Error::at_byte(0, "this is not a WAV file"));
    }
    let (start, header) = chunk(file, "fmt ")?;
    let refuse = |offset: usize, cause: &str| Err(Error::at_byte(start + offset, cause));
    let words = header.as_chunks().0;
    let word = |offset: usize| words.get(offset / 2).copied().map(u16::from_le_bytes);
    let [Some(tag), Some(channels), Some(low), Some(high), Some(bits)] = [0, 2, 4, 6, 14].map(word)
    else {
        return refuse(0, "the format chunk is too short");
    };
    let rate = u32::from(high) << 16 | u32::from(low);
    let coding = word(24).filter(|_| tag == EXTENSIBLE).unwrap_or(tag);
    if !matches!((coding, bits), (INTEGER, 8..=32) | (FLOAT, 32)) {
        let cause = format!("format {coding} with {bits} bits is not supported; save it as PCM");
        return refuse(0, &cause);
    }
    if !matches!(channels, 1 | 2) {
        return refuse(2, &format!("there are {channels} channels, not 1 or 2"));
    }
    if rate == 0 {
        return refuse(4, "the rate is 0");
    }
    let width = usize::from(bits.div_ceil(8));
    let frame_bytes = width * usize::from(channels);
    if word(12).map(usize::from) != Some(frame_bytes) {
        return refuse(12, "the size of a frame does not fit the bits and channels");
    }

    let (start, data) = chunk(file, "data")?;
    let data = &data[..data.len() - data.len() % frame_bytes];
    if data.len() / width * width.min(2) > MAX_SOUND_BYTES {
        let cause = "the sound is larger than the limit of 32 MB";
        return Err(Error::at_byte(start, cause));
    }
    let samples = match (coding, width) {
        (_, 1) => Samples::U8(convert(data, |[sample]| sample)?),
        (_, 2) => Samples::I16(convert(data, i16::from_le_bytes)?),
        (_, 3) => Samples::I16(convert(data, |[_, a, b]| i16::from_le_bytes([a, b]))?),
        (INTEGER, _) => Samples::I16(convert(data, |[_, _, a, b]| i16::from_le_bytes([a, b]))?),
        _ => Samples::I16(convert(data, |it| {
            (f32::from_le_bytes(it) * 32768.0) as i16
        })?),
    };
    Ok(Sound {
        rate,
        channels: channels as u8,
        samples,
    })
}

/// The offset and the body of the first chunk of that name.
fn chunk<'a>(file: &'a [u8], name: &str) -> Result<(usize, &'a [u8])> {
    let mut offset = 12;
    while let Some((&[found @ .., a, b, c, d], rest)) =
        file.get(offset..).and_then(<[u8]>::split_first_chunk::<8>)
    {
        let body = match u32::from_le_bytes([a, b, c, d]) {
            TO_THE_END => rest,
            length => rest.get(..length as usize).ok_or_else(|| {
                let cause = format!("a chunk of {length} bytes is cut off after {}", rest.len());
                Error::at_byte(offset, cause)
            })?,
        };
        if found == name.as_bytes() {
            return Ok((offset + 8, body));
        }
        offset += 8 + body.len().next_multiple_of(2);
    }
    let cause = format!("the file has no {} chunk", name.trim_end());
    Err(Error::at_byte(file.len(), cause))
}

fn convert<const N: usize, S>(data: &[u8], sample: impl Fn([u8; N]) -> S) -> Result<Vec<S>> {
    let mut samples = reserve(data.len() / N)?;
    samples.extend(data.as_chunks().0.iter().copied().map(sample));
    Ok(samples)
}
