//! From a map's file to its resources.

use super::{art::Art, document::Budget, layers, objects::Sprites, tiles::Tiles, tints, tmx};
use crate::import::{Import, Part};
use crate::{error::Result, files::Files, picture::Picture};
use mode13_formats::asset::Asset;
use std::path::Path;

/// Reads a map and the images that it needs.
pub fn read(files: &mut Files, path: &Path) -> Result<Import> {
    let mut budget = Budget::default();
    let document = tmx::load(files, path, &mut budget)?;
    let mut art = Art::new(files, budget);
    let tiles = Tiles::gather(&document, &mut art)?;
    let mut sprites = Sprites::default();
    let mut map = layers::build(&document, &tiles, &mut sprites, &mut art)?;

    let mut pictures = art.pictures;
    pictures.extend(tints::swatches(&map, &tiles, &sprites, &pictures));
    let background = document.background.filter(|&[.., alpha]| alpha != 0);
    let background = background.map(|[color @ .., _]| {
        pictures.push(Picture::of_color(color));
        pictures.len() - 1
    });
    Ok(Import::new(pictures, move |bitmaps| {
        map.background = background.map(|picture| bitmaps[picture].pixels[0]);
        let mut part = Part::from(Asset::Map(map));
        part.needs.push(Asset::Tileset(tiles.finish(&bitmaps)));
        let sprites = sprites.all.iter();
        part.needs
            .extend(sprites.map(|sprite| Asset::Sprite(sprite.finish(&bitmaps))));
        Ok(vec![part])
    }))
}
