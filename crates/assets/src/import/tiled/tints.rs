//! The colours that tinted and translucent layers make, so that the palette can have them.

use super::objects::Sprites;
use super::tiles::Tiles;
use crate::picture::{MIN_ALPHA, Picture, Pixels, Rgb};
use mode13_formats::asset::map::{self, Content, Layer, Map};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The most colours that one layer asks for.
const MAX_COLORS: usize = 64;

/// A picture of such colours for each layer that makes any.
pub fn swatches(map: &Map, tiles: &Tiles, sprites: &Sprites, pictures: &[Picture]) -> Vec<Picture> {
    let shown = |layer: &Layer| pictures_of(layer, tiles, sprites);
    let (mut swatches, mut behind) = (Vec::new(), BTreeSet::new());
    for layer in &map.layers {
        let [tint @ .., opacity] = layer.tint;
        if layer.tint != [u8::MAX; 4] {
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
                        [0, 1, 2].map(|it| own[it].saturating_add(covered[it]));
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
        if map.layers.iter().any(|it| it.tint[3] != u8::MAX) {
            behind.extend(shown(layer));
        }
    }
    swatches
}

fn pictures_of(layer: &Layer, tiles: &Tiles, sprites: &Sprites) -> BTreeSet<usize> {
    let of_sprite = |index: u16| sprites.all[usize::from(index)].frames.iter().map(|it| it.0);
    match &layer.content {
        Content::Cells(cells) => {
            let indices = cells.tiles.iter().filter_map(|it| (it >> 3).checked_sub(1));
            indices
                .map(|it| tiles.pictures[usize::from(it)].0)
                .collect()
        }
        Content::Objects(objects) => objects
            .iter()
            .filter_map(|it| it.sprite)
            .flat_map(of_sprite)
            .collect(),
        Content::Backdrop(backdrop) => backdrop.sprite.into_iter().flat_map(of_sprite).collect(),
    }
}

fn commonest(chosen: &BTreeSet<usize>, pictures: &[Picture], most: usize) -> Vec<Rgb> {
    let mut counts = BTreeMap::<Rgb, usize>::new();
    for [color @ .., alpha] in chosen.iter().flat_map(|&it| pictures[it].to_rgba()) {
        if alpha >= MIN_ALPHA {
            *counts.entry(color).or_default() += 1;
        }
    }
    let mut colors: Vec<_> = counts.into_iter().collect();
    colors.sort_by_key(|it| Reverse(it.1));
    colors.into_iter().take(most).map(|it| it.0).collect()
}
