use super::cursor::{Cursor, NORMAL_TEMPO};
use super::header::{Header, MAX_ORDERS, TITLE_BYTES};
use super::pattern::{ROWS, Score};
use super::{Error, instrument::Instrument};
use crate::{Arc, Sound};
use alloc::{format, string::String, vec, vec::Vec};
use core::num::NonZeroU8;

/// The most rows that a song may play before it ends or repeats: four times the longest song without
/// pattern loops, and over an hour at the usual speed.
pub const MAX_ROWS: u32 = 4 * (MAX_ORDERS * ROWS) as u32;

/// A tune, checked and ready for any number of [`Player`](super::Player)s.
#[derive(Clone, Debug)]
pub struct Module {
    title: String,
    duration_ms: u32,
    pub(super) score: Arc<Score>,
    pub(super) instruments: Vec<Instrument>,
    /// One for each instrument.
    pub(super) sounds: Vec<Sound>,
    pub(super) start: Cursor,
    /// How many are played before the song repeats.
    pub(super) rows: u32,
}

impl Module {
    /// Reads a MOD file of 1 to 32 channels, with 31 samples or 15.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        let header = Header::read(file)?;
        let score = Score::read(file, &header)?;
        let start = start_of(&header);
        let (rows, duration_ms) = measure(&score, start.clone()).ok_or_else(|| {
            let cause = format!("pattern loops make the song longer than {MAX_ROWS} rows");
            Error::at(header.orders_at, cause)
        })?;
        let mut rest = &file[header.samples_at..];
        let (mut instruments, mut sounds) = (Vec::new(), Vec::new());
        for (index, record) in header.records().enumerate() {
            let data;
            (data, rest) = rest.split_at(record.length.min(rest.len()));
            let (instrument, sound) = Instrument::new(index, &record, data, score.is_amiga)?;
            instruments.push(instrument);
            sounds.extend(sound);
        }
        let title: String = file[..TITLE_BYTES]
            .iter()
            .take_while(|&&byte| byte != 0)
            .map(|&byte| char::from(if byte.is_ascii_graphic() { byte } else { b' ' }))
            .collect();
        Ok(Self {
            title: title.trim_ascii().into(),
            duration_ms,
            score: Arc::new(score),
            instruments,
            sounds,
            start,
            rows,
        })
    }

    /// Its name, which may be empty. What is not printable ASCII becomes a space.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How many notes it can play at once.
    pub fn channels(&self) -> usize {
        self.score.channels
    }

    /// The milliseconds until it ends, or comes back to a row that it has played.
    pub fn duration_ms(&self) -> u32 {
        self.duration_ms
    }
}

fn start_of(header: &Header) -> Cursor {
    /// What Soundtracker writes for 50 ticks a second, and its heirs for no restart.
    const UNSET: u8 = 120;
    match header.restart {
        0 | UNSET => Cursor::new(0, NORMAL_TEMPO),
        // Soundtracker's ticks are (240 - this) * 122 cycles of a 709,379 Hz timer.
        pace @ ..=183 if header.is_old => {
            let tempo = 709_379 * 5 / (2 * 122 * (240 - u32::from(pace)));
            Cursor::new(0, NonZeroU8::new(tempo as u8).unwrap_or(NORMAL_TEMPO))
        }
        order if usize::from(order) < header.orders.len() => {
            Cursor::new(order.into(), NORMAL_TEMPO)
        }
        _ => Cursor::new(0, NORMAL_TEMPO),
    }
}

/// The rows and milliseconds until a row comes round again, other than by a pattern loop.
fn measure(score: &Score, mut cursor: Cursor) -> Option<(u32, u32)> {
    let mut is_played = vec![[false; ROWS]; score.orders.len()];
    let mut ticks_by_tempo = [0_u32; 256];
    for rows in 0..=MAX_ROWS {
        let played = &mut is_played[cursor.order][cursor.row];
        if !cursor.is_in_loop() && core::mem::replace(played, true) {
            let used = (0..).zip(ticks_by_tempo).filter(|&(_, ticks)| ticks > 0);
            let micros = used.map(|(tempo, ticks)| u64::from(ticks) * 2_500_000 / tempo);
            return Some((rows, (micros.sum::<u64>() / 1000) as u32));
        }
        cursor.step(score);
        ticks_by_tempo[usize::from(cursor.tempo.get())] += cursor.ticks();
    }
    None
}
