//! Maps, as Tiled exports them to an image.

use crate::theme::{Used, first_indices};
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
    let pictures = map.layers.iter().filter_map(|layer| layer.picture.as_ref());
    let sprites = map.objects().filter_map(|object| object.sprite.as_ref());
    let mut sprites: Vec<_> = sprites.chain(pictures).collect();
    sprites.sort_unstable_by_key(|sprite| Rc::as_ptr(sprite));
    sprites.dedup_by_key(|sprite| Rc::as_ptr(sprite));
    for frame in sprites.iter().flat_map(|sprite| sprite.frames()) {
        used.add(frame.image.pixels());
    }
    // Mixing may come to any colour of the palette.
    if map.has_effects() {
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

/// Where the corner of something goes, counted from that of `area`: as near to `wanted` as leaves
/// no gap, or in the middle if it is the smaller.
pub fn placed(size: Rect, wanted: Point, area: Rect) -> Point {
    let place = |wanted: i32, spare: i32| match spare {
        0.. => spare / 2,
        _ => wanted.clamp(spare, 0),
    };
    Point::new(
        place(wanted.x, area.width - size.width),
        place(wanted.y, area.height - size.height),
    )
}

/// Where to put its corner so that the first cell shows, as an isometric map's corners are empty.
pub fn first_corner(map: &Map, area: Rect) -> Point {
    Point::new(area.width / 2 - map.cell_area((0, 0)).x, 0)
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
