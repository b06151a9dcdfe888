//! Maps and their tiles.

use super::Bitmap;
use crate::wire;
use alloc::{string::String, vec::Vec};

/// The most tiles that a [`Tileset`] may have.
pub const MAX_TILES: usize = 8191;
/// The parallax of a layer that moves with the camera.
pub const NO_PARALLAX: i32 = 1 << 16;

/// Named values, sorted by name. A member of a class or list is named as `outer.member`.
pub type Properties = Vec<(String, Value)>;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// Text, or a file's path as it was written.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// The id of an object.
    Object(u32),
}

/// The tiles of one map or more.
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    /// The width and height of the map's cells.
    pub cell: (u16, u16),
    /// The editor's tilesets, from which the tiles came.
    pub sources: Vec<Source>,
    /// The picture of each tile.
    pub images: Vec<Bitmap>,
    /// What else is known of each, in the order of their sources and ids.
    pub tiles: Vec<Tile>,
}

/// One of the editor's tilesets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its name there.
    pub name: String,
    /// How far from their cells its tiles are drawn.
    pub offset: (i32, i32),
}

/// All but the picture of a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// An index into [`Tileset::sources`].
    pub source: u16,
    /// Its id there.
    pub id: u32,
    /// Its collision flags.
    pub flags: u8,
    /// The index of each tile that shows in its place, and for how many milliseconds.
    pub frames: Vec<(u16, u32)>,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
}

/// A map. Its top left corner is at 0, 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Its width in cells.
    pub columns: u16,
    /// Its height in cells.
    pub rows: u16,
    /// Where the editor's 0, 0 is, in pixels.
    pub origin: (i32, i32),
    /// With this pixel in the middle of the view, parallax moves no layer.
    pub parallax_origin: (i32, i32),
    /// The colour behind all layers.
    pub background: Option<u8>,
    /// From the hindmost to the foremost, with no groups.
    pub layers: Vec<Layer>,
    /// The flags of each cell, row by row; or nothing if no cell has any.
    pub collision: Vec<u8>,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
}

/// One plane of a map, with what its groups add.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// Whether it is drawn.
    pub visible: bool,
    /// How far it is moved. For objects that is 0, 0, as their places include it.
    pub offset: (i32, i32),
    /// How far it scrolls with the camera, in parts of [`NO_PARALLAX`].
    pub parallax: (i32, i32),
    /// What its red, green, blue and alpha are multiplied by, in 255ths.
    pub tint: [u8; 4],
    /// What it shows.
    pub content: Content,
}

/// A colour multiplied by a layer's tint.
pub fn tinted(color: [u8; 3], tint: [u8; 3]) -> [u8; 3] {
    core::array::from_fn(|it| ((u16::from(color[it]) * u16::from(tint[it]) + 127) / 255) as u8)
}

/// What a layer shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Tiles.
    Cells(Cells),
    /// Objects, in drawing order.
    Objects(Vec<Object>),
    /// A picture.
    Backdrop(Backdrop),
}

/// The tiles of a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    /// Row by row: 0, or `(index + 1) * 8` plus 1, 2 and 4 for the x, y and diagonal flips.
    pub tiles: Vec<u16>,
    /// What they do to the map's collision flags.
    pub collision: Collision,
}

/// How the tiles of a layer give cells their flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collision {
    /// Which of a tile's own flags count.
    pub kept: u8,
    /// The flags that every tile has here.
    pub added: u8,
    /// The layer's offset in whole cells.
    pub shift: (i32, i32),
}

impl Collision {
    /// What a tile with these flags of its own gives.
    pub const fn flags(self, own: u8) -> u8 {
        own & self.kept | self.added
    }
}

/// The picture of a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backdrop {
    /// An index into the map's sprites.
    pub sprite: Option<u16>,
    /// Whether it repeats without end, across and down.
    pub repeats: (bool, bool),
}

/// Something placed freely.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its id, by which properties refer to it.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// Its top left corner before it is turned, or what its points count from.
    pub corner: (i32, i32),
    /// Its width and height.
    pub size: (i32, i32),
    /// How far it is turned clockwise, from 0 to 359.
    pub degrees: u16,
    /// Whether it is drawn.
    pub visible: bool,
    /// Its outline.
    pub shape: Shape,
    /// An index into the map's sprites: its tile, as it looks when drawn at `corner`.
    pub sprite: Option<u16>,
    /// The flips that the sprite has been given, as in [`Cells::tiles`].
    pub flips: u8,
}

/// The outline of an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Its whole area, as for any tile.
    Rectangle,
    /// The ellipse that fills its area.
    Ellipse,
    /// Its area with two round ends.
    Capsule,
    /// Its corner alone.
    Point,
    /// A closed line through points, which count from its corner.
    Polygon(Vec<(i32, i32)>),
    /// An open line through such points.
    Polyline(Vec<(i32, i32)>),
    /// Words in its area.
    Text(String),
}

impl Tileset {
    fn is_sound(&self) -> bool {
        let count = self.images.len();
        let is_sound = |tile: &Tile| {
            usize::from(tile.source) < self.sources.len()
                && tile.frames.iter().all(|it| usize::from(it.0) < count)
        };
        self.cell.0 != 0
            && self.cell.1 != 0
            && count <= MAX_TILES
            && count == self.tiles.len()
            && self.tiles.iter().all(is_sound)
    }
}

impl Map {
    fn is_sound(&self) -> bool {
        let count = usize::from(self.columns) * usize::from(self.rows);
        let fills = |layer: &Layer| match &layer.content {
            Content::Cells(cells) => cells.tiles.len() == count,
            _ => true,
        };
        [0, count].contains(&self.collision.len()) && self.layers.iter().all(fills)
    }
}

wire!(enum Value {
    0 => Bool(it), 1 => Int(it), 2 => Float(it), 3 => Text(it), 4 => Color(it), 5 => Object(it),
});
wire!(struct Tileset { cell, sources, images, tiles } if Tileset::is_sound);
wire!(struct Source { name, offset });
wire!(struct Tile { source, id, flags, frames, class, properties });
wire!(struct Map {
    columns, rows, origin, parallax_origin, background, layers, collision, class, properties,
} if Map::is_sound);
wire!(struct Layer { name, class, properties, visible, offset, parallax, tint, content });
wire!(enum Content { 0 => Cells(it), 1 => Objects(it), 2 => Backdrop(it) });
wire!(struct Cells { tiles, collision });
wire!(struct Collision { kept, added, shift });
wire!(struct Backdrop { sprite, repeats });
wire!(struct Object {
    id, name, class, properties, corner, size, degrees, visible, shape, sprite, flips,
});
wire!(enum Shape {
    0 => Rectangle, 1 => Ellipse, 2 => Capsule, 3 => Point, 4 => Polygon(it), 5 => Polyline(it),
    6 => Text(it),
});
