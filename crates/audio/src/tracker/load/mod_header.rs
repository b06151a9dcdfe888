//! The start of a MOD file, which tells its kind and where its parts are.

use super::pcm::SLACK;
use crate::tracker::Error;
use alloc::format;

pub const TITLE_BYTES: usize = 20;
pub const ROWS: usize = 64;
const MAX_CHANNELS: usize = 32;
const MAX_ORDERS: usize = 128;
const RECORD_BYTES: usize = 30;
const TAG_AT: usize = 1080;

/// What the header says of a sample, in bytes.
pub struct Record {
    pub length: usize,
    pub finetune: u8,
    pub volume: u8,
    pub loop_start: usize,
    pub loop_length: usize,
}

/// A header whose patterns are all in the file, as are its samples but for a few bytes.
pub struct Header<'a> {
    /// Whether it is from Soundtracker, with 15 samples and no tag.
    pub is_old: bool,
    pub channels: usize,
    /// Startrekker stores each pattern of eight channels as two of four.
    pub is_split: bool,
    records: &'a [[u8; RECORD_BYTES]],
    /// The patterns to play. There is at least one.
    pub orders: &'a [u8],
    pub orders_at: usize,
    /// The order to repeat from or, in an old file, the tempo.
    pub restart: u8,
    pub patterns_at: usize,
    pub samples_at: usize,
}

impl<'a> Header<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, Error> {
        if file.starts_with(b"PP20") {
            return Err(Error::at(
                0,
                "a file packed with PowerPacker: save it as a plain MOD",
            ));
        }
        let tag = file.get(TAG_AT..).and_then(<[u8]>::first_chunk);
        let tagged = tag.and_then(channels_for);
        let (is_old, channels) = (tagged.is_none(), tagged.unwrap_or(4));
        if !(1..=MAX_CHANNELS).contains(&channels) {
            let cause = format!("{channels} channels, where 1 to {MAX_CHANNELS} are allowed");
            return Err(Error::at(TAG_AT, cause));
        }
        let length_at = TITLE_BYTES + RECORD_BYTES * if is_old { 15 } else { 31 };
        let orders_at = length_at + 2;
        let Some(table) = file.get(orders_at..orders_at + MAX_ORDERS) else {
            return Err(Error::at(file.len(), "too short to be a MOD file"));
        };
        let length = usize::from(file[length_at]);
        let mut header = Self {
            is_old,
            channels,
            is_split: tag == Some(b"FLT8"),
            records: file[TITLE_BYTES..length_at].as_chunks().0,
            orders: table.get(..length).unwrap_or_default(),
            orders_at,
            restart: file[length_at + 1],
            patterns_at: orders_at + MAX_ORDERS + if is_old { 0 } else { 4 },
            samples_at: 0,
        };
        if is_old && !header.could_be_old() {
            return Err(match tag {
                Some(_) => Error::at(TAG_AT, "not a MOD file: no tag such as M.K. or 8CHN"),
                None => Error::at(file.len(), "too short to be a MOD file"),
            });
        }
        if header.orders.is_empty() {
            let cause = format!("a song of {length} positions, where 1 to 128 are allowed");
            return Err(Error::at(length_at, cause));
        }
        if let Some(index) = header.orders.iter().position(|&it| it >= 128) {
            let cause = format!("pattern {}, where the last is 127", table[index]);
            return Err(Error::at(orders_at + index, cause));
        }
        // Mod's Grave writes eight channels under the tag for four, which only the size shows.
        let wide = Self {
            channels: 8,
            ..header
        };
        let is_plain = header.restart == 0
            && header
                .records()
                .all(|it| it.length == 0 || it.finetune == 0 && it.volume == 64);
        if tag == Some(b"M.K.")
            && is_plain
            && wide.end_of(table) + wide.sample_bytes() == file.len() & !1
        {
            header = wide;
        }
        header.samples_at = header.find_samples(table, file.len())?;
        Ok(header)
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record> {
        self.records.iter().map(|bytes| {
            let words = |at: usize| usize::from(bytes[at]) * 512 + usize::from(bytes[at + 1]) * 2;
            Record {
                length: words(22),
                finetune: bytes[24],
                volume: bytes[25],
                loop_start: words(26) >> u8::from(self.is_old),
                loop_length: words(28),
            }
        })
    }

    pub fn pattern_bytes(&self) -> usize {
        ROWS * self.channels * 4
    }

    /// With no tag to go by, everything else has to look right.
    fn could_be_old(&self) -> bool {
        !self.orders.is_empty()
            && self.orders.iter().all(|&pattern| pattern < 64)
            && self.records().all(|it| it.volume <= 64 && it.finetune < 16)
            && self.records().any(|it| it.length > 2 && it.volume > 0)
    }

    /// Where the last of some patterns ends.
    fn end_of(&self, orders: &[u8]) -> usize {
        let last = orders.iter().filter(|&&it| it < 128).max().unwrap_or(&0);
        self.patterns_at
            + (usize::from(*last >> u8::from(self.is_split)) + 1) * self.pattern_bytes()
    }

    fn sample_bytes(&self) -> usize {
        self.records().map(|it| it.length).sum()
    }

    /// Patterns named past the song's end are stored too, unless the file's size says that those
    /// entries are litter.
    fn find_samples(&self, table: &[u8], size: usize) -> Result<usize, Error> {
        let (all, played, sample_bytes) = (
            self.end_of(table),
            self.end_of(self.orders),
            self.sample_bytes(),
        );
        let needed = all + sample_bytes;
        if size >= all && size + SLACK >= needed {
            Ok(all)
        } else if size == played + sample_bytes {
            Ok(played)
        } else {
            let part = if size < all { "patterns" } else { "samples" };
            let cause = format!("the file ends within its {part}: it should have {needed} bytes");
            Err(Error::at(size, cause))
        }
    }
}

fn channels_for(tag: &[u8; 4]) -> Option<usize> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| usize::from(byte - b'0'));
    match tag {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" => Some(4),
        b"OCTA" | b"OKTA" | b"CD81" | b"FLT8" => Some(8),
        [ones, b'C', b'H', b'N'] => digit(*ones),
        [tens, ones, b'C', b'H' | b'N'] => Some(digit(*tens)? * 10 + digit(*ones)?),
        _ => None,
    }
}
