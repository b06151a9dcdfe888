//! Lays a map's layers out in one list, each with what its groups add.

use super::art::Art;
use super::data::Chunk;
use super::objects::Sprites;
use super::source::LayerNote;
use super::tiles::Tiles;
use super::xml::Place;
use super::{pixels, properties};
use crate::Result;
use mode13_formats::asset::map::{
    Backdrop, Cells, Collision, Content, Layer, Map, NO_PARALLAX, Properties,
};
use tiled::{DrawOrder, LayerType};

/// Tiled grows an infinite map by squares of this many cells a side.
const CHUNK_SIDE: i64 = 16;

/// What a layer has from its groups and itself.
#[derive(Clone)]
struct Inherited {
    visible: bool,
    offset: (f64, f64),
    parallax: (f64, f64),
    tint: [f64; 4],
    properties: Properties,
}

impl Inherited {
    fn with(&self, layer: &tiled::Layer) -> Self {
        let own = layer.tint_color.map_or([u8::MAX; 4], properties::rgba);
        let mut tint: [f64; 4] =
            std::array::from_fn(|it| self.tint[it] * f64::from(own[it]) / 255.0);
        tint[3] *= f64::from(layer.opacity).clamp(0.0, 1.0);
        let ((x, y), (across, down)) = (self.offset, self.parallax);
        Self {
            visible: self.visible && layer.visible,
            offset: (x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)),
            parallax: (
                across * f64::from(layer.parallax_x),
                down * f64::from(layer.parallax_y),
            ),
            tint,
            properties: properties::convert(&layer.properties, &self.properties),
        }
    }
}

struct Builder<'a, 'art> {
    map: Map,
    /// The column and row, as Tiled counts them, of the map's corner.
    corner: (i64, i64),
    tiles: &'a Tiles,
    sprites: &'a mut Sprites,
    art: &'a mut Art<'art>,
}

/// The map, all but its background colour.
pub fn build(
    source: &tiled::Map,
    tiles: &Tiles,
    sprites: &mut Sprites,
    art: &mut Art,
) -> Result<Map> {
    let place = art.notes.place_of(&source.source);
    let (corner, (columns, rows)) = bounds(source, &art.notes.layers, place)?;
    let origin = (
        -corner.0 as f64 * f64::from(source.tile_width),
        -corner.1 as f64 * f64::from(source.tile_height),
    );
    let parallax_origin = (
        origin.0 + f64::from(source.parallax_origin_x),
        origin.1 + f64::from(source.parallax_origin_y),
    );
    let map = Map {
        columns,
        rows,
        origin: pixels(origin),
        parallax_origin: pixels(parallax_origin),
        background: None,
        layers: Vec::new(),
        collision: Vec::new(),
        class: source.user_type.clone(),
        properties: properties::convert(&source.properties, &Vec::new()),
    };
    let top = Inherited {
        visible: true,
        offset: (0.0, 0.0),
        parallax: (1.0, 1.0),
        tint: [255.0; 4],
        properties: Vec::new(),
    };
    let mut builder = Builder {
        map,
        corner,
        tiles,
        sprites,
        art,
    };
    source
        .layers()
        .try_for_each(|layer| builder.add(&layer, &top))?;
    Ok(builder.map)
}

/// The corner and the size in cells. An infinite map is as large as Tiled would export it.
fn bounds(
    map: &tiled::Map,
    layers: &[LayerNote],
    place: &Place,
) -> Result<((i64, i64), (u16, u16))> {
    let declared = ((0, 0), (map.width as u16, map.height as u16));
    if !map.infinite() {
        return Ok(declared);
    }
    let chunks = layers.iter().flat_map(|it| it.chunks.iter().flatten());
    let cells = chunks.flat_map(Chunk::cells).map(|(x, y, _)| [x, y, x, y]);
    let union = |a: [i64; 4], b: [i64; 4]| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    };
    let Some(edges) = cells.reduce(union) else {
        return Ok(declared);
    };
    let [left, top, right, bottom] = edges.map(|it| it - it.rem_euclid(CHUNK_SIDE));
    let (columns, rows) = (right + CHUNK_SIDE - left, bottom + CHUNK_SIDE - top);
    match (columns.try_into(), rows.try_into()) {
        (Ok(columns), Ok(rows)) => Ok(((left, top), (columns, rows))),
        _ => Err(place.error(format!(
            "the tiles span {columns}x{rows} cells, and the limit is 65535 a side"
        ))),
    }
}

