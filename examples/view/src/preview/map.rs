//! Maps, as Tiled exports them to an image.

use super::first_indices;
use crate::theme::Used;
use crate::widgets::placed;
use mode13::{gfx::Camera, map::Map, math::Vec2, prelude::*};

pub fn without_parallax(map: &Map) -> Map {
    let mut map = map.clone();
    for layer in &mut map.layers {
        layer.parallax = Vec2::new(1, 1);
    }
    map
}

pub fn note_colors(map: &Map, used: &mut Used) {
    used.add(map.background.as_slice());
    for image in map.tiles().images() {
        used.add(image.pixels());
    }
    let pictures = map.layers.iter().filter_map(|it| it.picture.as_ref());
    let sprites = map.objects().filter_map(|it| it.sprite.as_ref());
    let mut sprites: Vec<_> = sprites.chain(pictures).collect();
    sprites.sort_unstable_by_key(|it| Rc::as_ptr(it));
    sprites.dedup_by_key(|it| Rc::as_ptr(it));
    for frame in sprites.iter().flat_map(|it| it.frames()) {
        used.add(frame.image.pixels());
    }
    // Mixing may come to any colour of the palette.
    if map.layers.iter().any(|it| it.tint().is_some()) {
        used.add(&first_indices(map.palette()));
    }
}

pub fn describe(map: &Map) -> String {
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let layers = counted(map.layers.len(), "layer");
    let objects = counted(map.objects().count(), "object");
    format!(
        "Map, {} x {}, {layers}, {objects}",
        map.columns(),
        map.rows()
    )
}

/// Draws what fits in `area`, with the map's corner as near to `corner` of it as can be.
pub fn paint_map(canvas: &mut Surface, map: &Map, area: Rect, corner: Point, elapsed_ms: u32) {
    let size = map.bounds();
    let corner = area.origin() + placed(size, corner, area);
    let whole = Rect::new(corner.x, corner.y, size.width, size.height);
    if let Some(viewport) = whole.intersection(area) {
        let position = viewport.origin() - corner;
        map.draw(canvas, &Camera { position, viewport }, elapsed_ms);
    }
}
