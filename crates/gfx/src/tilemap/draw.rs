//! Draws a layer row by row. Clipping is worked out once for each row, not for each tile.

use super::{Camera, Layer, Tile, Tilemap};
use crate::code::{PITCH, Routine};
use crate::{Point, Surface};
use core::ops::Range;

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
                    Painter {
                        surface,
                        map,
                        layer,
                    }
                    .paint(camera);
                }
            });
        }
    }
}

/// Consecutive cells along one axis.
struct Stretch {
    cells: Range<i32>,
    /// Where the first starts on the surface.
    place: i32,
}

/// How a layer lies on the surface along one axis.
#[derive(Clone, Copy)]
struct Axis {
    cell_size: i32,
    cell_count: i32,
    repeats: bool,
    /// Where cell 0 starts on the surface.
    origin: i64,
}

impl Axis {
    /// The cells that touch `pixels`: one stretch, or for a repeating layer one for each repeat.
    fn stretches(self, pixels: Range<i32>) -> impl Iterator<Item = Stretch> + Clone {
        let distance = i64::from(pixels.start) - self.origin;
        let (cell, inside) = floor_divide(distance, self.cell_size);
        let mut place = pixels.start - inside;
        let mut cell = if self.repeats {
            floor_divide(cell, self.cell_count).1
        } else {
            let skipped = (-cell).max(0).saturating_mul(self.cell_size.into());
            place = (i64::from(place) + skipped).min(pixels.end.into()) as i32;
            cell.clamp(0, self.cell_count.into()) as i32
        };
        core::iter::from_fn(move || {
            let wanted = (pixels.end - place + self.cell_size - 1) / self.cell_size;
            let cells = cell..self.cell_count.min(cell + wanted);
            let stretch = Stretch {
                cells: cells.clone(),
                place,
            };
            place += cells.len() as i32 * self.cell_size;
            cell = if self.repeats { 0 } else { self.cell_count };
            (!cells.is_empty()).then_some(stretch)
        })
    }
}

/// Wide division is slow on a 386, so it is kept for when it is needed.
fn floor_divide(value: i64, divisor: i32) -> (i64, i32) {
    match i32::try_from(value) {
        Ok(value) => (value.div_euclid(divisor).into(), value.rem_euclid(divisor)),
        Err(_) => (
            value.div_euclid(divisor.into()),
            value.rem_euclid(divisor.into()) as i32,
        ),
    }
}

struct Painter<'a> {
    surface: &'a mut Surface,
    map: &'a Tilemap,
    layer: &'a Layer,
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

        // Oversized images reach into view from cells to the left and below.
        let overhang = |size: i32| (map.tileset.largest - size).max(0);
        let columns = across.stretches(clip.left - overhang(map.tile_width)..clip.right);
        self.surface.change(clip);
        for rows in down.stretches(clip.top..clip.bottom + overhang(map.tile_height)) {
            for (row, y) in rows
                .cells
                .zip((rows.place..).step_by(map.tile_height as usize))
            {
                for Stretch { cells, place } in columns.clone() {
                    let tiles = &layer.tiles.row(row)[cells.start as usize..cells.end as usize];
                    self.row(tiles, Point::new(place, y));
                }
            }
        }
    }

    /// Draws consecutive cells, of which the first has its corner at `at`.
    #[inline(always)]
    fn row(&mut self, tiles: &[Tile], at: Point) {
        let (width, height, clip) = (self.map.tile_width, self.map.tile_height, self.surface.clip);
        let rows = (clip.top - at.y).max(0)..(clip.bottom - at.y).min(height);
        // The cells that neither side cuts, if machine code can draw them.
        let right = if rows.is_empty() {
            -1
        } else {
            self.surface.right_for_code
        };
        let end = tiles.len().min(((right - at.x).max(0) / width) as usize);
        let end = if right < 0 { 0 } else { end };
        let start = end.min((((clip.left - at.x).max(0) + width - 1) / width) as usize);

        self.one_by_one(tiles, 0..start, at);
        let first = Point::new(at.x + start as i32 * width, at.y);
        if rows.len() == height as usize {
            // SAFETY: these cells are wholly within the clip.
            self.with_code(&tiles[start..end], first, |routine, target| unsafe {
                routine.run(target);
            });
        } else {
            let rows = rows.start as usize..rows.end as usize;
            // SAFETY: these rows of these cells are within the clip.
            self.with_code(&tiles[start..end], first, |routine, target| unsafe {
                routine.run_rows(target, rows.clone());
            });
        }
        self.one_by_one(tiles, end..tiles.len(), at);
    }

    /// Gives `run` the code of each tile that is known to have some, and its cell's corner.
    #[inline(always)]
    fn with_code(&mut self, tiles: &[Tile], first: Point, run: impl Fn(Routine, *mut u8)) {
        let routines = self.map.tileset.routines(self.layer.opaque);
        let width = self.map.tile_width as usize;
        let corner = first.y as isize * PITCH as isize + first.x as isize;
        let start = self.surface.address(0).wrapping_offset(corner);
        let mut target = start;
        for &tile in tiles {
            match routines.get(tile.key()).and_then(|routine| routine.get()) {
                Some(routine) => run(routine, target),
                None if tile == Tile::EMPTY => {}
                None => self.learn(tile, first, target as usize - start as usize),
            }
            target = target.wrapping_add(width);
        }
    }

    /// Draws a tile, and remembers its code if it has some and fills its cell exactly.
    #[cold]
    #[inline(never)]
    fn learn(&mut self, tile: Tile, first: Point, distance: usize) {
        let (map, opaque) = (self.map, self.layer.opaque);
        self.tile(tile, Point::new(first.x + distance as i32, first.y));
        if let Some(image) = map.tileset.image(tile)
            && (image.width(), image.height()) == (map.tile_width, map.tile_height)
        {
            map.tileset.routines(opaque)[tile.key()].set(image.plain_routine(opaque));
        }
    }

    #[inline(always)]
    fn one_by_one(&mut self, tiles: &[Tile], which: Range<usize>, at: Point) {
        for index in which {
            let x = at.x + index as i32 * self.map.tile_width;
            self.tile(tiles[index], Point::new(x, at.y));
        }
    }

    #[inline(always)]
    fn tile(&mut self, tile: Tile, cell: Point) {
        if let Some(image) = self.map.tileset.image(tile) {
            let at = Point::new(cell.x, cell.y + self.map.tile_height - image.height());
            self.surface.draw_cut(image, at, self.layer.opaque);
        }
    }
}