impl Builder<'_, '_> {
    fn add(&mut self, layer: &tiled::Layer, groups: &Inherited) -> Result<()> {
        let (own, note) = (
            groups.with(layer),
            &self.art.notes.layers[layer.id() as usize],
        );
        self.art
            .budget
            .spend(properties::bytes(&own.properties), &note.place)?;
        let factor = |it: f64| (it * f64::from(NO_PARALLAX)).round() as i32;
        let parallax = (factor(own.parallax.0), factor(own.parallax.1));
        let origin = self.map.origin;
        let moved = (
            own.offset.0 + f64::from(origin.0),
            own.offset.1 + f64::from(origin.1),
        );
        let (offset, content) = match layer.layer_type() {
            LayerType::Group(group) => {
                return group.layers().try_for_each(|it| self.add(&it, &own));
            }
            LayerType::Tiles(_) => {
                let collision = match parallax {
                    (NO_PARALLAX, NO_PARALLAX) => self.collision(&own, &note.place)?,
                    _ => Collision::default(),
                };
                (own.offset, Content::Cells(self.cells(note, collision)?))
            }
            LayerType::Image(layer) => {
                let has_path = |it: &&tiled::Image| {
                    !self.art.notes.images[super::source::index(&it.source)]
                        .path
                        .is_empty()
                };
                let image = layer.image.as_ref().filter(has_path);
                let sprite = image.map(|it| self.sprites.of_image(it, self.art, &note.place));
                let backdrop = Backdrop {
                    sprite: sprite.transpose()?,
                    repeats: (layer.repeat_x, layer.repeat_y),
                };
                (moved, Content::Backdrop(backdrop))
            }
            LayerType::Objects(layer) => {
                let mut objects: Vec<_> = layer.objects().zip(&note.objects).collect();
                if layer.draw_order == DrawOrder::TopDown {
                    objects.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
                }
                let objects = objects
                    .iter()
                    .map(|(it, place)| self.sprites.object(it, moved, self.art, place));
                (
                    (0.0, 0.0),
                    Content::Objects(objects.collect::<Result<_>>()?),
                )
            }
        };
        self.map.layers.push(Layer {
            name: layer.name.clone(),
            class: layer.user_type.clone(),
            properties: own.properties,
            visible: own.visible,
            offset: pixels(offset),
            parallax,
            tint: own.tint.map(|it| it.round() as u8),
            content,
        });
        Ok(())
    }

    fn collision(&self, layer: &Inherited, place: &Place) -> Result<Collision> {
        let (off, added) = properties::flags(&layer.properties, place)?;
        let (width, height) = self.tiles.tileset.cell;
        Ok(Collision {
            kept: !off,
            added,
            shift: pixels((
                layer.offset.0 / f64::from(width),
                layer.offset.1 / f64::from(height),
            )),
        })
    }

    /// Also adds the layer's flags to the map's.
    fn cells(&mut self, note: &LayerNote, collision: Collision) -> Result<Cells> {
        let (columns, rows) = (i64::from(self.map.columns), i64::from(self.map.rows));
        let count = (columns * rows) as usize;
        self.art
            .budget
            .spend(count.saturating_mul(2), &note.place)?;
        let index_at = |x: i64, y: i64| {
            ((0..columns).contains(&x) && (0..rows).contains(&y))
                .then(|| (y * columns + x) as usize)
        };
        let mut tiles = vec![0; count];
        for (x, y, gid) in note.chunks.iter().flatten().flat_map(Chunk::cells) {
            let (x, y, index) = (x - self.corner.0, y - self.corner.1, self.tiles.index(gid));
            let Some(at) = index_at(x, y) else { continue };
            // The top three bits are the x, y and diagonal flips.
            tiles[at] = (index + 1) << 3 | (gid.reverse_bits() & 7) as u16;
            let flags = collision.flags(self.tiles.tileset.tiles[usize::from(index)].flags);
            let (across, down) = collision.shift;
            if let (1.., Some(at)) = (flags, index_at(x + i64::from(across), y + i64::from(down))) {
                self.map.collision.resize(count, 0);
                self.map.collision[at] |= flags;
            }
        }
        Ok(Cells { tiles, collision })
    }
}
