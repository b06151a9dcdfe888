//! The FM sounds that stand for MIDI's instruments.

use super::general;
use alloc::{format, vec::Vec};
use mode13_audio::fm::midi::format::{DRUMS, Patch};
use mode13_core::{Error, Result};

/// A sound for each of General MIDI's programs and drums. The default is mode13's own.
#[derive(Clone, Debug)]
pub struct Bank(pub(super) Vec<Patch>);

impl Default for Bank {
    fn default() -> Self {
        Self(general::patches().collect())
    }
}

impl Bank {
    /// Reads a DMX bank (`.OP2`), or a Sound Blaster one (`.IBK`). That has no drums, so the default
    /// ones are added.
    pub fn decode(file: &[u8]) -> Result<Self> {
        let records = |at: usize, len: usize| {
            let cause = || {
                format!(
                    "byte {}: the bank is cut short, and should have {} bytes",
                    file.len(),
                    at + len
                )
            };
            file.get(at..at + len).ok_or_else(|| Error::new(cause()))
        };
        if file.starts_with(b"#OPL_II#") {
            let numbers = (0..DRUMS).chain(DRUMS + 35..=DRUMS + 81);
            Ok(Self(
                numbers
                    .zip(records(8, 175 * 36)?.as_chunks().0)
                    .flat_map(dmx)
                    .collect(),
            ))
        } else if file.starts_with(b"IBK\x1A") {
            let melodic = (0..DRUMS)
                .zip(records(4, 128 * 16)?.as_chunks::<16>().0)
                .map(|(number, it)| {
                    let operators =
                        [0, 1].map(|side| [0, 2, 4, 6, 8].map(|field| it[field + side]));
                    Patch::new(number, operators, it[10], [it[12] as i8, 0], 0)
                });
            Ok(Self(
                melodic
                    .chain(general::patches().skip(DRUMS.into()))
                    .collect(),
            ))
        } else {
            Err("this is no OP2 or IBK bank; OPL3 Bank Editor can save either".into())
        }
    }
}

/// One layer, or two.
fn dmx((number, record): (u8, &[u8; 36])) -> impl Iterator<Item = Patch> {
    let (is_fixed, has_two) = (record[0] & 1 != 0, record[0] & 4 != 0);
    let layers = record[4..]
        .as_chunks::<16>()
        .0
        .iter()
        .zip([0, record[2].wrapping_sub(128) as i8 / 2]);
    layers
        .take(1 + usize::from(has_two))
        .map(move |(it, detune)| {
            let operators = [0, 7].map(|at| {
                [
                    it[at],
                    it[at + 4] & 0xC0 | it[at + 5] & 0x3F,
                    it[at + 1],
                    it[at + 2],
                    it[at + 3],
                ]
            });
            let note = if is_fixed {
                record[3]
            } else if number >= DRUMS {
                60
            } else {
                0
            };
            // Its notes are an octave above MIDI's.
            let semitones = if is_fixed {
                12
            } else {
                (it[14] as i8).saturating_add(12)
            };
            Patch::new(number, operators, it[6], [semitones, detune], note)
        })
}
