//! What `cargo dos watch` and a game tell each other, through files on a drive of their own.

use crate::wire;
use alloc::{format, string::String, vec::Vec};

/// The drive's letter.
pub const DRIVE: char = 'W';
/// The file of [`Orders`], which the tool replaces whole.
pub const ORDERS: &str = "ORDERS";
/// The file to which the game adds its [`News`].
pub const NEWS: &str = "NEWS";

/// What the game is to be running.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    /// It rises when there is a new program.
    pub build: u32,
    /// It rises when play is to start from the beginning.
    pub play: u32,
    /// Whether a new program goes on from where the old one was.
    pub replays: bool,
    /// The emulator's `cycles` setting, which a replay raises for a while.
    pub cycles: String,
    /// It rises when there is a new pack. At 0 the game has only its own.
    pub pack: u32,
    /// For each entry of the pack, a checksum of it and of those that it needs.
    pub marks: Vec<u32>,
    /// Why the latest edit could not be built, or nothing.
    pub problem: String,
}

wire!(struct Orders { build, play, replays, cycles, pack, marks, problem });

/// A part of a play, in which a map had other tiles than it has now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Era {
    /// The map's name.
    pub map: String,
    /// The pack that has it as it was.
    pub pack: u32,
    /// The first update that saw the next version.
    pub until: u32,
}

wire!(struct Era { map, pack, until });

impl Orders {
    /// The file that holds one version of the resources.
    pub fn pack_file(pack: u32) -> String {
        format!("{pack}.PAK")
    }

    /// The file that holds the input of this play.
    pub fn recording_file(&self) -> String {
        format!("{}.REC", self.play)
    }

    /// The file that holds its [`Era`]s.
    pub fn eras_file(&self) -> String {
        format!("{}.ERA", self.play)
    }
}

/// One line from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News<'a> {
    /// It has started, and follows the orders.
    Started,
    /// It has read a loose file.
    Read(&'a str),
    /// Its replays will read this pack.
    Needs(u32),
    /// A verb and the rest of a message for the user.
    Said(&'a str, &'a str),
}

impl<'a> News<'a> {
    /// The line, with its ending.
    pub fn encode(self) -> String {
        match self {
            Self::Started => "\n".into(),
            Self::Needs(pack) => format!("{pack}\n"),
            Self::Read(path) => format!("\t{path}\n"),
            Self::Said(verb, text) => format!("{verb}\t{}\n", text.replace('\n', " ")),
        }
    }

    /// From a line without its ending.
    pub fn decode(line: &'a str) -> Self {
        match line.split_once('\t') {
            None => line.parse().map_or(Self::Started, Self::Needs),
            Some(("", path)) => Self::Read(path),
            Some((verb, text)) => Self::Said(verb, text),
        }
    }
}
