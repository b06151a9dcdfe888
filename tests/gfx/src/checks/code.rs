//! The memory that generated code takes. Every check also ends with none in use.

use crate::stage::{PATIENCE, make_busy};
use crate::{Random, Stage};
use alloc::vec::Vec;
use mode13_gfx::*;

/// Keeps copies of an image compiled until no more will be.
fn exhaust(random: &mut Random, width: u16, size: u16, kept: &mut Vec<Image>) {
    let mut surface = Surface::new(width, size);
    make_busy(&mut surface);
    let color = random.color().max(1);
    let stripes = Image::from_fn(size, size, |at| color * (at.x % 2) as u8);
    loop {
        let (image, before) = (stripes.clone(), code_memory());
        (0..3).for_each(|_| surface.draw(&image, (0, 0)));
        assert!(code_memory() <= CODE_MEMORY_LIMIT);
        if code_memory() == before {
            return;
        }
        kept.push(image);
    }
}

pub fn past_the_limit(random: &mut Random) {
    let mut kept = Vec::new();
    for size in [100, 30, 8, 2] {
        exhaust(random, 320, size, &mut kept);
    }
    assert!(code_memory() > CODE_MEMORY_LIMIT * 9 / 10);
    for _ in 0..3 {
        super::images::masked(random);
        super::images::opaque(random);
        super::text::any_font(random);
        super::tilemaps::layers(random);
    }
    super::images::blended(random);

    // An image that was refused gets its code once there is room.
    let (mut stage, at) = (Stage::sized(random, 320, 32), Point::new(7, 0));
    let image = Image::from_fn(32, 32, |_| random.color());
    let mut check = || {
        let what = format_args!("with {} bytes of code", code_memory());
        stage.check(
            what,
            |plain| plain.draw(&image, at),
            |to| to.draw(&image, at),
        );
    };
    check();
    drop(kept);
    assert_eq!(code_memory(), 0);
    check();
    assert!(code_memory() > 0);
}

/// Code that was made on one surface serves on others, in every style, up to the largest image.
pub fn shared_between_surfaces(random: &mut Random) {
    let (width, height) = random.pick(&[(128, 128), (129, 128), (320, 51), (320, 200), (64, 64)]);
    let image = random.image_of(width, height);
    let mut stages = [
        Stage::sized(random, 320, 200),
        Stage::new(random),
        Stage::new(random),
    ];
    for stage in &mut stages {
        let at = stage.place(random, width, height);
        let what = format_args!("{width}x{height} at {at:?}");
        stage.check(
            what,
            |plain| plain.draw(&image, at),
            |to| to.draw(&image, at),
        );
        stage.check(
            what,
            |plain| plain.draw_opaque(&image, at),
            |to| to.draw_opaque(&image, at),
        );
    }
}

/// Everything that keeps code, or tables that lead to code.
struct Scene {
    image: Image,
    font: Font,
    map: Tilemap,
}

impl Scene {
    const HEIGHT: u16 = 8;

    fn new(random: &mut Random) -> Self {
        let mut image = || Image::from_fn(5, 4, |_| random.color().max(1));
        let mut map = Tilemap::new(Tileset::new([image(), image()].into()), 5, 4);
        let tiles = Grid::from_fn(4, 2, |at| Tile::new(at.x as usize % 2));
        map.layers.push(Layer::new(tiles));
        Self {
            image: image(),
            font: Font::new([('a', image()), ('b', image())], 4, 0, None),
            map,
        }
    }

    fn draw(&self, to: &mut Surface) {
        to.draw_map(&self.map, &Camera::new(to.bounds()), 0);
        to.draw(&self.image, (21, 0));
        to.draw_text(&self.font, "abab", (21, 4), 1);
    }

    /// Draws it at least `times` times.
    fn check(&self, stage: &mut Stage, times: u32) {
        let camera = Camera::new(stage.clip());
        stage.check(
            format_args!("with {} bytes of code", code_memory()),
            |plain| {
                plain.draw_layer(&self.map, &self.map.layers[0], &camera, |tile| tile);
                plain.draw(&self.image, Point::new(21, 0));
                plain.draw_text(&self.font, "abab", Point::new(21, 4), 1);
            },
            |to| (0..times.div_ceil(3)).for_each(|_| self.draw(to)),
        );
    }
}

/// A few widths each keep their code, and any number of others take no more memory than one.
pub fn many_widths(random: &mut Random) {
    let scene = Scene::new(random);
    let mut stages = [320, 256, 641].map(|width| Stage::sized(random, width, Scene::HEIGHT));
    let mut used = 0;
    for (count, stage) in (1..).zip(&mut stages) {
        scene.check(stage, PATIENCE);
        used = code_memory() / count;
    }
    // The offsets at these widths all take four bytes, so the code is of one size.
    assert!(used > 0 && code_memory() == 3 * used);
    stages.iter_mut().for_each(|stage| scene.check(stage, 1));
    assert_eq!(code_memory(), 3 * used);

    for width in 10..40 {
        scene.draw(&mut Surface::new(width, Scene::HEIGHT));
    }
    assert_eq!(code_memory(), 3 * used, "brief surfaces got code");

    for width in 200..206 {
        let mut stage = Stage::sized(random, width, Scene::HEIGHT);
        scene.check(&mut stage, 2 * PATIENCE);
        assert_eq!(code_memory(), 4 * used);
        scene.check(&mut stages[usize::from(width % 3)], 1);
    }
}

/// Code for other surfaces gives way to the screen's, and to that of one which is in use.
pub fn spare_gives_way(random: &mut Random) {
    let (scene, mut kept) = (Scene::new(random), Vec::new());
    let mut stage = Stage::sized(random, 77, Scene::HEIGHT);
    scene.check(&mut stage, PATIENCE);
    for size in [100, 30] {
        exhaust(random, 101, size, &mut kept);
    }
    assert!(code_memory() > CODE_MEMORY_LIMIT * 9 / 10);

    // Each is compiled only if something is evicted, and gives its memory back when dropped.
    for (width, draws) in [(320, 2), (640, 2 * PATIENCE)] {
        exhaust(random, 101, 30, &mut kept);
        let mut surface = Surface::new(width, 64);
        let image = Image::from_fn(64, 64, |_| 1);
        (0..draws).for_each(|_| surface.draw(&image, (0, 0)));
        let used = code_memory();
        drop(image);
        assert!(code_memory() < used, "there was no room on {width}");
        scene.check(&mut stage, 1);
    }
}
