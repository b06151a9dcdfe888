//! The chain of blocks in a VOC file.

use super::codec::Codec;
use crate::error::{Error, Result};
use alloc::{format, string::String};

const SIGNATURE: &[u8] = b"Creative Voice File\x1A";
const HEADER_BYTES: usize = 26;
const MAX_RATE: u32 = 1_000_000;
const ENDLESS: u16 = 0xFFFF;

#[derive(Clone, Copy)]
pub struct Format {
    pub rate: u32,
    pub channels: u8,
}

impl Format {
    /// Block types round a rate differently, so one file may state it in two ways.
    pub fn matches(self, other: Self) -> bool {
        self.channels == other.channels && self.rate.abs_diff(other.rate) <= self.rate / 20
    }
}

/// What a block adds to the sound.
pub enum Piece<'a> {
    Data {
        format: Format,
        codec: Codec,
        bytes: &'a [u8],
        continued: bool,
    },
    Silence {
        micros: u32,
    },
    LoopStart,
    LoopEnd {
        repeats: u16,
    },
    EndlessLoopEnd,
}

/// Calls `visit` with the offset and meaning of each block that is heard.
pub fn walk<'a>(
    file: &'a [u8],
    mut visit: impl FnMut(usize, Piece<'a>) -> Result<()>,
) -> Result<()> {
    if !file.starts_with(SIGNATURE) {
        return Err(Error::at_byte(0, "not a Creative Voice (VOC) file"));
    }
    let header: &[u8; HEADER_BYTES] = file
        .first_chunk()
        .ok_or_else(|| Error::at_byte(file.len(), "the file ends inside the VOC header"))?;
    let first = usize::from(u16::from_le_bytes([header[20], header[21]]));
    let mut rest = file
        .get(first..)
        .filter(|_| first >= HEADER_BYTES)
        .ok_or_else(|| Error::at_byte(20, "the first block is not where the header says"))?;
    let mut state = State::default();
    loop {
        let offset = file.len() - rest.len();
        let truncated = || Error::at_byte(offset, "the file ends inside this block");
        let (kind, length, after) = match *rest {
            // The terminator is often left out.
            [] | [0, ..] | [0x1A] => return Ok(()),
            [kind, low, middle, high, ref after @ ..] => {
                (kind, u32::from_le_bytes([low, middle, high, 0]), after)
            }
            _ => return Err(truncated()),
        };
        let mut length = length as usize;
        // SoX states the length of its only block 8 bytes short.
        if kind == 9
            && offset == first
            && after.len() == length + 9
            && after.ends_with(&[0])
            && header[22] == 10
        {
            length += 8;
        }
        let body;
        (body, rest) = after.split_at_checked(length).ok_or_else(truncated)?;
        if let Some(piece) = state
            .read(kind, body)
            .map_err(|cause| Error::at_byte(offset, cause))?
        {
            visit(offset, piece)?;
        }
    }
}

#[derive(Default)]
struct State {
    /// From a block of type 8, which overrides the next one of type 1.
    extended: Option<(Format, Codec)>,
    /// What a block of type 2 continues.
    current: Option<(Format, Codec)>,
    repeats: Option<u16>,
}

impl State {
    fn read<'a>(
        &mut self,
        kind: u8,
        body: &'a [u8],
    ) -> core::result::Result<Option<Piece<'a>>, String> {
        let word = |low, high| u16::from_le_bytes([low, high]);
        let (encoding, bytes) = match (kind, body) {
            (1, &[constant, codec, ref bytes @ ..]) => match self.extended.take() {
                Some(encoding) => (encoding, bytes),
                None => (
                    encoding(1_000_000 / (256 - u32::from(constant)), 1, codec.into())?,
                    bytes,
                ),
            },
            (2, bytes) => (
                self.current
                    .ok_or("this block continues samples, but none precede it")?,
                bytes,
            ),
            (3, &[low, high, constant, ..]) => {
                let micros = (u32::from(word(low, high)) + 1) * (256 - u32::from(constant));
                return Ok(Some(Piece::Silence { micros }));
            }
            // Markers and text.
            (4 | 5, _) => return Ok(None),
            (6, &[low, high, ..]) => {
                return match self.repeats.replace(word(low, high)) {
                    Some(_) => Err("a repeat starts inside another".into()),
                    None => Ok(Some(Piece::LoopStart)),
                };
            }
            (7, _) => {
                return Ok(self.repeats.take().map(|repeats| match repeats {
                    ENDLESS => Piece::EndlessLoopEnd,
                    _ => Piece::LoopEnd { repeats },
                }));
            }
            (8, &[low, high, codec, stereo, ..]) => {
                let channels = stereo.saturating_add(1);
                let rate =
                    256_000_000 / (u32::from(channels) * (65536 - u32::from(word(low, high))));
                self.extended = Some(encoding(rate, channels, codec.into())?);
                return Ok(None);
            }
            (
                9,
                &[
                    r0,
                    r1,
                    r2,
                    r3,
                    bits,
                    channels,
                    low,
                    high,
                    _,
                    _,
                    _,
                    _,
                    ref bytes @ ..,
                ],
            ) => {
                // Some writers leave the codec at 0 for 16-bit samples.
                let codec = if (bits, low, high) == (16, 0, 0) {
                    4
                } else {
                    word(low, high)
                };
                (
                    encoding(u32::from_le_bytes([r0, r1, r2, r3]), channels, codec)?,
                    bytes,
                )
            }
            (1..=9, _) => return Err(format!("this block of type {kind} is too short")),
            _ => return Err(format!("{kind} is not a VOC block type")),
        };
        self.current = Some(encoding);
        let (format, codec) = encoding;
        Ok(Some(Piece::Data {
            format,
            codec,
            bytes,
            continued: kind == 2,
        }))
    }
}

fn encoding(rate: u32, channels: u8, number: u16) -> core::result::Result<(Format, Codec), String> {
    if !(1..=MAX_RATE).contains(&rate) {
        return Err(format!(
            "the rate is {rate} Hz, but must be 1 to {MAX_RATE}"
        ));
    }
    if !(1..=2).contains(&channels) {
        return Err(format!(
            "the sound has {channels} channels, but must have 1 or 2"
        ));
    }
    let codec = Codec::from_number(number)
        .filter(|codec| channels == 1 || !matches!(codec, Codec::Adpcm { .. }))
        .ok_or_else(|| {
            format!(
                "codec {number} with {channels} channels is not supported; save the sound as PCM"
            )
        })?;
    Ok((Format { rate, channels }, codec))
}
