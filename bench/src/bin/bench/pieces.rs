//! Tweens, sight, paths, slopes, depth, dialogue and inventories, each at two sizes.

use benchmarks::cases::Bench;
use core::hint::black_box;
use mode13::gfx::{Camera, Flip, Grid, NinePatch, Playback, Tile};
use mode13::map::{self, Map, StoredMap};
use mode13::math::{Fixed, Random, Vec2};
use mode13::physics::{Body, Path, Tiles};
use mode13::tween::{Ease, Shake, Timer, Tween};
use mode13::ui::{Dialogue, Icon, Page, Speech};
use mode13::{Keys, prelude::*};

pub fn more(bench: &mut Bench) {
    let disc = bench.random.disc(16);
    let sprite = Rc::new(Sprite::evenly([disc], 100, Playback::Forward).expect("there is a frame"));
    for scale in [1, 10] {
        tweens(bench, 10 * scale);
        routes(bench, 20 * scale as u16);
        slopes(bench, 2 * scale);
        depth(bench, &sprite, 20 * scale);
        widgets(bench, &sprite, scale);
    }
}

/// Times `work`, and reports what it gives in place of a checksum.
fn case(bench: &mut Bench, name: &str, count: u32, mut work: impl FnMut() -> i32) {
    let mut result = 0;
    let cycles = bench.time(count, |_| {
        (0..count).for_each(|_| result = black_box(work()))
    });
    bench.note(name, cycles, result as u32);
}

fn tweens(bench: &mut Bench, count: i32) {
    let mut tweens = Vec::from_iter((0..count).map(|to| Tween::new(0, 9 * to, 900, Ease::InOut)));
    case(bench, &format!("{count} tweens"), 4, || {
        tweens.iter_mut().map(|it| it.advance(14)).sum()
    });
    let mut timers = Vec::from_iter((0..count).map(|ms| Timer::every(50 + ms as u32)));
    case(bench, &format!("{count} timers"), 16, || {
        timers.iter_mut().map(|it| i32::from(it.advance(14))).sum()
    });
    let mut shakes = vec![Shake::default(); count as usize];
    shakes.iter_mut().for_each(|it| it.start(8, 900));
    case(bench, &format!("{count} shakes"), 4, || {
        shakes.iter_mut().for_each(|it| it.advance(14));
        shakes.iter().map(|it| it.offset().x).sum()
    });
}

/// Across a map of 20 rows. For paths, a fifth of its cells are walls.
fn routes(bench: &mut Bench, columns: u16) {
    let (mut random, last) = (Random::new(1), i32::from(columns) - 1);
    let (body, goal) = (Body::new((2, 2), (12, 12)), Vec2::new(16 * last + 8, 312));
    let mut grid = Grid::new(columns, 20);
    case(
        bench,
        &format!("sight across {columns}x20 cells"),
        4,
        || {
            Tiles::new(black_box(&grid), 16, 16)
                .sees(body.center(), goal)
                .into()
        },
    );
    grid = Grid::from_fn(columns, 20, |at| {
        u8::from(random.chance(1, 5) && (1..last).contains(&at.x))
    });
    for name in ["a path", "no path"] {
        case(
            bench,
            &format!("{name} across {columns}x20 cells"),
            1,
            || {
                let path = Path::find(Tiles::new(&grid, 16, 16), &body, goal);
                path.map_or(0, |path| path.points().count() as i32)
            },
        );
        (0..20).for_each(|row| grid.set((last - 1, row), 1));
    }
}

