//! Drawing that most maps do without: tints, opacity, translucent art, other render orders, and
//! cells that interlock.
//!
//! Art with translucent pixels comes in two parts. The opaque part is drawn as any image is. The
//! pixels of the translucent part are indices of the map's own colours, which have alpha.

use super::lattice::Lattice;
use super::layer::{Layer, UNTINTED};
use super::tiles::Tiles;
use crate::nearest::{ColorCube, pack};
use crate::palette::{Palette, Rgb, weight};
use crate::sprite::{Frame, Sprite};
use crate::tilemap::{Camera, Tile};
use crate::{blend::BlendTable, flip::Flip, image::Image, surface::Surface};
use alloc::{rc::Rc, vec::Vec};
use core::cell::RefCell;
use mode13_core::{Point, Rect};

/// A colour multiplied by a layer's tint.
pub fn tinted(color: Rgb, tint: Rgb) -> Rgb {
    core::array::from_fn(|at| scaled(color[at], tint[at]))
}

/// `value` times `factor`, for which 255 stands for 1.
pub fn scaled(value: u8, factor: u8) -> u8 {
    ((u16::from(value) * u16::from(factor) + 127) / 255) as u8
}

/// What a map needs for these effects, as a pack holds it. Sprites are given by their indices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredEffects {
    /// The axes along which cells are drawn backwards.
    pub order: Flip,
    /// Whether tiles overlap in such a way that each must be finished before the next.
    pub is_tile_by_tile: bool,
    /// The red, green, blue and alpha of translucent pixels, from index 1.
    pub colors: Vec<[u8; 4]>,
    /// A sprite with a frame for each tile, which is its translucent part.
    pub translucent_tiles: Option<u16>,
    /// Each sprite that has translucent pixels, and its opaque part. The other part follows that.
    pub split_sprites: Vec<(u16, u16)>,
}

/// A trait, so that a game without effects links no blending.
pub(super) trait Effects {
    fn draw_tiles(&self, canvas: &mut Surface, layer: &Layer, camera: &Camera, elapsed_ms: u32);
    fn draw_sprite(&self, canvas: &mut Surface, look: Look, at: Point, elapsed_ms: u32);
    /// One tile by itself, with its bottom left corner at `foot`.
    fn draw_tile(&self, canvas: &mut Surface, tile: Tile, tint: [u8; 4], foot: Point);
}

/// A sprite, and what a layer or an object does to it.
#[derive(Clone, Copy)]
pub(super) struct Look<'a> {
    pub sprite: &'a Rc<Sprite>,
    /// Its index among the split sprites.
    pub split: Option<u16>,
    pub tint: [u8; 4],
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Opaque,
    Translucent,
}

type Tables = Vec<(([u8; 4], Part), Rc<BlendTable>)>;

pub(super) struct Blender {
    stored: StoredEffects,
    lattice: Option<Lattice>,
    tiles: Rc<Tiles>,
    palette: Rc<Palette>,
    sprites: Vec<Rc<Sprite>>,
    /// For each tint and part, made when that is first drawn.
    tables: RefCell<Tables>,
}

impl Blender {
    pub fn new(
        stored: StoredEffects,
        lattice: Option<Lattice>,
        tiles: Rc<Tiles>,
        palette: Rc<Palette>,
        sprites: Vec<Rc<Sprite>>,
    ) -> Self {
        Self {
            stored,
            lattice,
            tiles,
            palette,
            sprites,
            tables: RefCell::default(),
        }
    }

    /// `None` if the pixels are drawn as they are.
    fn table(&self, tint: [u8; 4], part: Part) -> Option<Rc<BlendTable>> {
        if (tint, part) == (UNTINTED, Part::Opaque) {
            return None;
        }
        let mut tables = self.tables.borrow_mut();
        if let Some((_, table)) = tables.iter().find(|(known, _)| *known == (tint, part)) {
            return Some(table.clone());
        }
        let table = Rc::new(match part {
            Part::Opaque => opaque_table(tint, &self.palette),
            Part::Translucent => translucent_table(tint, &self.stored.colors, &self.palette),
        });
        tables.push(((tint, part), table.clone()));
        Some(table)
    }

    /// The whole, the opaque part and the translucent part of a split sprite.
    fn split(&self, index: u16) -> Option<[&Rc<Sprite>; 3]> {
        let &(whole, parts) = self.stored.split_sprites.get(usize::from(index))?;
        let [opaque, translucent] = self.sprites.get(usize::from(parts)..)?.first_chunk()?;
        Some([self.sprites.get(usize::from(whole))?, opaque, translucent])
    }

    /// The translucent part of each tile, or none at all.
    fn translucent_tiles(&self) -> &[Frame] {
        let sprite = self
            .stored
            .translucent_tiles
            .and_then(|index| self.sprites.get(usize::from(index)));
        sprite.map_or(&[], |sprite| sprite.frames())
    }

