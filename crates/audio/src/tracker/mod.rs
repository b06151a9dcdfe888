//! ProTracker modules (`.MOD`), played through the mixer.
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

mod channel;
mod cursor;
mod header;
mod instrument;
mod module;
mod pattern;
mod pitch;
mod player;

pub use module::{MAX_ROWS, Module};
pub use player::Player;

use alloc::{format, string::String, vec::Vec};
use core::fmt;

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

/// An empty vector with room for `count` items. A DOS machine may lack the memory for a valid file.
fn reserve<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| {
        let kilobytes = (count * size_of::<T>()).div_ceil(1024);
        Error::at(
            0,
            format!("not enough memory: {kilobytes} KB more are needed"),
        )
    })?;
    Ok(items)
}
