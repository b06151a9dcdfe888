use super::{camera::Camera, layer::Layer, tileset::Tileset};
use crate::{blend::BlendTable, surface::Surface};
use alloc::{rc::Rc, vec::Vec};
use mode13_core::{Grid, Point, Rect};

/// Layers of tiles, and what is solid. A clone has its own of both, and shares the tileset.
#[derive(Clone)]
pub struct Tilemap {
    /// From the hindmost to the foremost.
    pub layers: Vec<Layer>,
    /// Eight flags for each cell, such as solid or deadly, with the meanings that the game gives them.
    pub collision: Grid<u8>,
    /// Its code is for cells of this map's size, so only clones share it.
    tileset: Rc<Tileset>,
}

impl mode13_core::Collision for Tilemap {
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16) {
        self.tileset.collision_grid(&self.collision)
    }
}

impl Tilemap {
    /// A map with no layers yet.
    ///
    /// # Panics
    /// If the cells have no width or height.
    pub fn new(tileset: Tileset, tile_width: u16, tile_height: u16) -> Self {
        Self {
            layers: Vec::new(),
            collision: Grid::new(0, 0),
            tileset: Rc::new(tileset.in_cells(tile_width, tile_height)),
        }
    }

    /// The images that the tiles show.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// The area of the largest layer, in pixels.
    pub fn bounds(&self) -> Rect {
        let grids = || self.layers.iter().map(|layer| &layer.tiles);
        let columns = grids().map(Grid::columns).max().unwrap_or(0);
        let rows = grids().map(Grid::rows).max().unwrap_or(0);
        let end = self.cell_area((columns, rows));
        Rect::new(0, 0, end.x, end.y)
    }

    /// The column and row of the cell that holds a pixel of the world.
    #[inline]
    pub fn cell_at(&self, point: impl Into<Point>) -> Point {
        self.tileset.cell_at(point.into())
    }

    /// The pixels of the world that a cell covers.
    #[inline]
    pub fn cell_area(&self, cell: impl Into<Point>) -> Rect {
        self.tileset.cell_area(cell.into())
    }

    /// The [`collision`](Self::collision) flags of all the cells that `area` touches, together.
    pub fn flags_in(&self, area: Rect) -> u8 {
        self.tileset.flags_in(&self.collision, area)
    }
}

impl Surface {
    /// Draws the visible layers of a map, with its animations `elapsed_ms` in.
    pub fn draw_map(&mut self, map: &Tilemap, camera: &Camera, elapsed_ms: u32) {
        for layer in &map.layers {
            self.draw_layer(map, layer, camera, elapsed_ms);
        }
    }

    /// Draws one layer with a map's tiles, so that sprites can go between layers.
    #[inline]
    pub fn draw_layer(&mut self, map: &Tilemap, layer: &Layer, camera: &Camera, elapsed_ms: u32) {
        self.draw_tiles(&map.tileset, layer, camera, elapsed_ms);
    }

    /// Like [`draw_layer`](Self::draw_layer), with each pixel mixed with the one that it covers.
    pub fn draw_layer_blended(
        &mut self,
        map: &Tilemap,
        layer: &Layer,
        camera: &Camera,
        elapsed_ms: u32,
        table: &BlendTable,
    ) {
        self.draw_tiles_blended(&map.tileset, layer, camera, elapsed_ms, table);
    }
}
