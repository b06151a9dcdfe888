//! The score: a cell for each channel in each row.

use super::{Error, header::Header, pitch, reserve};
use alloc::{format, vec, vec::Vec};

pub const ROWS: usize = 64;

/// The numbers of the effects. Effect `Exy` is number `0x1x`, with parameter `y`.
pub mod effect {
    pub const ARPEGGIO: u8 = 0x0;
    pub const SLIDE_UP: u8 = 0x1;
    pub const SLIDE_DOWN: u8 = 0x2;
    pub const GLIDE: u8 = 0x3;
    pub const VIBRATO: u8 = 0x4;
    pub const GLIDE_AND_FADE: u8 = 0x5;
    pub const VIBRATO_AND_FADE: u8 = 0x6;
    pub const TREMOLO: u8 = 0x7;
    pub const PAN: u8 = 0x8;
    pub const OFFSET: u8 = 0x9;
    pub const FADE: u8 = 0xA;
    pub const JUMP: u8 = 0xB;
    pub const VOLUME: u8 = 0xC;
    pub const BREAK: u8 = 0xD;
    pub const EXTENDED: u8 = 0xE;
    pub const SPEED: u8 = 0xF;
    pub const NUDGE_UP: u8 = 0x11;
    pub const NUDGE_DOWN: u8 = 0x12;
    pub const GLISSANDO: u8 = 0x13;
    pub const VIBRATO_SHAPE: u8 = 0x14;
    pub const FINETUNE: u8 = 0x15;
    pub const LOOP: u8 = 0x16;
    pub const TREMOLO_SHAPE: u8 = 0x17;
    pub const COARSE_PAN: u8 = 0x18;
    pub const RETRIGGER: u8 = 0x19;
    pub const LOUDER: u8 = 0x1A;
    pub const SOFTER: u8 = 0x1B;
    pub const CUT: u8 = 0x1C;
    pub const DELAY_NOTE: u8 = 0x1D;
    pub const DELAY_ROW: u8 = 0x1E;
    pub const INVERT: u8 = 0x1F;
}

/// The default does nothing.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Cell {
    /// From 1, or 0 for none.
    pub note: u8,
    /// Likewise.
    pub instrument: u8,
    pub effect: u8,
    pub parameter: u8,
}

impl Cell {
    pub fn is_empty(self) -> bool {
        u32::from_ne_bytes([self.note, self.instrument, self.effect, self.parameter]) == 0
    }

    /// The parameter's two digits.
    pub fn digits(self) -> (u8, u8) {
        (self.parameter >> 4, self.parameter & 15)
    }
}

/// The patterns that a song plays, and what they show of the tracker that made it.
#[derive(Debug)]
pub struct Score {
    pub channels: usize,
    /// For each position in the song, its first cell.
    pub orders: Vec<usize>,
    cells: Vec<Cell>,
    /// Whether an Amiga could play it: four channels and three octaves.
    pub is_amiga: bool,
    /// A bit for each effect that appears.
    effects: u32,
}

