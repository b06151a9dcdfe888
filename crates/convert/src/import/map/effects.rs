//! Works out whether a map needs more than plain drawing, and what that takes.

use super::document::{Document, flip_of};
use super::{objects::Sprites, tiles::Tiles, translucency::Translucency};
use crate::{error::Result, picture::Picture};
use mode13_gfx::Flip;
use mode13_gfx::map::{StoredEffects, StoredMap};
use std::collections::HashMap;

/// `None` if plain drawing is right. After the map's own sprites come the two parts of each split
/// one, and then the translucent parts of the tiles. The map is told which are split.
pub fn plan(
    document: &Document,
    map: &mut StoredMap,
    (tiles, sprites, pictures): (&Tiles, &Sprites, &[Picture]),
    translucency: &Translucency,
) -> Result<Option<StoredEffects>> {
    let mut next = sprites.all.len();
    let mut add_sprites = |count: usize| {
        next += count;
        let last = u16::try_from(next - 1);
        last.map(|last| last - (count as u16 - 1)).map_err(|_| {
            document
                .place
                .error("the map has more than 65536 different pictures")
        })
    };
    let (mut split_sprites, mut splits) = (Vec::new(), HashMap::new());
    for (sprite, index) in sprites.all.iter().zip(0..=u16::MAX) {
        if sprite
            .frames
            .iter()
            .any(|&(picture, _)| translucency.is_in(picture))
        {
            splits.insert(Some(index), split_sprites.len() as u16);
            split_sprites.push((index, add_sprites(2)?));
        }
    }
    let mut is_needed = false;
    for layer in &mut map.layers {
        layer.split = splits.get(&layer.picture).copied();
        is_needed |= layer.tint().is_some() || layer.planes.len() > 1;
        for object in &mut layer.objects {
            object.split = splits.get(&object.sprite).copied();
            is_needed |= object.sprite.is_some() && object.opacity != u8::MAX;
        }
    }

    let (width, height) = document.cell;
    let mut gids = document.chunks().flat_map(|chunk| &chunk.gids);
    let is_any_turned = gids.any(|&gid| flip_of(gid).contains(Flip::DIAGONAL));
    let overlap = tiles.pictures.iter().any(|&(picture, fitted)| {
        let own = &pictures[picture];
        let (across, down) = fitted.map_or((own.width, own.height), |(_, it)| {
            (it.width as u16, it.height as u16)
        });
        across > width || down > height || is_any_turned && (across > height || down > width)
    });
    let are_translucent = tiles
        .pictures
        .iter()
        .any(|&(picture, _)| translucency.is_in(picture));
    let is_tile_by_tile =
        document.lattice.is_some() || overlap && (are_translucent || document.order != Flip::NONE);
    is_needed |= is_tile_by_tile || !translucency.colors.is_empty();
    let effects = StoredEffects {
        order: document.order,
        is_tile_by_tile,
        colors: translucency.colors.clone(),
        translucent_tiles: are_translucent.then(|| add_sprites(1)).transpose()?,
        split_sprites,
    };
    Ok(is_needed.then_some(effects))
}
