//! Orthogonal maps from Tiled: TMX, with its TSX tilesets and TX templates.
//!
//! `tmx` reads the files into a `document`, and `convert` makes the game's map of that. The `tiled`
//! crate is not used: its errors have no lines, and it trusts the sizes that a file claims.

mod art;
mod convert;
mod data;
mod document;
mod layers;
mod node;
mod objects;
mod pose;
mod properties;
mod tiles;
mod tints;
mod tmx;

pub use convert::read;
pub use document::{Budget, Content};
pub use tmx::load;
