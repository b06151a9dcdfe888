//! What the loaders see in a file.

use crate::files::Files;
use crate::import::{font, image, map, music, sound, swatch};
use crate::options::Options;
use crate::picture::{Picture, Pixels};
use crate::sniff::{Sort, sort_of};
use crate::{Error, Result};
use mode13_formats::{asset::Asset, manifest::Kind, pack::Index};
use std::{collections::HashSet, path::Path};

/// Named values, in the order to show them.
pub type Facts = Vec<(&'static str, Fact)>;

/// One value of [`Facts`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// A count or a size.
    Number(u64),
    /// A word, a name or a checksum.
    Text(String),
    /// The same facts of several things.
    Table(Vec<Facts>),
}

macro_rules! facts {
    ($($name:ident: $value:expr),* $(,)?) => { vec![$((stringify!($name), Fact::from($value))),*] };
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Fact {
            fn from(number: $number) -> Self {
                Self::Number(number as u64)
            }
        }
    )*};
}

numbers!(u8, u16, u32, usize);

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl FromIterator<Facts> for Fact {
    fn from_iter<I: IntoIterator<Item = Facts>>(rows: I) -> Self {
        Self::Table(rows.into_iter().collect())
    }
}

/// Describes an asset as it is before any conversion, or the resources of a manifest, a pack or an
/// .EXE as the game gets them.
///
/// A checksum is CRC-32 in hexadecimal. `rgb_crc32` covers the RGB bytes from the top, without
/// alpha, and of a sprite its first frame. `gids_crc32` covers the first tile layer's gids as
/// little-endian `u32`, and is `-` if the map has no such layer or is infinite.
pub fn inspect(path: impl AsRef<Path>) -> Result<Facts> {
    crate::files::forget_folders();
    let (path, files) = (path.as_ref(), &mut Files::default());
    let file = files.read(path)?;
    let (kind, facts) = match sort_of(path, &file)? {
        Sort::Manifest => {
            let pack = crate::pack(path)?;
            ("manifest", contents(path, &pack.bytes, &pack.index)?)
        }
        Sort::Packed(index) if file.starts_with(b"MZ") => {
            ("program", contents(path, &file, &index)?)
        }
        Sort::Packed(index) => ("pack", contents(path, &file, &index)?),
        Sort::Program => ("program", contents(path, &file, &Index::default())?),
        Sort::Asset(kind) => (kind.name(), asset(kind, files, path, &file)?),
    };
    Ok([facts!(kind: kind), facts].concat())
}

fn asset(kind: Kind, files: &mut Files, path: &Path, file: &[u8]) -> Result<Facts> {
    Ok(match kind {
        Kind::Image => picture(&image::decode_as_stored(path, file)?),
        Kind::Sprite => {
            let Some(file) = image::frames(path, file)? else {
                return asset(Kind::Image, files, path, file);
            };
            let tags = file.tags.iter();
            let tags =
                tags.map(|it| facts!(name: it.name.as_str(), first: it.first, last: it.last));
            let own = facts!(bits: file.bits, frames: file.frames.len(), duration_ms: file.frames.iter().fold(0_u32, |sum, it| sum.saturating_add(it.1)), tags: Fact::from_iter(tags));
            let first = file.frames.iter().take(1);
            first.flat_map(|it| picture(&it.0)).chain(own).collect()
        }
        Kind::Sound => {
            let sound = sound::decode(path, file.into())?;
            facts!(rate: sound.rate, channels: sound.channels, frames: sound.frames())
        }
        Kind::Music => {
            let tune = music::read(files, path, &Options::new(&[]), path)?.1;
            facts!(title: tune.title(), channels: tune.channels(), duration_ms: tune.duration_ms())
        }
        Kind::Palette => {
            let colors = swatch::read(files, path)?;
            facts!(colors: colors.len(), rgb_crc32: checksum(colors.as_flattened()))
        }
        Kind::Map => {
            let levels = map::load(files, path, &Options::new(&[]))?;
            let named = levels.iter().filter_map(|(name, map)| {
                Some([facts!(name: name.as_deref()?), level(map)].concat())
            });
            match &levels[..] {
                [(None, only)] => level(only),
                _ => facts!(levels: Fact::from_iter(named)),
            }
        }
        Kind::Font if font::is_scalable(file) => {
            let (characters, size) =
                font::describe(file).map_err(|cause| Error::in_file(path, cause))?;
            let size = size.map_or("any".into(), Fact::from);
            facts!(glyphs: characters, size: size)
        }
        Kind::Font | Kind::Data => {
            let pack = crate::pack(path)?;
            let own = pack.index.entries.iter().find(|it| it.kind == kind);
            match own.map(|entry| entry.load(&mut &pack.bytes)) {
                Some(Ok(Asset::Font(font))) => {
                    facts!(height: font.height, glyphs: font.glyphs.len())
                }
                _ => facts!(bytes: file.len()),
            }
        }
    })
}

