//! VGM files: a header, and then timed writes to sound chips.
//!
//! A tune for a chip with another clock is retuned, but its envelopes keep the PC's speed. Writes
//! to the timers and test bits are dropped. An OPL3 plays a tune for two OPL2s without the second's
//! drum mode and depths of vibrato and tremolo, one on each side if bit 31 of the clock is set.

mod gzip;

use super::tune::{Decoded, Score, TRUE_PITCH};
use super::{Cause, Error, Event, Scoring, UNITS_PER_SECOND};
use alloc::{string::String, vec::Vec};

const MAX_BYTES: usize = 8 << 20;
const SAMPLE_UNITS: u32 = UNITS_PER_SECOND / 44_100;

// Fields of the header. An offset counts from its own field.
const END_OFFSET: usize = 0x04;
const VERSION: usize = 0x08;
const TAGS_OFFSET: usize = 0x14;
const LOOP_OFFSET: usize = 0x1C;
const DATA_OFFSET: usize = 0x34;
const OPL2_CLOCK: usize = 0x50;
const OPL_CLOCK: usize = 0x54;
const OPL3_CLOCK: usize = 0x5C;

// Flags in a clock's field.
const TWO_CHIPS: u32 = 1 << 30;
const ONE_ON_EACH_SIDE: u32 = 1 << 31;

const PC_CLOCK_HZ: u32 = 3_579_545;

const WAIT: u8 = 0x61;

/// The commands that matter to an OPL: its writes, and waits in their three-byte form.
#[derive(Debug)]
pub(super) struct Log {
    steps: Vec<[u8; 3]>,
    /// The command that writes to the second bank, or chip.
    second_bank: u8,
    loop_start: usize,
}

impl Log {
    pub fn size(&self) -> usize {
        size_of_val(&self.steps[..])
    }

