//! Draws actors among a map's tiles and objects, with what stands lower in front.

use super::{Map, Object, Properties};
use crate::tilemap::{Camera, Tile};
use crate::{Flip, Pose, Surface};
use alloc::vec::Vec;
use mode13_core::{Point, Rect};

/// Each but an actor has its layer's tint, and its place on the canvas.
enum Standing<'a> {
    Tile(Tile, [u8; 4], Point),
    Object(&'a Object, [u8; 4], Point),
    Actor(usize),
}

impl Map {
    /// Draws the whole map, with actors sorted among the layers of one name or class.
    ///
    /// Each actor is the row of the map that its feet are on, and a pose in the map's pixels. A tile
    /// or object stands on its bottom edge, plus its `int` property `depth`. A diamond or hexagon
    /// stands on its middle. All are drawn where the first of those layers is.
    ///
    /// # Panics
    /// If no layer has that name or class.
    #[track_caller]
    pub fn draw_sorted(
        &self,
        canvas: &mut Surface,
        layers: &str,
        camera: &Camera,
        elapsed_ms: u32,
        actors: &[(i32, Pose)],
    ) {
        let mut draw = |canvas: &mut Surface, index: usize| {
            let Pose { image, corner } = actors[index].1;
            canvas.draw(image, camera.to_screen(corner));
        };
        let feet = actors.iter().map(|actor| actor.0);
        self.draw_sorted_with(canvas, layers, camera, elapsed_ms, feet, &mut draw);
    }

    /// Like [`draw_sorted`](Self::draw_sorted), for actors that you draw when given their index.
    #[track_caller]
    pub fn draw_sorted_with(
        &self,
        canvas: &mut Surface,
        layers: &str,
        camera: &Camera,
        elapsed_ms: u32,
        feet: impl IntoIterator<Item = i32>,
        mut draw: impl FnMut(&mut Surface, usize),
    ) {
        let Some(first) = self.layer_index(layers) else {
            panic!("the map has no layer whose name or class is \"{layers}\"");
        };
        self.draw_layers(canvas, ..first, camera, elapsed_ms);
        let mut all = self.standing(canvas, layers, camera, elapsed_ms);
        let feet = feet.into_iter().map(|foot| camera.to_screen((0, foot)).y);
        all.extend(feet.zip((0..).map(Standing::Actor)));
        // The index keeps equals in the order of the layers, with the actors last.
        let mut order: Vec<_> = all.iter().map(|it| it.0).zip(0_usize..).collect();
        order.sort_unstable();
        self.art.tiles.tileset.set_time(elapsed_ms);
        canvas.clipped(camera.viewport, |canvas| {
            for (_, index) in order {
                match all[index].1 {
                    Standing::Tile(tile, tint, foot) => self.draw_tile(canvas, tile, tint, foot),
                    Standing::Object(object, tint, at) => {
                        self.draw_tinted(canvas, object, tint, at, elapsed_ms)
                    }
                    Standing::Actor(index) => draw(canvas, index),
                }
            }
        });
        for (index, _) in (self.layers.iter().enumerate().skip(first)).filter(|it| !it.1.is(layers))
        {
            self.draw_layers(canvas, index..=index, camera, elapsed_ms);
        }
    }

    /// What is in view of those layers, with the row of the canvas that it stands on. Their
    /// pictures stand nowhere, and are drawn at once.
    fn standing(
        &self,
        canvas: &mut Surface,
        layers: &str,
        camera: &Camera,
        elapsed_ms: u32,
    ) -> Vec<(i32, Standing<'_>)> {
        let (tiles, mut all) = (self.tiles(), Vec::with_capacity(64));
        let depth = |properties: &Properties| match properties.0.is_empty() {
            true => 0,
            false => properties.int("depth").unwrap_or(0),
        };
        let below = Point::new(0, tiles.cell().height);
        let rise = if self.is_orthogonal() { 0 } else { below.y / 2 };
        for layer in self.layers.iter().filter(|it| it.visible && it.is(layers)) {
            let camera = self.camera_for(layer, camera);
            let (corner, view) = (camera.to_screen((0, 0)), camera.view());
            canvas.clipped(camera.viewport, |canvas| {
                self.draw_picture(canvas, layer, corner, elapsed_ms)
            });
            for plane in &layer.planes {
                let layout = (&self.lattice, Flip::NONE);
                tiles.each_cell(layout, (view, tiles.reach()), &plane.tiles, |cell, at| {
                    let tile = plane.tiles.get(cell);
                    if let Some(info) = tiles.info(tile) {
                        let foot = corner + at + below;
                        let row = (foot.y - rise).saturating_add(depth(&info.properties));
                        all.push((row, Standing::Tile(tile, layer.tint, foot + plane.offset)));
                    }
                });
            }
            for object in layer.objects.iter().filter(|it| it.visible) {
                let Some(sprite) = &object.sprite else {
                    continue;
                };
                let frame = sprite.frame_at(elapsed_ms);
                let area: Rect = frame.image.at(object.position() + frame.offset).bounds();
                if area.intersection(view).is_some() {
                    let row = object
                        .area
                        .bottom()
                        .saturating_add(depth(&object.properties));
                    let at = corner + object.position();
                    all.push((
                        row.saturating_add(corner.y),
                        Standing::Object(object, layer.tint, at),
                    ));
                }
            }
        }
        all
    }

    fn draw_tile(&self, canvas: &mut Surface, tile: Tile, tint: [u8; 4], foot: Point) {
        if let Some(effects) = &self.art.effects {
            effects.draw_tile(canvas, tile, tint, foot);
        } else if let Some(image) = self.art.tiles.tileset.image(tile) {
            canvas.draw(image, foot - Point::new(0, image.height()));
        }
    }
}
