use super::properties::answers_to;
use super::{Object, Properties, Tiles};
use crate::math::{Fixed, Vec2};
use alloc::{rc::Rc, string::String, vec::Vec};
use core::cell::OnceCell;
use mode13_formats::asset::map::{self as asset, Collision, Content};
use mode13_gfx::{self as gfx, BlendTable, Grid, Palette, Point, Sprite, Tile};

const UNTINTED: [u8; 4] = [u8::MAX; 4];

/// One plane of a map: tiles, a picture or objects.
#[derive(Clone)]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its properties, and those of its groups.
    pub properties: Properties,
    /// Whether it is drawn.
    pub visible: bool,
    /// How far from its place it is drawn.
    pub offset: Point,
    /// How far it scrolls for each pixel that the camera moves.
    pub parallax: Vec2,
    /// The picture of an image layer.
    pub picture: Option<Rc<Sprite>>,
    /// Whether that picture repeats without end, across and down.
    pub repeats: (bool, bool),
    /// The objects of an object layer, in drawing order.
    pub objects: Vec<Object>,
    /// The tiles of a tile layer: a grid for each offset that their tilesets have.
    pub(super) planes: Vec<gfx::Layer>,
    pub(super) tint: Option<Rc<Tint>>,
    collision: Option<Collision>,
}

/// A colour and opacity that a layer is multiplied by.
pub(super) struct Tint {
    rgba: [u8; 4],
    table: OnceCell<BlendTable>,
}

impl Tint {
    pub fn table(&self, palette: &Palette) -> &BlendTable {
        self.table.get_or_init(|| {
            let [tint @ .., opacity] = self.rgba;
            let mixed = BlendTable::translucent(palette, opacity);
            if tint == UNTINTED[..3] {
                return mixed;
            }
            let tinted = palette.table(|color| asset::tinted(color, tint));
            BlendTable::from_fn(|drawn, covered| {
                mixed.entries()[usize::from(tinted[usize::from(drawn)])][usize::from(covered)]
            })
        })
    }
}

impl Layer {
    /// `None` if it does not suit the size or the sprites. It shares a tint with `earlier` layers.
    pub(super) fn new(
        stored: asset::Layer,
        (columns, rows): (u16, u16),
        tiles: &Tiles,
        sprites: &[Rc<Sprite>],
        earlier: &[Self],
    ) -> Option<Self> {
        let tint = (stored.tint != UNTINTED).then(|| {
            let mut known = earlier.iter().filter_map(|it| it.tint.clone());
            known.find(|it| it.rgba == stored.tint).unwrap_or_else(|| {
                Rc::new(Tint {
                    rgba: stored.tint,
                    table: OnceCell::new(),
                })
            })
        });
        let mut layer = Self {
            name: stored.name,
            class: stored.class,
            properties: Properties(stored.properties),
            visible: stored.visible,
            offset: stored.offset.into(),
            parallax: Vec2::new(Fixed(stored.parallax.0), Fixed(stored.parallax.1)),
            picture: None,
            repeats: (false, false),
            objects: Vec::new(),
            planes: Vec::new(),
            tint,
            collision: None,
        };
        match stored.content {
            Content::Cells(cells) => {
                layer.collision = Some(cells.collision);
                let cells = cells.tiles.into_iter().map(Tile::from_bits).collect();
                let grid = Grid::from_cells(columns, rows, cells)?;
                layer.planes.push(gfx::Layer::new(grid));
                if tiles.any_has_offset() {
                    layer.sort_into_planes(tiles);
                }
            }
            Content::Objects(objects) => {
                let objects = objects.into_iter().map(|it| Object::new(it, sprites));
                layer.objects = objects.collect::<Option<_>>()?;
            }
            Content::Backdrop(backdrop) => {
                layer.repeats = backdrop.repeats;
                if let Some(index) = backdrop.sprite {
                    layer.picture = Some(sprites.get(usize::from(index))?.clone());
                }
            }
        }
        Some(layer)
    }

    fn sort_into_planes(&mut self, tiles: &Tiles) {
        let first = &mut self.planes[0];
        let mut shown = first.tiles.cells().iter();
        let tile = shown.find(|&&it| it != Tile::EMPTY).copied();
        first.offset = tiles.offset(tile.unwrap_or_default());
        let (offset, columns, rows) = (first.offset, first.tiles.columns(), first.tiles.rows());
        for cell in (0..rows).flat_map(|y| (0..columns).map(move |x| Point::new(x, y))) {
            let tile = self.planes[0].tiles.get(cell);
            if tile != Tile::EMPTY && tiles.offset(tile) != offset {
                self.set_tile(cell, tile, tiles);
            }
        }
    }

    /// Whether this is its name or its class, in any letter case.
    pub fn is(&self, name_or_class: &str) -> bool {
        answers_to(name_or_class, &self.name, &self.class)
    }

    /// What its red, green, blue and alpha are multiplied by, if Tiled gives it a tint or opacity.
    pub fn tint(&self) -> Option<[u8; 4]> {
        self.tint.as_ref().map(|tint| tint.rgba)
    }

    /// Whether it is a tile layer.
    pub fn has_tiles(&self) -> bool {
        !self.planes.is_empty()
    }

    /// What a cell shows. [`Map::set_tile`](super::Map::set_tile) changes it.
    pub fn tile(&self, cell: impl Into<Point>) -> Tile {
        let cell = cell.into();
        let mut tiles = self.planes.iter().map(|plane| plane.tiles.get(cell));
        tiles.find(|&it| it != Tile::EMPTY).unwrap_or_default()
    }

    pub(super) fn set_tile(&mut self, cell: Point, tile: Tile, tiles: &Tiles) {
        let offset = tiles.offset(tile);
        if let Some(first) = self.planes.first()
            && tile != Tile::EMPTY
            && self.planes.iter().all(|it| it.offset != offset)
        {
            let grid = Grid::new(first.tiles.columns() as u16, first.tiles.rows() as u16);
            self.planes.push(gfx::Layer {
                offset,
                ..gfx::Layer::new(grid)
            });
        }
        for plane in &mut self.planes {
            let belongs = plane.offset == offset;
            plane
                .tiles
                .set(cell, if belongs { tile } else { Tile::EMPTY });
        }
    }

    /// The cell of the map that one of its own gives flags to.
    pub(super) fn collision_cell(&self, own: Point) -> Option<Point> {
        Some(own + self.collision?.shift.into())
    }

    /// The flags that it gives a cell of the map.
    pub(super) fn flags(&self, cell: Point, tiles: &Tiles) -> u8 {
        let flags = self.collision.and_then(|rule| {
            let info = tiles.info(self.tile(cell - rule.shift.into()))?;
            Some(rule.flags(info.flags))
        });
        flags.unwrap_or(0)
    }

    pub(super) fn bytes(&self) -> usize {
        let planes = self.planes.iter().map(|it| size_of_val(it.tiles.cells()));
        let parts: usize = planes.chain(self.objects.iter().map(Object::bytes)).sum();
        size_of::<Self>() + parts + self.properties.bytes()
    }
}
