//! Uncompressed WAV files.

use crate::error::{Error, Result};
use crate::memory::{convert, reserve};
use crate::pcm::{MAX_SOUND_BYTES, Pcm};
use crate::voc::codec::{a_law, mu_law};
use alloc::{format, vec, vec::Vec};
use core::ops::Range;
use mode13_audio::Samples;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xFFFE;
/// A program that cannot go back to fill in the length of its samples writes 0, or a number near
/// 1, 2 or 4 GB. This is the least of those.
const OPEN_LENGTH: usize = 0x3FFF_0000;
/// The chunks that are recognised where the padding before them is missing.
const NAMES: [&[u8]; 5] = [b"fmt ", b"data", b"smpl", b"cue ", b"LIST"];
/// How the tags begin that players add to a file of any kind.
const TAGS: [&[u8]; 3] = [b"ID3", b"TAG", b"APETAGEX"];
const MAX_CHANNELS: u16 = 32;

/// Whether a file claims to be a WAV.
pub fn is_wav(file: &[u8]) -> bool {
    (file.starts_with(b"RIFF") || file.starts_with(b"RF64")) && file.get(8..12) == Some(b"WAVE")
}

/// Reads integers of up to 64 bits, floats, A-law or mu-law, in up to 32 channels. Integers of up
/// to 8 bits give 8, and all else gives 16. The loop is the first of the `smpl` chunk.
pub fn decode(file: &[u8]) -> Result<Pcm> {
    decode_up_to(file, MAX_SOUND_BYTES)
}

/// Likewise, with another limit than [`MAX_SOUND_BYTES`].
pub fn decode_up_to(file: &[u8], max_bytes: usize) -> Result<Pcm> {
    if !is_wav(file) {
        return Err(Error::at_byte(0, "this is not a WAV file"));
    }
    let (start, header) = required_chunk(file, "fmt ")?;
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

    let (start, data) = required_chunk(file, "data")?;
    let data = &data[..data.len() - data.len() % frame_bytes];
    if data.len() / width > max_bytes >> u8::from((coding, width) != (INTEGER, 1)) {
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
        looped: first_loop(file, data.len() / frame_bytes)?,
    })
}

fn first_loop(file: &[u8], frames: usize) -> Result<Option<Range<usize>>> {
    // In 32-bit words.
    const COUNT: usize = 7;
    const LOOPS: usize = 9;
    const FORWARD: u32 = 0;
    // From here on a type is the maker's own. FL Studio marks all that it renders with one.
    const PRIVATE: u32 = 32;
    let Some((start, body)) = chunk(file, "smpl")? else {
        return Ok(None);
    };
    let words = body.as_chunks().0;
    let count = words.get(COUNT).map_or(0, |&word| u32::from_le_bytes(word));
    let loops = words.get(LOOPS..).unwrap_or_default().as_chunks::<6>().0;
    for (index, fields) in loops.iter().enumerate().take(count as usize) {
        let [_, direction, first, last, ..] = fields.map(u32::from_le_bytes);
        // Trackers and samplers write this where they have no loop.
        let is_blank = first == last && matches!(last, 0 | u32::MAX);
        if is_blank || direction >= PRIVATE {
            continue;
        }
        // Some programs name the frame after the last, which shows only at the end of the sound.
        let looped = first as usize..(last as usize).saturating_add(1).min(frames);
        let cause = if direction != FORWARD {
            "the loop plays backward, or back and forth; save it as a forward loop".into()
        } else if looped.is_empty() || last as usize > frames {
            format!(
                "the loop from frame {first} to {last} is not within the {frames} frames of the \
                 sound; set it again or remove it"
            )
        } else {
            return Ok(Some(looped));
        };
        return Err(Error::at_byte(start + 4 * (LOOPS + 6 * index), cause));
    }
    Ok(None)
}

fn required_chunk<'a>(file: &'a [u8], name: &str) -> Result<(usize, &'a [u8])> {
    chunk(file, name)?.ok_or_else(|| {
        let cause = format!("the file has no {} chunk", name.trim_end());
        Error::at_byte(file.len(), cause)
    })
}

/// The offset and the body of the first chunk of that name.
fn chunk<'a>(file: &'a [u8], name: &str) -> Result<Option<(usize, &'a [u8])>> {
    let (mut offset, mut is_past_samples) = (12, false);
    while let Some((found, length, rest)) = file.get(offset..).and_then(header) {
        let is_wanted = found == name.as_bytes();
        let body = match rest.get(..length) {
            _ if found == b"data" && !(1..OPEN_LENGTH).contains(&length) => open_samples(rest),
            Some(_) if found == b"data" && are_samples(&rest[length..]) => open_samples(rest),
            Some(body) => body,
            // Tags and padding of any kind follow the samples.
            None if is_past_samples && !is_wanted => break,
            None => {
                let cause = format!("a chunk of {length} bytes is cut off after {}", rest.len());
                return Err(Error::at_byte(offset, cause));
            }
        };
        if is_wanted {
            return Ok(Some((offset + 8, body)));
        }
        is_past_samples |= found == b"data";
        // A chunk of odd length is padded with a 0, which some programs forget.
        let is_next = |name: &&[u8]| rest[body.len()..].starts_with(name);
        let is_padded = body.len() % 2 == 1 && !NAMES.iter().any(is_next);
        offset += 8 + body.len() + usize::from(is_padded);
    }
    Ok(None)
}

/// The name and length of the chunk that `bytes` start with, and all that follows those.
fn header(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
    let (name, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    Some((name, u32::from_le_bytes(*length) as usize, rest))
}

/// Whether what follows the stated length is more samples, as when a recorder stopped without
/// bringing that up to date. Chunks, tags and padding are not.
fn are_samples(tail: &[u8]) -> bool {
    const MAX_JUNK: usize = 256;
    let is_chunk = |bytes| {
        header(bytes).is_some_and(|(name, length, rest)| {
            NAMES.contains(&&name[..]) || is_name(name) && length <= rest.len() + MAX_JUNK
        })
    };
    let start = tail.iter().take_while(|&&byte| byte == tail[0]).count();
    let is_known = |bytes| is_chunk(bytes) || TAGS.iter().any(|tag| bytes.starts_with(tag));
    tail.len() - start > MAX_JUNK && ![0, 1, start].iter().any(|&at| is_known(&tail[at..]))
}

fn is_name(name: &[u8; 4]) -> bool {
    name.iter().all(|byte| matches!(byte, b' '..=b'~'))
}

/// Samples of no stated length: the rest of the file, less the chunks that it ends with.
fn open_samples(rest: &[u8]) -> &[u8] {
    // Searching all of a long sound would be slow, and such chunks are short.
    const MAX_TAIL: usize = 1 << 16;
    // Where a chunk may end, from the last place. A list ends where its last item does.
    let mut ends = vec![rest.len()];
    for start in (rest.len().saturating_sub(MAX_TAIL)..rest.len()).rev() {
        if let Some((name, length @ 1..MAX_TAIL, _)) = header(&rest[start..])
            && is_name(name)
            && (ends.iter())
                .any(|&end| (length..=length + length % 2).contains(&(end - start).wrapping_sub(8)))
        {
            ends.push(start);
        }
    }
    &rest[..ends[ends.len() - 1]]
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
