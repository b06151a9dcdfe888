//! Resources as the engine takes them, whether from loose files or from a pack.

mod animation;
mod any;
mod bitmap;
mod glyphs;
mod map;

pub use animation::{Animation, Cel};
pub use any::Asset;
pub use bitmap::Bitmap;
pub use glyphs::{Glyphs, Placements};
pub use map::Tileset;
