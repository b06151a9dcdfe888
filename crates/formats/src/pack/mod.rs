//! A pack: a game's resources in one file, or at the end of its .EXE.
//!
//! It holds each resource's [bytes](mod@crate::wire), then an [`Index`], then a trailer by which it
//! is found. A pack lives no longer than its build, so only the current version is read.

mod contents;
mod index;
mod repeats;
mod stored;

pub use contents::{Anything, Contents};
pub use index::{CUT_SHORT, Entry, Index, MAX_ASSET_BYTES, MAX_PACK_BYTES, Medium, VERSION};
pub use stored::{Coding, Stored};
