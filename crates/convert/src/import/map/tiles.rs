//! Makes one tileset of those that a map's tile layers use.

use super::document::{Chunk, Content, Document, GID_BITS, degrees_of, flip_of};
use super::place::Place;
use super::{art::Art, collision, objects, outline::Outline, pose::Pose, properties};
use crate::error::Result;
use mode13_formats::asset::{Bitmap, Tileset};
use mode13_gfx::map::{StoredShapes, TileInfo, TileSource};
use mode13_gfx::{Flip, Point, Rect, Tile};
use std::collections::{BTreeMap, BTreeSet, HashMap};

const MAX_TILES: usize = Tile::MAX_COUNT;

/// Tiles by the index of their tileset, their id and the bits that turn a hexagon, each with the
/// first line that needs it.
type Wanted<'a> = BTreeMap<(usize, u32, u32), &'a Place>;

pub struct Tiles {
    /// All but the images.
    pub tileset: Tileset,
    /// The picture of each tile, and if it is fitted to its cell or turned, how, and what shows.
    pub pictures: Vec<(usize, Option<(Pose, Rect)>)>,
    /// All but those of objects.
    pub shapes: StoredShapes,
    by_gid: HashMap<u32, u16>,
}

impl Tiles {
    pub fn gather(map: &Document, art: &mut Art) -> Result<Self> {
        let (wanted, cell) = (wanted(map, art)?, map.cell);
        let indices: HashMap<_, _> = wanted.keys().copied().zip(0..).collect();
        let (mut pictures, mut by_gid, mut sources) = (Vec::new(), HashMap::new(), HashMap::new());
        let mut all = Tileset {
            cell,
            ..Tileset::default()
        };
        let (mut shapes, is_off_grid) = (StoredShapes::default(), has_walls_off_grid(map)?);
        if let Some(lattice) = map.lattice {
            shapes.cell_boxes = Outline::of_cell(lattice).boxes(art.budget, &map.place)?;
        }
        let whole = Rect::new(0, 0, cell.0.into(), cell.1.into());
        for (&(set, id, turn), user) in &wanted {
            let (first_gid, tileset) = &map.tilesets.0[set];
            let (picture, tile) = (art.tile(tileset, id, user)?, tileset.tile(id));
            let (size, mut offset) = (art.size(picture), tileset.offset);
            let (width, height) = if tileset.fills_cell { cell } else { size };
            let upright = Pose::filling(tileset, (width.into(), height.into()));
            let mut fitted = tileset.fills_cell.then_some((upright, whole));
            if turn != 0 {
                let pose = Pose {
                    flip: Flip::from_index(flip_of(turn).index() & !Flip::DIAGONAL.index()),
                    degrees: degrees_of(turn),
                    pivot: (upright.size.0 / 2.0, upright.size.1 / 2.0),
                    ..upright
                };
                let extent = pose.extent(size);
                offset += Point::new(extent.x, extent.bottom() - i32::from(height));
                fitted = Some((pose, extent));
            }
            let source = *sources.entry((set, offset.x, offset.y)).or_insert_with(|| {
                let name = tileset.name.clone();
                all.sources.push(TileSource { name, offset });
                all.sources.len() as u16 - 1
            });
            if let Some((_, extent)) = fitted {
                art.budget.spend(
                    extent.width as usize * extent.height as usize,
                    &tileset.place,
                )?;
            }
            pictures.push((picture, fitted));
            let placed = |point| {
                fitted.map_or(point, |(pose, extent)| {
                    let (x, y) = pose.place(point, size);
                    (x - f64::from(extent.x), y - f64::from(extent.y))
                })
            };
            let mut boxes = collision::of_tile(tile, &tile.properties, placed, art.budget)?;
            let mut flags = properties::flags(&tile.properties, &tileset.place)?.1;
            if let Some(own) = &boxes {
                flags = own.iter().fold(0, |all, (_, flags)| all | flags);
                let is_a_cell = (fitted.is_some() || size == cell)
                    && offset == Point::default()
                    && map.lattice.is_none();
                // The flags of a cell are much quicker to test than boxes.
                if is_a_cell
                    && cell.0 == cell.1
                    && !is_off_grid
                    && own.contains(&(whole, flags))
                    && own.iter().all(|(area, _)| area.union(whole) == whole)
                {
                    boxes = None;
                }
            } else if is_off_grid && (fitted.is_some() || size == cell) {
                boxes = Some(vec![(whole, flags)]);
            }
            let is_shaped = boxes.is_some();
            if is_shaped || !tile.shapes.is_empty() {
                let outlines = (tile.shapes.iter())
                    .map(|(shape, _)| objects::converted(shape, shape.position, shape.size));
                shapes.outlines.resize(all.tiles.len(), Vec::new());
                shapes.outlines.push(outlines.collect());
                shapes.tile_boxes.resize(all.tiles.len(), Vec::new());
                shapes.tile_boxes.push(boxes.unwrap_or_default());
            }
            art.budget
                .spend(tile.properties.heap_bytes(), &tileset.place)?;
            let frame = |&(id, ms)| Some((*indices.get(&(set, id, turn))?, ms));
            all.tiles.push(TileInfo {
                source,
                id,
                flags,
                is_shaped,
                frames: tile.frames.iter().filter_map(frame).collect(),
                class: tile.class.clone(),
                properties: tile.properties.clone(),
            });
            // A later tileset takes over the gids of a sheet that has grown.
            by_gid.insert(
                first_gid.saturating_add(id) | turn,
                indices[&(set, id, turn)],
            );
        }
        Ok(Self {
            tileset: all,
            pictures,
            shapes,
            by_gid,
        })
    }

