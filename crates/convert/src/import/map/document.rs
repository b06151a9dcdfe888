//! What a map's files say, before any picture is read. Nothing here depends on their syntax.

use super::place::Place;
use super::properties::Written;
use crate::error::Result;
use crate::picture::{Picture, Rgb, Rgba};
use mode13_gfx::map::{Lattice, Properties, Shape};
use mode13_gfx::{Flip, Point, Rect};
use std::{collections::BTreeMap, rc::Rc};

/// The bits of a gid that are not flips.
pub const GID_BITS: u32 = (1 << 28) - 1;
/// On a hexagonal map, these turn a tile by 60 and by 120 degrees.
const TURN_BITS: [u32; 2] = [1 << 29, 1 << 28];

/// Across and down, in pixels or as factors.
pub type Pair = (f64, f64);

pub struct Document {
    pub place: Place,
    pub size: (u16, u16),
    pub cell: (u16, u16),
    /// Where its cells lie, unless they are rectangles.
    pub lattice: Option<Lattice>,
    pub is_hexagonal: bool,
    pub is_infinite: bool,
    /// The axes along which cells are drawn backwards.
    pub order: Flip,
    pub parallax_origin: Pair,
    pub background: Option<Rgba>,
    pub class: String,
    pub properties: Properties,
    pub tilesets: Tilesets,
    /// In drawing order, without their groups.
    pub layers: Vec<Layer>,
}

pub struct Layer {
    pub place: Place,
    pub name: String,
    pub class: String,
    pub style: Style,
    pub content: Content,
}

/// What a layer has from its groups and itself.
#[derive(Clone)]
pub struct Style {
    pub visible: bool,
    pub offset: Pair,
    pub parallax: Pair,
    /// From 0 to 255.
    pub tint: [f64; 4],
    pub properties: Properties,
}

pub enum Content {
    Tiles(Vec<Chunk>),
    /// The picture, and whether it repeats across and down.
    Image(Option<Image>, (bool, bool)),
    /// In drawing order.
    Objects(Vec<(Object, Place)>),
}

/// A rectangle of cells: a whole layer, or a piece of an infinite one.
pub struct Chunk {
    pub place: Place,
    pub x: i32,
    pub y: i32,
    pub width: u16,
    pub gids: Vec<u32>,
}

/// With what it has from its template, its tile and its class.
#[derive(Clone, Default)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    /// Only its own properties and its template's.
    pub written: Written,
    pub position: Pair,
    pub size: Pair,
    pub degrees: f64,
    pub is_hidden: bool,
    /// One less its opacity.
    pub transparency: f64,
    pub shape: Shape,
    /// Those of a polygon or polyline, before they are rounded.
    pub points: Vec<Pair>,
    /// Its tileset, and its id there.
    pub tile: Option<(Rc<Tileset>, u32)>,
    pub flip: Flip,
}

/// Each with its first gid, in ascending order.
pub struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

pub struct Tileset {
    pub place: Place,
    pub name: String,
    /// With none, each tile has its own image.
    pub sheet: Option<Image>,
    pub tile_size: (u16, u16),
    pub margin: u16,
    pub spacing: u16,
    pub offset: Point,
    /// Where in a tile object its position is, as parts of its width and height.
    pub anchor: Pair,
    /// Whether a tile is scaled to the map's cell.
    pub fills_cell: bool,
    pub keeps_aspect: bool,
    /// Whether a tile object shows its tile unscaled, whatever its own size.
    pub keeps_size: bool,
    /// Those of which anything is said, by id.
    pub tiles: BTreeMap<u32, Tile>,
    /// What holds for any other: it has the tileset's own properties.
    pub plain: Tile,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub class: String,
    pub properties: Properties,
    /// The same without those of its class and its tileset, for an object that has another class.
    pub written: Written,
    /// Its collision shapes.
    pub shapes: Vec<(Object, Place)>,
    pub image: Option<Image>,
    /// What shows of that image. A side of 0 is the image's.
    pub area: Rect,
    /// The id and the milliseconds of each.
    pub frames: Vec<(u32, u32)>,
}

