use super::{layer::Layer, level::Map, tint::Tints};
use crate::{blend::BlendTable, sprite::Frame, surface::Surface, tilemap::Camera};
use core::ops::RangeBounds;
use mode13_core::{Point, math::Fixed};

type Blending<'a> = Option<(&'a Tints, &'a BlendTable)>;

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

    #[inline(never)]
    fn draw_layer(&self, canvas: &mut Surface, layer: &Layer, camera: &Camera, elapsed_ms: u32) {
        let (tileset, tints) = (&self.art.tiles.tileset, self.art.tints.as_deref());
        let table =
            (tints.zip(layer.tint())).map(|(tints, tint)| tints.table(tint, &self.art.palette));
        let blending = tints.zip(table.as_deref());
        for plane in &layer.planes {
            match blending {
                None => canvas.draw_tiles(tileset, plane, camera, elapsed_ms),
                Some((tints, table)) => {
                    (tints.draw_tiles)(canvas, tileset, plane, camera, elapsed_ms, table)
                }
            }
        }
        if layer.picture.is_none() && layer.objects.is_empty() {
            return;
        }
        canvas.clipped(camera.viewport, |canvas| {
            let corner = camera.to_screen((0, 0));
            if let Some(picture) = &layer.picture {
                let frame = picture.frame_at(elapsed_ms);
                draw_repeated(canvas, frame, corner, layer.repeats, blending);
            }
            for object in layer.objects.iter().filter(|object| object.visible) {
                if let Some(sprite) = &object.sprite {
                    let at = corner + object.position();
                    draw_frame(canvas, sprite.frame_at(elapsed_ms), at, blending);
                }
            }
        });
    }
}

fn draw_repeated(
    canvas: &mut Surface,
    frame: &Frame,
    corner: Point,
    repeats: (bool, bool),
    blending: Blending,
) {
    let clip = canvas.clip();
    let places = |repeats: bool, place: i32, size: i32, start: i32, end: i32| {
        let size = size.max(1);
        let places = match repeats {
            true => start - start.saturating_sub(place).rem_euclid(size)..end,
            false => place..place.saturating_add(1),
        };
        places.step_by(size as usize)
    };
    let (width, height) = (frame.image.width(), frame.image.height());
    for y in places(repeats.1, corner.y, height, clip.y, clip.bottom()) {
        for x in places(repeats.0, corner.x, width, clip.x, clip.right()) {
            draw_frame(canvas, frame, Point::new(x, y), blending);
        }
    }
}

#[inline(never)]
fn draw_frame(canvas: &mut Surface, frame: &Frame, at: Point, blending: Blending) {
    match blending {
        None => canvas.draw(&frame.image, at + frame.offset),
        Some((tints, table)) => (tints.draw_image)(canvas, &frame.image, at + frame.offset, table),
    }
}