fn level(map: &map::Document) -> Facts {
    let (mut tile_layers, mut objects) = (0_usize, 0);
    for layer in &map.layers {
        match &layer.content {
            map::Content::Tiles(_) => tile_layers += 1,
            map::Content::Objects(own) => objects += own.len(),
            map::Content::Image(..) => {}
        }
    }
    let gids = map
        .chunks()
        .next()
        .filter(|_| !map.is_infinite)
        .map(|chunk| {
            let bytes = chunk.gids.iter().flat_map(|gid| gid.to_le_bytes());
            checksum(&bytes.collect::<Vec<_>>())
        });
    facts!(
        width: map.size.0,
        height: map.size.1,
        tile_width: map.cell.0,
        tile_height: map.cell.1,
        tile_layers: tile_layers,
        objects: objects,
        gids_crc32: gids.unwrap_or("-".into()),
    )
}

fn picture(picture: &Picture) -> Facts {
    let pixels = picture.to_rgba().into_iter();
    let pixels: Vec<_> = pixels.map(|[color @ .., _]| color).collect();
    let is_indexed = matches!(picture.pixels, Pixels::Indexed { .. });
    facts!(
        width: picture.width,
        height: picture.height,
        pixels: if is_indexed { "indexed" } else { "true colour" },
        colors: pixels.iter().collect::<HashSet<_>>().len(),
        rgb_crc32: checksum(pixels.as_flattened()),
    )
}

fn contents(path: &Path, mut file: &[u8], index: &Index) -> Result<Facts> {
    let bytes = file.len();
    let rows = index.entries.iter().map(|entry| {
        let asset = entry
            .load(&mut file)
            .map_err(|it| Error::in_file(path, it))?;
        let palette = entry.palette.map(|at| index.entries[at].name.as_str());
        Ok(facts!(
            kind: if matches!(asset, Asset::Tileset(_)) { "tileset" } else { entry.kind.name() },
            name: entry.name.as_str(),
            stored: entry.coding.stored_len,
            unpacked: entry.coding.len,
            load: if entry.is_eager { "eager" } else { "lazy" },
            palette: palette.map_or("", |name| if name.is_empty() { "(own)" } else { name }),
            details: details(&asset).as_str(),
            path: entry.path.as_str(),
        ))
    });
    Ok(facts!(bytes: bytes, resources: rows.collect::<Result<Fact>>()?))
}

fn details(asset: &Asset) -> String {
    match asset {
        Asset::Image(image) => format!("{}x{}", image.width, image.height),
        Asset::Sprite(sprite) => {
            let times = sprite.frames.iter().map(|it| u64::from(it.duration_ms));
            let (count, time) = (sprite.frames.len(), times.sum::<u64>());
            format!("{count} frames, {time} ms, {:?}", sprite.play).to_lowercase()
        }
        Asset::Font(font) => format!("{} glyphs, {} high", font.glyphs.len(), font.height),
        Asset::Sound(sound) => {
            let (frames, rate, bits) = (sound.frames(), sound.rate(), sound.samples().bits());
            let channels = format!("{:?}", sound.channels()).to_lowercase();
            let looped = match sound.looped() {
                looped if looped.len() == frames => String::new(),
                looped => format!(", loop {looped:?}"),
            };
            format!("{frames} frames, {rate} Hz, {bits}-bit {channels}{looped}")
        }
        Asset::Map(map) => format!("{} layers", map.layers.len()),
        Asset::Tileset(tileset) => format!("{} tiles", tileset.tiles.len()),
        Asset::Palette(_) | Asset::Music(_) | Asset::Data(_) => String::new(),
    }
}

fn checksum(bytes: &[u8]) -> Fact {
    Fact::Text(format!("{:08x}", crc32fast::hash(bytes)))
}
