//! Maps, their collision flags, and the camera.

use crate::{Random, Stage};
use alloc::vec::Vec;
use mode13_gfx::*;

const IMAGES: usize = 5;

/// A tile, and each of its frames with its milliseconds.
type Animation = (usize, Vec<(usize, u32)>);

fn tileset(random: &mut Random, width: i32, height: i32) -> Tileset {
    // Any image that is larger than the cells changes how the whole map is drawn.
    let (is_uniform, most) = (random.one_in(2), random.between(1, 2));
    let images = (0..IMAGES).map(|_| {
        let (width, height) = match is_uniform || random.one_in(2) {
            true => (width, height),
            false => (
                random.between(0, most * width.min(24)),
                random.between(0, most * height),
            ),
        };
        random.image_of(width, height)
    });
    Tileset::new(images.collect())
}

fn animation(random: &mut Random) -> Animation {
    let count = random.between(0, 3);
    let mut index = || random.bits() as usize % IMAGES;
    let (tile, images) = (index(), (0..count).map(|_| index()).collect::<Vec<_>>());
    let frames = images
        .into_iter()
        .map(|image| (image, random.pick(&[0, 1, 2, 100])));
    (tile, frames.collect())
}

/// The image that a tile shows, found by playing its latest animation.
fn shown(animations: &[Animation], tile: usize, elapsed_ms: u32) -> usize {
    let latest = animations.iter().rfind(|it| it.0 == tile);
    let frames = latest.map_or(&[][..], |it| &it.1);
    let cycle_ms: u32 = frames.iter().map(|it| it.1).sum();
    let mut by_ms = frames
        .iter()
        .flat_map(|&(image, ms)| core::iter::repeat_n(image, ms as usize));
    by_ms
        .nth((elapsed_ms % cycle_ms.max(1)) as usize)
        .unwrap_or(tile)
}

fn near_or_far(random: &mut Random, low: i32, high: i32) -> Point {
    let [x, y] = [(); 2].map(|()| match random.one_in(8) {
        true => random.extreme(),
        false => random.between(low, high),
    });
    Point::new(x, y)
}

fn layer(random: &mut Random) -> Layer {
    let (columns, rows) = (random.pick(&[1, 3, 30, 50]), random.pick(&[1, 2, 9, 12]));
    let (columns, rows) = if random.one_in(16) {
        random.pick(&[(0, 2), (2, 0)])
    } else {
        (columns, rows)
    };
    let flips = [Flip::NONE, Flip::NONE, random.flip(), random.flip()];
    let mut layer = Layer::new(Grid::from_fn(columns, rows, |_| {
        match random.between(0, 15) {
            0 | 1 => Tile::EMPTY,
            2 => Tile::new(random.pick(&[IMAGES, Tile::MAX_COUNT - 1])),
            _ => Tile::new(random.bits() as usize % IMAGES).flipped(random.pick(&flips)),
        }
    }));
    if random.one_in(2) {
        let percents = [0, 33, 50, 100, 150, -70, i16::MIN, i16::MAX];
        layer.parallax = (random.pick(&percents), random.pick(&percents));
        layer.offset = near_or_far(random, -20, 20);
    }
    layer.repeats = (random.one_in(2), random.one_in(2));
    layer.opaque = random.one_in(3);
    layer.visible = !random.one_in(16);
    layer
}

pub fn layers(random: &mut Random) {
    let mut stage = Stage::new(random);
    let (width, height) = match random.between(0, 15) {
        0 => (random.between(1, 2), random.between(1, 2)),
        1 => (random.between(319, 321), random.between(1, 5)),
        2..=5 => random.pick(&[(8, 8), (16, 16)]),
        6..=10 => [random.between(3, 21); 2].into(),
        _ => (random.between(3, 40), random.between(3, 20)),
    };
    let mut tileset = tileset(random, width, height);
    let animations: Vec<_> = (0..random.between(0, 3))
        .map(|_| animation(random))
        .collect();
    for (tile, frames) in &animations {
        tileset.animate(*tile, frames.iter().copied());
    }
    let mut map = Tilemap::new(tileset, width as u16, height as u16);
    map.layers = (0..random.between(1, 2)).map(|_| layer(random)).collect();
    for _ in 0..3 {
        let viewport = if random.one_in(2) {
            stage.clip()
        } else {
            random.area(stage.clip())
        };
        let camera = Camera {
            position: near_or_far(random, -20, 40),
            viewport,
        };
        let elapsed_ms = random.bits();
        stage.check(
            format_args!("cells of {width}x{height} through {camera:?}"),
            |plain| {
                for layer in &map.layers {
                    plain.draw_layer(&map, layer, &camera, |tile| {
                        shown(&animations, tile, elapsed_ms)
                    });
                }
            },
            |surface| surface.draw_map(&map, &camera, elapsed_ms),
        );
        // A layer may change between frames, and what was remembered of its tiles must not show.
        map.layers[0].opaque ^= random.one_in(2);
    }
}

