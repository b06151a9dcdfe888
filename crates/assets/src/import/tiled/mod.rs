//! Orthogonal maps from Tiled: TMX, with its TSX tilesets and TX templates.
//!
//! `tmx` reads the files into a `document`, and `convert` makes the game's map of that. The `tiled`
//! crate is not used: its errors have no lines, and it trusts the sizes that a file claims.

mod art;
mod collision;
mod convert;
mod data;
mod document;
mod effects;
mod layers;
mod node;
mod objects;
mod outline;
mod place;
mod pose;
mod project;
mod properties;
mod terrains;
mod tiles;
mod tints;
mod tmx;
mod translucency;

pub use convert::read;
pub use document::Content;
pub use place::Budget;
pub use tmx::load;
