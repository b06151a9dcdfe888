//! From a map's document to its resources.

use super::{art::Art, document::Document, layers, objects::Sprites, tiles::Tiles, tints};
use super::{collision, effects, place::Budget, translucency::Translucency};
use crate::import::{Import, Part};
use crate::{error::Result, files::Files, picture::Picture};
use mode13_formats::asset::{Animation, Asset, Cel};
use mode13_formats::wire::Wire;
use mode13_gfx::{Playback, map::StoredShapes};

/// Reads the images that a map needs.
pub fn import(document: &Document, files: &mut Files, budget: &mut Budget) -> Result<Import> {
    let mut art = Art::new(files, budget);
    let mut tiles = Tiles::gather(document, &mut art)?;
    let mut sprites = Sprites::default();
    let (mut map, mut boxes) = layers::build(document, &tiles, &mut sprites, &mut art)?;

    collision::add_hierarchy(&mut boxes, &mut tiles.shapes.nodes);
    if tiles.shapes != StoredShapes::default() {
        map.art.shapes = tiles.shapes.to_bytes();
    }

    let mut pictures = art.pictures;
    let translucency = Translucency::of(&pictures);
    let effects = effects::plan(
        document,
        &mut map,
        (&tiles, &sprites, &pictures),
        &translucency,
    )?;
    let background = document.background.filter(|&[.., alpha]| alpha != 0);
    if let Some(effects) = &effects {
        map.art.effects = effects.to_bytes();
        pictures.extend(tints::swatches(
            &map, background, &tiles, &sprites, &pictures,
        ));
    }
    let background = background.map(|[color @ .., _]| {
        pictures.push(Picture::of_color(color));
        pictures.len() - 1
    });
    Ok(Import::new(pictures, move |bitmaps| {
        map.background = background.map(|picture| bitmaps[picture].pixels[0]);
        let mut part = Part::from(Asset::Map(map));
        let (opaque, translucent) = (translucency.opaque_parts(&bitmaps), &translucency.parts);
        let mut all: Vec<_> = sprites
            .all
            .iter()
            .map(|sprite| sprite.finish(&bitmaps))
            .collect();
        let effects = effects.unwrap_or_default();
        for (whole, _) in effects.split_sprites {
            all.extend(
                [&opaque, translucent].map(|part| sprites.all[usize::from(whole)].finish(part)),
            );
        }
        if effects.translucent_tiles.is_some() {
            let cel = |bitmap| Cel {
                bitmap,
                offset: (0, 0),
                duration_ms: 0,
            };
            let frames = tiles.images(translucent).into_iter().map(cel).collect();
            all.push(Animation {
                center: None,
                frames,
                play: Playback::Forward,
                size: None,
            });
        }
        tiles.tileset.images = tiles.images(&opaque);
        part.needs.push(Asset::Tileset(tiles.tileset));
        part.needs.extend(all.into_iter().map(Asset::Sprite));
        Ok(vec![part])
    }))
}
