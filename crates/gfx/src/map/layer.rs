use super::object::{Object, linked};
use super::properties::{Properties, answers_to};
use super::tiles::Tiles;
use crate::sprite::Sprite;
use crate::tilemap::{self, Tile};
use alloc::{rc::Rc, string::String, vec::Vec};
use mode13_core::{Grid, Point, math::Vec2};

/// The tint and opacity that change nothing.
pub const UNTINTED: [u8; 4] = [u8::MAX; 4];

/// One plane of a map: tiles, a picture or objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<S = Rc<Sprite>> {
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
    pub picture: Option<S>,
    /// Whether that picture repeats without end, across and down.
    pub repeats: (bool, bool),
    /// The objects of an object layer, in drawing order.
    pub objects: Vec<Object<S>>,
    /// The tiles of a tile layer: a grid for each offset that their tilesets have.
    #[doc(hidden)]
    pub planes: Vec<tilemap::Layer>,
    #[doc(hidden)]
    pub tint: [u8; 4],
    #[doc(hidden)]
    pub flag_rule: FlagRule,
    /// Which of the map's split sprites its picture is, if that has translucent pixels.
    #[doc(hidden)]
    pub split: Option<u16>,
}

/// How the tiles of a layer give cells their collision flags. By default they give none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FlagRule {
    /// Which of a tile's own flags count.
    pub kept: u8,
    /// The flags that every tile has here.
    pub added: u8,
    /// The layer's offset in whole cells.
    pub shift: Point,
}

impl FlagRule {
    /// What a tile with these flags of its own gives.
    pub const fn flags(self, own: u8) -> u8 {
        own & self.kept | self.added
    }
}

impl Layer<u16> {
    pub(super) fn link(self, sprites: &[Rc<Sprite>]) -> Option<Layer> {
        let mut objects = Vec::with_capacity(self.objects.len());
        for object in self.objects {
            objects.push(object.link(sprites)?);
        }
        Some(Layer {
            name: self.name,
            class: self.class,
            properties: self.properties,
            visible: self.visible,
            offset: self.offset,
            parallax: self.parallax,
            picture: linked(self.picture, sprites)?,
            repeats: self.repeats,
            objects,
            planes: self.planes,
            tint: self.tint,
            flag_rule: self.flag_rule,
            split: self.split,
        })
    }
}

impl<S> Layer<S> {
    /// Whether this is its name or its class, in any letter case.
    pub fn is(&self, name_or_class: &str) -> bool {
        answers_to(name_or_class, &self.name, &self.class)
    }

    /// What its red, green, blue and alpha are multiplied by, if Tiled gives it a tint or opacity.
    pub fn tint(&self) -> Option<[u8; 4]> {
        (self.tint != UNTINTED).then_some(self.tint)
    }

    /// Whether it is a tile layer.
    pub fn has_tiles(&self) -> bool {
        !self.planes.is_empty()
    }

    /// What a cell shows. [`Map::set_tile`](crate::map::Map::set_tile) changes it.
    pub fn tile(&self, cell: impl Into<Point>) -> Tile {
        let cell = cell.into();
        let mut tiles = self.planes.iter().map(|plane| plane.tiles.get(cell));
        tiles.find(|&tile| tile != Tile::EMPTY).unwrap_or_default()
    }

    /// Puts a tile in the plane for its tileset's offset, and leaves the collision flags alone.
    #[doc(hidden)]
    pub fn place(&mut self, cell: Point, tile: Tile, offset: Point) {
        if let Some(first) = self.planes.first()
            && tile != Tile::EMPTY
            && self.planes.iter().all(|plane| plane.offset != offset)
        {
            let grid = Grid::new(first.tiles.columns() as u16, first.tiles.rows() as u16);
            self.planes.push(tilemap::Layer {
                offset,
                ..tilemap::Layer::new(grid)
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
        self.has_tiles().then(|| own + self.flag_rule.shift)
    }

    /// The flags that it gives a cell of the map.
    pub(super) fn flags(&self, cell: Point, tiles: &Tiles) -> u8 {
        let info = tiles.info(self.tile(cell - self.flag_rule.shift));
        let info = info.filter(|info| !info.is_shaped);
        info.map_or(0, |info| self.flag_rule.flags(info.flags))
    }

    pub(super) fn bytes(&self) -> usize {
        let planes = self
            .planes
            .iter()
            .map(|plane| size_of_val(plane.tiles.cells()));
        let parts: usize = planes.chain(self.objects.iter().map(Object::bytes)).sum();
        size_of::<Self>() + parts + self.properties.heap_bytes()
    }
}
