//! Music of any format, and the table of those formats.

use crate::stream::{self, Recording};
use crate::tracker::{self, Module, load};
use crate::{fm, mixer::Sequencer};
use alloc::{boxed::Box, rc::Rc, string::String};
use core::fmt;
use mode13_core::{Error, Result};

type Decoder = fn(MusicFormat, &[u8]) -> Result<Tune>;

/// Each format, its extensions, of which the first is its name, and its decoder.
#[rustfmt::skip]
const FORMATS: [(MusicFormat, &[&str], Decoder); 8] = [
    (MusicFormat::Mod, &["MOD", "WOW", "STK", "NST"], |format, file| of_module(format, load::protracker(file))),
    (MusicFormat::Hsc, &["HSC"], |format, file| of_fm(format, fm::Tune::hsc(file))),
    (MusicFormat::Vgm, &["VGM", "VGZ"], |format, file| of_fm(format, fm::Tune::vgm(file))),
    (MusicFormat::S3m, &["S3M"], |format, file| of_module(format, load::s3m(file))),
    (MusicFormat::Xm, &["XM"], |format, file| of_module(format, load::xm(file))),
    (MusicFormat::It, &["IT"], |format, file| of_module(format, load::it(file))),
    (MusicFormat::Midi, &["MID", "MIDI", "RMI"], |format, file| of_fm(format, fm::Tune::arranged(file))),
    (MusicFormat::Recording, &["ADPCM", "OGG", "MP3", "FLAC", "WAV"], |_, _| {
        Err("a recording is streamed from a pack: list it as <music> for the build to convert".into())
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
    /// A Scream Tracker 3 module.
    S3m,
    /// A FastTracker 2 module.
    Xm,
    /// An Impulse Tracker module.
    It,
    /// A MIDI file, for an OPL chip or an MPU-401.
    Midi,
    /// Recorded sound, which is streamed from the disk.
    Recording,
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

    /// The format of a file that says so itself, whatever it is named.
    pub fn of_signature(file: &[u8]) -> Option<Self> {
        const SIGNATURES: [(usize, &[u8; 4], MusicFormat); 7] = [
            (13, b"le: ", MusicFormat::Xm),
            (0, b"IMPM", MusicFormat::It),
            (44, b"SCRM", MusicFormat::S3m),
            (0, b"MThd", MusicFormat::Midi),
            (8, b"RMID", MusicFormat::Midi),
            (0, fm::midi::format::SIGNATURE, MusicFormat::Midi),
            (0, stream::SIGNATURE, MusicFormat::Recording),
        ];
        let is_xm = file.starts_with(b"Extended ");
        let found = SIGNATURES.iter().find(|&&(at, signature, format)| {
            file.get(at..).and_then(<[u8]>::first_chunk) == Some(signature)
                && (format == Self::Xm) == is_xm
        });
        found.map(|it| it.2)
    }

    /// Whether it is played by the mixer, and not by a synthesiser.
    pub fn is_mixed(self) -> bool {
        !matches!(self, Self::Hsc | Self::Vgm | Self::Midi)
    }

    /// By its signature, or else by its name. A module without a signature can only be a MOD.
    pub fn of(name: &str, file: &[u8]) -> Self {
        Self::of_signature(file).unwrap_or_else(|| match Self::of_file(name) {
            Self::S3m | Self::Xm | Self::It => Self::Mod,
            format => format,
        })
    }
}

impl fmt::Display for MusicFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(EXTENSIONS[*self as usize].1[0])
    }
}

/// The decoders of some formats, as a pack holds them. As a constant, it links no others.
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

    /// Decodes a file, as [`Tune::decode`] does. The error is a cause.
    pub fn decode(&self, name: &str, bytes: &[u8]) -> Result<Tune> {
        let format = MusicFormat::of(name, bytes);
        let decode = self.0[format as usize].ok_or("the game was built without this format")?;
        decode(format, bytes)
    }
}

/// Where a tune is in its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The place in a module's list of patterns, or the bar of a MIDI file, from 0.
    pub order: usize,
    /// The row of the pattern, or the beat of the bar, from 0.
    pub row: u32,
    /// How many beats came before this one. A module has one on every fourth row.
    pub beat: u32,
}

impl Place {
    /// That of the row which follows `last`.
    pub(crate) fn after(last: Option<Self>, order: usize, row: u32) -> Self {
        let beat = last.map_or(0, |last| last.beat + u32::from(row.is_multiple_of(4)));
        Self { order, row, beat }
    }
}

/// A piece of music, checked from end to end. Its clones share it.
#[derive(Clone)]
pub struct Tune {
    format: MusicFormat,
    title: String,
    duration_ms: u32,
    channels: usize,
    /// A format's sequencer is reached only through this, and so is linked only with its decoder.
    start: Rc<dyn Fn(bool) -> Playable>,
}

/// Reads a little more of a recording if there is room for it, and returns whether more is needed
/// soon. No interrupt can do that, so call it at each frame. After an error, the music ends early.
pub type Feed = Box<dyn FnMut() -> Result<bool>>;

/// A tune at its start, in the form that its device takes.
pub enum Playable {
    /// For the mixer, as [`Music`](crate::Music).
    Sampled(Box<dyn Sequencer>),
    /// Likewise, and it must be fed.
    Streamed(Box<dyn Sequencer>, Feed),
    /// For an [`fm::Player`].
    Fm(Rc<fm::Tune>),
}

fn of_module(
    format: MusicFormat,
    module: core::result::Result<Module, tracker::Error>,
) -> Result<Tune> {
    let module = Rc::new(module?);
    Ok(Tune {
        format,
        title: module.title().into(),
        duration_ms: module.duration_ms(),
        channels: module.channels(),
        start: Rc::new(move |looping| {
            Playable::Sampled(Box::new(tracker::Player::new(module.clone(), looping)))
        }),
    })
}

fn of_fm(format: MusicFormat, tune: core::result::Result<fm::Tune, fm::Error>) -> Result<Tune> {
    let tune = Rc::new(tune?);
    Ok(Tune {
        format,
        title: tune.title().into(),
        duration_ms: tune.duration_ms(),
        channels: tune.channel_count(),
        start: Rc::new(move |_| Playable::Fm(tune.clone())),
    })
}

impl Tune {
    /// Decodes a module, an FM tune, or MIDI that `mode13-midi` has arranged. A file without a
    /// signature is known by its `name`, where an unknown extension means MOD. An error starts with
    /// the name.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let tune = const { Decoders::of(u32::MAX) }.decode(name, bytes);
        tune.map_err(|cause| Error::in_file(name, cause))
    }

    /// A recording of `len` bytes that [`stream::encode`] has made, which is read as it plays.
    pub fn stream(read: stream::Reader, len: usize) -> Result<Self> {
        let recording = Recording::open(read, len)?;
        Ok(Self {
            format: MusicFormat::Recording,
            title: String::new(),
            duration_ms: recording.duration_ms(),
            channels: 1,
            start: Rc::new(move |looping| recording.start(looping)),
        })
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
