//! Levels made in Tiled: layers of tiles, pictures and objects, and what is solid.
//!
//! ```
//! use mode13::{gfx::Camera, map::Map, prelude::*};
//!
//! fn start(ctx: &mut Context) -> Result<(Map, Vec<Point>)> {
//!     let mut map = Map::clone(&*ctx.resources.map("cave")?);
//!     let coins = map.take_objects("coin");
//!     Ok((map, coins.iter().map(|coin| coin.position()).collect()))
//! }
//!
//! fn draw(map: &Map, canvas: &mut Surface, camera: &Camera, now_ms: u32) {
//!     let front = map.layer_index("front").unwrap_or(map.layers.len());
//!     map.draw_layers(canvas, ..front, camera, now_ms);
//!     // The actors go here.
//!     map.draw_layers(canvas, front.., camera, now_ms);
//! }
//! ```

mod draw;
mod layer;
mod object;
mod properties;
mod tiles;

pub use layer::Layer;
pub use mode13_formats::asset::map::{Shape, Value};
pub use object::Object;
pub use properties::Properties;
pub use tiles::{TileInfo, Tiles};

use alloc::{rc::Rc, string::String, vec::Vec};
use mode13_core::Collision;
use mode13_formats::asset::map as asset;
use mode13_gfx::{Grid, Palette, Point, Rect, Sprite, Tile, Tilemap};

const DAMAGED: &str = "the map is damaged";

/// A level. A clone has its own tiles and objects to change, and shares all the pictures.
#[derive(Clone)]
pub struct Map {
    /// From the hindmost to the foremost. Groups are gone, and their layers have what they added.
    pub layers: Vec<Layer>,
    /// The colour that is drawn behind the first layer. With `None`, what was there shows through.
    pub background: Option<u8>,
    /// With this pixel in the middle of the view, parallax moves no layer.
    pub parallax_origin: Point,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    size: (u16, u16),
    origin: Point,
    /// The tileset and the collision flags. Its own list of layers stays empty.
    tilemap: Tilemap,
    tiles: Rc<Tiles>,
    palette: Rc<Palette>,
}

impl Map {
    pub(crate) fn new(
        map: asset::Map,
        tiles: Rc<Tiles>,
        sprites: Vec<Rc<Sprite>>,
        palette: Rc<Palette>,
    ) -> Result<Self, &'static str> {
        let size = (map.columns, map.rows);
        let mut layers = Vec::with_capacity(map.layers.len());
        for layer in map.layers {
            let layer = Layer::new(layer, size, &tiles, &sprites, &layers).ok_or(DAMAGED)?;
            layers.push(layer);
        }
        let mut tilemap = tiles.empty_map();
        if let Some(collision) = Grid::from_cells(size.0, size.1, map.collision) {
            tilemap.collision = collision;
        }
        Ok(Self {
            layers,
            background: map.background,
            parallax_origin: map.parallax_origin.into(),
            class: map.class,
            properties: Properties(map.properties),
            size,
            origin: map.origin.into(),
            tilemap,
            tiles,
            palette,
        })
    }

    /// Roughly what it takes of the heap, without its tiles, sprites and palette.
    pub(crate) fn bytes(&self) -> usize {
        let layers: usize = self.layers.iter().map(Layer::bytes).sum();
        size_of::<Self>() + layers + self.tilemap.collision.cells().len() + self.properties.bytes()
    }

    /// How many cells across.
    pub fn columns(&self) -> i32 {
        self.size.0.into()
    }

    /// How many cells down.
    pub fn rows(&self) -> i32 {
        self.size.1.into()
    }

    /// Its area in pixels, from 0, 0.
    pub fn bounds(&self) -> Rect {
        let end = self.cell_area((self.columns(), self.rows()));
        Rect::new(0, 0, end.x, end.y)
    }

    /// The pixel that Tiled calls 0, 0. Only in an infinite map is it not the corner.
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The palette that its pictures are in.
    pub fn palette(&self) -> &Rc<Palette> {
        &self.palette
    }

    /// The column and row of the cell that holds a pixel.
    #[inline]
    pub fn cell_at(&self, point: impl Into<Point>) -> Point {
        self.tilemap.cell_at(point)
    }

    /// The pixels that a cell covers.
    #[inline]
    pub fn cell_area(&self, cell: impl Into<Point>) -> Rect {
        self.tilemap.cell_area(cell)
    }

    /// Where the first layer with this name or class is in [`layers`](Self::layers).
    pub fn layer_index(&self, name_or_class: &str) -> Option<usize> {
        self.layers.iter().position(|it| it.is(name_or_class))
    }

    /// The first layer with this name or class.
    pub fn layer(&self, name_or_class: &str) -> Option<&Layer> {
        self.layers.iter().find(|it| it.is(name_or_class))
    }

    /// The same, to be hidden or moved.
    pub fn layer_mut(&mut self, name_or_class: &str) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|it| it.is(name_or_class))
    }

    /// The objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The first object with this name or class.
    pub fn object(&self, name_or_class: &str) -> Option<&Object> {
        self.objects().find(|it| it.is(name_or_class))
    }

    /// The object that a property refers to.
    pub fn object_by_id(&self, id: u32) -> Option<&Object> {
        self.objects().find(|it| it.id == id)
    }

    /// Takes out the objects with this name or class, so that the game moves and draws them.
    pub fn take_objects(&mut self, name_or_class: &str) -> Vec<Object> {
        let mut taken = Vec::new();
        for layer in &mut self.layers {
            taken.extend(layer.objects.extract_if(.., |it| it.is(name_or_class)));
        }
        taken
    }

    /// The tiles that its layers can show, and what is known of each.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// What a cell shows in the layer of that index. Outside the map, that is [`Tile::EMPTY`].
    pub fn tile(&self, layer: usize, cell: impl Into<Point>) -> Tile {
        let layer = self.layers.get(layer);
        layer.map_or(Tile::EMPTY, |it| it.tile(cell))
    }

    /// The class and properties of that tile.
    pub fn tile_info(&self, layer: usize, cell: impl Into<Point>) -> Option<&TileInfo> {
        self.tiles.info(self.tile(layer, cell))
    }

    /// Changes a cell of a tile layer, and its collision flags to suit.
    pub fn set_tile(&mut self, layer: usize, cell: impl Into<Point>, tile: Tile) {
        let (cell, tiles) = (cell.into(), &self.tiles);
        let Some(layer) = self.layers.get_mut(layer) else {
            return;
        };
        layer.set_tile(cell, tile, tiles);
        if let Some(cell) = layer.collision_cell(cell) {
            let flags = self.layers.iter().map(|it| it.flags(cell, tiles));
            self.set_flags(cell, flags.fold(0, |all, flags| all | flags));
        }
    }

    /// The collision flags of a cell.
    #[inline]
    pub fn flags(&self, cell: impl Into<Point>) -> u8 {
        self.tilemap.collision.get(cell)
    }

    /// The collision flags of all the cells that an area of pixels touches, together.
    pub fn flags_in(&self, area: Rect) -> u8 {
        self.tilemap.flags_in(area)
    }

    /// Changes the collision flags of a cell, until a tile is next set there.
    pub fn set_flags(&mut self, cell: impl Into<Point>, flags: u8) {
        let collision = &mut self.tilemap.collision;
        if flags != 0 && collision.cells().is_empty() {
            *collision = Grid::new(self.size.0, self.size.1);
        }
        collision.set(cell, flags);
    }
}

impl Collision for Map {
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16) {
        self.tilemap.collision_grid()
    }
}