    #[inline]
    pub fn next(&self, cursor: &mut usize) -> Event {
        let Some(&step) = self.steps.get(*cursor) else {
            *cursor = self.loop_start;
            return Event::End;
        };
        *cursor += 1;
        match step {
            [WAIT, low, high] => {
                Event::Wait(u32::from(u16::from_le_bytes([low, high])) * SAMPLE_UNITS)
            }
            [code, register, value] => {
                let bank = u8::from(code == self.second_bank);
                Event::Write(u16::from_le_bytes([register, bank]), value)
            }
        }
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let unpacked = gzip::unpack(bytes, MAX_BYTES)?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    if !bytes.starts_with(b"Vgm ") {
        return Err(Cause::NotVgm.at(0));
    }
    if bytes.len() > MAX_BYTES {
        return Err(Cause::TooLarge.at(MAX_BYTES));
    }
    if bytes.len() < 0x40 {
        return Err(Cause::CutShort("the header").at(bytes.len()));
    }
    if target(bytes, END_OFFSET).is_some_and(|end| end > bytes.len()) {
        return Err(Cause::CutShort("the music or its tags").at(bytes.len()));
    }
    // The OPL chips came with version 1.51.
    let start = (target(bytes, DATA_OFFSET).filter(|_| field(bytes, VERSION) >= 0x151))
        .ok_or(Cause::NoFmChip.at(VERSION))?;
    let header = (bytes.get(..start)).ok_or(Cause::Garbled("the data offset").at(DATA_OFFSET))?;
    let (scoring, writes, pitch) = chips(header)?;
    let (log, samples) = read_commands(bytes, start, writes)?;
    Ok(Decoded {
        score: Score::Vgm(log),
        next: |score, cursor| match score {
            Score::Vgm(log) => log.next(&mut cursor.vgm),
            _ => Event::End,
        },
        scoring,
        pitch,
        duration: samples * u64::from(SAMPLE_UNITS),
        title: title(bytes).unwrap_or_default(),
    })
}

/// Zero, if the header is too short to have it.
fn field(bytes: &[u8], offset: usize) -> u32 {
    let field = bytes.get(offset..).and_then(<[u8]>::first_chunk);
    field.map_or(0, |field| u32::from_le_bytes(*field))
}

/// Where an offset points, if anywhere.
fn target(bytes: &[u8], offset: usize) -> Option<usize> {
    let distance = field(bytes, offset) as usize;
    (distance != 0).then_some(offset.saturating_add(distance))
}

/// The tune's chips, the commands that write to their two banks, and their pitch.
fn chips(header: &[u8]) -> Result<(Scoring, [u8; 2], u32), Error> {
    let kinds = [
        (OPL3_CLOCK, [0x5E, 0x5F], 4 * PC_CLOCK_HZ),
        (OPL2_CLOCK, [0x5A, 0xAA], PC_CLOCK_HZ),
        (OPL_CLOCK, [0x5B, 0xAB], PC_CLOCK_HZ),
    ];
    let (offset, writes, usual_hz) = (kinds.into_iter())
        .find(|&(offset, ..)| field(header, offset) != 0)
        .ok_or(Cause::NoFmChip.at(OPL2_CLOCK))?;
    let clock = field(header, offset);
    let hz = clock & !(TWO_CHIPS | ONE_ON_EACH_SIDE);
    if !(usual_hz / 4..=usual_hz * 2).contains(&hz) {
        return Err(Cause::Garbled("the chip's clock rate").at(offset));
    }
    let pitch = (u64::from(hz) * u64::from(TRUE_PITCH) / u64::from(usual_hz)) as u32;
    // So near, rounding the frequencies would do more harm than good.
    let is_true = pitch.abs_diff(TRUE_PITCH) < TRUE_PITCH / 128;
    let scoring = match offset {
        OPL3_CLOCK => Scoring::Opl3,
        _ if clock & TWO_CHIPS == 0 => Scoring::Opl2,
        _ => Scoring::DualOpl2 {
            is_stereo: clock & ONE_ON_EACH_SIDE != 0,
        },
    };
    Ok((scoring, writes, if is_true { TRUE_PITCH } else { pitch }))
}

/// Returns the log, and how many samples it lasts.
fn read_commands(bytes: &[u8], start: usize, writes: [u8; 2]) -> Result<(Log, u64), Error> {
    let mut rest = bytes.get(start..).unwrap_or_default();
    let mut steps = Vec::new();
    // Waits are joined, so two steps take four bytes or more.
    (steps.try_reserve_exact(rest.len() / 2 + 2)).map_err(|_| Cause::NoMemory.at(start))?;
    let loop_target = target(bytes, LOOP_OFFSET);
    let loop_rest = loop_target.and_then(|target| bytes.len().checked_sub(target));
    let loop_rest = loop_rest.unwrap_or(usize::MAX);
    let (mut samples, mut found_loop) = (0, None);
    loop {
        if rest.len() == loop_rest {
            found_loop = Some((steps.len(), samples));
        }
        // Most of a file is runs of writes.
        let before_loop = rest.len().checked_sub(loop_rest).filter(|&bytes| bytes > 0);
        let commands = rest[..before_loop.unwrap_or(rest.len())].as_chunks().0;
        let is_write = |&&[code, _, _]: &&[u8; 3]| code == writes[0] || code == writes[1];
        let run = &commands[..commands.iter().take_while(is_write).count()];
        if !run.is_empty() {
            steps.extend_from_slice(run);
            rest = &rest[size_of_val(run)..];
            continue;
        }
        let (wait, length) = match *rest {
            [0x66, ..] => break,
            [WAIT, low, high, ..] => (u16::from_le_bytes([low, high]), 3),
            [0x62, ..] => (735, 1),
            [0x63, ..] => (882, 1),
            [code @ 0x70..=0x7F, ..] => (u16::from(code & 15) + 1, 1),
            [code @ 0x80..=0x8F, ..] => (u16::from(code & 15), 1),
            [code, ..] => {
                let unknown = Cause::UnknownCommand(code).at(bytes.len() - rest.len());
                (0, foreign_length(code, rest).ok_or(unknown)?)
            }
            [] => (0, 1),
        };
        rest = (rest.get(length..)).ok_or(Cause::CutShort("the music").at(bytes.len()))?;
        samples += u64::from(wait);
        let may_join = found_loop.is_none_or(|(step, _)| step != steps.len());
        if let Some([WAIT, last @ ..]) = steps.last_mut().filter(|_| may_join)
            && let Some(sum) = u16::from_le_bytes(*last).checked_add(wait)
        {
            *last = sum.to_le_bytes();
        } else if wait != 0 {
            let [low, high] = wait.to_le_bytes();
            steps.push([WAIT, low, high]);
        }
    }
    if samples == 0 {
        return Err(Cause::Empty.at(start));
    }
    let loop_start = match found_loop {
        Some((step, before)) if before < samples => step,
        None if loop_target.is_some() => {
            return Err(Cause::Garbled("the loop offset").at(LOOP_OFFSET));
        }
        // A loop that takes no time is none.
        _ => 0,
    };
    steps.shrink_to_fit();
    let log = Log {
        steps,
        second_bank: writes[1],
        loop_start,
    };
    Ok((log, samples))
}

/// How many bytes a command for another chip takes.
fn foreign_length(code: u8, command: &[u8]) -> Option<usize> {
    Some(match code {
        0x30..=0x3F | 0x4F | 0x50 | 0x94 => 2,
        0x40..=0x4E | 0x51..=0x5F | WAIT | 0xA0..=0xBF => 3,
        0xC0..=0xDF => 4,
        0x90 | 0x91 | 0x95 | 0xE0.. => 5,
        0x92 => 6,
        0x93 => 11,
        0x68 => 12,
        // A block of samples. The top bit of its size picks a chip.
        0x67 => 7 + (field(command, 3) & 0x7FFF_FFFF) as usize,
        _ => return None,
    })
}

/// The first of the tags, in UTF-16.
fn title(bytes: &[u8]) -> Option<String> {
    let tags = bytes.get(target(bytes, TAGS_OFFSET)?..)?;
    let units = tags.strip_prefix(b"Gd3 ")?.get(8..)?.as_chunks().0.iter();
    let units = units.map(|&unit| u16::from_le_bytes(unit));
    let letters = char::decode_utf16(units.take_while(|&unit| unit != 0).take(255));
    Some(letters.map(|letter| letter.unwrap_or('?')).collect())
}