/// In cells that are not square, a tile flipped diagonally reaches into others, even from outside
/// the view.
pub fn one_diagonal(random: &mut Random) {
    let (width, height) = random.pick(&[(32, 16), (16, 8), (8, 16), (20, 12), (3, 10), (10, 3)]);
    let columns = random.between(10, 70) as u16;
    let mut stage = Stage::sized(random, columns, 24);
    let images = (0..IMAGES).map(|_| random.image_of(width, height));
    let mut map = Tilemap::new(Tileset::new(images.collect()), width as u16, height as u16);
    let mut layer = Layer::new(Grid::from_fn(30, 16, |_| {
        Tile::new(random.bits() as usize % IMAGES)
    }));
    layer.opaque = random.one_in(2);
    map.layers.push(layer);
    let mut camera = Camera::new(stage.clip());
    camera.position = Point::new(random.between(8, 40), random.between(0, 9));
    for _ in 0..4 {
        let x = random.pick(&[-1, 0, 0, columns.into()]) - random.between(0, height);
        let y = random.pick(&[0, 12, 23, 24]) + random.between(0, width / 2);
        let cell = map.cell_at(camera.to_world((x, y)));
        let upright = map.layers[0].tiles.get(cell);
        map.layers[0]
            .tiles
            .set(cell, upright.flipped(Flip::DIAGONAL));
        stage.check(
            format_args!("cell {cell:?} of {width}x{height} through {camera:?}"),
            |plain| plain.draw_layer(&map, &map.layers[0], &camera, |tile| tile),
            |surface| surface.draw_map(&map, &camera, 0),
        );
        map.layers[0].tiles.set(cell, upright);
    }
}

pub fn flags(random: &mut Random) {
    let (width, height) = (random.between(1, 20), random.between(1, 20));
    let (columns, rows) = (random.between(0, 5), random.between(0, 5));
    let mut map = Tilemap::new(Tileset::new(Vec::new()), width as u16, height as u16);
    map.collision = Grid::from_fn(columns as u16, rows as u16, |_| 1 << random.between(0, 7));
    for _ in 0..20 {
        let area = random.area(Rect::new(0, 0, columns * width, rows * height));
        let touches = |start: i32, len: i32, cell: i32, size: i32| {
            let end = i64::from(start) + i64::from(len);
            len > 0 && start < (cell + 1) * size && end > (cell * size).into()
        };
        let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
        let expected = cells
            .filter(|&(x, y)| {
                touches(area.x, area.width, x, width) && touches(area.y, area.height, y, height)
            })
            .fold(0, |all, cell| all | map.collision.get(cell));
        assert_eq!(
            map.flags_in(area),
            expected,
            "{area:?}, with seed {}",
            random.seed()
        );
    }
    let point = Point::new(random.between(-99, 99), random.between(-99, 99));
    assert!(map.cell_area(map.cell_at(point)).contains(point));
}

pub fn camera(random: &mut Random) {
    let mut point = |low, high| Point::new(random.between(low, high), random.between(low, high));
    let (corner, size, slack) = (point(-50, 50), point(1, 320), point(0, 60));
    let (position, target, world_size) = (point(-400, 400), point(-400, 400), point(1, 900));
    let viewport = Rect::new(corner.x, corner.y, size.x, size.y);
    let start = Camera { position, viewport };
    assert_eq!(start.to_screen(position), corner);
    assert_eq!(start.to_world(start.to_screen(target)), target);

    // The place that is nearest to `from` among those that are allowed.
    let nearest = |from: i32, is_allowed: &dyn Fn(i32) -> bool| {
        (0..2000)
            .flat_map(|by| [from - by, from + by])
            .find(|&it| is_allowed(it))
    };
    let mut camera = start;
    camera.follow(target, (slack.x as u16, slack.y as u16));
    let x = nearest(position.x, &|x| {
        (x + size.x / 2 - target.x).abs() <= slack.x
    });
    let y = nearest(position.y, &|y| {
        (y + size.y / 2 - target.y).abs() <= slack.y
    });
    assert_eq!(Some((camera.position.x, camera.position.y)), x.zip(y));

    let (mut camera, world) = (
        start,
        Rect::new(target.x, target.y, world_size.x, world_size.y),
    );
    camera.keep_within(world);
    let x = nearest(position.x, &|x| x >= world.x && x + size.x <= world.right());
    let y = nearest(position.y, &|y| {
        y >= world.y && y + size.y <= world.bottom()
    });
    assert_eq!(
        camera.position,
        Point::new(x.unwrap_or(world.x), y.unwrap_or(world.y))
    );

    // Extreme numbers saturate: a debug build would panic if they overflowed.
    let mut far = || Point::new(random.extreme(), random.extreme());
    let mut area = || {
        let (corner, size) = (far(), far());
        Rect::new(corner.x, corner.y, size.x, size.y)
    };
    let (mut camera, world) = (Camera::new(area()), area());
    camera.follow(
        camera.to_world(camera.to_screen(world.origin())),
        (u16::MAX, 0),
    );
    camera.keep_within(world);
    assert!(camera.position.x >= world.x && camera.position.y >= world.y);
}
