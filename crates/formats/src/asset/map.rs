//! How maps and their tiles are stored.

use super::bitmap::Bitmap;
use crate::wire;
use crate::wire::{Reader, Wire};
use alloc::vec::Vec;
use mode13_core::math::{Fixed, Vec2};
use mode13_gfx::map::{BoxNode, Extras, Lattice, Numbering, StoredEffects, StoredShapes};
use mode13_gfx::map::{FlagRule, Layer, Object, Properties, Shape, StoredMap};
use mode13_gfx::map::{TileInfo, TileSource, Tiles, Value};
use mode13_gfx::{self as gfx, Flip, Grid, Point, Rect, Tile};

/// The tiles of one map or more.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// The width and height of the map's cells.
    pub cell: (u16, u16),
    /// The editor's tilesets, from which the tiles came.
    pub sources: Vec<TileSource>,
    /// The picture of each tile.
    pub images: Vec<Bitmap>,
    /// What else is known of each, in the order of their sources and ids.
    pub tiles: Vec<TileInfo>,
}

impl Tileset {
    fn is_valid(&self) -> bool {
        let count = self.images.len();
        let is_valid = |tile: &TileInfo| {
            usize::from(tile.source) < self.sources.len()
                && tile
                    .frames
                    .iter()
                    .all(|&(image, _)| usize::from(image) < count)
        };
        self.cell.0 != 0
            && self.cell.1 != 0
            && count <= Tile::MAX_COUNT
            && count == self.tiles.len()
            && self.tiles.iter().all(is_valid)
    }
}

impl From<Tileset> for Tiles {
    fn from(tileset: Tileset) -> Self {
        let mut images = Vec::with_capacity(tileset.images.len());
        for bitmap in tileset.images {
            images.push(bitmap.into());
        }
        Self::new(tileset.cell, images, tileset.tiles, tileset.sources)
    }
}

impl<T: Wire + Copy + Default> Wire for Grid<T> {
    fn write(&self, out: &mut Vec<u8>) {
        (self.columns() as u16, self.rows() as u16).write(out);
        T::write_all(self.cells(), out);
    }

    fn read(from: &mut Reader) -> Option<Self> {
        let (columns, rows): (u16, u16) = Wire::read(from)?;
        Self::from_cells(
            columns,
            rows,
            from.list(usize::from(columns) * usize::from(rows))?,
        )
    }
}

impl Wire for Tile {
    fn write(&self, out: &mut Vec<u8>) {
        self.to_bits().write(out);
    }

    fn read(from: &mut Reader) -> Option<Self> {
        u16::read(from).map(Self::from_bits)
    }

    fn read_all(count: usize, from: &mut Reader) -> Option<Vec<Self>> {
        from.numbers(count, |bytes| Self::from_bits(u16::from_le_bytes(bytes)))
    }
}

wire!(Fixed as i32: |fixed| fixed.0, Fixed);
wire!(Flip as u8: |flip| flip.index() as u8, |index| Flip::from_index(index.into()));
wire!(Properties as Vec<(alloc::string::String, Value)>: |all| all.0.clone(), Properties);
wire!(gfx::Layer as (Grid<Tile>, Point): |plane| (plane.tiles.clone(), plane.offset),
    |(tiles, offset)| gfx::Layer { offset, ..gfx::Layer::new(tiles) });
wire!(struct Point { x, y });
wire!(struct Vec2 { x, y });
wire!(struct Rect { x, y, width, height });
wire!(enum Value {
    0 => Bool(value), 1 => Int(value), 2 => Float(value), 3 => Text(value), 4 => Color(value),
    5 => Object(id),
});
wire!(struct Tileset { cell, sources, images, tiles } if Tileset::is_valid);
wire!(struct TileSource { name, offset });
wire!(struct TileInfo { source, id, flags, is_shaped, frames, class, properties });
wire!(struct StoredMap {
    size, lattice, origin, parallax_origin, background, layers, collision, class, properties, art,
});
wire!(struct Layer<u16> {
    name, class, properties, visible, offset, parallax, tint, picture, repeats, objects, planes,
    flag_rule, split,
});
wire!(struct Lattice { cell, step, numbering });
wire!(enum Numbering { 0 => Diagonals(rows), 1 => Rows(is_even), 2 => Columns(is_even) });
wire!(struct FlagRule { kept, added, shift });
wire!(struct Object<u16> {
    id, name, class, properties, area, degrees, visible, shape, sprite, flip, opacity, split,
});
wire!(struct Extras { shapes, effects });
wire!(struct StoredShapes { nodes, cell_boxes, tile_boxes, outlines });
wire!(struct BoxNode { area, descendants, flags, object });
wire!(struct StoredEffects { order, is_tile_by_tile, colors, translucent_tiles, split_sprites });
wire!(enum Shape {
    0 => Rectangle, 1 => Ellipse, 2 => Capsule, 3 => Point, 4 => Polygon(points),
    5 => Polyline(points), 6 => Text(text),
});