#[derive(Clone)]
pub struct Image {
    pub place: Place,
    pub path: String,
    /// What the file claims, which may be out of date.
    pub size: (u16, u16),
    pub transparent: Option<Rgb>,
    /// The picture, if it is in memory already.
    pub made: Option<Rc<Picture>>,
}

impl Image {
    pub fn made(picture: Picture, place: &Place) -> Self {
        Self {
            place: place.clone(),
            path: String::new(),
            size: (picture.width, picture.height),
            transparent: None,
            made: Some(Rc::new(picture)),
        }
    }
}

impl Style {
    pub fn plain() -> Self {
        Self {
            visible: true,
            offset: (0.0, 0.0),
            parallax: (1.0, 1.0),
            tint: [255.0; 4],
            properties: Properties::default(),
        }
    }
}

impl Document {
    /// The bits of a gid that choose a picture, and the flip that is left for the game to make.
    /// It cannot turn a hexagon, so the build makes a picture of that, flip and all.
    pub fn split(&self, gid: u32) -> (u32, Flip) {
        match self.is_hexagonal && degrees_of(gid) != 0.0 {
            true => (gid, Flip::NONE),
            false => (gid & GID_BITS, flip_of(gid)),
        }
    }

    /// Those of all tile layers.
    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.layers.iter().flat_map(|layer| match &layer.content {
            Content::Tiles(chunks) => &chunks[..],
            _ => &[],
        })
    }
}

impl Chunk {
    /// The column, row and gid of each cell that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u32)> {
        let (left, top, width) = (i64::from(self.x), i64::from(self.y), i64::from(self.width));
        let shown = (0..)
            .zip(&self.gids)
            .filter(|&(_, gid)| gid & GID_BITS != 0);
        shown.map(move |(at, &gid)| (left + at % width, top + at / width, gid))
    }
}

impl Object {
    /// Roughly what a copy takes.
    pub fn bytes(&self) -> usize {
        let shape = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => 3 * size_of_val(&points[..]),
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        self.name.len() + self.class.len() + self.properties.heap_bytes() + shape
    }
}

impl Tilesets {
    /// The index of the tileset that a gid is in, and the tile's id there.
    pub fn find(&self, gid: u32, user: &Place) -> Result<(usize, u32)> {
        let gid = gid & GID_BITS;
        match self
            .0
            .partition_point(|&(first, _)| first <= gid)
            .checked_sub(1)
        {
            Some(set) => Ok((set, gid - self.0[set].0)),
            None => Err(user.error(format!("gid {gid} is in no tileset"))),
        }
    }
}

impl Tileset {
    /// One with no tiles yet, and nothing special about it.
    pub fn new(name: &str, place: &Place) -> Self {
        Self {
            place: place.clone(),
            name: name.into(),
            sheet: None,
            tile_size: (0, 0),
            margin: 0,
            spacing: 0,
            offset: Point::default(),
            anchor: (0.0, 0.0),
            fills_cell: false,
            keeps_aspect: false,
            keeps_size: false,
            tiles: BTreeMap::new(),
            plain: Tile::default(),
        }
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }

    /// A still tile has none.
    pub fn frames(&self, id: u32) -> &[(u32, u32)] {
        &self.tile(id).frames
    }
}

/// The top three bits of a gid are the x, y and diagonal flips.
pub fn flip_of(gid: u32) -> Flip {
    Flip::from_index(gid.reverse_bits() as usize)
}

/// How far a gid turns a hexagon.
pub fn degrees_of(gid: u32) -> f64 {
    let turns = TURN_BITS.into_iter().zip([60.0, 120.0]);
    turns
        .filter(|(bit, _)| gid & bit != 0)
        .map(|(_, degrees)| degrees)
        .sum()
}

/// The nearest whole pixel. Halves go the same way on both sides of 0.
pub fn pixels((x, y): Pair) -> Point {
    Point::new((x + 0.5).floor() as i32, (y + 0.5).floor() as i32)
}
