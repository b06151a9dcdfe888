//! Worlds made of tiles. Drawing one costs what is in view, however large it is.

mod axis;
mod camera;
mod draw;
mod layer;
mod tileset;

pub use camera::Camera;
pub use layer::Layer;
pub use mode13_core::Grid;
pub use tileset::{Tile, Tileset};

use crate::{Point, Rect};
use alloc::{rc::Rc, vec::Vec};

/// Layers of tiles, and what is solid. A clone has its own of both, and shares the tileset.
#[derive(Clone)]
pub struct Tilemap {
    /// From the hindmost to the foremost.
    pub layers: Vec<Layer>,
    /// Eight flags for each cell, such as solid or deadly, with the meanings that the game gives them.
    pub collision: Grid<u8>,
    /// Its code is for cells of this map's size, so only clones share it.
    tileset: Rc<Tileset>,
    tile_width: i32,
    tile_height: i32,
}

impl mode13_core::Collision for Tilemap {
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16) {
        (
            &self.collision,
            self.tile_width as u16,
            self.tile_height as u16,
        )
    }
}

impl Tilemap {
    /// A map with no layers yet.
    ///
    /// # Panics
    /// If the cells have no width or height.
    pub fn new(tileset: Tileset, tile_width: u16, tile_height: u16) -> Self {
        assert!(
            tile_width != 0 && tile_height != 0,
            "a map's cells are empty"
        );
        Self {
            layers: Vec::new(),
            collision: Grid::new(0, 0),
            tileset: Rc::new(tileset),
            tile_width: tile_width.into(),
            tile_height: tile_height.into(),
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
        let Point { x, y } = point.into();
        Point::new(
            x.div_euclid(self.tile_width),
            y.div_euclid(self.tile_height),
        )
    }

    /// The pixels of the world that a cell covers.
    #[inline]
    pub fn cell_area(&self, cell: impl Into<Point>) -> Rect {
        let (cell, width, height) = (cell.into(), self.tile_width, self.tile_height);
        Rect::new(
            cell.x.saturating_mul(width),
            cell.y.saturating_mul(height),
            width,
            height,
        )
    }

    /// The [`collision`](Self::collision) flags of all the cells that `area` touches, together.
    pub fn flags_in(&self, area: Rect) -> u8 {
        if area.is_empty() {
            return 0;
        }
        let first = self.cell_at(area.origin());
        let last = self.cell_at((area.right() - 1, area.bottom() - 1));
        let columns =
            first.x.max(0) as usize..(last.x + 1).clamp(0, self.collision.columns()) as usize;
        let rows = first.y.max(0)..(last.y + 1).min(self.collision.rows());
        let cells = rows.filter_map(|row| self.collision.row(row).get(columns.clone()));
        cells.flatten().fold(0, |all, flags| all | flags)
    }
}
