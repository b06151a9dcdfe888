//! Uncompressed WAV files.

use crate::error::{Error, Result};
use crate::memory::{convert, reserve};
use crate::pcm::{MAX_SOUND_BYTES, Pcm};
use crate::voc::codec::{a_law, mu_law};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;
use mode13_audio::Samples;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xFFFE;
/// What a program writes for the length of its samples when it cannot go back and fill that in.
const TO_THE_END: u32 = u32::MAX;
/// SoX writes this instead, rounded down to whole frames, and others write a little more.
const ABOUT_2_GB: RangeInclusive<u32> = 0x7FFF_E000..=0x8000_0000;
const MAX_CHANNELS: u16 = 32;

/// Whether a file claims to be a WAV.
pub fn is_wav(file: &[u8]) -> bool {
    (file.starts_with(b"RIFF") || file.starts_with(b"RF64")) && file.get(8..12) == Some(b"WAVE")
}

/// Reads integers of up to 64 bits, floats, A-law or mu-law, in up to 32 channels. Integers of up
/// to 8 bits give 8, and all else gives 16.
pub fn decode(file: &[u8]) -> Result<Pcm> {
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
    if !matches!(
        (coding, bits),
        (INTEGER, 1..=64) | (FLOAT, 32 | 64) | (A_LAW | MU_LAW, 8)
    ) {
        let name = match coding {
            2 | 0x11 => " (ADPCM)",
            0x31 => " (GSM)",
            0x55 => " (MP3)",
            _ => "",
        };
        let cause =
            format!("format {coding}{name} with {bits} bits is not supported; save it as PCM");
        return refuse(0, &cause);
    }
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return refuse(
            2,
            &format!("there are {channels} channels, not 1 to {MAX_CHANNELS}"),
        );
    }
    if rate == 0 {
        return refuse(4, "the rate is 0");
    }
    // A sample may have more room than it needs, and then fills the top of it.
    let frame_bytes = usize::from(word(12).unwrap_or(0));
    let (width, needed) = (frame_bytes / usize::from(channels), bits.div_ceil(8).into());
    let room = if coding == INTEGER && bits > 16 {
        8
    } else {
        needed
    };
    if !(needed..=room).contains(&width) || width * usize::from(channels) != frame_bytes {
        return refuse(12, "the size of a frame does not fit the bits and channels");
    }

    let (start, data) = chunk(file, "data")?;
    let data = &data[..data.len() - data.len() % frame_bytes];
    if data.len() / width > MAX_SOUND_BYTES >> u8::from((coding, width) != (INTEGER, 1)) {
        let cause = "the sound is larger than the limit of 32 MB";
        return Err(Error::at_byte(start, cause));
    }
    let samples = match (coding, width) {
        (INTEGER, 1) => Samples::U8(convert(data, |[sample]| sample)?),
        _ => Samples::I16(wide_samples(data, coding, width)?),
    };
    Ok(Pcm {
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
            length if length == TO_THE_END || ABOUT_2_GB.contains(&length) => rest,
            length => rest.get(..length as usize).ok_or_else(|| {
                let cause = format!("a chunk of {length} bytes is cut off after {}", rest.len());
                Error::at_byte(offset, cause)
            })?,
        };
        if found == name.as_bytes() {
            return Ok((offset + 8, body));
        }
        // A chunk of odd length is padded with a 0, which some programs forget.
        let padded = body.len() % 2 == 1 && !starts_with_name(&rest[body.len()..]);
        offset += 8 + body.len() + usize::from(padded);
    }
    let cause = format!("the file has no {} chunk", name.trim_end());
    Err(Error::at_byte(file.len(), cause))
}

fn starts_with_name(bytes: &[u8]) -> bool {
    bytes.starts_with(b"fmt ") || bytes.starts_with(b"data")
}

fn wide_samples(data: &[u8], coding: u16, width: usize) -> Result<Vec<i16>> {
    match (coding, width) {
        (A_LAW, _) => convert(data, |[code]| a_law(code)),
        (MU_LAW, _) => convert(data, |[code]| mu_law(code)),
        (FLOAT, 4) => convert(data, |it| (f32::from_le_bytes(it) * 32768.0) as i16),
        (FLOAT, _) => convert(data, |it| (f64::from_le_bytes(it) * 32768.0) as i16),
        (_, 2) => convert(data, i16::from_le_bytes),
        _ => {
            let mut samples = reserve(data.len() / width)?;
            let top = |it: &[u8]| i16::from_le_bytes([it[width - 2], it[width - 1]]);
            samples.extend(data.chunks_exact(width).map(top));
            Ok(samples)
        }
    }
}
