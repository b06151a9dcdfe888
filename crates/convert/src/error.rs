use mode13_formats as formats;
use std::{fmt, path::Path};

/// The result of reading or converting.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong, as the file, the line or byte where there is one, and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// `message` names the file.
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// `cause` may be a [`formats::Error`], which brings its place.
    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn at_line(path: &Path, line: u32, cause: impl fmt::Display) -> Self {
        Self::in_file(path, formats::Error::at_line(line, cause.to_string()))
    }

    /// Several errors, one to a line.
    pub(crate) fn all(errors: &[Self]) -> Self {
        let lines: Vec<_> = errors.iter().map(|error| error.0.as_str()).collect();
        Self(lines.join("\n"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
