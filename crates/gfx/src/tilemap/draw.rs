//! Draws a layer row by row. Only the cells at the edges of the view are clipped.

use super::axis::{Axis, Stretch, floor_divide};
use super::tileset::{Tile, Tileset};
use super::{camera::Camera, layer::Layer};
use crate::code::{self, Cells, Routine};
use crate::kernel::RectCopier;
use crate::{BlendTable, Flip, Image, Point, Rect, Surface};
use core::{cell::Cell, ops::Range, ptr::NonNull};

impl Surface {
    #[inline(never)]
    pub(crate) fn draw_tiles(
        &mut self,
        tileset: &Tileset,
        layer: &Layer,
        camera: &Camera,
        elapsed_ms: u32,
    ) {
        if layer.shows() {
            tileset.set_time(elapsed_ms);
            self.clipped(camera.viewport, |surface| {
                if !surface.clip().is_empty() {
                    surface.paint_layer(tileset, layer, camera);
                }
            });
        }
    }

    /// Fills the clip, which is not empty.
    fn paint_layer(&mut self, tileset: &Tileset, layer: &Layer, camera: &Camera) {
        self.change_clip();
        let (area, (across, down)) = (self.clip(), axes(tileset, layer, camera));
        let shortcuts = tileset.shortcuts(layer.opaque);
        if may_stay_in_cells(tileset, layer, (across, down), area)
            && let Some(routines) = shortcuts.routines.get(self.width(), || {
                let cells =
                    (area.width / across.cell_size).saturating_mul(area.height / down.cell_size);
                self.earns_code(cells.clamp(1, 255) as u8)
            })
        {
            let mut painter = Painter {
                surface: self,
                tileset,
                layer,
                routines,
                solid: &shortcuts.solid,
                found_overhang: false,
            };
            for columns in across.stretches(area.x..area.x + area.width) {
                for rows in down.stretches(area.y..area.y + area.height) {
                    painter.block(columns.clone(), rows);
                }
            }
            if !painter.found_overhang {
                return;
            }
        }
        // Where tiles overlap, their order matters. This covers whatever the painter drew.
        each_in_view(tileset, layer, camera, area, |tile, cell| {
            self.draw_tile(tileset, tile, cell, layer.opaque);
        });
    }

    #[inline(never)]
    fn draw_tile<'a>(
        &mut self,
        tileset: &'a Tileset,
        tile: Tile,
        cell: Point,
        opaque: bool,
    ) -> Option<&'a Image> {
        let (image, at) = standing(tileset, tile, cell)?;
        if opaque {
            self.draw_opaque(image, at);
        } else {
            self.draw(image, at);
        }
        Some(image)
    }

    pub(crate) fn draw_tiles_blended(
        &mut self,
        tileset: &Tileset,
        layer: &Layer,
        camera: &Camera,
        elapsed_ms: u32,
        table: &BlendTable,
    ) {
        if layer.shows() {
            tileset.set_time(elapsed_ms);
            self.clipped(camera.viewport, |surface| {
                each_in_view(tileset, layer, camera, surface.clip(), |tile, cell| {
                    if let Some((image, at)) = standing(tileset, tile, cell) {
                        surface.draw_blended(image, at, table);
                    }
                });
            });
        }
    }
}

/// How a layer lies on the surface, across and down.
#[inline(always)]
fn axes(tileset: &Tileset, layer: &Layer, camera: &Camera) -> (Axis, Axis) {
    let origin = |viewport: i32, offset: i32, camera: i32, percent: i16| {
        let scrolled = match percent {
            100 => camera.into(),
            _ => floor_divide(i64::from(camera) * i64::from(percent), 100).0,
        };
        i64::from(viewport) + i64::from(offset) - scrolled
    };
    let Camera { position, viewport } = *camera;
    let across = Axis {
        cell_size: tileset.tile_width,
        cell_count: layer.tiles.columns(),
        repeats: layer.repeats.0,
        origin: origin(viewport.x, layer.offset.x, position.x, layer.parallax.0),
    };
    let down = Axis {
        cell_size: tileset.tile_height,
        cell_count: layer.tiles.rows(),
        repeats: layer.repeats.1,
        origin: origin(viewport.y, layer.offset.y, position.y, layer.parallax.1),
    };
    (across, down)
}

/// How far an image may reach to the right of its cell, and above it, however it is flipped.
#[inline(always)]
fn overhang(tileset: &Tileset) -> (i32, i32) {
    let beyond = |size: i32| (tileset.widest.max(tileset.tallest) - size).max(0);
    (beyond(tileset.tile_width), beyond(tileset.tile_height))
}

