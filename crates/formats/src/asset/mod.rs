//! Resources as the engine takes them, whether from loose files or from a pack.

mod animation;
mod bitmap;
mod glyphs;
pub mod map;

pub use animation::{Animation, Cel};
pub use bitmap::{Area, Bitmap};
pub use glyphs::Glyphs;

use crate::wire::{Reader, Wire};
use crate::{Palette, Result, Samples, Sound, pack::Contents, wire};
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

impl Asset {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        fn tagged(tag: u8, value: &impl Wire, out: &mut Vec<u8>) {
            out.push(tag);
            value.write(out);
        }
        match self {
            Self::Image(it) => tagged(0, it, out),
            Self::Sprite(it) => tagged(1, it, out),
            Self::Font(it) => tagged(2, it, out),
            Self::Palette(it) => tagged(3, it, out),
            Self::Sound(it) => tagged(4, it, out),
            Self::Music(it) => tagged(5, it, out),
            Self::Data(it) => tagged(6, it, out),
            Self::Map(it) => tagged(7, it, out),
            Self::Tileset(it) => tagged(8, it, out),
        }
    }

    pub(crate) fn read_among<C: Contents>(from: &mut Reader) -> Result<Self> {
        match u8::read(from)? {
            0 => Wire::read(from).map(Self::Image),
            1 => Wire::read(from).map(Self::Sprite),
            2 => Wire::read(from).map(Self::Font),
            3 => Wire::read(from).map(Self::Palette),
            4 => Wire::read(from).map(Self::Sound),
            5 => Wire::read(from).map(Self::Music),
            6 => Wire::read(from).map(Self::Data),
            7 if C::MAPS => Wire::read(from).map(Self::Map),
            8 if C::MAPS => Wire::read(from).map(Self::Tileset),
            _ => Err(from.damaged()),
        }
    }
}

wire!(struct Sound { rate, channels, samples } if |it| it.rate != 0 && matches!(it.channels, 1 | 2));
wire!(enum Samples { 0 => U8(it), 1 => I16(it) });
