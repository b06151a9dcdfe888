//! Objects, and the sprites that they and image layers show.

use super::art::{self, Art};
use super::pose::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Pose};
use super::xml::Place;
use super::{pixels, properties};
use crate::Result;
use crate::picture::Picture;
use mode13_formats::asset::map::{Object, Shape};
use mode13_formats::asset::{Animation, Bitmap, Cel};
use mode13_formats::manifest::PlayType;
use std::collections::HashMap;
use tiled::{ObjectAlignment, ObjectShape, ObjectTile};

/// A sprite that waits for its bitmaps.
pub struct Sprite {
    /// The picture and the milliseconds of each frame.
    pub frames: Vec<(usize, u32)>,
    /// With none, the picture stays as it is, margins too.
    pose: Option<Pose>,
}

impl Sprite {
    pub fn finish(&self, bitmaps: &[Bitmap]) -> Animation {
        let frames = self.frames.iter().map(|&(picture, duration_ms)| {
            let bitmap = &bitmaps[picture];
            let Some(pose) = self.pose else {
                let (bitmap, offset) = (bitmap.clone(), (0, 0));
                return Cel {
                    bitmap,
                    offset,
                    duration_ms,
                };
            };
            let extent = pose.extent((bitmap.width, bitmap.height));
            let mut cel = Cel::trimmed(&pose.apply(bitmap, extent), duration_ms);
            cel.offset = (cel.offset.0 + extent.0, cel.offset.1 + extent.1);
            cel
        });
        Animation {
            frames: frames.collect(),
            play: PlayType::Forward,
            size: self
                .pose
                .map(|it| (it.size.0.round() as u16, it.size.1.round() as u16)),
        }
    }
}

#[derive(Default)]
pub struct Sprites {
    pub all: Vec<Sprite>,
    /// The index of each, by a description of all that makes it.
    known: HashMap<String, u16>,
}

impl Sprites {
    fn add(&mut self, sprite: Sprite, user: &Place) -> Result<u16> {
        let index = u16::try_from(self.all.len())
            .map_err(|_| user.error("the map has more than 65536 different pictures"))?;
        self.all.push(sprite);
        Ok(index)
    }

    pub fn of_image(&mut self, image: &tiled::Image, art: &mut Art, user: &Place) -> Result<u16> {
        let picture = Picture::clone(&*art.load(image)?);
        let frames = vec![(art.add(picture, user)?, 0)];
        self.add(Sprite { frames, pose: None }, user)
    }

    fn of_tile(
        &mut self,
        tile: &ObjectTile,
        pose: Pose,
        art: &mut Art,
        user: &Place,
    ) -> Result<u16> {
        let tileset = tile.get_tileset();
        let key = format!("{:?} {} {pose:?}", tileset.source, tile.id());
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let mut ids = art::frames(tileset, tile.id());
        if ids.is_empty() {
            ids.push((tile.id(), 0));
        }
        let mut frames = Vec::new();
        for (id, duration_ms) in ids {
            let picture = art.tile(tileset, id, art.notes.place_of(&tileset.source))?;
            let (_, _, width, height) = pose.extent(art.size(picture));
            Picture::checked_size(width.max(1), height.max(1))
                .map_err(|cause| user.error(format!("<object> of {cause}")))?;
            art.budget
                .spend((width * height) as usize + size_of::<Cel>(), user)?;
            frames.push((picture, duration_ms));
        }
        let index = self.add(
            Sprite {
                frames,
                pose: Some(pose),
            },
            user,
        )?;
        self.known.insert(key, index);
        Ok(index)
    }

    /// Converts an object of a layer that is moved by `offset`.
    pub fn object(
        &mut self,
        object: &tiled::Object,
        offset: (f64, f64),
        art: &mut Art,
        place: &Place,
    ) -> Result<Object> {
        let (shape, mut size) = shape(&object.shape);
        let mut corner = (
            f64::from(object.x) + offset.0,
            f64::from(object.y) + offset.1,
        );
        let degrees = f64::from(object.rotation).rem_euclid(360.0);
        let (mut class, mut inherited) = (object.user_type.clone(), Vec::new());
        let (mut sprite, mut flips) = (None, 0);
        if let Some(tile) = object.get_tile() {
            let tileset = tile.get_tileset();
            let picture = art.tile(tileset, tile.id(), place)?;
            let or = |own: f64, natural: u16| if own > 0.0 { own } else { natural.into() };
            size = (
                or(size.0, art.size(picture).0),
                or(size.1, art.size(picture).1),
            );
            let anchor = anchor(tileset.object_alignment);
            let pivot = (size.0 * anchor.0, size.1 * anchor.1);
            corner = (corner.0 - pivot.0, corner.1 - pivot.1);
            flips = (u8::from(tile.flip_h) * FLIP_X)
                | (u8::from(tile.flip_v) * FLIP_Y)
                | (u8::from(tile.flip_d) * FLIP_DIAGONAL);
            let pose = Pose {
                offset: (tileset.offset_x.into(), tileset.offset_y.into()),
                flips,
                degrees,
                pivot,
                ..Pose::filling(tileset, size)
            };
            sprite = Some(self.of_tile(&tile, pose, art, place)?);
            if let Some(tile) = tile.get_tile() {
                inherited = properties::convert(&tile.properties, &inherited);
                if class.is_empty() {
                    class.clone_from(&tile.user_type);
                }
            }
        }
        let properties = properties::convert(&object.properties, &inherited);
        art.budget
            .spend(properties::bytes(&properties) + class.len(), place)?;
        Ok(Object {
            id: object.id(),
            name: object.name.clone(),
            class,
            properties,
            corner: pixels(corner),
            size: pixels(size),
            degrees: degrees.round() as u16 % 360,
            visible: object.visible,
            shape,
            sprite,
            flips,
        })
    }
}

fn shape(shape: &ObjectShape) -> (Shape, (f64, f64)) {
    let line = |points: &[(f32, f32)]| {
        points
            .iter()
            .map(|&(x, y)| pixels((x.into(), y.into())))
            .collect()
    };
    let (shape, width, height) = match *shape {
        ObjectShape::Rect { width, height } => (Shape::Rectangle, width, height),
        ObjectShape::Ellipse { width, height } => (Shape::Ellipse, width, height),
        ObjectShape::Capsule { width, height } => (Shape::Capsule, width, height),
        ObjectShape::Text {
            ref text,
            width,
            height,
            ..
        } => (Shape::Text(text.clone()), width, height),
        ObjectShape::Polygon { ref points } => (Shape::Polygon(line(points)), 0.0, 0.0),
        ObjectShape::Polyline { ref points } => (Shape::Polyline(line(points)), 0.0, 0.0),
        ObjectShape::Point(..) => (Shape::Point, 0.0, 0.0),
    };
    (shape, (width.into(), height.into()))
}

/// Where in a tile object its position is, as parts of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f64, f64) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
