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
mod error;
mod escape;
mod file;
mod picture;
mod saves;
mod scores;
mod settings;
#[cfg(feature = "serde")]
mod values;

pub(crate) use error::or_warn;
pub use error::{Error, ErrorKind, Result};
pub use file::SafeFile;
pub(crate) use file::read_config;
pub use picture::save_picture;
pub(crate) use picture::save_screenshot;
pub use saves::{Save, SaveSlots, Slot};
pub use scores::{HighScores, Score};
pub use settings::Settings;
