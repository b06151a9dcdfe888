use crate::{Error, Result};
use alloc::rc::Rc;
use core::fmt;
use mode13_audio::{fm, tracker::Module};
use mode13_formats::{pack::Anything, pack::Contents, wire::DAMAGED};

/// A kind of music file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MusicFormat {
    /// A ProTracker module, which is mixed and needs a Sound Blaster.
    Mod,
    /// An HSC tune, for an OPL chip.
    Hsc,
    /// A recording of an OPL chip's registers.
    Vgm,
}

impl fmt::Display for MusicFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Mod => "MOD",
            Self::Hsc => "HSC",
            Self::Vgm => "VGM",
        })
    }
}

/// A piece of music, checked from end to end.
pub struct Tune {
    pub(super) score: Score,
    format: MusicFormat,
}

pub(super) enum Score {
    Sampled(Rc<Module>),
    Fm(Rc<fm::Tune>),
}

impl Tune {
    /// Decodes a file. A `name` that ends in `.HSC`, `.VGM` or `.VGZ` gives the format, and any
    /// other means MOD. An error starts with the name.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::decode_among::<Anything>(name, bytes)
    }

    pub(crate) fn decode_among<C: Contents>(name: &str, bytes: &[u8]) -> Result<Self> {
        let fm = |format| match fm::Tune::decode(bytes, format) {
            Ok(tune) => Ok(Score::Fm(Rc::new(tune))),
            Err(cause) => Err(Error::in_file(name, cause)),
        };
        let (format, score) = match fm::Format::of_file(name) {
            Some(fm::Format::Hsc) if C::HSC => (MusicFormat::Hsc, fm(fm::Format::Hsc)?),
            Some(fm::Format::Vgm) if C::VGM => (MusicFormat::Vgm, fm(fm::Format::Vgm)?),
            None if C::MOD => {
                let module = Module::decode(bytes).map_err(|cause| Error::in_file(name, cause))?;
                (MusicFormat::Mod, Score::Sampled(Rc::new(module)))
            }
            _ => return Err(Error::in_file(name, DAMAGED)),
        };
        Ok(Self { score, format })
    }

    /// The kind of file that it came from.
    pub fn format(&self) -> MusicFormat {
        self.format
    }

    /// The title in the file, which may be empty.
    pub fn title(&self) -> &str {
        match &self.score {
            Score::Sampled(module) => module.title(),
            Score::Fm(tune) => tune.title(),
        }
    }

    /// How long it plays before it ends or repeats.
    pub fn duration_ms(&self) -> u32 {
        match &self.score {
            Score::Sampled(module) => module.duration_ms(),
            Score::Fm(tune) => tune.duration_ms(),
        }
    }

    /// How many channels it has.
    pub fn channels(&self) -> usize {
        match &self.score {
            Score::Sampled(module) => module.channels(),
            Score::Fm(tune) => tune.channel_count(),
        }
    }
}
