//! Modules from trackers (MOD, S3M, XM and IT), played through the mixer.
//!
//! ```no_run
//! # use mode13_audio::{Mixer, Music, tracker::{Error, Module, Player}};
//! # use std::rc::Rc;
//! # fn play(mixer: &mut Mixer, file: &[u8]) -> Result<(), Error> {
//! let player = Player::new(Rc::new(Module::decode(file)?), true);
//! mixer.replace_music(Some(Music::new(Box::new(player), mixer.rate())));
//! # Ok(())
//! # }
//! ```

mod cell;
mod channel;
mod cursor;
mod envelope;
pub(crate) mod load;
mod module;
pub(crate) mod pitch;
mod player;
mod sample;
mod voice;
mod wave;

pub use cursor::MAX_ROWS;
pub use module::Module;
pub use player::Player;

use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// Whose rules a module is played by. The sequencer takes it as a constant, so that a game has no
/// code for the trackers that it does not use.
type Dialect = u8;
const MOD: Dialect = 0;
const S3M: Dialect = 1;
const XM: Dialect = 2;
const IT: Dialect = 3;

/// Whether a dialect is Scream Tracker's, or that of its heir.
const fn is_scream(dialect: Dialect) -> bool {
    dialect == S3M || dialect == IT
}

/// Why a file is not a module that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Where the fault is, in bytes from the start of the file.
    pub offset: usize,
    /// What is wrong there.
    pub cause: String,
}

impl Error {
    fn at(offset: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { offset, cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "byte {}: {}", self.offset, self.cause)
    }
}

impl core::error::Error for Error {}

/// Makes room for `count` more items. A DOS machine may lack the memory for a valid file.
fn reserve<T>(items: &mut Vec<T>, count: usize) -> Result<(), Error> {
    (items.try_reserve_exact(count)).map_err(|_| no_memory((items.len() + count) * size_of::<T>()))
}

#[cold]
fn no_memory(bytes: usize) -> Error {
    let kilobytes = bytes.div_ceil(1024);
    Error::at(
        0,
        format!("not enough memory: {kilobytes} KB more are needed"),
    )
}
