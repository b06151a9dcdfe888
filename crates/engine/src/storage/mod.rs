//! What a game keeps between runs: settings, high scores and saved games.
//!
//! A save that fails or is cut short leaves the last good copy readable. The next save keeps a
//! damaged file under another name, and a file from a newer version is never replaced. `open` logs
//! any trouble and goes on, where `load` returns an error. Under `/REPLAY`, saves go to memory and the disk is only read.
//!
//! ```
//! use mode13::storage::Settings;
//!
//! let outcome = mode13::headless::Headless::new().run(|| {
//!     let mut settings = Settings::open("GAME.INI");
//!     let runs: u32 = settings.get_or("Player", "Runs", 0);
//!     settings.store("Player", "Runs", runs + 1);
//!     Ok(mode13::ExitCode::SUCCESS)
//! });
//! assert!(outcome.file("GAME.INI").unwrap().ends_with(b"[Player]\r\nRuns=1\r\n"));
//! ```

mod document;
mod envelope;
mod escape;
mod file;
mod picture;
mod saves;
mod scores;
mod settings;

pub use file::SafeFile;
pub use picture::save_picture;
pub(crate) use picture::save_screenshot;
pub use saves::{Save, SaveSlots, Slot};
pub use scores::{HighScores, Score};
pub use settings::Settings;

use alloc::{format, string::String, string::ToString};
use core::fmt::{self, Display};

/// The result of loading or saving. `?` turns its error into the engine's.
pub type Result<T = ()> = core::result::Result<T, Error>;

/// Why a file was not loaded or saved. It displays as the file's name and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: crate::Error,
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
    fn in_file(self, path: &str, cause: impl Display) -> Error {
        Error {
            kind: self,
            message: crate::Error::in_file(path, cause),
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

fn refuse_newer(path: &str, what: &str, found: u32, known: u16) -> Result {
    if found <= known.into() {
        return Ok(());
    }
    let cause = format!("needs a newer game: its {what} is {found}, and this game's is {known}");
    Err(ErrorKind::Newer.in_file(path, cause))
}

/// A player's name or a save's title, whose length must fit in a byte.
fn short_text(path: &str, what: &str, text: &str) -> Result<String> {
    match u8::try_from(text.len()) {
        Ok(_) => Ok(text.to_string()),
        Err(_) => Err(ErrorKind::Value.in_file(path, format!("{what} is over 255 bytes long"))),
    }
}
