use super::effects::{Blender, Effects, StoredEffects};
use super::lattice::Lattice;
use super::layer::Layer;
use super::object::Object;
use super::properties::Properties;
use super::shapes::{LinkedShapes, Shapes, StoredShapes};
use super::tiles::{TileInfo, Tiles};
use crate::{palette::Palette, sprite::Sprite, tilemap::Tile};
use alloc::{rc::Rc, string::String, vec::Vec};
use mode13_core::{Collision, CollisionBoxes, Grid, Point, Rect};

/// A level. A clone has its own tiles and objects to change, and shares all the pictures.
///
/// The parameters are for a [`StoredMap`]. A game leaves them out.
#[derive(Clone, Debug, PartialEq)]
pub struct Map<S = Rc<Sprite>, A = Art> {
    /// From the hindmost to the foremost. Groups are gone, and their layers have what they added.
    pub layers: Vec<Layer<S>>,
    /// The colour that is drawn behind the first layer. With `None`, what was there shows through.
    pub background: Option<u8>,
    /// With this pixel in the middle of the view, parallax moves no layer.
    pub parallax_origin: Point,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    // The build and the pack fill these in. A game reads them through the methods.
    #[doc(hidden)]
    pub size: (u16, u16),
    #[doc(hidden)]
    pub lattice: Option<Lattice>,
    #[doc(hidden)]
    pub origin: Point,
    /// It has no cells until one has a flag.
    #[doc(hidden)]
    pub collision: Grid<u8>,
    #[doc(hidden)]
    pub art: A,
}

/// A map as a pack holds it: with an index in place of each sprite, and without tiles or palette.
pub type StoredMap = Map<u16, Extras>;

/// What only some maps have. It stays packed until it is enabled, so that a game with no such map
/// links no code to read it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// The bytes of its `StoredShapes`, or none.
    pub shapes: Vec<u8>,
    /// The bytes of its `StoredEffects`, or none.
    pub effects: Vec<u8>,
}

/// What a map is drawn with, and shares with its clones.
#[derive(Clone)]
pub struct Art {
    pub(super) tiles: Rc<Tiles>,
    pub(super) palette: Rc<Palette>,
    pub(super) effects: Option<Rc<dyn Effects>>,
    shapes: Option<Rc<dyn Shapes>>,
}

impl StoredMap {
    /// The map that can be drawn; `None` if it names a sprite that is missing. Its [`Extras`] are
    /// enabled next.
    pub fn link(
        self,
        tiles: Rc<Tiles>,
        palette: Rc<Palette>,
        sprites: &[Rc<Sprite>],
    ) -> Option<Map> {
        let mut layers = Vec::with_capacity(self.layers.len());
        for layer in self.layers {
            layers.push(layer.link(sprites)?);
        }
        Some(Map {
            layers,
            background: self.background,
            parallax_origin: self.parallax_origin,
            class: self.class,
            properties: self.properties,
            size: self.size,
            lattice: self.lattice,
            origin: self.origin,
            collision: self.collision,
            art: Art {
                tiles,
                palette,
                effects: None,
                shapes: None,
            },
        })
    }
}

impl Map {
    /// Has it drawn with its effects. `sprites` are those that it was linked with.
    #[doc(hidden)]
    pub fn enable_effects(&mut self, stored: StoredEffects, sprites: Vec<Rc<Sprite>>) {
        let (tiles, palette) = (self.art.tiles.clone(), self.art.palette.clone());
        self.art.effects = Some(Rc::new(Blender::new(
            stored,
            self.lattice,
            tiles,
            palette,
            sprites,
        )));
    }

    /// Whether drawing it may mix colours, or take its tiles one by one.
    pub fn has_effects(&self) -> bool {
        self.art.effects.is_some()
    }

    /// Gives it its collision shapes; `None` if they name what is missing.
    #[doc(hidden)]
    pub fn enable_shapes(&mut self, stored: StoredShapes) -> Option<()> {
        self.art.shapes = Some(Rc::new(LinkedShapes::new(
            stored,
            self.lattice,
            &self.art.tiles,
        )?));
        Some(())
    }

    /// Roughly what it takes of the heap, without its tiles, sprites and palette.
    pub fn heap_bytes(&self) -> usize {
        let layers: usize = self.layers.iter().map(Layer::bytes).sum();
        layers + self.collision.cells().len() + self.properties.heap_bytes()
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
        let size = Point::new(self.columns(), self.rows());
        if let Some(lattice) = &self.lattice {
            return lattice.bounds(size);
        }
        let end = self.cell_area(size);
        Rect::new(0, 0, end.x, end.y)
    }

    /// Whether its cells are rectangles, and not diamonds or hexagons.
    pub fn is_orthogonal(&self) -> bool {
        self.lattice.is_none()
    }

    /// The pixel that Tiled calls 0, 0. Only in an infinite map is it not the corner.
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The palette that its pictures are in.
    pub fn palette(&self) -> &Rc<Palette> {
        &self.art.palette
    }

    /// The column and row of the cell that holds a pixel.
    #[inline]
    pub fn cell_at(&self, point: impl Into<Point>) -> Point {
        match &self.lattice {
            None => self.art.tiles.tileset.cell_at(point.into()),
            Some(lattice) => lattice.cell_at(point.into()),
        }
    }

