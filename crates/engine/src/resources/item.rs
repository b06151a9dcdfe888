//! Turns assets into what the drawing and mixing code takes.

use crate::map::{Map, Tiles};
use crate::{Error, Result, Tune};
use alloc::{rc::Rc, vec::Vec};
use core::any::Any;
use ia32_dos_rt::cp437;
use mode13_audio::{Channels, Samples, Sound};
use mode13_formats::asset::{Animation, Asset, Bitmap, Glyphs};
use mode13_formats::{self as formats, manifest::PlayType, pack::Contents, wire::DAMAGED};
use mode13_gfx::{Font, Frame, Image, Palette, Playback, Point, Rect, Sprite};

pub(crate) type Item = Rc<dyn Any>;
pub(crate) type Maker = fn(Asset, &[Item], &str) -> Result<(Item, usize)>;

/// What a font holds besides its glyphs.
const FONT_TABLES_BYTES: usize = 2560;

/// The resource, and about how much memory it takes. `needs` are those that it needs.
pub(super) fn make<C: Contents>(asset: Asset, needs: &[Item], path: &str) -> Result<(Item, usize)> {
    fn sized<T: 'static>(item: T, heap_bytes: usize) -> (Item, usize) {
        (Rc::new(item), size_of::<T>() + heap_bytes)
    }
    Ok(match asset {
        Asset::Image(bitmap) => {
            let bytes = bitmap.pixels.len();
            sized(image(bitmap), bytes)
        }
        Asset::Sprite(animation) => {
            let frames = animation.frames.iter();
            let bytes = frames.map(|it| size_of::<Frame>() + it.bitmap.pixels.len());
            let bytes = bytes.sum();
            sized(sprite(animation), bytes)
        }
        Asset::Font(glyphs) => {
            let bitmaps = glyphs.glyphs.iter();
            let bytes = bitmaps.map(|(_, it)| size_of::<Frame>() + it.pixels.len());
            let bytes = FONT_TABLES_BYTES + bytes.sum::<usize>();
            sized(font(glyphs), bytes)
        }
        Asset::Palette(colors) => sized(Palette::new(*colors), 0),
        Asset::Sound(decoded) => {
            let bytes = match &decoded.samples {
                formats::Samples::U8(samples) => size_of_val(&samples[..]),
                formats::Samples::I16(samples) => size_of_val(&samples[..]),
            };
            sized(sound(decoded), bytes)
        }
        Asset::Music(file) => sized(Tune::decode_among::<C>(path, &file)?, file.len()),
        Asset::Data(file) => {
            let bytes = file.len();
            sized(file, bytes)
        }
        Asset::Tileset(_) | Asset::Map(_) if !C::MAPS => return Err(Error::in_file(path, DAMAGED)),
        Asset::Tileset(tileset) => {
            let tiles = Tiles::new(tileset);
            let bytes = tiles.bytes();
            sized(tiles, bytes)
        }
        Asset::Map(map) => {
            let parts = among::<Tiles>(needs).next().zip(among(needs).next());
            let map = parts
                .ok_or("the packed map lacks its tiles or its palette")
                .and_then(|(tiles, palette)| Map::new(map, tiles, among(needs).collect(), palette))
                .map_err(|cause| Error::in_file(path, cause))?;
            let bytes = map.bytes();
            sized(map, bytes)
        }
    })
}

/// Those of `items` that are a `T`.
pub(super) fn among<T: 'static>(items: &[Item]) -> impl Iterator<Item = Rc<T>> {
    items.iter().filter_map(|it| it.clone().downcast().ok())
}

pub(crate) fn image(bitmap: Bitmap) -> Image {
    let image = Image::new(bitmap.width, bitmap.height, bitmap.pixels);
    image.expect("a bitmap has width * height pixels")
}

fn sprite(animation: Animation) -> Sprite {
    let frames = animation.frames.into_iter().map(|cel| Frame {
        image: image(cel.bitmap),
        offset: Point::new(cel.offset.0, cel.offset.1),
        duration_ms: cel.duration_ms,
    });
    let playback = match animation.play {
        PlayType::Forward => Playback::Forward,
        PlayType::PingPong => Playback::PingPong,
        PlayType::Once => Playback::Once,
    };
    let frames: Vec<_> = frames.collect();
    let sprite = Sprite::new(frames, playback).expect("an animation has a frame");
    match animation.size {
        Some((width, height)) => sprite.flipping_in(Rect::new(0, 0, width.into(), height.into())),
        None => sprite,
    }
}

fn font(font: Glyphs) -> Font {
    let glyphs = font.glyphs.into_iter();
    let glyphs = glyphs.map(|(character, bitmap)| match font.is_cp437 {
        true => (cp437::decode_glyph(character as u8), image(bitmap)),
        false => (character, image(bitmap)),
    });
    Font::new(glyphs, font.height.into(), font.spacing.into(), font.ink)
}

pub(super) fn sound(decoded: formats::Sound) -> Sound {
    let samples = match decoded.samples {
        formats::Samples::U8(samples) => Samples::U8(samples),
        formats::Samples::I16(samples) => Samples::I16(samples),
    };
    let channels = match decoded.channels {
        1 => Channels::Mono,
        _ => Channels::Stereo,
    };
    Sound::new(samples, channels, decoded.rate).expect("a decoded sound has a rate")
}
