//! The error that every decoder returns.

use alloc::string::String;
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
    pub(crate) fn after(mut self, start: usize) -> Self {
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