    /// Visits each tile that may be in view, in the render order, with its bottom left corner.
    fn each_tile(
        &self,
        layer: &Layer,
        camera: &Camera,
        view: Rect,
        mut visit: impl FnMut(Tile, Point),
    ) {
        let (tiles, corner) = (&self.tiles, camera.to_screen((0, 0)));
        let Some(first) = layer.planes.first() else {
            return;
        };
        let own = view.origin() - corner;
        let view = Rect::new(own.x, own.y, view.width, view.height);
        let (layout, below) = (
            (&self.lattice, self.stored.order),
            Point::new(0, tiles.cell().height),
        );
        tiles.each_cell(layout, (view, tiles.reach()), &first.tiles, |cell, at| {
            for plane in &layer.planes {
                let tile = plane.tiles.get(cell);
                if tile != Tile::EMPTY {
                    visit(tile, corner + plane.offset + at + below);
                }
            }
        });
    }
}

impl Effects for Blender {
    fn draw_tiles(&self, canvas: &mut Surface, layer: &Layer, camera: &Camera, elapsed_ms: u32) {
        let (tileset, table) = (&self.tiles.tileset, self.table(layer.tint, Part::Opaque));
        let is_tile_by_tile = match (&layer.planes[..], &table) {
            ([plane], None) if !self.stored.is_tile_by_tile => {
                canvas.draw_tiles(tileset, plane, camera, elapsed_ms);
                false
            }
            _ => true,
        };
        let (parts, mut mixes) = (self.translucent_tiles(), None);
        if !is_tile_by_tile && parts.is_empty() {
            return;
        }
        tileset.set_time(elapsed_ms);
        canvas.clipped(camera.viewport, |canvas| {
            self.each_tile(layer, camera, canvas.clip(), |tile, foot| {
                let Some(shown) = tileset.shown(tile) else {
                    return;
                };
                if is_tile_by_tile {
                    stand(
                        canvas,
                        &tileset.images()[shown],
                        tile,
                        foot,
                        table.as_deref(),
                    );
                }
                if let Some(part) = parts.get(shown).filter(|part| part.image.width() != 0) {
                    let mixes =
                        mixes.get_or_insert_with(|| self.table(layer.tint, Part::Translucent));
                    stand(canvas, &part.image, tile, foot, mixes.as_deref());
                }
            });
        });
    }

    fn draw_tile(&self, canvas: &mut Surface, tile: Tile, tint: [u8; 4], foot: Point) {
        let Some(shown) = self.tiles.tileset.shown(tile) else {
            return;
        };
        let mut draw_part =
            |image, part| stand(canvas, image, tile, foot, self.table(tint, part).as_deref());
        draw_part(&self.tiles.images()[shown], Part::Opaque);
        if let Some(part) = (self.translucent_tiles().get(shown)).filter(|it| it.image.width() != 0)
        {
            draw_part(&part.image, Part::Translucent);
        }
    }

    fn draw_sprite(&self, canvas: &mut Surface, look: Look, at: Point, elapsed_ms: u32) {
        let mut tint = look.tint;
        tint[3] = scaled(tint[3], look.opacity);
        let mut draw_part = |sprite: &Sprite, part| {
            let (frame, table) = (sprite.frame_at(elapsed_ms), self.table(tint, part));
            draw(canvas, &frame.image, at + frame.offset, table.as_deref());
        };
        match look.split.and_then(|index| self.split(index)) {
            // The game may have put another sprite in its place.
            Some([whole, opaque, translucent]) if Rc::ptr_eq(whole, look.sprite) => {
                draw_part(opaque, Part::Opaque);
                draw_part(translucent, Part::Translucent);
            }
            _ => draw_part(look.sprite, Part::Opaque),
        }
    }
}

fn stand(canvas: &mut Surface, image: &Image, tile: Tile, foot: Point, table: Option<&BlendTable>) {
    let image = image.flipped(tile.flip());
    draw(canvas, image, foot - Point::new(0, image.height()), table);
}

#[inline(never)]
fn draw(canvas: &mut Surface, image: &Image, at: Point, table: Option<&BlendTable>) {
    match table {
        None => canvas.draw(image, at),
        Some(table) => canvas.draw_blended(image, at, table),
    }
}

fn opaque_table([tint @ .., opacity]: [u8; 4], palette: &Palette) -> BlendTable {
    let mixed = BlendTable::translucent(palette, opacity);
    if tint == UNTINTED[..3] {
        return mixed;
    }
    let tinted = palette.table(|color| tinted(color, tint));
    BlendTable::from_fn(|drawn, covered| {
        mixed.entries()[usize::from(tinted[usize::from(drawn)])][usize::from(covered)]
    })
}

fn translucent_table(tint: [u8; 4], colors: &[[u8; 4]], palette: &Palette) -> BlendTable {
    let ([tint @ .., opacity], mut cube) = (tint, ColorCube::new(palette));
    BlendTable::from_rows(|drawn, row| {
        if let Some(&[color @ .., alpha]) = colors.get(usize::from(drawn).wrapping_sub(1)) {
            let share = weight(scaled(alpha, opacity));
            let own = pack(tinted(color, tint), share);
            for (entry, &covered) in row.iter_mut().zip(palette.colors()) {
                *entry = cube.nearest(own + pack(covered, 256 - share));
            }
        }
    })
}
