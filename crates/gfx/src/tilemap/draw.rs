//! Draws a layer row by row. Only the cells at the edges of the view are clipped.

use super::axis::{Axis, Stretch, floor_divide};
use super::tileset::Shortcut;
use super::{Camera, Layer, Tile, Tilemap};
use crate::code::{PITCH, Routine};
use crate::kernel::{self, RectCopier};
use crate::{Point, Surface};
use core::ptr::NonNull;

impl Surface {
    /// Draws the visible layers of a map, with its animations `elapsed_ms` in.
    pub fn draw_map(&mut self, map: &Tilemap, camera: &Camera, elapsed_ms: u32) {
        for layer in &map.layers {
            self.draw_layer(map, layer, camera, elapsed_ms);
        }
    }

    /// Draws one layer with a map's tiles, so that sprites can go between layers.
    pub fn draw_layer(&mut self, map: &Tilemap, layer: &Layer, camera: &Camera, elapsed_ms: u32) {
        if layer.visible && layer.tiles.columns() != 0 && layer.tiles.rows() != 0 {
            map.tileset.set_time(elapsed_ms);
            self.clipped(camera.viewport, |surface| {
                if !surface.clip().is_empty() {
                    Painter { surface, map, layer, shortcuts: map.tileset.shortcuts(layer.opaque) }
                    .paint(camera);
                }
            });
        }
    }
}

struct Painter<'a> {
    surface: &'a mut Surface,
    map: &'a Tilemap,
    layer: &'a Layer,
    shortcuts: &'a [Shortcut],
}

