use alloc::{boxed::Box, format, string::ToString};
use core::fmt::{self, Debug, Display};

/// The result of anything in a game that can fail.
pub type Result<T = ()> = core::result::Result<T, Error>;

/// A message for the player. Returned from `main`, it is printed and the exit code is 1.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<str>);

impl Error {
    /// An error that says `message`.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string().into())
    }

    /// An error about a file, whose path is shown as DOS writes it.
    pub(crate) fn in_file(path: &str, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.replace('/', "\\")).into())
    }

    /// The message.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}
