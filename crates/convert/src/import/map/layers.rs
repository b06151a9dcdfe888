//! Lays a document's layers out as the game has them.

use super::document::{self, Chunk, Content, Document, pixels};
use super::place::Place;
use super::{art::Art, collision, objects::Sprites, properties, tiles::Tiles};
use crate::error::Result;
use mode13_core::math::{Fixed, Vec2};
use mode13_gfx::map::{BoxNode, Extras, FlagRule, Layer, Numbering, StoredMap};
use mode13_gfx::{self as gfx, Grid, Point, Tile};
use std::collections::HashMap;

/// Tiled grows an infinite map by squares of this many cells a side.
const CHUNK_SIDE: i64 = 16;

struct Builder<'a, 'art> {
    document: &'a Document,
    map: StoredMap,
    /// The column and row, as Tiled counts them, of the map's corner.
    corner: (i64, i64),
    /// The boxes of objects.
    boxes: Vec<BoxNode>,
    /// How many objects have each id.
    ids: HashMap<u32, usize>,
    spare_id: u32,
    tiles: &'a Tiles,
    sprites: &'a mut Sprites,
    art: &'a mut Art<'art>,
}

/// The map, all but its background colour and its extras, and the boxes of its objects.
pub fn build(
    document: &Document,
    tiles: &Tiles,
    sprites: &mut Sprites,
    art: &mut Art,
) -> Result<(StoredMap, Vec<BoxNode>)> {
    let ((corner, size), (width, height)) = (bounds(document)?, document.cell);
    let (mut x, mut y) = (-corner.0 * i64::from(width), -corner.1 * i64::from(height));
    let mut lattice = document.lattice;
    if let Some(lattice) = &mut lattice {
        let old = lattice.cell_area(Point::default());
        if let Numbering::Diagonals(rows) = &mut lattice.numbering {
            *rows = size.1;
        }
        let new = lattice.cell_area(Point::new(
            corner.0.saturating_neg() as i32,
            corner.1.saturating_neg() as i32,
        ));
        (x, y) = (
            i64::from(new.x) - i64::from(old.x),
            i64::from(new.y) - i64::from(old.y),
        );
    }
    let (across, down) = document.parallax_origin;
    let map = StoredMap {
        size,
        lattice,
        origin: pixels((x as f64, y as f64)),
        parallax_origin: pixels((x as f64 + across, y as f64 + down)),
        background: None,
        layers: Vec::new(),
        collision: Grid::new(0, 0),
        class: document.class.clone(),
        properties: document.properties.clone(),
        art: Extras::default(),
    };
    let mut ids = HashMap::new();
    for layer in &document.layers {
        if let Content::Objects(objects) = &layer.content {
            objects
                .iter()
                .for_each(|(object, _)| *ids.entry(object.id).or_default() += 1);
        }
    }
    let mut builder = Builder {
        document,
        boxes: Vec::new(),
        ids,
        spare_id: 0,
        map,
        corner,
        tiles,
        sprites,
        art,
    };
    for layer in &document.layers {
        builder.add(layer)?;
    }
    Ok((builder.map, builder.boxes))
}

/// The corner and the size in cells. An infinite map is as large as Tiled would export it.
fn bounds(map: &Document) -> Result<((i64, i64), (u16, u16))> {
    let cells = map
        .chunks()
        .filter(|_| map.is_infinite)
        .flat_map(Chunk::cells);
    let edges = cells.fold(None, |edges, (x, y, _)| {
        let [left, top, right, bottom] = edges.unwrap_or([x, y, x, y]);
        Some([left.min(x), top.min(y), right.max(x), bottom.max(y)])
    });
    let Some(edges) = edges else {
        return Ok(((0, 0), map.size));
    };
    let [left, top, right, bottom] = edges.map(|edge| edge - edge.rem_euclid(CHUNK_SIDE));
    let (columns, rows) = (right + CHUNK_SIDE - left, bottom + CHUNK_SIDE - top);
    match (columns.try_into(), rows.try_into()) {
        (Ok(columns), Ok(rows)) => Ok(((left, top), (columns, rows))),
        _ => Err(map.place.error(format!(
            "the tiles span {columns}x{rows} cells, and the limit is 65535 a side"
        ))),
    }
}

