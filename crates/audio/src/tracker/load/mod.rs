//! Reads each tracker's files into the one form that the sequencer plays.

mod commands;
mod it;
mod it_instruments;
mod it_samples;
mod mod_header;
mod pcm;
mod protracker;
mod s3m;
mod soundtracker;
mod xm;

pub use {it::it, protracker::protracker, s3m::s3m, xm::xm};

use super::cell::{Cell, Command};
use super::cursor::{MAX_ROWS, measure};
use super::module::{Order, Song};
use super::{Dialect, Error, Module, Player, no_memory, pitch, sample::Sample};
use crate::{Arc, Channels, MAX_TRACKS, Samples, Sound};
use alloc::{format, string::String, vec, vec::Vec};

type Result<T = ()> = core::result::Result<T, Error>;

/// Many samples can name the same bytes of a file, so its size is no bound on theirs.
const MAX_SAMPLE_BYTES: usize = 64 << 20;
const MAX_PATTERN_ROWS: usize = 1024;

/// A part of a file.
#[derive(Clone, Copy)]
struct Bytes<'a> {
    all: &'a [u8],
    /// Where it is in the file.
    at: usize,
}

impl<'a> Bytes<'a> {
    fn of(all: &'a [u8]) -> Self {
        Self { all, at: 0 }
    }

    /// `what` names it, in case the file is too short.
    fn part(self, at: usize, len: usize, what: &str) -> Result<Self> {
        let all = self.all.get(at..).and_then(|rest| rest.get(..len));
        let all =
            all.ok_or_else(|| self.fault(self.all.len(), format!("the file ends within {what}")))?;
        Ok(Self {
            all,
            at: self.at + at,
        })
    }

    /// Like the wider fields, it is 0 past the end, as some headers are cut to what they need.
    fn byte(self, at: usize) -> u8 {
        self.all.get(at).copied().unwrap_or(0)
    }

    fn word(self, at: usize) -> u16 {
        u16::from_le_bytes([self.byte(at), self.byte(at + 1)])
    }

    /// It is cut to what can be added to another without overflow.
    fn long(self, at: usize) -> usize {
        (usize::from(self.word(at)) | usize::from(self.word(at + 2)) << 16).min(1 << 29)
    }

    fn flag(self, at: usize, bit: u8) -> bool {
        self.byte(at) >> bit & 1 != 0
    }

    /// A 16-bit count of `what`.
    fn count(self, at: usize, most: usize, what: &str) -> Result<usize> {
        match self.word(at).into() {
            count if count <= most => Ok(count),
            count => Err(self.fault(at, format!("{count} {what}, where the limit is {most}"))),
        }
    }

    fn text(self, at: usize, len: usize) -> String {
        let bytes = (at..at + len)
            .map(|at| self.byte(at))
            .take_while(|&byte| byte != 0);
        let text: String = bytes
            .map(|it| char::from(if it.is_ascii_graphic() { it } else { b' ' }))
            .collect();
        text.trim_ascii().into()
    }

    #[cold]
    fn fault(self, at: usize, cause: impl Into<String>) -> Error {
        Error::at(self.at + at, cause)
    }
}

/// A song that is being read.
struct Builder {
    song: Song,
    sounds: Vec<Sound>,
    sample_bytes: usize,
    /// The pattern at each order, or `None` where a song ends.
    orders: Vec<Option<usize>>,
    /// How many channels have had a cell.
    used_channels: usize,
}

impl Builder {
    fn new(mut song: Song, orders: Vec<Option<usize>>) -> Self {
        song.rows = vec![0];
        song.orders = orders
            .iter()
            .map(|it| it.map_or(Order::End, |_| Order::Rows(0..0)))
            .collect();
        Self {
            song,
            sounds: Vec::new(),
            sample_bytes: 0,
            orders,
            used_channels: 1,
        }
    }

