//! Turns assets into what the drawing and mixing code takes.

use alloc::{rc::Rc, vec::Vec};
use core::any::Any;
use ia32_dos_rt::cp437;
use mode13_audio::Decoders;
use mode13_core::{Error, Result};
use mode13_formats::asset::{Asset, Glyphs};
use mode13_formats::{manifest::Kind, pack::Contents, wire::DAMAGED, wire::Wire};
use mode13_gfx::map::{Map, StoredMap, Tiles};
use mode13_gfx::{Font, Image, Palette, Sprite};

pub(crate) type Item = Rc<dyn Any>;
pub(crate) type Maker = fn(Asset, &[Item], &str) -> Result<(Item, usize)>;

/// The resource, and about how much memory it takes. `needs` are those that it needs.
pub(super) fn make<C: Contents>(asset: Asset, needs: &[Item], path: &str) -> Result<(Item, usize)> {
    fn sized<T: 'static>(heap_bytes: usize, item: T) -> (Item, usize) {
        (Rc::new(item), size_of::<T>() + heap_bytes)
    }
    let refuse = |cause: &str| Error::in_file(path, cause);
    Ok(match asset {
        Asset::Image(image) if C::has(Kind::Image) => sized(image.pixels.len(), Image::from(image)),
        Asset::Sprite(sprite) if C::has(Kind::Sprite) => {
            sized(sprite.heap_bytes(), Sprite::from(sprite))
        }
        Asset::Font(glyphs) if C::has(Kind::Font) => sized(
            glyphs.heap_bytes(),
            font::<C>(glyphs).ok_or_else(|| refuse(DAMAGED))?,
        ),
        Asset::Palette(colors) => sized(0, Palette::new(*colors)),
        Asset::Sound(sound) if C::has(Kind::Sound) => sized(
            sound.samples().count() * usize::from(sound.samples().bits() / 8),
            sound,
        ),
        Asset::Music(file) if C::has(Kind::Music) => {
            let tune = const { Decoders::of(C::MUSIC) }.decode(path, &file);
            sized(file.len(), tune.map_err(|cause| refuse(cause.message()))?)
        }
        Asset::Data(file) if C::has(Kind::Data) => sized(file.len(), file),
        Asset::Tileset(tileset) if C::has(Kind::Map) => {
            let tiles = Tiles::from(tileset);
            sized(tiles.heap_bytes(), tiles)
        }
        Asset::Map(map) if C::has(Kind::Map) => {
            let map = link::<C>(map, needs).ok_or_else(|| refuse(DAMAGED))?;
            sized(map.heap_bytes(), map)
        }
        _ => return Err(refuse(DAMAGED)),
    })
}

/// Those of `items` that are a `T`.
pub(super) fn among<T: 'static>(items: &[Item]) -> impl Iterator<Item = Rc<T>> {
    items.iter().filter_map(|item| item.clone().downcast().ok())
}

fn link<C: Contents>(mut map: StoredMap, needs: &[Item]) -> Option<Map> {
    let sprites: Vec<_> = among(needs).collect();
    let extras = core::mem::take(&mut map.art);
    let mut map = map.link(among(needs).next()?, among(needs).next()?, &sprites)?;
    if C::MAP_EFFECTS && !extras.effects.is_empty() {
        map.enable_effects(Wire::from_bytes(extras.effects).ok()?, sprites);
    }
    if C::MAP_SHAPES && !extras.shapes.is_empty() {
        map.enable_shapes(Wire::from_bytes(extras.shapes).ok()?)?;
    }
    Some(map)
}

fn font<C: Contents>(font: Glyphs) -> Option<Font> {
    let glyphs = font.glyphs.into_iter();
    let glyphs = glyphs.map(|(character, bitmap)| match font.is_cp437 {
        true => (cp437::decode_glyph(character as u8), Image::from(bitmap)),
        false => (character, Image::from(bitmap)),
    });
    let plain = Font::new(glyphs, font.height.into(), font.spacing.into(), font.ink);
    if !C::PLACEMENTS || font.placements.is_empty() {
        return Some(plain);
    }
    Some(plain.with_placements(font.placements.into_vec().ok()?))
}
