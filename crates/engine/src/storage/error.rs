//! What can go wrong with a stored file.

use alloc::{format, string::String, string::ToString};
use core::fmt::{self, Display};

/// The result of loading or saving. `?` turns its error into the engine's.
pub type Result<T = ()> = core::result::Result<T, Error>;

/// Why a file was not loaded or saved. It displays as the file's name and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: mode13_core::Error,
}

/// What a game may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The disk is full, protected or faulty.
    Disk,
    /// The file is not as it was saved, or is of another kind.
    Damaged,
    /// A newer version of the game wrote the file.
    Newer,
    /// One value is unusable, or past a limit.
    Value,
}

impl Error {
    /// Which kind of trouble it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    pub(super) fn in_file(self, path: &str, cause: impl Display) -> Error {
        Error {
            kind: self,
            message: mode13_core::Error::in_file(path, cause),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl core::error::Error for Error {}

// For `?`.
impl Unpin for Error {}

/// For the calls after which a game goes on, whatever the disk does.
pub(crate) fn or_warn<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(warn).ok()
}

fn warn(error: &Error) {
    log::warn!("{error}");
}

pub(super) fn refuse_newer(path: &str, what: &str, found: u32, known: u16) -> Result {
    if found <= known.into() {
        return Ok(());
    }
    let cause = format!("needs a newer game: its {what} is {found}, and this game's is {known}");
    Err(ErrorKind::Newer.in_file(path, cause))
}

/// A player's name or a save's title, whose length must fit in a byte.
pub(super) fn short_text(path: &str, what: &str, text: &str) -> Result<String> {
    match u8::try_from(text.len()) {
        Ok(_) => Ok(text.to_string()),
        Err(_) => Err(ErrorKind::Value.in_file(path, format!("{what} is over 255 bytes long"))),
    }
}
