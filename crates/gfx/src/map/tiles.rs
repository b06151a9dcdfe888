use super::{lattice::Lattice, properties::Properties};
use crate::tilemap::{Tile, Tileset};
use crate::{flip::Flip, image::Image};
use alloc::{string::String, vec::Vec};
use mode13_core::{Grid, Point, Rect};

/// The tiles that a map's layers can show. Maps that use the same ones share them.
pub struct Tiles {
    pub(super) tileset: Tileset,
    sources: Vec<TileSource>,
    infos: Vec<TileInfo>,
}

/// One of Tiled's tilesets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSource {
    /// Its name.
    pub name: String,
    /// How far from their cells its tiles are drawn.
    pub offset: Point,
}

/// What Tiled says of a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct TileInfo {
    /// Its id in its tileset.
    pub id: u32,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// The collision flags that its `solid`, `one-way` and `flags` properties and its shapes come to.
    pub flags: u8,
    /// Whether its collision shapes have those flags, in place of its whole cell.
    pub is_shaped: bool,
    /// The index of each tile that shows in its place, and for how many milliseconds.
    pub frames: Vec<(u16, u32)>,
    /// The index of its [`TileSource`].
    pub source: u16,
}

impl Tiles {
    /// Tiles for cells of this width and height, with an image and an info for each.
    ///
    /// # Panics
    /// If the cells are empty, there are too many tiles, or a frame or a source is missing.
    pub fn new(
        cell: (u16, u16),
        images: Vec<Image>,
        infos: Vec<TileInfo>,
        sources: Vec<TileSource>,
    ) -> Self {
        let mut tileset = Tileset::new(images).in_cells(cell.0, cell.1);
        for (index, info) in infos.iter().enumerate() {
            if !info.frames.is_empty() {
                let frames = info.frames.iter();
                tileset.animate(index, frames.map(|&(image, ms)| (image.into(), ms)));
            }
        }
        Self {
            tileset,
            sources,
            infos,
        }
    }

    /// Roughly what they take of the heap before they are drawn.
    pub fn heap_bytes(&self) -> usize {
        // Each tile has two pointers for each of its eight flips, in masked and in opaque layers.
        const EACH: usize = size_of::<Image>() + size_of::<TileInfo>() + 32 * size_of::<usize>();
        let tiles = self.images().iter().zip(&self.infos);
        let own = tiles.map(|(image, info)| image.pixels().len() + info.properties.heap_bytes());
        own.sum::<usize>() + self.infos.len() * EACH
    }

    /// The picture of each, by [`Tile::index`].
    pub fn images(&self) -> &[Image] {
        self.tileset.images()
    }

    /// What is known of a tile, however it is flipped.
    #[inline]
    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.infos.get(tile.index()?)
    }

    /// The name of the tileset that a tile is from.
    pub fn tileset_name(&self, tile: Tile) -> Option<&str> {
        Some(&self.source(self.info(tile)?).name)
    }

    /// The tile that has this id in the tileset of this name.
    pub fn by_id(&self, tileset: &str, id: u32) -> Option<Tile> {
        self.find(|info| info.id == id && self.source(info).name.eq_ignore_ascii_case(tileset))
    }

    /// The first tile of this class.
    pub fn by_class(&self, class: &str) -> Option<Tile> {
        self.find(|info| info.class.eq_ignore_ascii_case(class))
    }

    fn find(&self, is_wanted: impl FnMut(&TileInfo) -> bool) -> Option<Tile> {
        self.infos.iter().position(is_wanted).map(Tile::new)
    }

    fn source(&self, info: &TileInfo) -> &TileSource {
        &self.sources[usize::from(info.source)]
    }

    /// The first cell.
    pub(super) fn cell(&self) -> Rect {
        self.tileset.cell_area(Point::default())
    }

    /// Bounds every tile's picture however it is flipped, from the corner of its cell.
    pub(super) fn reach(&self) -> Rect {
        let (cell, side) = (self.cell(), self.tileset.widest.max(self.tileset.tallest));
        self.sources
            .iter()
            .fold(cell, |reach, TileSource { offset, .. }| {
                let top = offset.y.saturating_add(cell.height - side);
                reach.union(Rect::new(offset.x, top, side, side))
            })
    }

    /// Visits each cell of a grid from whose corner `reach` overlaps `area`, with that corner. It
    /// goes backwards along the axes of `order`. With a lattice it may visit a few more.
    #[inline(always)]
    pub(super) fn each_cell<T: Copy + Default>(
        &self,
        (lattice, order): (&Option<Lattice>, Flip),
        (area, reach): (Rect, Rect),
        grid: &Grid<T>,
        mut visit: impl FnMut(Point, Point),
    ) {
        if let Some(lattice) = lattice {
            let size = Point::new(grid.columns(), grid.rows());
            return lattice.each_cell(area, reach, size, &mut visit);
        }
        let end = |area: Rect| Point::new(area.right(), area.bottom());
        let before = self.tileset.cell_at(area.origin() - end(reach));
        let last = self
            .tileset
            .cell_at(end(area) - reach.origin() - Point::new(1, 1));
        let span = |before: i32, last: i32, count: i32, axis| {
            let cells = before.clamp(-1, count) + 1..last.clamp(-1, count - 1) + 1;
            let (is_backwards, ends) = (order.contains(axis), cells.start + cells.end);
            cells.map(move |cell| if is_backwards { ends - 1 - cell } else { cell })
        };
        let columns = span(before.x, last.x, grid.columns(), Flip::X);
        for row in span(before.y, last.y, grid.rows(), Flip::Y) {
            for cell in columns.clone().map(|column| Point::new(column, row)) {
                visit(cell, self.tileset.cell_area(cell).origin());
            }
        }
    }

    /// How far from its cell a tile is drawn.
    pub(super) fn offset(&self, tile: Tile) -> Point {
        let info = self.info(tile);
        info.map_or_else(Point::default, |info| self.source(info).offset)
    }
}
