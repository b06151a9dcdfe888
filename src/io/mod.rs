//! Errors, the console, and the [`embedded_io`] traits that files implement.

mod error;
mod input;
mod output;

pub use embedded_io::{Read, Seek, SeekFrom, Write};
pub use error::Error;
pub use input::read_line;
pub use output::{TextWriter, stderr, stdout};

pub(crate) use output::encode_text;

/// The result of a DOS call.
pub type Result<T> = core::result::Result<T, Error>;
