//! HSC-Tracker's files: 128 instruments, an order list, and patterns of 64 rows by nine channels.
//!
//! Effects act as in AdPlug: 01 next pattern, 03 fade in, 05 and 06 drum mode, 1x and 2x slides,
//! 6x feedback, Ax to Cx levels, Dx jump and Fx speed. The rest are ignored.

mod cursor;

pub(super) use cursor::Cursor;

use super::tune::{Decoded, Score, TRUE_PITCH};
use super::{Cause, Error, Event, Scoring};
use alloc::{string::String, vec::Vec};

const INSTRUMENTS: u8 = 128;
const INSTRUMENT_BYTES: usize = 12;
const ORDERS_START: usize = INSTRUMENTS as usize * INSTRUMENT_BYTES;
/// The list has room for one more, which is never played.
const ORDERS: u8 = 50;
const PATTERNS_START: usize = ORDERS_START + ORDERS as usize + 1;
const MAX_PATTERNS: usize = 50;
const ROWS: u8 = 64;
const ROW_BYTES: usize = 9 * 2;
const PATTERN_BYTES: usize = ROWS as usize * ROW_BYTES;
/// In place of a note: the effect's byte is an instrument.
const SET_INSTRUMENT: u8 = 0x80;
/// The tracker runs from the BIOS's tick, 65,536 clocks of the PIT.
const TICK_UNITS: u32 = (super::UNITS_PER_SECOND as u64 * 65_536 / 1_193_182) as u32;

/// The file as it is.
#[derive(Debug)]
pub(super) struct Song(Vec<u8>);

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let patterns = (bytes.len().checked_sub(PATTERNS_START))
        .ok_or(Cause::CutShort("the instruments or the order list").at(bytes.len()))?;
    // Many files end in one spare byte.
    if patterns > MAX_PATTERNS * PATTERN_BYTES + 1 {
        return Err(Cause::TooManyPatterns.at(PATTERNS_START + MAX_PATTERNS * PATTERN_BYTES));
    }
    if patterns % PATTERN_BYTES > 1 {
        return Err(Cause::CutShort("a pattern").at(bytes.len()));
    }
    let song = Song(bytes.into());
    // Repeats take no other way through the rows, so this meets every fault.
    let (mut walk, mut ticks) = (Walk::default(), 0);
    while walk.next_row(&song)?.is_some() {
        ticks += u32::from(walk.speed);
    }
    Ok(Decoded {
        score: Score::Hsc(song),
        next: |score, cursor| match score {
            Score::Hsc(song) => cursor.hsc.next(song),
            _ => Event::End,
        },
        scoring: Scoring::Opl2,
        pitch: TRUE_PITCH,
        duration: u64::from(ticks) * u64::from(TICK_UNITS),
        title: String::new(),
    })
}

impl Song {
    pub fn size(&self) -> usize {
        self.0.len()
    }

    fn bytes<const N: usize>(&self, offset: usize) -> Option<&[u8; N]> {
        self.0.get(offset..)?.first_chunk()
    }

    /// Follows any jump at `order`. Returns the order that it leads to, and where its pattern is.
    fn resolve(&self, order: u8) -> Result<(u8, usize), Error> {
        let place = |order| ORDERS_START + usize::from(order);
        let entry = |order| self.0.get(place(order)).copied().unwrap_or(u8::MAX);
        let order = match entry(order) {
            ..0x80 => order,
            jump @ 0x80..0xB2 => jump - 0x80,
            _ => 0,
        };
        let pattern = entry(order);
        let start = PATTERNS_START + usize::from(pattern) * PATTERN_BYTES;
        match self.bytes::<PATTERN_BYTES>(start) {
            Some(_) => Ok((order, start)),
            None if pattern < 0x80 => Err(Cause::NoPattern(pattern).at(place(order))),
            None => Err(Cause::Garbled("the order list").at(place(order))),
        }
    }
}

/// The way through a song's rows, with the effects that steer it.
struct Walk {
    order: u8,
    row: u8,
    /// Where the next row is, unless it starts a pattern.
    offset: usize,
    /// Ticks in the row last returned.
    speed: u8,
    played_orders: u64,
}

impl Default for Walk {
    fn default() -> Self {
        Self {
            order: 0,
            row: 0,
            offset: 0,
            speed: 2,
            played_orders: 0,
        }
    }
}

impl Walk {
    /// The next row's notes and effects. Gives `None`, once, where the song starts to repeat.
    fn next_row<'a>(&mut self, song: &'a Song) -> Result<Option<&'a [u8; ROW_BYTES]>, Error> {
        if self.row == 0 {
            (self.order, self.offset) = song.resolve(self.order)?;
            if self.played_orders & 1 << self.order != 0 {
                self.played_orders = 0;
                return Ok(None);
            }
            self.played_orders |= 1 << self.order;
        }
        let row: &[u8; ROW_BYTES] =
            (song.bytes(self.offset)).ok_or(Cause::CutShort("a pattern").at(self.offset))?;
        self.row += 1;
        for (channel, &[note, effect]) in row.as_chunks().0.iter().enumerate() {
            match (note, effect) {
                (_, 0) => {}
                (SET_INSTRUMENT.., INSTRUMENTS..) => {
                    let place = self.offset + 2 * channel + 1;
                    return Err(Cause::Garbled("an instrument's number").at(place));
                }
                (..SET_INSTRUMENT, 0x01) => self.row = ROWS,
                (_, 0xD0..=0xDF) => (self.order, self.row) = (effect & 15, ROWS),
                (_, 0xF0..) => self.speed = (effect & 15) + 1,
                _ => {}
            }
        }
        self.offset += ROW_BYTES;
        if self.row == ROWS {
            (self.order, self.row) = ((self.order + 1) % ORDERS, 0);
        }
        Ok(Some(row))
    }
}