    /// The index of a tile that a layer uses, by the first part of [`Document::split`].
    pub fn index(&self, gid: u32) -> u16 {
        self.by_gid[&gid]
    }

    /// What each tile shows, given a bitmap for each picture.
    pub fn images(&self, bitmaps: &[Bitmap]) -> Vec<Bitmap> {
        let images = self.pictures.iter().map(|&(picture, fitted)| {
            let bitmap = &bitmaps[picture];
            match fitted.filter(|_| !bitmap.pixels.is_empty()) {
                Some((pose, extent)) => pose.apply(bitmap, extent),
                None => bitmap.clone(),
            }
        });
        images.collect()
    }
}

/// Whether a layer with walls is moved by a part of a cell, so that cells' flags cannot stand for them.
fn has_walls_off_grid(map: &Document) -> Result<bool> {
    // There, an offset stands for height, and the walls stay on the ground.
    for layer in map.layers.iter().filter(|_| map.lattice.is_none()) {
        let (style, (x, y)) = (&layer.style, layer.style.offset);
        let is_on_grid = (x % f64::from(map.cell.0), y % f64::from(map.cell.1)) == (0.0, 0.0);
        if let Content::Tiles(chunks) = &layer.content
            && !is_on_grid
            && style.parallax == (1.0, 1.0)
        {
            let (off, added) = properties::flags(&style.properties, &layer.place)?;
            let gids: BTreeSet<_> = chunks
                .iter()
                .flat_map(Chunk::cells)
                .map(|(.., gid)| gid)
                .collect();
            for gid in gids {
                let (set, id) = map.tilesets.find(gid, &layer.place)?;
                let (_, tileset) = &map.tilesets.0[set];
                let own = properties::flags(&tileset.tile(id).properties, &tileset.place)?.1;
                if own & !off | added != 0 || !tileset.tile(id).shapes.is_empty() {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// All the tiles of the tilesets in use, so that a game can place them and maps can share them; or
/// only those in use, if that is too many.
fn wanted<'a>(map: &'a Document, art: &mut Art) -> Result<Wanted<'a>> {
    let mut used = Wanted::new();
    for chunk in map.chunks() {
        let mut last = 0;
        for &gid in &chunk.gids {
            if gid & GID_BITS != 0 && gid != last {
                last = gid;
                let (set, id) = map.tilesets.find(gid, &chunk.place)?;
                used.entry((set, id, map.split(gid).0 & !GID_BITS))
                    .or_insert(&chunk.place);
            }
        }
    }
    let with_frames = |mut wanted: Wanted<'a>| {
        for (set, id, turn) in wanted.keys().copied().collect::<Vec<_>>() {
            let (_, tileset) = &map.tilesets.0[set];
            for &(frame, _) in tileset.frames(id) {
                wanted.entry((set, frame, turn)).or_insert(&tileset.place);
            }
        }
        wanted
    };
    let mut all = used.clone();
    for (set, (_, tileset)) in map.tilesets.0.iter().enumerate() {
        if all.len() <= MAX_TILES && used.range((set, 0, 0)..(set + 1, 0, 0)).next().is_some() {
            let spare = art.spare_ids(tileset, map.cell)?;
            for id in spare.into_iter().take(MAX_TILES + 1) {
                all.entry((set, id, 0)).or_insert(&tileset.place);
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