/// Whether only a tile that is within `area` and flipped diagonally can reach out of its cell there.
#[inline(always)]
fn may_stay_in_cells(tileset: &Tileset, layer: &Layer, axes: (Axis, Axis), area: Rect) -> bool {
    let (overhang, right, bottom) = (overhang(tileset), area.x + area.width, area.y + area.height);
    let (beside, below) = (area.x - overhang.0..area.x, bottom..bottom + overhang.1);
    // An image that fits its cell upright can, once flipped, be too wide or too tall but not both.
    tileset.widest <= tileset.tile_width
        && tileset.tallest <= tileset.tile_height
        && (beside.is_empty() || !any_diagonal(layer, &axes, beside, area.y..bottom))
        && (below.is_empty() || !any_diagonal(layer, &axes, area.x..right, below))
}

/// Whether any cell that touches these columns and rows of pixels has a tile flipped diagonally.
#[inline(never)]
fn any_diagonal(layer: &Layer, axes: &(Axis, Axis), xs: Range<i32>, ys: Range<i32>) -> bool {
    axes.0.stretches(xs).any(|Stretch { cells, .. }| {
        axes.1.stretches(ys.clone()).any(|mut rows| {
            rows.cells.any(|row| {
                let tiles = &layer.tiles.row(row)[cells.start as usize..cells.end as usize];
                tiles
                    .iter()
                    .any(|tile| tile.flip().contains(Flip::DIAGONAL))
            })
        })
    })
}

/// Visits each tile that may reach into `area`, in the order that they overlap, with its cell's corner.
#[inline(never)]
fn each_in_view(
    tileset: &Tileset,
    layer: &Layer,
    camera: &Camera,
    area: Rect,
    mut visit: impl FnMut(Tile, Point),
) {
    if area.is_empty() {
        return;
    }
    let ((across, down), overhang) = (axes(tileset, layer, camera), overhang(tileset));
    let columns = across.cells(area.x - overhang.0..area.right());
    for (row, y) in down.cells(area.y..area.bottom() + overhang.1) {
        let tiles = layer.tiles.row(row);
        for (column, x) in columns.clone() {
            let tile = tiles[column as usize];
            if tile != Tile::EMPTY {
                visit(tile, Point::new(x, y));
            }
        }
    }
}

/// A tile's image, and where its corner is when it stands in the cell whose corner is `cell`.
#[inline(always)]
fn standing(tileset: &Tileset, tile: Tile, cell: Point) -> Option<(&Image, Point)> {
    let image = tileset.image(tile)?;
    let top = cell.y + tileset.tile_height - image.height();
    Some((image, Point::new(cell.x, top)))
}

struct Painter<'a> {
    surface: &'a mut Surface,
    tileset: &'a Tileset,
    layer: &'a Layer,
    /// The tileset's shortcuts for this layer and surface.
    routines: &'a [Cell<Routine>],
    solid: &'a [Cell<Option<NonNull<u8>>>],
    /// Whether it met a tile that reaches out of its cell, and so left the layer unfinished.
    found_overhang: bool,
}

impl<'a> Painter<'a> {
    /// Draws cells that all touch the clip.
    #[inline(never)]
    fn block(&mut self, columns: Stretch, rows: Stretch) {
        let (width, height, clip) = (
            self.tileset.tile_width,
            self.tileset.tile_height,
            self.surface.clip,
        );
        let ([left, right], columns) = columns.trim(width, clip.left..clip.right);
        if let Some(column) = left {
            self.side(&column, &rows);
        }
        if let Some(column) = right {
            self.side(&column, &rows);
        }
        if columns.cells.is_empty() {
            return;
        }
        let ([top, bottom], inner_rows) = rows.trim(height, clip.top..clip.bottom);
        if let Some(row) = top {
            self.cut_row(&columns, &row);
        }
        if let Some(row) = bottom {
            self.cut_row(&columns, &row);
        }
        if !inner_rows.cells.is_empty() {
            self.middle(&columns, &inner_rows);
        }
    }

    /// Draws cells that are wholly within the clip.
    #[inline(always)]
    fn middle(&mut self, columns: &Stretch, rows: &Stretch) {
        let grid = &self.layer.tiles;
        let cells = Cells {
            keys: grid
                .starting_at(columns.cells.start, rows.cells.start)
                .as_ptr()
                .cast(),
            stride: grid.columns() as usize,
            columns: columns.cells.len(),
            rows: rows.cells.len(),
            width: self.tileset.tile_width as usize,
            height: self.tileset.tile_height as usize,
            pitch: self.surface.width() as usize,
            routines: self.routines,
        };
        let target = self.address(columns.place, rows.place);
        // SAFETY: the cells are the grid's and within the clip, and a tile is its key.
        if unsafe { code::run_grid(&cells, target) } {
            self.make_up_for_missing(columns, rows);
        }
    }