impl Painter<'_> {
    fn paint(&mut self, camera: &Camera) {
        let (map, layer, clip) = (self.map, self.layer, self.surface.clip);
        let origin = |viewport: i32, offset: i32, camera: i32, percent: i16| {
            let scrolled = floor_divide(i64::from(camera) * i64::from(percent), 100).0;
            i64::from(viewport) + i64::from(offset) - scrolled
        };
        let Camera { position, viewport } = *camera;
        let across = Axis {
            cell_size: map.tile_width,
            cell_count: layer.tiles.columns(),
            repeats: layer.repeats.0,
            origin: origin(viewport.x, layer.offset.x, position.x, layer.parallax.0),
        };
        let down = Axis {
            cell_size: map.tile_height,
            cell_count: layer.tiles.rows(),
            repeats: layer.repeats.1,
            origin: origin(viewport.y, layer.offset.y, position.y, layer.parallax.1),
        };

        self.surface.change(clip);
        let overhang = |size: i32| (map.tileset.largest - size).max(0);
        let overhang = (overhang(map.tile_width), overhang(map.tile_height));
        if overhang == (0, 0) && self.surface.right_for_code >= 0 {
            for columns in across.stretches(clip.left..clip.right) {
                for rows in down.stretches(clip.top..clip.bottom) {
                    self.block(&columns, rows);
                }
            }
        } else {
            // Oversized images reach into view from the left and from below, and overlap in order.
            let columns = across.cells(clip.left - overhang.0..clip.right);
            for (row, y) in down.cells(clip.top..clip.bottom + overhang.1) {
                for (column, x) in columns.clone() {
                    self.tile(layer.tiles.get((column, row)), Point::new(x, y));
                }
            }
        }
    }

    /// Draws cells that all touch the clip, with no image larger than its cell.
    #[inline(never)]
    fn block(&mut self, columns: &Stretch, rows: Stretch) {
        let (width, height, clip) = (self.map.tile_width, self.map.tile_height, self.surface.clip);
        let (mut cells, mut x) = (columns.cells.clone(), columns.place);
        if x < clip.left {
            self.side(cells.start, x, &rows);
            (cells.start, x) = (cells.start + 1, x + width);
        }
        if !cells.is_empty() && x + cells.len() as i32 * width > clip.right {
            cells.end -= 1;
            self.side(cells.end, x + cells.len() as i32 * width, &rows);
        }
        let (grid, mut y) = (&self.layer.tiles, rows.place);
        for row in rows.cells {
            let tiles = &grid.row(row)[cells.start as usize..cells.end as usize];
            let target = self.surface.address((y * PITCH as i32 + x) as usize);
            let first = (clip.top - y).max(0) as usize;
            let end = (clip.bottom - y).min(height) as usize;
            // SAFETY: these rows of these cells are within the clip.
            unsafe {
                if end - first == height as usize {
                    self.row(tiles, target, (x, y), |code, target| code.run(target));
                } else {
                    self.row(tiles, target, (x, y), move |code, target| code.run_rows(target, first..end));
                }
            }
            y += height;
        }
    }

    /// Gives `run` each tile's code and its cell's corner. The first is `start`, which is at `place`.
    #[inline(never)]
    fn row(&mut self, tiles: &[Tile], start: *mut u8, place: (i32, i32), run: impl Fn(Routine, *mut u8)) {
        let (shortcuts, width) = (self.shortcuts, self.map.tile_width as usize);
        let (mut next, mut target, mut missed) = (tiles.as_ptr(), start, false);
        kernel::repeat(tiles.len(), || {
            // SAFETY: this runs once for each tile.
            let tile = unsafe { next.read() };
            match shortcuts.get(tile.key()).and_then(|known| known.routine.get()) {
                Some(routine) => run(routine, target),
                None if tile == Tile::EMPTY => {}
                None => missed = true,
            }
            (next, target) = (next.wrapping_add(1), target.wrapping_add(width));
        });
        if missed {
            self.learn_row(tiles, place.into());
        }
    }

    /// Draws the tiles that have no code. Tiles do not overlap, so the order is free.
    #[cold]
    #[inline(never)]
    fn learn_row(&mut self, tiles: &[Tile], first: Point) {
        let cells = tiles.iter().zip((first.x..).step_by(self.map.tile_width as usize));
        for (&tile, x) in cells.clone() {
            if self.shortcuts.get(tile.key()).is_some_and(|known| known.routine.get().is_none()) {
                self.tile(tile, Point::new(x, first.y));
            }
        }
        cells.for_each(|(&tile, _)| self.learn(tile));
    }

    /// Draws a column of cells at `x`, which the clip's side cuts.
    #[inline(never)]
    fn side(&mut self, column: i32, x: i32, rows: &Stretch) {
        let (width, height, clip) = (self.map.tile_width, self.map.tile_height, self.surface.clip);
        let (left, right) = (x.max(clip.left), (x + width).min(clip.right));
        let copier = RectCopier::new((right - left) as usize, width as usize, PITCH);
        let start = self.surface.address(left as usize);
        let mut y = rows.place;
        for &tile in self.layer.tiles.column(column, rows.cells.clone()) {
            let (top, bottom) = (y.max(clip.top), (y + height).min(clip.bottom));
            match self.shortcuts.get(tile.key()).and_then(|known| known.solid.get()) {
                // SAFETY: the pixels fill the cell, and this part of it is within the clip.
                Some(pixels) => unsafe {
                    let from = pixels.as_ptr().add(((top - y) * width + left - x) as usize);
                    copier.copy(from, start.add(top as usize * PITCH), (bottom - top) as usize);
                },
                None if tile == Tile::EMPTY => {}
                None => {
                    self.tile(tile, Point::new(x, y));
                    self.learn(tile);
                }
            }
            y += height;
        }
    }

    #[inline(never)]
    fn learn(&self, tile: Tile) {
        let (map, opaque) = (self.map, self.layer.opaque);
        if let Some(known) = self.shortcuts.get(tile.key())
            && known.routine.get().is_none()
            && let Some(image) = map.tileset.image(tile)
            && (image.width(), image.height()) == (map.tile_width, map.tile_height)
        {
            known.routine.set(image.plain_routine(opaque));
            let is_solid = opaque || image.spans().is_solid;
            known.solid.set(is_solid.then(|| NonNull::from(image.pixels()).cast()));
        }
    }

    #[inline(never)]
    fn tile(&mut self, tile: Tile, cell: Point) {
        if let Some(image) = self.map.tileset.image(tile) {
            let at = Point::new(cell.x, cell.y + self.map.tile_height - image.height());
            if self.layer.opaque {
                self.surface.draw_opaque(image, at);
            } else {
                self.surface.draw(image, at);
            }
        }
    }
}