impl Builder<'_, '_> {
    fn add(&mut self, source: &document::Layer) -> Result<()> {
        let (style, place, origin) = (&source.style, &source.place, self.map.origin);
        let factor = |factor: f64| Fixed((factor * f64::from(Fixed::ONE.0)).round() as i32);
        let (x, y) = style.offset;
        let moved = (x + f64::from(origin.x), y + f64::from(origin.y));
        let mut layer = Layer {
            name: source.name.clone(),
            class: source.class.clone(),
            properties: style.properties.clone(),
            visible: style.visible,
            offset: Point::default(),
            parallax: Vec2::new(factor(style.parallax.0), factor(style.parallax.1)),
            tint: style.tint.map(|channel| channel.round() as u8),
            picture: None,
            repeats: (false, false),
            objects: Vec::new(),
            planes: Vec::new(),
            flag_rule: FlagRule::default(),
            split: None,
        };
        let collides = layer.parallax == Vec2::new(Fixed::ONE, Fixed::ONE);
        match &source.content {
            Content::Tiles(chunks) => {
                layer.offset = pixels(style.offset);
                if collides {
                    let (off, added) = properties::flags(&layer.properties, place)?;
                    let (width, height) = self.tiles.tileset.cell;
                    let shift = pixels((x / f64::from(width), y / f64::from(height)));
                    let shift = if self.map.lattice.is_some() {
                        Point::default()
                    } else {
                        shift
                    };
                    layer.flag_rule = FlagRule {
                        kept: !off,
                        added,
                        shift,
                    };
                }
                self.fill(&mut layer, chunks, place)?;
            }
            Content::Image(image, repeats) => {
                (layer.offset, layer.repeats) = (pixels(moved), *repeats);
                if let Some(image) = image {
                    layer.picture = Some(self.sprites.of_image(image, self.art, place)?);
                }
            }
            Content::Objects(objects) => {
                for source in objects {
                    let (mut object, placement) = self.sprites.object(source, moved, self.art)?;
                    if collides {
                        let within = (&layer.properties, moved);
                        let boxes =
                            collision::of_object(source, placement, within, self.art.budget)?;
                        self.add_boxes(boxes, &mut object.id);
                    }
                    layer.objects.push(object);
                }
            }
        }
        self.map.layers.push(layer);
        Ok(())
    }

    /// Boxes name their object by its id, so that is changed if another has it too.
    fn add_boxes(&mut self, boxes: Vec<(gfx::Rect, u8)>, id: &mut u32) {
        if !boxes.is_empty() && self.ids[id] > 1 {
            self.ids.entry(*id).and_modify(|count| *count -= 1);
            self.spare_id += 1;
            while self.ids.contains_key(&self.spare_id) {
                self.spare_id += 1;
            }
            *id = self.spare_id;
        }
        self.boxes
            .extend(boxes.into_iter().map(|(area, flags)| BoxNode {
                area,
                descendants: 0,
                flags,
                object: *id,
            }));
    }

    /// Gives a layer its tiles, and adds their flags to the map's.
    fn fill(&mut self, layer: &mut Layer<u16>, chunks: &[Chunk], place: &Place) -> Result<()> {
        let ((columns, rows), tileset) = (self.map.size, &self.tiles.tileset);
        let plane_bytes = usize::from(columns) * usize::from(rows) * size_of::<Tile>();
        self.art.budget.spend(plane_bytes, place)?;
        layer.planes.push(gfx::Layer::new(Grid::new(columns, rows)));
        let mut is_first = true;
        for (x, y, gid) in chunks.iter().flat_map(Chunk::cells) {
            let (x, y) = (x - self.corner.0, y - self.corner.1);
            if !((0..columns.into()).contains(&x) && (0..rows.into()).contains(&y)) {
                continue;
            }
            let (gid, flip) = self.document.split(gid);
            let (cell, index) = (Point::new(x as i32, y as i32), self.tiles.index(gid).into());
            let (tile, info) = (Tile::new(index).flipped(flip), &tileset.tiles[index]);
            let offset = tileset.sources[usize::from(info.source)].offset;
            if std::mem::take(&mut is_first) {
                layer.planes[0].offset = offset;
            } else if layer.planes.iter().all(|plane| plane.offset != offset) {
                self.art.budget.spend(plane_bytes, place)?;
            }
            layer.place(cell, tile, offset);
            let (flags, collision) = (layer.flag_rule.flags(info.flags), &mut self.map.collision);
            if flags != 0 && !info.is_shaped {
                if collision.cells().is_empty() {
                    *collision = Grid::new(columns, rows);
                }
                let cell = cell + layer.flag_rule.shift;
                collision.set(cell, collision.get(cell) | flags);
            }
        }
        Ok(())
    }
}
