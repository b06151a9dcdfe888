//! Errors, the console, and the [`embedded_io`] traits that files implement.

mod console;
mod error;
mod input;
mod output;

pub use console::hold_screen_output;
pub use embedded_io::{Read, Seek, SeekFrom, Write};
pub use error::Error;
pub use input::read_line;
pub use output::{TextWriter, stderr, stdout};

#[cfg(side = "protected")]
pub(crate) use console::{is_nul, is_terminal};
pub(crate) use console::{is_screen, write_to};
pub(crate) use output::{STDERR, encode_text};

/// The result of a DOS call.
pub type Result<T> = core::result::Result<T, Error>;