    /// The pixels that a cell covers, or the box around its diamond or hexagon.
    #[inline]
    pub fn cell_area(&self, cell: impl Into<Point>) -> Rect {
        match &self.lattice {
            None => self.art.tiles.tileset.cell_area(cell.into()),
            Some(lattice) => lattice.cell_area(cell.into()),
        }
    }

    /// Where the first layer with this name or class is in [`layers`](Self::layers).
    pub fn layer_index(&self, name_or_class: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.is(name_or_class))
    }

    /// The first layer with this name or class.
    pub fn layer(&self, name_or_class: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.is(name_or_class))
    }

    /// The same, to be hidden or moved.
    pub fn layer_mut(&mut self, name_or_class: &str) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.is(name_or_class))
    }

    /// The objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The first object with this name or class.
    pub fn object(&self, name_or_class: &str) -> Option<&Object> {
        self.objects().find(|object| object.is(name_or_class))
    }

    /// The object that a property refers to.
    pub fn object_by_id(&self, id: u32) -> Option<&Object> {
        self.objects().find(|object| object.id == id)
    }

    /// Takes out the objects with this name or class, so that the game moves and draws them.
    pub fn take_objects(&mut self, name_or_class: &str) -> Vec<Object> {
        let mut taken = Vec::new();
        for layer in &mut self.layers {
            taken.extend(
                layer
                    .objects
                    .extract_if(.., |object| object.is(name_or_class)),
            );
        }
        taken
    }

    /// The tiles that its layers can show, and what is known of each.
    pub fn tiles(&self) -> &Tiles {
        &self.art.tiles
    }

    /// What a cell shows in the layer of that index. Outside the map, that is [`Tile::EMPTY`].
    pub fn tile(&self, layer: usize, cell: impl Into<Point>) -> Tile {
        let layer = self.layers.get(layer);
        layer.map_or(Tile::EMPTY, |layer| layer.tile(cell))
    }

    /// The class and properties of that tile.
    pub fn tile_info(&self, layer: usize, cell: impl Into<Point>) -> Option<&TileInfo> {
        self.art.tiles.info(self.tile(layer, cell))
    }

    /// The collision shapes that are drawn on a tile, points included, in the pixels of its
    /// picture before any flip.
    pub fn tile_shapes(&self, tile: Tile) -> &[Object] {
        let shapes = self.art.shapes.as_ref();
        shapes.map_or(&[], |shapes| shapes.outlines(tile))
    }

    /// Changes a cell of a tile layer, and its collision flags to suit.
    pub fn set_tile(&mut self, layer: usize, cell: impl Into<Point>, tile: Tile) {
        let (cell, tiles) = (cell.into(), &self.art.tiles);
        let Some(layer) = self.layers.get_mut(layer) else {
            return;
        };
        layer.place(cell, tile, tiles.offset(tile));
        if let Some(cell) = layer.collision_cell(cell) {
            let flags = self.layers.iter().map(|layer| layer.flags(cell, tiles));
            self.set_flags(cell, flags.fold(0, |all, flags| all | flags));
        }
    }

    /// The collision flags of a cell, with those of any shape or object that reaches into it. Of a
    /// diamond or a hexagon, only the middle counts for those.
    #[inline]
    pub fn flags(&self, cell: impl Into<Point>) -> u8 {
        match self.art.shapes {
            None => self.collision.get(cell),
            Some(_) => self.flags_with_shapes(cell.into()),
        }
    }

    fn flags_with_shapes(&self, cell: Point) -> u8 {
        let mut area = self.cell_area(cell);
        if !self.is_orthogonal() {
            area = Rect::new(area.x + area.width / 2, area.y + area.height / 2, 1, 1);
        }
        self.flags_in(area)
    }

    /// The collision flags of all the cells, shapes and objects that an area of pixels touches.
    pub fn flags_in(&self, area: Rect) -> u8 {
        if self.art.shapes.is_none() {
            return self.art.tiles.tileset.flags_in(&self.collision, area);
        }
        let mut all = 0;
        self.each_box(area, &mut |_, flags| all |= flags);
        all
    }

    /// Changes the collision flags of a whole cell, until a tile is next set there. Shapes that
    /// cover only a part of it, and objects, keep their own.
    pub fn set_flags(&mut self, cell: impl Into<Point>, flags: u8) {
        let collision = &mut self.collision;
        if flags != 0 && collision.cells().is_empty() {
            *collision = Grid::new(self.size.0, self.size.1);
        }
        collision.set(cell, flags);
    }
}

impl Collision for Map {
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16) {
        self.art.tiles.tileset.collision_grid(&self.collision)
    }

    fn collision_boxes(&self) -> Option<&dyn CollisionBoxes> {
        self.art.shapes.as_ref()?.has_boxes().then_some(self)
    }
}

impl CollisionBoxes for Map {
    fn each_box(&self, area: Rect, visit: &mut dyn FnMut(Rect, u8)) {
        if let Some(shapes) = &self.art.shapes {
            shapes.each_box(&self.layers, &self.art.tiles, &self.collision, area, visit);
        }
    }

    fn extent(&self) -> Option<Rect> {
        Some(self.bounds())
    }
}
