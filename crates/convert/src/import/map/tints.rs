//! The colours that tints and translucency make, so that the palette can have them.

use super::{objects::Sprites, tiles::Tiles, translucency::TRANSLUCENT};
use crate::picture::{Picture, Pixels, Rgba};
use mode13_gfx::map::{Layer, StoredMap, scaled, tinted};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The most colours that one layer asks for.
const MAX_COLORS: usize = 64;

/// How many pixels have each colour.
type Counts = BTreeMap<Rgba, u64>;

/// A picture of such colours for each layer that makes any.
pub fn swatches(
    map: &StoredMap,
    background: Option<Rgba>,
    tiles: &Tiles,
    sprites: &Sprites,
    pictures: &[Picture],
) -> Vec<Picture> {
    let mut behind = Counts::from_iter(background.map(|color| (color, 1 << 24)));
    let mut swatches = Vec::new();
    for layer in &map.layers {
        let ([tint @ .., opacity], mut changed) = (layer.tint, Counts::new());
        for (picture, own_opacity) in pictures_of(layer, tiles, sprites) {
            for [color @ .., alpha] in pictures[picture].to_rgba() {
                let alpha = if alpha > *TRANSLUCENT.end() {
                    u8::MAX
                } else {
                    alpha
                };
                let [red, green, blue] = tinted(color, tint);
                let drawn = [
                    red,
                    green,
                    blue,
                    scaled(alpha, scaled(opacity, own_opacity)),
                ];
                if drawn[3] == u8::MAX {
                    *behind.entry(drawn).or_default() += 1;
                }
                if drawn[3] >= *TRANSLUCENT.start() && (drawn[3] != u8::MAX || drawn[..3] != color)
                {
                    *changed.entry(drawn).or_default() += 1;
                }
            }
        }
        let mixes = mixes(&changed, &behind);
        swatches.extend((!mixes.is_empty()).then_some(Picture {
            width: mixes.len() as u16,
            height: 1,
            pixels: Pixels::Rgba(mixes),
        }));
    }
    swatches
}

/// The likeliest mixes. If there are too many, one stands for all that are near it.
fn mixes(own: &Counts, behind: &Counts) -> Vec<Rgba> {
    let (nothing, mut all) = (Counts::from([([0; 4], 1)]), Counts::new());
    let behind = if behind.is_empty() { &nothing } else { behind };
    let covered = commonest(behind, MAX_COLORS);
    for color in commonest(own, MAX_COLORS) {
        for covered in &covered {
            *all.entry(mixed(color, *covered)).or_default() += own[&color] * behind[covered];
        }
    }
    let mut mixes = commonest(&all, usize::MAX);
    for shift in 2..8 {
        if mixes.len() > MAX_COLORS {
            let mut seen = BTreeSet::new();
            mixes.retain(|color| seen.insert(color.map(|channel| channel >> shift)));
        }
    }
    mixes
}

fn mixed(own: Rgba, covered: Rgba) -> Rgba {
    let [red, green, blue] =
        [0, 1, 2].map(|at| scaled(own[at], own[3]).saturating_add(scaled(covered[at], !own[3])));
    [red, green, blue, u8::MAX]
}

/// Each picture that a layer shows, with the opacity that an object gives it.
fn pictures_of(layer: &Layer<u16>, tiles: &Tiles, sprites: &Sprites) -> BTreeSet<(usize, u8)> {
    let cells = layer.planes.iter().flat_map(|plane| plane.tiles.cells());
    let of_tiles = cells.filter_map(|tile| Some((tiles.pictures[tile.index()?].0, u8::MAX)));
    let shown = layer
        .objects
        .iter()
        .filter_map(|object| Some((object.sprite?, object.opacity)));
    let shown = shown.chain(layer.picture.map(|sprite| (sprite, u8::MAX)));
    let frames = shown.flat_map(|(index, opacity)| {
        let frames = sprites.all[usize::from(index)].frames.iter();
        frames.map(move |&(picture, _)| (picture, opacity))
    });
    of_tiles.chain(frames).collect()
}

fn commonest(counts: &Counts, most: usize) -> Vec<Rgba> {
    let mut colors: Vec<_> = counts.keys().copied().collect();
    colors.sort_by_cached_key(|color| Reverse(counts[color]));
    colors.truncate(most);
    colors
}
