use super::cell::Cell;
use super::{Dialect, Error, Player, envelope::Instrument, load, sample::Sample};
use crate::{Arc, MusicFormat, Sound, Track};
use alloc::{string::String, vec::Vec};
use core::ops::Range;

/// A tune, checked and ready for any number of [`Player`]s.
#[derive(Clone, Debug)]
pub struct Module {
    pub(super) song: Arc<Song>,
    /// One for each sample.
    pub(super) sounds: Vec<Sound>,
    pub(super) duration_ms: u32,
    /// How many are played before the song repeats.
    pub(super) rows: u32,
    /// Plays a tick in its dialect.
    pub(super) play: fn(&mut Player, &mut [Track]),
}

#[derive(Debug, Default)]
pub struct Song {
    pub title: String,
    pub dialect: Dialect,
    pub rules: Rules,
    pub channels: Vec<Placement>,
    pub orders: Vec<Order>,
    /// The order that follows the last.
    pub restart: usize,
    /// Where each row's cells begin, and then where the last one's end.
    pub rows: Vec<u32>,
    /// Those that are not empty.
    pub cells: Vec<Cell>,
    pub samples: Vec<Sample>,
    /// If there are none, cells name samples.
    pub instruments: Vec<Instrument>,
    /// What each of Impulse Tracker's 16 chosen and 128 fixed macros does to the filter.
    pub macros: Vec<Macro>,
    /// Ticks in a row.
    pub speed: u8,
    /// A tick lasts 2.5 seconds over this.
    pub tempo: u16,
    /// From 0 to 128.
    pub global_volume: u8,
    /// 128 leaves a sample as loud as it is, on the side that it is panned to.
    pub gain: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Among the song's rows. If there are none, it is skipped.
    Rows(Range<u32>),
    /// The song ends here, and another may follow.
    End,
}

/// How a channel starts.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// From 0 to 256.
    pub pan: u16,
    /// From 0 to 64.
    pub volume: u8,
    pub is_surround: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Macro {
    pub cutoff: Option<Setting>,
    pub resonance: Option<Setting>,
}

#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Fixed(u8),
    Parameter,
    Volume,
    Note,
}

/// What varies between the files of one format.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Slides go by semitones, and not by periods.
    pub is_linear: bool,
    /// Slides stay within three octaves, and a MOD has ProTracker's habits.
    pub is_amiga: bool,
    /// Fades act on the first tick too.
    pub has_fast_fades: bool,
    /// Scream Tracker itself saved it.
    pub is_scream_tracker: bool,
    /// Panning keeps the power, and not the sum, of the two sides.
    pub pans_by_power: bool,
    /// Impulse Tracker's "old effects".
    pub has_old_effects: bool,
    /// Its "compatible Gxx".
    pub has_compatible_glides: bool,
    /// OpenMPT's extended range of cutoffs.
    pub has_wide_filter: bool,
    /// Samples are rewritten as they play.
    pub inverts: bool,
}

impl Song {
    #[inline]
    pub fn row(&self, row: u32) -> &[Cell] {
        match self.rows.get(row as usize..) {
            Some(&[start, end, ..]) => self.cells.get(start as usize..end as usize),
            _ => None,
        }
        .unwrap_or_default()
    }
}

impl Placement {
    pub const fn at(pan: u16) -> Self {
        Self {
            pan,
            volume: 64,
            is_surround: false,
        }
    }
}

impl Module {
    /// Reads a MOD, S3M, XM or IT file, whichever it is.
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        match MusicFormat::of_signature(file) {
            Some(MusicFormat::S3m) => load::s3m(file),
            Some(MusicFormat::Xm) => load::xm(file),
            Some(MusicFormat::It) => load::it(file),
            _ => load::protracker(file),
        }
    }

    /// Its name, which may be empty. What is not printable ASCII becomes a space.
    pub fn title(&self) -> &str {
        &self.song.title
    }

    /// How many channels its patterns have.
    pub fn channels(&self) -> usize {
        self.song.channels.len()
    }

    /// The milliseconds until it ends, or comes back to a row that it has played.
    pub fn duration_ms(&self) -> u32 {
        self.duration_ms
    }
}
