//! Orthogonal maps from Tiled: TMX, with its TSX tilesets and TX templates.

mod art;
mod data;
mod layers;
mod objects;
mod pose;
mod properties;
mod schema;
mod source;
mod tiles;
mod tints;
mod xml;

use super::{Import, Part};
use crate::Result;
use crate::files::Files;
use crate::picture::Picture;
use mode13_formats::asset::Asset;
use std::path::Path;

/// The most that a map may come to: its cells, pictures and properties together.
const MAX_MEGABYTES: usize = 128;

/// What a map's file says, before any conversion.
pub struct Summary {
    pub width: u32,
    pub height: u32,
    pub tile_width: u32,
    pub tile_height: u32,
    pub tile_layers: usize,
    pub objects: usize,
    /// The gids of the first tile layer, with their flips; `None` for an infinite map.
    pub first_gids: Option<Vec<u32>>,
}

/// Reads a map, its tilesets and its templates, but no image.
pub fn summary(files: &mut Files, path: &Path) -> Result<Summary> {
    let source::Source { map, notes } = source::load(files, path, &mut Budget::default())?;
    let objects = notes.layers.iter().map(|it| it.objects.len()).sum();
    let tile_layers: Vec<_> = notes
        .layers
        .into_iter()
        .filter_map(|it| it.chunks)
        .collect();
    let first = tile_layers.first().filter(|_| !map.infinite());
    Ok(Summary {
        width: map.width,
        height: map.height,
        tile_width: map.tile_width,
        tile_height: map.tile_height,
        tile_layers: tile_layers.len(),
        objects,
        first_gids: first.and_then(|it| it.first()).map(|it| it.gids.clone()),
    })
}

/// Reads a map and the images that it needs.
pub fn read(files: &mut Files, path: &Path) -> Result<Import> {
    let mut budget = Budget::default();
    let source = source::load(files, path, &mut budget)?;
    let mut art = art::Art::new(files, &source.notes, budget);
    let tiles = tiles::Tiles::gather(&source.map, &mut art)?;
    let mut sprites = objects::Sprites::default();
    let mut map = layers::build(&source.map, &tiles, &mut sprites, &mut art)?;

    let mut pictures = art.pictures;
    pictures.extend(tints::swatches(&map, &tiles, &sprites, &pictures));
    let background = source
        .map
        .background_color
        .filter(|it| it.alpha != 0)
        .map(|it| {
            pictures.push(Picture::of_color([it.red, it.green, it.blue]));
            pictures.len() - 1
        });
    Ok(Import::new(pictures, move |bitmaps| {
        map.background = background.map(|it| bitmaps[it].pixels[0]);
        let mut part = Part::from(Asset::Map(map));
        part.needs.push(Asset::Tileset(tiles.finish(&bitmaps)));
        let sprites = sprites.all.iter();
        part.needs
            .extend(sprites.map(|it| Asset::Sprite(it.finish(&bitmaps))));
        Ok(vec![part])
    }))
}

/// How many bytes a map has come to so far. A small file can ask for a great many.
#[derive(Default)]
struct Budget(usize);

impl Budget {
    fn spend(&mut self, bytes: usize, place: &xml::Place) -> Result<()> {
        self.0 = self.0.saturating_add(bytes);
        match self.0 <= MAX_MEGABYTES << 20 {
            true => Ok(()),
            false => Err(place.error(format!(
                "this takes the map past the limit of {MAX_MEGABYTES} MB"
            ))),
        }
    }
}

/// The nearest whole pixel. Halves go the same way on both sides of 0.
fn pixels((x, y): (f64, f64)) -> (i32, i32) {
    ((x + 0.5).floor() as i32, (y + 0.5).floor() as i32)
}
