//! Objects, and the sprites that they and image layers show.

use super::document::{self, Image, Pair, Tileset, pixels};
use super::place::Place;
use super::{art::Art, collision::Placement, pose::Pose};
use crate::{error::Result, picture::Picture};
use mode13_formats::asset::{Animation, Bitmap, Cel};
use mode13_gfx::{Playback, Rect, map::Object};
use std::collections::HashMap;

/// Each opacity takes a table when it is drawn, so an object has one of only this many.
const OPACITY_STEPS: f64 = 16.0;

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
            let Some(pose) = self.pose.filter(|_| !bitmap.pixels.is_empty()) else {
                let (bitmap, offset) = (bitmap.clone(), (0, 0));
                return Cel {
                    bitmap,
                    offset,
                    duration_ms,
                };
            };
            let extent = pose.extent((bitmap.width, bitmap.height));
            let mut cel = Cel::trimmed(&pose.apply(bitmap, extent), duration_ms);
            cel.offset = (cel.offset.0 + extent.x, cel.offset.1 + extent.y);
            cel
        });
        Animation {
            center: None,
            frames: frames.collect(),
            play: Playback::Forward,
            size: self
                .pose
                .map(|pose| (pose.size.0.round() as u16, pose.size.1.round() as u16)),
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

    pub fn of_image(&mut self, image: &Image, art: &mut Art, user: &Place) -> Result<u16> {
        let picture = Picture::clone(&*art.load(image)?);
        let frames = vec![(art.add(picture, user)?, 0)];
        self.add(Sprite { frames, pose: None }, user)
    }

    fn of_tile(
        &mut self,
        (tileset, id): (&Tileset, u32),
        pose: Pose,
        art: &mut Art,
        user: &Place,
    ) -> Result<u16> {
        let key = format!("{tileset:p} {id} {pose:?}");
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let mut ids = tileset.frames(id).to_vec();
        if ids.is_empty() {
            ids.push((id, 0));
        }
        let mut frames = Vec::new();
        for (id, duration_ms) in ids {
            let picture = art.tile(tileset, id, &tileset.place)?;
            let Rect { width, height, .. } = pose.extent(art.size(picture));
            Picture::checked_size(width.max(1) as u32, height.max(1) as u32)
                .map_err(|cause| user.error(format!("<object> of {cause}")))?;
            art.budget
                .spend((width * height) as usize + size_of::<Cel>(), user)?;
            frames.push((picture, duration_ms));
        }
        let pose = Some(pose);
        let index = self.add(Sprite { frames, pose }, user)?;
        self.known.insert(key, index);
        Ok(index)
    }

    /// Converts an object of a layer that is moved by `offset`, and tells how it shows its tile.
    pub fn object(
        &mut self,
        (object, place): &(document::Object, Place),
        offset: Pair,
        art: &mut Art,
    ) -> Result<(Object<u16>, Option<Placement>)> {
        let corner = (object.position.0 + offset.0, object.position.1 + offset.1);
        let Some((tileset, id)) = &object.tile else {
            return Ok((converted(object, corner, object.size), None));
        };
        let picture = art.tile(tileset, *id, place)?;
        let picture = art.size(picture);
        let or = |own: f64, natural: u16| if own > 0.0 { own } else { natural.into() };
        let size = (or(object.size.0, picture.0), or(object.size.1, picture.1));
        let pivot = (size.0 * tileset.anchor.0, size.1 * tileset.anchor.1);
        let corner = (corner.0 - pivot.0, corner.1 - pivot.1);
        let pose = Pose {
            offset: (tileset.offset.x.into(), tileset.offset.y.into()),
            flip: object.flip,
            degrees: object.degrees.rem_euclid(360.0),
            pivot,
            ..Pose::filling(
                tileset,
                if tileset.keeps_size {
                    (picture.0.into(), picture.1.into())
                } else {
                    size
                },
            )
        };
        let object = Object {
            sprite: Some(self.of_tile((tileset, *id), pose, art, place)?),
            ..converted(object, corner, size)
        };
        Ok((object, Some((pose, picture, corner))))
    }
}

/// An object without its sprite.
pub fn converted(object: &document::Object, corner: Pair, size: Pair) -> Object<u16> {
    let (corner, size) = (pixels(corner), pixels(size));
    let steps = (1.0 - object.transparency) * OPACITY_STEPS;
    let steps = steps.round().max(steps.ceil().min(1.0));
    Object {
        id: object.id,
        name: object.name.clone(),
        class: object.class.clone(),
        properties: object.properties.clone(),
        area: Rect::new(corner.x, corner.y, size.x, size.y),
        degrees: object.degrees.rem_euclid(360.0).round() as u16 % 360,
        visible: !object.is_hidden,
        shape: object.shape.clone(),
        sprite: None,
        flip: object.flip,
        opacity: (steps / OPACITY_STEPS * 255.0).round() as u8,
        split: None,
    }
}
