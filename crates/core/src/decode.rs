//! What every decoder of files shares: its error, and allocation that may fail.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// The result of decoding.
pub type Result<T> = core::result::Result<T, Error>;

/// Where in a file an error lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of a text file, counted from 1.
    Line(u32),
    /// An offset into a binary file, counted from 0.
    Byte(usize),
}

/// Why a file was refused. Displays as `line 3: cause` or `byte 128: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Where the fault is.
    pub place: Place,
    /// What is wrong there.
    pub cause: String,
}

impl Error {
    /// An error in a text file.
    pub fn at_line(line: u32, cause: impl Into<String>) -> Self {
        Self {
            place: Place::Line(line),
            cause: cause.into(),
        }
    }

    /// An error in a binary file.
    pub fn at_byte(offset: usize, cause: impl Into<String>) -> Self {
        Self {
            place: Place::Byte(offset),
            cause: cause.into(),
        }
    }

    /// The same error, for bytes that began at `start` of the file.
    pub fn after(mut self, start: usize) -> Self {
        if let Place::Byte(offset) = &mut self.place {
            *offset += start;
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Line(line) => write!(f, "line {line}: {}", self.cause),
            Place::Byte(offset) => write!(f, "byte {offset}: {}", self.cause),
        }
    }
}

impl core::error::Error for Error {}

/// An empty vector with room for `count` items. A DOS machine may have less memory than a valid
/// file needs, and that is an error rather than a panic.
pub fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    match items.try_reserve_exact(count) {
        Ok(()) => Ok(items),
        Err(_) => Err(shortage(count * size_of::<T>())),
    }
}

/// The error for an allocation of this size that failed.
#[cold]
#[inline(never)]
pub fn shortage(bytes: usize) -> Error {
    let kilobytes = bytes.div_ceil(1024);
    Error::at_byte(
        0,
        format!("not enough memory: decoding needs {kilobytes} KB"),
    )
}
