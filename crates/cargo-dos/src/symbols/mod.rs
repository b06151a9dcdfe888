//! A program's symbol file, and what it says.

mod calls;
mod file;
mod names;
mod table;

pub use file::SymbolFile;
pub(crate) use file::keep_beside;
pub(crate) use names::{crate_of, is_standard};
pub(crate) use table::{Frame, Symbols};
