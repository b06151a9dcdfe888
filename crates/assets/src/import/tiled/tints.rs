//! The colours that tinted and translucent layers make, so that the palette can have them.

use super::objects::Sprites;
use super::tiles::Tiles;
use crate::picture::{MIN_ALPHA, Picture, Pixels, Rgb};
use mode13_gfx::map::{self, Layer, StoredMap};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The most colours that one layer asks for.
const MAX_COLORS: usize = 64;

/// A picture of such colours for each layer that makes any.
pub fn swatches(
    map: &StoredMap,
    tiles: &Tiles,
    sprites: &Sprites,
    pictures: &[Picture],
) -> Vec<Picture> {
    let shown = |layer: &Layer<u16>| pictures_of(layer, tiles, sprites);
    let (mut swatches, mut behind) = (Vec::new(), BTreeSet::new());
    for layer in &map.layers {
        let [tint @ .., opacity] = layer.tint;
        if layer.tint().is_some() {
            let own = commonest(&shown(layer), pictures, MAX_COLORS);
            let mut covered = match opacity {
                u8::MAX => Vec::new(),
                _ => commonest(&behind, pictures, MAX_COLORS / own.len().max(1)),
            };
            if covered.is_empty() {
                covered.push([0; 3]);
            }
            let mixes = own.iter().flat_map(|&own| {
                let own = map::tinted(map::tinted(own, tint), [opacity; 3]);
                covered.iter().map(move |&covered| {
                    let covered = map::tinted(covered, [!opacity; 3]);
                    let [red, green, blue] =
                        [0, 1, 2].map(|at| own[at].saturating_add(covered[at]));
                    [red, green, blue, u8::MAX]
                })
            });
            let mixes: Vec<_> = mixes.collect();
            swatches.extend((!mixes.is_empty()).then_some(Picture {
                width: mixes.len() as u16,
                height: 1,
                pixels: Pixels::Rgba(mixes),
            }));
        }
        if map.layers.iter().any(|layer| layer.tint[3] != u8::MAX) {
            behind.extend(shown(layer));
        }
    }
    swatches
}

fn pictures_of(layer: &Layer<u16>, tiles: &Tiles, sprites: &Sprites) -> BTreeSet<usize> {
    let cells = layer.planes.iter().flat_map(|plane| plane.tiles.cells());
    let of_tiles = cells.filter_map(|tile| Some(tiles.pictures[tile.index()?].0));
    let shown = layer.objects.iter().filter_map(|object| object.sprite);
    let frames =
        (shown.chain(layer.picture)).flat_map(|index| &sprites.all[usize::from(index)].frames);
    of_tiles
        .chain(frames.map(|&(picture, _)| picture))
        .collect()
}

fn commonest(chosen: &BTreeSet<usize>, pictures: &[Picture], most: usize) -> Vec<Rgb> {
    let mut counts = BTreeMap::<Rgb, usize>::new();
    for [color @ .., alpha] in chosen.iter().flat_map(|&index| pictures[index].to_rgba()) {
        if alpha >= MIN_ALPHA {
            *counts.entry(color).or_default() += 1;
        }
    }
    let mut colors: Vec<_> = counts.into_iter().collect();
    colors.sort_by_key(|&(_, count)| Reverse(count));
    colors
        .into_iter()
        .take(most)
        .map(|(color, _)| color)
        .collect()
}