impl Score {
    /// Patterns that are never played are not read: they may hold anything.
    pub fn read(file: &[u8], header: &Header) -> Result<Self, Error> {
        let mut patterns = header.orders.to_vec();
        patterns.sort_unstable();
        patterns.dedup();
        let size = ROWS * header.channels;
        let first_cell = |pattern| patterns.partition_point(|it| it < pattern) * size;
        let mut score = Self {
            channels: header.channels,
            orders: header.orders.iter().map(first_cell).collect(),
            cells: reserve(patterns.len() * size)?,
            is_amiga: header.channels == 4,
            effects: 0,
        };
        score.cells.resize(patterns.len() * size, Cell::default());
        let instruments = header.records().len() as u8;
        // The note for each period met so far.
        let mut notes = vec![0; 1 << 12];
        for (&pattern, cells) in patterns.iter().zip(score.cells.chunks_mut(size)) {
            let start = header.patterns_at + usize::from(pattern) * header.pattern_bytes();
            let stored = file[start..].as_chunks::<4>().0;
            for (index, (cell, &bytes)) in cells.iter_mut().zip(stored).enumerate() {
                if u32::from_ne_bytes(bytes) == 0 {
                    continue;
                }
                let fault = move |what, number| {
                    let (row, channel) = (index / header.channels, index % header.channels + 1);
                    let place = format!("pattern {pattern}, row {row}, channel {channel}");
                    let cause = format!("{place}: there is no {what} {number}");
                    Error::at(start + index * 4, cause)
                };
                let period = u16::from(bytes[0] & 15) << 8 | u16::from(bytes[1]);
                let note = &mut notes[usize::from(period)];
                if *note == 0 && period != 0 && period != 0xFFF {
                    *note = pitch::nearest_note(period)
                        .ok_or_else(|| fault("note of period", period))?;
                    score.is_amiga &= pitch::AMIGA_NOTES.contains(note);
                }
                let instrument = bytes[0] & 0xF0 | bytes[2] >> 4;
                if instrument > instruments {
                    return Err(fault("sample", instrument.into()));
                }
                let (effect, parameter) = match bytes[2] & 15 {
                    effect::EXTENDED => (0x10 | bytes[3] >> 4, bytes[3] & 15),
                    effect => (effect, bytes[3]),
                };
                score.effects |= 1 << effect;
                *cell = Cell {
                    note: *note,
                    instrument,
                    effect,
                    parameter,
                };
            }
        }
        if score.uses(effect::PAN) || score.uses(effect::COARSE_PAN) {
            settle_panning(&mut score.cells);
        }
        if header.is_old {
            translate_first_soundtracker(&mut score.cells);
        }
        Ok(score)
    }

    pub fn uses(&self, effect: u8) -> bool {
        self.effects >> effect & 1 != 0
    }

    pub fn row(&self, order: usize, row: usize) -> &[Cell] {
        let start = self.orders.get(order).map(|it| it + row * self.channels);
        let cells = start.and_then(|start| self.cells.get(start..start + self.channels));
        cells.unwrap_or_default()
    }
}

/// Brings all panning to `8xx` from 00 to FF. Some trackers' ends at 80, with A4 for surround, and
/// tunes for demos, which never get near the middle, use these effects as cues for the graphics.
fn settle_panning(cells: &mut [Cell]) {
    const SURROUND: u8 = 0xA4;
    let (mut widest, mut widest_fine) = (0, 0);
    for cell in &*cells {
        match (cell.effect, cell.parameter) {
            (effect::COARSE_PAN, place) => widest = widest.max(place * 17),
            (effect::PAN, place) if place != SURROUND => widest_fine = widest_fine.max(place),
            _ => {}
        }
    }
    let (are_cues, is_halved) = (widest.max(widest_fine) < 0x30, widest_fine <= 0x80);
    for cell in cells {
        (cell.effect, cell.parameter) = match (cell.effect, cell.parameter) {
            (effect::PAN | effect::COARSE_PAN, _) if are_cues => (effect::ARPEGGIO, 0),
            (effect::COARSE_PAN, place) => (effect::PAN, place * 17),
            (effect::PAN, SURROUND) if is_halved => (effect::PAN, 0x80),
            (effect::PAN, place) if is_halved => (effect::PAN, place.saturating_mul(2)),
            other => other,
        };
    }
}

/// The first Soundtracker had two effects: 1 for arpeggio, and 2 to slide down or up by a digit.
fn translate_first_soundtracker(cells: &mut [Cell]) {
    let fits = |cell: &Cell| matches!((cell.effect, cell.parameter), (..=2, 0) | (1, 3..) | (2, _));
    let is_too_steep_for_a_slide = |cell: &Cell| cell.parameter >= 0x20;
    if !cells.iter().all(fits) || !cells.iter().any(is_too_steep_for_a_slide) {
        return;
    }
    for cell in cells {
        (cell.effect, cell.parameter) = match (cell.effect, cell.digits()) {
            (2, (down, 0)) => (effect::SLIDE_DOWN, down),
            (2, (_, up)) => (effect::SLIDE_UP, up),
            _ => (effect::ARPEGGIO, cell.parameter),
        };
    }
}
