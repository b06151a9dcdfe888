use super::{
    effects::Look,
    layer::{Layer, UNTINTED},
    level::Map,
    object::Object,
};
use crate::{surface::Surface, tilemap::Camera};
use core::ops::RangeBounds;
use mode13_core::{Point, math::Fixed};

impl Map {
    /// Draws the background colour and every visible layer, with animations `elapsed_ms` in.
    pub fn draw(&self, canvas: &mut Surface, camera: &Camera, elapsed_ms: u32) {
        self.draw_layers(canvas, .., camera, elapsed_ms);
    }

    /// Draws some layers by their indices, so that actors can go between them. The background
    /// colour is drawn if there is no lower bound, as in `..2`.
    pub fn draw_layers(
        &self,
        canvas: &mut Surface,
        layers: impl RangeBounds<usize>,
        camera: &Camera,
        elapsed_ms: u32,
    ) {
        if let (Some(color), core::ops::Bound::Unbounded) = (self.background, layers.start_bound())
        {
            canvas.fill_rect(camera.viewport, color);
        }
        for (index, layer) in self.layers.iter().enumerate() {
            if layer.visible && layers.contains(&index) {
                self.draw_layer(canvas, layer, &self.camera_for(layer, camera), elapsed_ms);
            }
        }
    }

    /// The camera that shows a layer's pixels where its offset and parallax put them.
    pub fn camera_for(&self, layer: &Layer, camera: &Camera) -> Camera {
        let Camera { position, viewport } = *camera;
        let middle = position + Point::new(viewport.width / 2, viewport.height / 2);
        let away = middle - self.parallax_origin;
        let scrolled = |pixels: i32, factor: Fixed| {
            let parts = i64::from(pixels) * i64::from(factor.0) + i64::from(Fixed::ONE.0 / 2);
            (parts >> 16) as i32
        };
        let own = Point::new(
            scrolled(away.x, layer.parallax.x),
            scrolled(away.y, layer.parallax.y),
        );
        Camera {
            position: position - away + own - layer.offset,
            viewport,
        }
    }

    /// Draws an object that was taken out of this map, with its opacity and its translucent pixels.
    /// `at` is where its corner goes on the canvas.
    pub fn draw_object(
        &self,
        canvas: &mut Surface,
        object: &Object,
        at: impl Into<Point>,
        elapsed_ms: u32,
    ) {
        self.draw_tinted(canvas, object, UNTINTED, at.into(), elapsed_ms);
    }

    #[inline(never)]
    fn draw_layer(&self, canvas: &mut Surface, layer: &Layer, camera: &Camera, elapsed_ms: u32) {
        match &self.art.effects {
            Some(effects) if layer.has_tiles() => {
                effects.draw_tiles(canvas, layer, camera, elapsed_ms)
            }
            _ => {
                for plane in &layer.planes {
                    canvas.draw_tiles(&self.art.tiles.tileset, plane, camera, elapsed_ms);
                }
            }
        }
        if layer.picture.is_none() && layer.objects.is_empty() {
            return;
        }
        canvas.clipped(camera.viewport, |canvas| {
            let corner = camera.to_screen((0, 0));
            self.draw_picture(canvas, layer, corner, elapsed_ms);
            for object in layer.objects.iter().filter(|object| object.visible) {
                self.draw_tinted(
                    canvas,
                    object,
                    layer.tint,
                    corner + object.position(),
                    elapsed_ms,
                );
            }
        });
    }

    pub(super) fn draw_picture(
        &self,
        canvas: &mut Surface,
        layer: &Layer,
        corner: Point,
        elapsed_ms: u32,
    ) {
        let Some(sprite) = &layer.picture else { return };
        let look = Look {
            sprite,
            split: layer.split,
            tint: layer.tint,
            opacity: u8::MAX,
        };
        let (clip, image) = (canvas.clip(), &sprite.frame_at(elapsed_ms).image);
        let places = |repeats: bool, place: i32, size: i32, start: i32, end: i32| {
            let size = size.max(1);
            let places = match repeats {
                true => start - start.saturating_sub(place).rem_euclid(size)..end,
                false => place..place.saturating_add(1),
            };
            places.step_by(size as usize)
        };
        for y in places(
            layer.repeats.1,
            corner.y,
            image.height(),
            clip.y,
            clip.bottom(),
        ) {
            for x in places(
                layer.repeats.0,
                corner.x,
                image.width(),
                clip.x,
                clip.right(),
            ) {
                self.draw_look(canvas, look, Point::new(x, y), elapsed_ms);
            }
        }
    }

    pub(super) fn draw_tinted(
        &self,
        canvas: &mut Surface,
        object: &Object,
        tint: [u8; 4],
        at: Point,
        elapsed_ms: u32,
    ) {
        if let Some(sprite) = &object.sprite {
            let look = Look {
                sprite,
                split: object.split,
                tint,
                opacity: object.opacity,
            };
            self.draw_look(canvas, look, at, elapsed_ms);
        }
    }

    #[inline(never)]
    fn draw_look(&self, canvas: &mut Surface, look: Look, at: Point, elapsed_ms: u32) {
        match &self.art.effects {
            Some(effects) => effects.draw_sprite(canvas, look, at, elapsed_ms),
            None => {
                let frame = look.sprite.frame_at(elapsed_ms);
                canvas.draw(&frame.image, at + frame.offset);
            }
        }
    }
}
