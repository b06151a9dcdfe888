use super::{CHANNELS, Error, Event, Scoring, UNITS_PER_SECOND, hsc, vgm};
use crate::Arc;
use alloc::string::String;

/// The pitch of a tune that was made for a PC's chip.
pub(super) const TRUE_PITCH: u32 = 1 << 12;

/// A kind of file. HSC has no signature, so go by the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// HSC-Tracker's `.HSC`.
    Hsc,
    /// A log of register writes: `.VGM`, or gzipped as `.VGZ`.
    Vgm,
}

/// A tune that has been checked from end to end. Its clones share the music.
#[derive(Clone, Debug)]
pub struct Tune(pub(super) Arc<Decoded>);

#[derive(Debug)]
pub(super) struct Decoded {
    pub(super) score: Score,
    pub(super) scoring: Scoring,
    /// What its frequencies are multiplied by, over [`TRUE_PITCH`].
    pub(super) pitch: u32,
    /// In [`UNITS_PER_SECOND`].
    pub(super) duration: u64,
    pub(super) title: String,
}

#[derive(Debug)]
pub(super) enum Score {
    Hsc(hsc::Song),
    Vgm(vgm::Log),
}

/// A place in a tune of either kind.
#[derive(Default)]
pub(super) struct Cursor {
    hsc: hsc::Cursor,
    vgm: usize,
}

impl Tune {
    /// Reads a file's bytes.
    ///
    /// # Errors
    /// If the file is cut short or garbled, or is for another chip.
    pub fn decode(bytes: &[u8], format: Format) -> Result<Self, Error> {
        let decoded = match format {
            Format::Hsc => hsc::decode(bytes),
            Format::Vgm => vgm::decode(bytes),
        };
        Ok(Self(Arc::new(decoded?)))
    }

    /// How long it takes to play through once.
    pub fn duration_ms(&self) -> u32 {
        u32::try_from(self.0.duration * 1000 / u64::from(UNITS_PER_SECOND)).unwrap_or(u32::MAX)
    }

    /// The name that a VGM gives itself, or nothing.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Nine, or 18 if it needs an OPL3 to be heard in full.
    pub fn channel_count(&self) -> usize {
        match self.0.scoring {
            Scoring::Opl2 => CHANNELS / 2,
            _ => CHANNELS,
        }
    }

    /// About how many bytes of memory it takes.
    pub fn size(&self) -> usize {
        match &self.0.score {
            Score::Hsc(song) => song.size(),
            Score::Vgm(log) => log.size(),
        }
    }
}

impl Decoded {
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Event {
        match &self.score {
            Score::Hsc(song) => cursor.hsc.next(song),
            Score::Vgm(log) => log.next(&mut cursor.vgm),
        }
    }
}