    /// Has `read` add a pattern's rows, if it is played. One that is not may hold anything.
    fn pattern(&mut self, number: usize, read: &mut dyn FnMut(&mut Self) -> Result) -> Result {
        if self.orders.contains(&Some(number)) {
            let start = self.song.rows.len() as u32 - 1;
            read(self)?;
            let rows = start..self.song.rows.len() as u32 - 1;
            for (order, pattern) in self.song.orders.iter_mut().zip(&self.orders) {
                if *pattern == Some(number) {
                    *order = Order::Rows(rows.clone());
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn cell(&mut self, cell: Cell) -> Result {
        let (cells, nothing) = (&mut self.song.cells, Command::default());
        if cell.note | cell.instrument != 0 || cell.column != nothing || cell.command != nothing {
            cells
                .try_reserve(1)
                .map_err(|_| no_memory(2 * size_of_val(&cells[..])))?;
            cells.push(cell);
            self.used_channels = self.used_channels.max(usize::from(cell.channel) + 1);
        }
        Ok(())
    }

    fn end_row(&mut self) {
        self.song.rows.push(self.song.cells.len() as u32);
    }

    /// Counts the memory of a sample before it is taken.
    fn allow(&mut self, bytes: usize, header: Bytes) -> Result {
        self.sample_bytes += bytes;
        match self.sample_bytes <= MAX_SAMPLE_BYTES {
            true => Ok(()),
            false => Err(header.fault(0, "the samples are above the limit of 64 MB in all")),
        }
    }

    fn sample(&mut self, mut sample: Sample, (mut left, mut right): pcm::Sides) -> Result {
        right
            .as_mut()
            .map(|right| sample.clone().lay_out(right))
            .transpose()?;
        sample.lay_out(&mut left)?;
        let (frames, channels) = match (left, right) {
            (Samples::U8(left), Some(Samples::U8(right))) => (
                Samples::U8(pcm::interleave(&left, &right)?),
                Channels::Stereo,
            ),
            (Samples::I16(left), Some(Samples::I16(right))) => (
                Samples::I16(pcm::interleave(&left, &right)?),
                Channels::Stereo,
            ),
            (left, _) => (left, Channels::Mono),
        };
        self.laid_out(sample, frames, channels);
        Ok(())
    }

    fn laid_out(&mut self, sample: Sample, frames: Samples, channels: Channels) {
        let sound = self.sounds.len();
        self.song.samples.push(Sample { sound, ..sample });
        self.sounds
            .extend(Sound::new(frames, channels, pitch::MIDDLE_RATE));
    }

    /// `orders` is where the file lists those.
    fn finish<const D: Dialect>(mut self, orders: usize) -> Result<Module> {
        let song = &mut self.song;
        if D != super::MOD {
            song.channels.truncate(self.used_channels);
        }
        song.dialect = D;
        song.cells.shrink_to_fit();
        if self.used_channels > MAX_TRACKS {
            let cause = format!(
                "{} channels, where the limit is {MAX_TRACKS}",
                self.used_channels
            );
            return Err(Error::at(orders, cause));
        }
        let mut first = song.orders.iter().take_while(|it| **it != Order::End);
        if !first.any(|it| *it != Order::Rows(0..0)) {
            return Err(Error::at(orders, "the song plays no pattern"));
        }
        let (rows, duration_ms) = measure(song).ok_or_else(|| {
            Error::at(
                orders,
                format!("pattern loops make the song longer than {MAX_ROWS} rows"),
            )
        })?;
        Ok(Module {
            song: Arc::new(self.song),
            sounds: self.sounds,
            duration_ms,
            rows,
            play: Player::play::<D>,
        })
    }
}

/// The orders of Scream Tracker and its heir, in which 254 is skipped and 255 ends a song.
fn scream_orders(list: Bytes) -> Vec<Option<usize>> {
    list.all
        .iter()
        .map(|&it| (it != 255).then_some(it.into()))
        .collect()
}
