use super::properties::answers_to;
use super::{Properties, Shape};
use alloc::{rc::Rc, string::String};
use mode13_formats::asset::map as asset;
use mode13_gfx::{Flip, Point, Rect, Sprite, Tile};

/// Something placed freely on a map. It has what it inherits from its template and its tile.
#[derive(Clone, Debug)]
pub struct Object {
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
    pub sprite: Option<Rc<Sprite>>,
    /// The flip that the sprite already has, which tells where it faces.
    pub flip: Flip,
    /// Whether the map draws its sprite.
    pub visible: bool,
}

impl Object {
    pub(super) fn new(object: asset::Object, sprites: &[Rc<Sprite>]) -> Option<Self> {
        let ((x, y), (width, height)) = (object.corner, object.size);
        Some(Self {
            id: object.id,
            name: object.name,
            class: object.class,
            properties: Properties(object.properties),
            area: Rect::new(x, y, width, height),
            degrees: object.degrees,
            shape: object.shape,
            sprite: match object.sprite {
                Some(index) => Some(sprites.get(usize::from(index))?.clone()),
                None => None,
            },
            flip: Tile::from_bits(object.flips.into()).flip(),
            visible: object.visible,
        })
    }

    /// The top left corner of its area.
    #[inline]
    pub fn position(&self) -> Point {
        self.area.origin()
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
        points.iter().map(|&it| self.position() + it.into())
    }

    pub(super) fn bytes(&self) -> usize {
        let texts = self.name.len() + self.class.len();
        size_of::<Self>() + texts + self.properties.bytes() + self.points().count() * 8
    }
}