/// A map of 40x25 cells of 16x16, with a solid ramp in a fifth of them.
fn ramps() -> Map {
    let is_ramp = |at: Point| u8::from((at.x + 2 * at.y) % 5 == 0);
    let cells = Grid::from_fn(40, 25, |at| {
        [Tile::EMPTY, Tile::new(0)][usize::from(is_ramp(at))]
    });
    let layer = map::Layer {
        name: "standing".into(),
        class: String::new(),
        properties: Default::default(),
        visible: true,
        offset: Point::default(),
        parallax: Vec2::new(1, 1),
        picture: None,
        repeats: (false, false),
        objects: Vec::new(),
        planes: vec![mode13::gfx::Layer::new(cells)],
        tint: map::UNTINTED,
        flag_rule: map::FlagRule {
            kept: !0,
            ..Default::default()
        },
        split: None,
    };
    let info = map::TileInfo {
        id: 0,
        class: String::new(),
        properties: Default::default(),
        flags: 1,
        is_shaped: true,
        frames: Vec::new(),
        source: 0,
    };
    let source = map::TileSource {
        name: String::new(),
        offset: Point::default(),
    };
    let image = Image::from_fn(16, 16, |at| u8::from(at.x + at.y >= 15));
    let tiles = map::Tiles::new((16, 16), vec![image], vec![info], vec![source]);
    let stored = StoredMap {
        layers: vec![layer],
        background: None,
        parallax_origin: Point::default(),
        class: String::new(),
        properties: Default::default(),
        size: (40, 25),
        lattice: None,
        origin: Point::default(),
        collision: Grid::new(0, 0),
        art: Default::default(),
    };
    let mut map = stored
        .link(tiles.into(), Rc::default(), &[])
        .expect("it has no sprites");
    let stairs = (0..16).map(|y| (Rect::new(15 - y, y, y + 1, 1), 1));
    let shapes = map::StoredShapes {
        tile_boxes: vec![stairs.collect()],
        ..Default::default()
    };
    map.enable_shapes(shapes).expect("the tile is there");
    map
}

/// Each body is on a ramp for all of its steps.
fn slopes(bench: &mut Bench, count: i32) {
    let map = ramps();
    for (name, gravity) in [
        ("walking up slopes", Fixed::ratio(1, 4)),
        ("sliding along shapes", Fixed::ZERO),
    ] {
        let body = |at: i32| {
            Body::new((80 * (at % 7) + 73, 80 * (at / 7) + 87), (8, 8)).following_slopes()
        };
        let mut bodies = Vec::from_iter((0..count).map(body));
        case(
            bench,
            &format!("a step of {count} bodies {name}"),
            2,
            || {
                for body in &mut bodies {
                    body.velocity.x = Fixed::ONE;
                    body.step((0, gravity), &map);
                }
                bodies[0].position.y.floor()
            },
        );
    }
}

fn depth(bench: &mut Bench, sprite: &Sprite, count: i32) {
    let (map, camera) = (ramps(), Camera::new(bench.buffer.bounds()));
    let places = bench
        .random
        .positions(16, 16)
        .into_iter()
        .take(count as usize);
    let actors = Vec::from_iter(places.map(|at| (at.y + 16, sprite.pose(at, 0, Flip::NONE))));
    bench.case(&format!("{count} actors sorted among tiles"), 1, |on| {
        map.draw_sorted(on, "standing", &camera, 0, &actors)
    });
}

fn widgets(bench: &mut Bench, sprite: &Rc<Sprite>, scale: i32) {
    let area = Rect::new(10, 10, 30 * scale, 100);
    let (patch, name) = (
        NinePatch::new(sprite),
        format!("nine-patch of {}x100", area.width),
    );
    bench.case(&format!("{name}, first draw"), 1, |on| {
        on.draw_nine_patch(&NinePatch::new(sprite), area, 0)
    });
    bench.case(&format!("{name}, draw"), 1, |on| {
        on.draw_nine_patch(&patch, area, 0)
    });

    let mut game = BaseGame::start(Setup::new(), ()).expect("the engine starts");
    let mut tapped = Keys::new();
    tapped.record(Key::Right, true);
    let mut ctx = game.context();
    let text = "The lamp went out on the third night, and we felt our way down the stair by its \
        rope. At the foot of it we found the door open, and the sea lying quietly in the hall, \
        as if it had always lived there. ";
    let (text, mut talk) = (text.repeat(scale as usize), Dialogue::<()>::new().speed(0));
    let name = format!("dialogue of {} letters", text.len());
    case(bench, &format!("{name}, opening"), 1, || {
        talk.close();
        talk.say(Speech::new(&text).by("Ada").portrait(sprite));
        talk.poll(&ctx).is_some().into()
    });
    bench.case(&format!("{name}, draw"), 1, |on| talk.draw(&ctx, on));

    let icons = (0..20 * scale).map(|count| Icon::new(sprite, "A coin").counted(count as u32));
    let (mut page, name) = (
        Page::new("Bag").grid((), (5, 4), 16, icons),
        format!("grid of {} icons", 20 * scale),
    );
    bench.case(&format!("{name}, draw"), 1, |on| page.draw(&ctx, on));
    ctx.keys = &tapped;
    case(bench, &format!("{name}, update, a key"), 3, || {
        ctx.time.tick += 1;
        core::iter::from_fn(|| page.poll(&ctx)).count() as i32
    });
}
