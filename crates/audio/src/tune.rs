//! Music of any format, and the table of those formats.

use crate::{fm, mixer::Sequencer, tracker};
use alloc::{boxed::Box, rc::Rc, string::String};
use core::fmt;
use mode13_core::{Error, Result};

type Decoder = fn(MusicFormat, &[u8]) -> Result<Tune>;

/// Each format, its extensions, of which the first is its name, and its decoder.
const FORMATS: [(MusicFormat, &[&str], Decoder); 3] = [
    (MusicFormat::Mod, &["MOD"], of_module),
    (MusicFormat::Hsc, &["HSC"], |format, file| {
        Ok(of_fm(format, fm::Tune::decode(file, fm::Format::Hsc)?))
    }),
    (MusicFormat::Vgm, &["VGM", "VGZ"], |format, file| {
        Ok(of_fm(format, fm::Tune::decode(file, fm::Format::Vgm)?))
    }),
];

/// A kind of music file. They are in the order of the table.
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

/// The extensions alone, as naming the table at run time would link every decoder.
const EXTENSIONS: [(MusicFormat, &[&str]); FORMATS.len()] = {
    let (mut all, mut row) = ([(FORMATS[0].0, FORMATS[0].1); FORMATS.len()], 0);
    while row < all.len() {
        assert!(FORMATS[row].0 as usize == row);
        all[row] = (FORMATS[row].0, FORMATS[row].1);
        row += 1;
    }
    all
};

impl MusicFormat {
    /// The format that has this extension, in any letter case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let matches = |known: &&str| known.eq_ignore_ascii_case(extension);
        let row = EXTENSIONS
            .iter()
            .find(|(_, known)| known.iter().any(matches));
        row.map(|&(format, _)| format)
    }

    /// The format of a file by its name. An unknown extension means MOD, as in `MOD.TITLE`.
    pub fn of_file(name: &str) -> Self {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        Self::of_extension(extension).unwrap_or(Self::Mod)
    }
}

impl fmt::Display for MusicFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(EXTENSIONS[*self as usize].1[0])
    }
}

/// The decoders of some formats. As a constant, it links no others.
pub struct Decoders([Option<Decoder>; FORMATS.len()]);

impl Decoders {
    /// `formats` has the bit `1 << format as u32` for each.
    pub const fn of(formats: u32) -> Self {
        let (mut chosen, mut row) = ([None; FORMATS.len()], 0);
        while row < chosen.len() {
            if formats >> row & 1 != 0 {
                chosen[row] = Some(FORMATS[row].2);
            }
            row += 1;
        }
        Self(chosen)
    }

    /// Decodes a file, whose `name` gives the format. The error is a cause.
    pub fn decode(&self, name: &str, bytes: &[u8]) -> Result<Tune> {
        let format = MusicFormat::of_file(name);
        let decode = self.0[format as usize].ok_or("the game was built without this format")?;
        decode(format, bytes)
    }
}

/// A piece of music, checked from end to end.
pub struct Tune {
    format: MusicFormat,
    title: String,
    duration_ms: u32,
    channels: usize,
    /// A format's sequencer is reached only through this, and so is linked only with its decoder.
    start: Box<dyn Fn(bool) -> Playable>,
}

/// A tune at its start, in the form that its device takes.
pub enum Playable {
    /// For the mixer, as [`Music`](crate::Music).
    Sampled(Box<dyn Sequencer>),
    /// For an [`fm::Player`].
    Fm(Rc<fm::Tune>),
}

fn of_module(format: MusicFormat, file: &[u8]) -> Result<Tune> {
    let module = Rc::new(tracker::Module::decode(file)?);
    Ok(Tune {
        format,
        title: module.title().into(),
        duration_ms: module.duration_ms(),
        channels: module.channels(),
        start: Box::new(move |looping| {
            Playable::Sampled(Box::new(tracker::Player::new(module.clone(), looping)))
        }),
    })
}

fn of_fm(format: MusicFormat, tune: fm::Tune) -> Tune {
    let tune = Rc::new(tune);
    Tune {
        format,
        title: tune.title().into(),
        duration_ms: tune.duration_ms(),
        channels: tune.channel_count(),
        start: Box::new(move |_| Playable::Fm(tune.clone())),
    }
}

impl Tune {
    /// Decodes a file. A `name` that ends in `.HSC`, `.VGM` or `.VGZ` gives the format, and any
    /// other means MOD. An error starts with the name.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let tune = const { Decoders::of(u32::MAX) }.decode(name, bytes);
        tune.map_err(|cause| Error::in_file(name, cause))
    }

    /// The kind of file that it came from.
    pub fn format(&self) -> MusicFormat {
        self.format
    }

    /// The title in the file, which may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How long it plays before it ends or repeats.
    pub fn duration_ms(&self) -> u32 {
        self.duration_ms
    }

    /// How many channels it has.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// What a device needs to play it from the start.
    pub fn start(&self, looping: bool) -> Playable {
        (self.start)(looping)
    }
}
