use super::properties::{Properties, answers_to};
use crate::{flip::Flip, sprite::Sprite};
use alloc::{rc::Rc, string::String, vec::Vec};
use mode13_core::{Point, Rect};

/// Something placed freely on a map. It has what it inherits from its template and its tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Object<S = Rc<Sprite>> {
    /// Its id in Tiled.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// The pixels of the map that it covers before it is turned, however its tile is aligned. A point
    /// or a line has no width or height.
    pub area: Rect,
    /// How far Tiled turns it clockwise, from 0 to 359.
    pub degrees: u16,
    /// Its outline.
    pub shape: Shape,
    /// Its tile, scaled, flipped and turned, to be drawn at its [`position`](Self::position).
    pub sprite: Option<S>,
    /// The flip that the sprite already has, which tells where it faces.
    pub flip: Flip,
    /// Whether the map draws its sprite.
    pub visible: bool,
    #[doc(hidden)]
    pub opacity: u8,
    /// Which of the map's split sprites its sprite is, if that has translucent pixels.
    #[doc(hidden)]
    pub split: Option<u16>,
}

/// The outline of an object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Its whole area, as for any tile.
    #[default]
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

/// The sprite that an index stands for, if there is an index; `None` if it is missing.
pub(super) fn linked(index: Option<u16>, sprites: &[Rc<Sprite>]) -> Option<Option<Rc<Sprite>>> {
    index.map_or(Some(None), |index| {
        sprites.get(usize::from(index)).cloned().map(Some)
    })
}

impl Object<u16> {
    pub(super) fn link(self, sprites: &[Rc<Sprite>]) -> Option<Object> {
        Some(Object {
            sprite: linked(self.sprite, sprites)?,
            id: self.id,
            name: self.name,
            class: self.class,
            properties: self.properties,
            area: self.area,
            degrees: self.degrees,
            shape: self.shape,
            flip: self.flip,
            visible: self.visible,
            opacity: self.opacity,
            split: self.split,
        })
    }
}

impl<S> Object<S> {
    /// The top left corner of its area.
    #[inline]
    pub fn position(&self) -> Point {
        self.area.origin()
    }

    /// How opaque it is drawn, from 0 to 255.
    pub fn opacity(&self) -> u8 {
        self.opacity
    }

    /// Whether this is its name or its class, in any letter case.
    pub fn is(&self, name_or_class: &str) -> bool {
        answers_to(name_or_class, &self.name, &self.class)
    }

    /// The pixels of the map that its polygon or polyline goes through, before it is turned.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let points = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => &points[..],
            _ => &[],
        };
        points.iter().map(|&point| self.position() + point.into())
    }

    pub(super) fn bytes(&self) -> usize {
        let texts = self.name.len() + self.class.len();
        size_of::<Self>() + texts + self.properties.heap_bytes() + self.points().count() * 8
    }
}
