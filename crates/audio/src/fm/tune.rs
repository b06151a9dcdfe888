use super::{CHANNELS, Error, Event, Scoring, UNITS_PER_SECOND, hsc, midi, vgm};
use crate::Arc;
use alloc::{string::String, vec::Vec};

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
    /// A pointer, so that a game links only the players that it uses.
    pub(super) next: fn(&Score, &mut Cursor) -> Event,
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
    Midi(midi::Song),
}

/// A place in a tune of any kind.
#[derive(Default)]
pub(super) struct Cursor {
    pub hsc: hsc::Cursor,
    pub vgm: usize,
    pub midi: midi::Cursor,
    /// After a seek, the writes that come first, from last to first.
    pub prelude: Vec<(u16, u8)>,
}

impl Tune {
    /// Reads a file's bytes.
    ///
    /// # Errors
    /// If the file is cut short or garbled, or is for another chip.
    pub fn decode(bytes: &[u8], format: Format) -> Result<Self, Error> {
        match format {
            Format::Hsc => Self::hsc(bytes),
            Format::Vgm => Self::vgm(bytes),
        }
    }

    /// Reads a MIDI tune that `mode13-midi` has arranged.
    pub fn arranged(bytes: &[u8]) -> Result<Self, Error> {
        midi::decode(bytes).map(Self::new)
    }

    pub(crate) fn hsc(bytes: &[u8]) -> Result<Self, Error> {
        hsc::decode(bytes).map(Self::new)
    }

    pub(crate) fn vgm(bytes: &[u8]) -> Result<Self, Error> {
        vgm::decode(bytes).map(Self::new)
    }

    fn new(decoded: Decoded) -> Self {
        Self(Arc::new(decoded))
    }

    pub(super) fn is_midi(&self) -> bool {
        matches!(self.0.score, Score::Midi(_))
    }

    /// How long it takes to play through once.
    pub fn duration_ms(&self) -> u32 {
        u32::try_from(self.0.duration * 1000 / u64::from(UNITS_PER_SECOND)).unwrap_or(u32::MAX)
    }

    /// The name that it gives itself, or nothing.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// MIDI's 16, or else nine, or 18 if it needs an OPL3 to be heard in full.
    pub fn channel_count(&self) -> usize {
        match self.0.scoring {
            _ if self.is_midi() => midi::format::CHANNELS,
            Scoring::Opl2 => CHANNELS / 2,
            _ => CHANNELS,
        }
    }

    /// About how many bytes of memory it takes.
    pub fn size(&self) -> usize {
        match &self.0.score {
            Score::Hsc(song) => song.size(),
            Score::Vgm(log) => log.size(),
            Score::Midi(song) => song.size(),
        }
    }
}

impl Decoded {
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Event {
        match cursor.prelude.pop() {
            Some((register, value)) => Event::Write(register, value),
            None => (self.next)(&self.score, cursor),
        }
    }
}
