//! Resources as the engine takes them, whether from loose files or from a pack.

mod animation;
mod bitmap;
mod glyphs;
pub mod map;

pub use animation::{Animation, Cel};
pub use bitmap::{Area, Bitmap};
pub use glyphs::Glyphs;

use crate::{Palette, Samples, Sound, wire};
use alloc::{boxed::Box, vec::Vec};

/// One resource, with every pixel an index and every frame cut out.
#[derive(Clone, Debug, PartialEq)]
pub enum Asset {
    /// A picture.
    Image(Bitmap),
    /// An animation.
    Sprite(Animation),
    /// A font.
    Font(Glyphs),
    /// 256 colours.
    Palette(Box<Palette>),
    /// A sound of one or two channels.
    Sound(Sound),
    /// The file of a tune.
    Music(Vec<u8>),
    /// Any file.
    Data(Vec<u8>),
    /// A map. It needs its tileset, and then the sprites that it shows.
    Map(map::Map),
    /// The tiles of one map or more.
    Tileset(map::Tileset),
}

wire!(enum Asset {
    0 => Image(it), 1 => Sprite(it), 2 => Font(it), 3 => Palette(it), 4 => Sound(it),
    5 => Music(it), 6 => Data(it), 7 => Map(it), 8 => Tileset(it),
});
wire!(struct Sound { rate, channels, samples } if |it| it.rate != 0 && matches!(it.channels, 1 | 2));
wire!(enum Samples { 0 => U8(it), 1 => I16(it) });