    /// Draws a row of cells that only the clip's top or bottom cuts.
    #[inline(never)]
    fn cut_row(&mut self, columns: &Stretch, row: &Stretch) {
        let (clip, y) = (self.surface.clip, row.place);
        let shown = (clip.top - y).max(0) as usize
            ..(clip.bottom - y).min(self.tileset.tile_height) as usize;
        let tiles = &self
            .layer
            .tiles
            .starting_at(columns.cells.start, row.cells.start)[..columns.cells.len()];
        let (mut target, mut any_missing) = (self.address(columns.place, y), false);
        let (routines, width) = (self.routines, self.tileset.tile_width as usize);
        for tile in tiles {
            match routines.get(tile.key()).map(Cell::get) {
                Some(routine) if routine == Routine::missing() => any_missing = true,
                // SAFETY: the routine fills a cell, and these rows of this one are within the clip.
                Some(routine) if routine != Routine::empty() => unsafe {
                    routine.run_rows(target, shown.clone());
                },
                _ => {}
            }
            target = target.wrapping_add(width);
        }
        if any_missing {
            self.make_up_for_missing(columns, row);
        }
    }

    /// Draws the tiles that had no code, and learns what it can.
    #[cold]
    #[inline(never)]
    fn make_up_for_missing(&mut self, columns: &Stretch, rows: &Stretch) {
        let (tileset, opaque) = (self.tileset, self.layer.opaque);
        // Learning comes second, since a tile that has been learnt looks as if it had been drawn.
        for is_learning in [false, true] {
            for (row, y) in rows.each(tileset.tile_height) {
                let tiles = self.layer.tiles.starting_at(columns.cells.start, row);
                for (index, &tile) in tiles[..columns.cells.len()].iter().enumerate() {
                    match self.routines.get(tile.key()) {
                        Some(routine) if routine.get() != Routine::missing() => {}
                        Some(routine) if is_learning => {
                            routine.set(tileset.routine(tile, opaque, self.surface.width()));
                        }
                        Some(_) => {
                            let x = columns.place + index as i32 * tileset.tile_width;
                            self.tile(tile, Point::new(x, y));
                            if self.found_overhang {
                                return;
                            }
                        }
                        None => {}
                    }
                }
            }
        }
    }

    /// Draws cells of one column, which the clip's side cuts.
    #[inline(never)]
    fn side(&mut self, column: &Stretch, rows: &Stretch) {
        let (width, height, clip) = (
            self.tileset.tile_width,
            self.tileset.tile_height,
            self.surface.clip,
        );
        let (x, pitch, grid) = (
            column.place,
            self.surface.width() as usize,
            &self.layer.tiles,
        );
        let (left, right) = ((clip.left - x).max(0), (clip.right - x).min(width));
        let copier = RectCopier::new((right - left) as usize, width as usize, pitch);
        let mut next = grid
            .starting_at(column.cells.start, rows.cells.start)
            .as_ptr();
        // Only the first cell can be cut at the top, and only the last at the bottom.
        let top = (clip.top - rows.place).max(0);
        let (mut y, mut skipped) = (rows.place + top, (top * width + left) as usize);
        let end = clip
            .bottom
            .min(rows.place + rows.cells.len() as i32 * height);
        let (mut cell_end, corner) = (rows.place + height, self.address(x + left, 0));
        while y < end {
            // SAFETY: the rows are the grid's.
            let tile = unsafe { next.read() };
            match self.solid.get(tile.key()).and_then(Cell::get) {
                // SAFETY: the pixels fill the cell, and this part of it is within the clip.
                Some(pixels) => unsafe {
                    let (from, to) = (pixels.as_ptr().add(skipped), corner.add(y as usize * pitch));
                    copier.copy(from, to, (cell_end.min(end) - y) as usize);
                },
                None if tile == Tile::EMPTY => {}
                None => self.draw_and_learn_side(tile, Point::new(x, cell_end - height)),
            }
            next = next.wrapping_add(grid.columns() as usize);
            (y, cell_end, skipped) = (cell_end, cell_end + height, left as usize);
        }
    }

    #[inline(never)]
    fn draw_and_learn_side(&mut self, tile: Tile, cell: Point) {
        let (tileset, opaque) = (self.tileset, self.layer.opaque);
        if let Some(image) = self.tile(tile, cell)
            && (opaque || image.spans().is_solid)
            && tileset.fills_cell(image)
        {
            self.solid[tile.key()].set(Some(NonNull::from(image.pixels()).cast()));
        }
    }

    /// Draws a tile that has no shortcut, and returns its image.
    #[inline(always)]
    fn tile(&mut self, tile: Tile, cell: Point) -> Option<&'a Image> {
        let tileset = self.tileset;
        let image = (self.surface).draw_tile(tileset, tile, cell, self.layer.opaque)?;
        if image.width() > tileset.tile_width || image.height() > tileset.tile_height {
            self.found_overhang = true;
        }
        Some(image)
    }

    #[inline(always)]
    fn address(&mut self, x: i32, y: i32) -> *mut u8 {
        let row = (y as usize).wrapping_mul(self.surface.width() as usize);
        self.surface.address(row.wrapping_add(x as usize))
    }
}
