use super::{animation::Animation, bitmap::Bitmap, glyphs::Glyphs, map::Tileset};
use crate::wire::{Reader, Wire};
use crate::{image::Palette, manifest::Kind, wire};
use alloc::{boxed::Box, vec::Vec};
use mode13_audio::{Channels, Samples, Sound};
use mode13_gfx::map::StoredMap;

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
    Map(StoredMap),
    /// The tiles of one map or more.
    Tileset(Tileset),
}

impl Asset {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        fn tagged(tag: u8, value: &impl Wire, out: &mut Vec<u8>) {
            out.push(tag);
            value.write(out);
        }
        match self {
            Self::Image(value) => tagged(0, value, out),
            Self::Sprite(value) => tagged(1, value, out),
            Self::Font(value) => tagged(2, value, out),
            Self::Palette(value) => tagged(3, value, out),
            Self::Sound(value) => tagged(4, value, out),
            Self::Music(value) => tagged(5, value, out),
            Self::Data(value) => tagged(6, value, out),
            Self::Map(value) => tagged(7, value, out),
            Self::Tileset(value) => tagged(8, value, out),
        }
    }

    /// `kinds` has the bits of those that may come. As a constant, it links the readers of no others.
    #[inline(always)]
    pub(crate) fn read_among(kinds: u32, from: &mut Reader) -> Option<Self> {
        let has = |kind: Kind| kinds & kind.bit() != 0;
        match u8::read(from)? {
            0 if has(Kind::Image) => Wire::read(from).map(Self::Image),
            1 if has(Kind::Sprite) => Wire::read(from).map(Self::Sprite),
            2 if has(Kind::Font) => Wire::read(from).map(Self::Font),
            3 => Wire::read(from).map(Self::Palette),
            4 if has(Kind::Sound) => Wire::read(from).map(Self::Sound),
            5 if has(Kind::Music) => Wire::read(from).map(Self::Music),
            6 if has(Kind::Data) => Wire::read(from).map(Self::Data),
            7 if has(Kind::Map) => Wire::read(from).map(Self::Map),
            8 if has(Kind::Map) => Wire::read(from).map(Self::Tileset),
            _ => None,
        }
    }
}

impl Wire for Sound {
    fn write(&self, out: &mut Vec<u8>) {
        (self.rate(), self.channels()).write(out);
        (self.looped().start, self.looped().end).write(out);
        self.samples().write(out);
    }

    fn read(from: &mut Reader) -> Option<Self> {
        let (rate, channels) = Wire::read(from)?;
        let (start, end) = Wire::read(from)?;
        let sound = Self::new(Wire::read(from)?, channels, rate)?;
        match end {
            0 => Some(sound),
            _ => sound.with_loop(start..end),
        }
    }
}

wire!(enum Channels { 1 => Mono, 2 => Stereo });
wire!(enum Samples { 0 => U8(values), 1 => I16(values) });
