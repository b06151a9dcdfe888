//! Gives each tile its terrains as properties, such as `Desert.top-left`.

use super::node::Node;
use crate::error::Result;
use crate::import::map::document::Tile;
use mode13_gfx::map::Value;
use std::collections::BTreeMap;

/// In the order of a `wangid`.
const SIDES: [&str; 8] = [
    "top",
    "top-right",
    "right",
    "bottom-right",
    "bottom",
    "bottom-left",
    "left",
    "top-left",
];
/// In the order of the `terrain` attribute that Tiled wrote before 1.5.
const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];
/// What Tiled calls the set that it makes of such terrains.
const OLD_SET: &str = "Terrains";

pub fn add(tileset: Node, tiles: &mut BTreeMap<u32, Tile>) -> Result<()> {
    let mut add = |id, set: &str, side: &str, terrain: Node| {
        let value = Value::Text(terrain.name().into());
        tiles
            .entry(id)
            .or_default()
            .written
            .set_default(format!("{set}.{side}"), value);
    };
    for set in tileset.all("wangsets").flat_map(|sets| sets.all("wangset")) {
        let [colors, edges, corners] = ["wangcolor", "wangedgecolor", "wangcornercolor"]
            .map(|name| set.all(name).collect::<Vec<_>>());
        for tile in set.all("wangtile") {
            let text = tile.optional("wangid").unwrap_or("");
            // Before Tiled 1.5 it had a digit for each side, and edges and corners counted apart.
            let old = text
                .strip_prefix("0x")
                .and_then(|digits| u32::from_str_radix(digits, 16).ok());
            let numbers = match old {
                Some(digits) => (0..8).map(|side| Some(digits >> (4 * side) & 15)).collect(),
                None => numbers(tile, "wangid")?,
            };
            for ((number, side), own) in numbers
                .into_iter()
                .zip(SIDES)
                .zip([&edges, &corners].into_iter().cycle())
            {
                let colors = if colors.is_empty() { own } else { &colors };
                if let Some(index) = number.and_then(|number| number.checked_sub(1)) {
                    add(
                        tile.required("tileid")?,
                        set.name(),
                        side,
                        nth(colors, index, tile)?,
                    );
                }
            }
        }
    }
    let terrains = tileset
        .all("terraintypes")
        .flat_map(|types| types.all("terrain"));
    let terrains: Vec<_> = terrains.collect();
    for tile in tileset.all("tile") {
        for (index, corner) in numbers(tile, "terrain")?.into_iter().zip(CORNERS) {
            if let Some(index) = index {
                add(
                    tile.required("id")?,
                    OLD_SET,
                    corner,
                    nth(&terrains, index, tile)?,
                );
            }
        }
    }
    Ok(())
}

/// An attribute's numbers, between commas. Any of them may be left out.
fn numbers(node: Node, name: &str) -> Result<Vec<Option<u32>>> {
    let words = node.optional(name).unwrap_or("").split(',');
    let number = |word: &str| {
        (!word.trim().is_empty())
            .then(|| node.parse(name, word))
            .transpose()
    };
    words.map(number).collect()
}

fn nth<'a>(terrains: &[Node<'a>], index: u32, user: Node) -> Result<Node<'a>> {
    let found = terrains.get(index as usize).copied();
    found.ok_or_else(|| {
        user.error(format!(
            "names a terrain past the {} that there are",
            terrains.len()
        ))
    })
}
