//! Stores each resource in the way that loads fastest on a 386.

use super::{contents::Contents, repeats};
use crate::error::{Error, Result};
use crate::memory::reserve;
use crate::wire::{DAMAGED, Reader};
use crate::{asset::Asset, pcx::rle, wire};
use alloc::vec::Vec;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use mode13_audio::{Samples, stream};

/// What a byte costs from a disk of 600 KB a second, at 6,000 cycles a millisecond.
const DISK_CYCLES_PER_BYTE: usize = 10;

/// A resource as a pack stores it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stored {
    /// What goes in the body of the pack.
    pub bytes: Vec<u8>,
    /// What goes in its index.
    pub coding: Coding,
}

/// How stored bytes become a resource.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coding {
    /// How many they are.
    pub stored_len: usize,
    /// If they are deflated as well, how many they inflate to.
    pub inflated_len: Option<usize>,
    /// How many they expand to.
    pub len: usize,
    method: Method,
    /// What comes before them, if they are the pixels, samples or file that the resource ends in.
    /// Those are then read straight into the memory that they keep.
    head: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Method {
    Plain,
    Runs,
    Repeats,
    Streamed,
}

wire!(struct Stored { bytes, coding });
wire!(struct Coding { stored_len, inflated_len, len, method, head });
wire!(enum Method { 0 => Plain, 1 => Runs, 2 => Repeats, 3 => Streamed });

impl Stored {
    /// Compresses the asset if that makes it no slower to load.
    pub fn new(asset: &Asset) -> Self {
        let mut head = Vec::new();
        asset.write(&mut head);
        let plain = head.split_off(tail_len(asset).map_or(0, |len| head.len() - len));
        head.shrink_to_fit();
        let len = plain.len();
        if matches!(asset, Asset::Music(file) if file.starts_with(stream::SIGNATURE)) {
            return Self::of(plain, len, Method::Streamed, head);
        }
        let (repeated, repeat_cycles) = repeats::compress(&plain);
        let mut choices = Vec::from([(Method::Repeats, repeated, repeat_cycles)]);
        if let Asset::Image(_) = asset {
            let mut runs = Vec::new();
            rle::compress(&plain, &mut runs);
            let run_cycles = len + 3 * runs.len();
            // Even from an emulator's instant disk, an image must be no slower than its PCX.
            choices.retain(|_| repeat_cycles <= run_cycles);
            // Runs are only as fast as that, so they must win clearly.
            choices.push((Method::Runs, runs, run_cycles + run_cycles / 4));
        }
        let cost = |bytes: &[u8], cycles| bytes.len() * DISK_CYCLES_PER_BYTE + cycles;
        let faster = choices
            .into_iter()
            .filter(|(_, bytes, cycles)| cost(bytes, *cycles) < cost(&plain, 0));
        let best = faster.min_by_key(|(_, bytes, cycles)| cost(bytes, *cycles));
        let (method, bytes, _) = best.unwrap_or((Method::Plain, plain, 0));
        Self::of(bytes, len, method, head)
    }

    fn of(bytes: Vec<u8>, len: usize, method: Method, head: Vec<u8>) -> Self {
        let coding = Coding {
            stored_len: bytes.len(),
            inflated_len: None,
            len,
            method,
            head,
        };
        Self { bytes, coding }
    }
}

fn tail_len(asset: &Asset) -> Option<usize> {
    match asset {
        Asset::Image(image) => Some(image.pixels.len()),
        Asset::Music(file) | Asset::Data(file) => Some(file.len()),
        Asset::Sound(sound) => match sound.samples() {
            Samples::U8(samples) => Some(samples.len()),
            Samples::I16(_) => None,
        },
        _ => None,
    }
}

fn inflate(deflated: &[u8], len: usize) -> Result<Vec<u8>> {
    let mut bytes = reserve(len)?;
    bytes.resize(len, 0);
    match decompress_slice_iter_to_slice(&mut bytes, [deflated].into_iter(), false, true) {
        Ok(filled) if filled == len => Ok(bytes),
        _ => Err(Error::at_byte(0, DAMAGED)),
    }
}

impl Coding {
    /// Whether they are a recording, which is read in parts as it plays, and so is never deflated.
    pub fn is_streamed(&self) -> bool {
        self.method == Method::Streamed
    }

    pub(super) fn decode<C: Contents>(&self, stored: Vec<u8>) -> Result<Asset> {
        let plain = self.expand(match self.inflated_len {
            Some(len) if C::DEFLATED => inflate(&stored, len)?,
            _ => stored,
        })?;
        let (bytes, tail) = match self.head.is_empty() {
            true => (plain, Vec::new()),
            false => (self.head.clone(), plain),
        };
        Reader::read_whole(bytes, tail, |from| Asset::read_among(C::KINDS, from))
    }

    fn expand(&self, stored: Vec<u8>) -> Result<Vec<u8>> {
        if matches!(self.method, Method::Plain | Method::Streamed) {
            return Ok(stored);
        }
        let mut plain = reserve(self.len)?;
        let filled = match self.method {
            Method::Runs => rle::expand(&stored, &mut plain, self.len).map(drop),
            _ => repeats::expand(&stored, &mut plain, self.len),
        };
        filled.map_or_else(|| Err(Error::at_byte(0, DAMAGED)), |()| Ok(plain))
    }
}

#[test]
fn a_coding_keeps_no_room_for_its_resource() {
    let coding = Stored::new(&Asset::Data(alloc::vec![7; 100_000])).coding;
    assert!(coding.head.capacity() < 100);
}
