//! Makes one tileset of those that a map's tile layers use.

use super::art::{self, Art};
use super::data::{Chunk, GID_BITS};
use super::pose::Pose;
use super::properties;
use super::xml::Place;
use crate::Result;
use mode13_formats::asset::Bitmap;
use mode13_formats::asset::map::{self, MAX_TILES};
use std::collections::{BTreeMap, HashMap};
use tiled::TileRenderSize;

/// Tiles by the index of their tileset and their id, each with the first line that needs it.
type Wanted<'a> = BTreeMap<(usize, u32), &'a Place>;

pub struct Tiles {
    /// All but the images.
    pub tileset: map::Tileset,
    /// The picture of each tile, and how it is fitted to its cell.
    pub pictures: Vec<(usize, Option<Pose>)>,
    by_gid: HashMap<u32, u16>,
}

impl Tiles {
    pub fn gather(map: &tiled::Map, art: &mut Art) -> Result<Self> {
        let (notes, cell) = (art.notes, (map.tile_width as u16, map.tile_height as u16));
        let wanted = wanted(map, art, cell)?;
        let indices: HashMap<_, _> = wanted.keys().copied().zip(0..).collect();
        let mut tiles = Self {
            tileset: map::Tileset {
                cell,
                sources: Vec::new(),
                images: Vec::new(),
                tiles: Vec::new(),
            },
            pictures: Vec::new(),
            by_gid: HashMap::new(),
        };
        let mut last_set = None;
        for (&(set, id), user) in &wanted {
            let tileset = &map.tilesets()[set];
            let place = notes.place_of(&tileset.source);
            if last_set.replace(set) != Some(set) {
                tiles.tileset.sources.push(map::Source {
                    name: tileset.name.clone(),
                    offset: (tileset.offset_x, tileset.offset_y),
                });
            }
            let fitted = (tileset.tile_render_size == TileRenderSize::Grid)
                .then(|| Pose::filling(tileset, (cell.0.into(), cell.1.into())));
            if fitted.is_some() {
                art.budget
                    .spend(usize::from(cell.0) * usize::from(cell.1), place)?;
            }
            tiles.pictures.push((art.tile(tileset, id, user)?, fitted));
            let tile = tileset
                .get_tile(id)
                .map(|it| (*it).clone())
                .unwrap_or_default();
            let properties = properties::convert(&tile.properties, &Vec::new());
            let frames = art::frames(tileset, id).into_iter();
            tiles.tileset.tiles.push(map::Tile {
                source: tiles.tileset.sources.len() as u16 - 1,
                id,
                flags: properties::flags(&properties, place)?.1,
                frames: frames
                    .filter_map(|(id, ms)| Some((*indices.get(&(set, id))?, ms)))
                    .collect(),
                class: tile.user_type,
                properties,
            });
            // A later tileset takes over the gids of a sheet that has grown.
            tiles.by_gid.insert(
                notes.first_gids[set].saturating_add(id),
                indices[&(set, id)],
            );
        }
        Ok(tiles)
    }

    /// The index of a tile that a layer uses.
    pub fn index(&self, gid: u32) -> u16 {
        self.by_gid[&(gid & GID_BITS)]
    }

    pub fn finish(mut self, bitmaps: &[Bitmap]) -> map::Tileset {
        let (width, height) = self.tileset.cell;
        let images = self.pictures.iter().map(|(picture, fitted)| match fitted {
            Some(pose) => pose.apply(&bitmaps[*picture], (0, 0, width.into(), height.into())),
            None => bitmaps[*picture].clone(),
        });
        self.tileset.images = images.collect();
        self.tileset
    }
}

/// All the tiles of the tilesets in use, so that a game can place them and maps can share them; or
/// only those in use, if that is too many.
fn wanted<'a>(map: &tiled::Map, art: &mut Art<'a>, cell: (u16, u16)) -> Result<Wanted<'a>> {
    let notes = art.notes;
    let mut used = Wanted::new();
    let chunks = notes
        .layers
        .iter()
        .flat_map(|it| it.chunks.iter().flatten());
    for chunk in chunks {
        note_used(chunk, &notes.first_gids, &mut used)?;
    }
    let with_frames = |mut wanted: Wanted<'a>| {
        for (set, id) in wanted.keys().copied().collect::<Vec<_>>() {
            let tileset = &map.tilesets()[set];
            for (frame, _) in art::frames(tileset, id) {
                wanted
                    .entry((set, frame))
                    .or_insert(notes.place_of(&tileset.source));
            }
        }
        wanted
    };
    let mut all = used.clone();
    for (set, tileset) in map.tilesets().iter().enumerate() {
        if all.len() <= MAX_TILES && used.range((set, 0)..(set + 1, 0)).next().is_some() {
            for id in art
                .spare_ids(tileset, cell)?
                .into_iter()
                .take(MAX_TILES + 1)
            {
                all.entry((set, id))
                    .or_insert(notes.place_of(&tileset.source));
            }
        }
    }
    let (all, used) = (with_frames(all), with_frames(used));
    match used.values().nth(MAX_TILES) {
        Some(place) => Err(place.error(format!(
            "the map uses more than {MAX_TILES} different tiles"
        ))),
        None if all.len() <= MAX_TILES => Ok(all),
        None => Ok(used),
    }
}

fn note_used<'a>(chunk: &'a Chunk, first_gids: &[u32], used: &mut Wanted<'a>) -> Result<()> {
    let mut last = 0;
    for gid in chunk.gids.iter().map(|gid| gid & GID_BITS) {
        if gid != 0 && gid != last {
            last = gid;
            let set = first_gids
                .partition_point(|&first| first <= gid)
                .checked_sub(1);
            let set =
                set.ok_or_else(|| chunk.place.error(format!("gid {gid} is in no tileset")))?;
            used.entry((set, gid - first_gids[set]))
                .or_insert(&chunk.place);
        }
    }
    Ok(())
}
