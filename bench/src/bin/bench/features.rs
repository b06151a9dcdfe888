//! The cases for shapes, sprites, the layout of text, and palettes.

use alloc::vec::Vec;
use benchmarks::cases::{Bench, checksum};
use core::hint::black_box;
use mode13_gfx::*;

const STORY: &str = "The lamp went out on the third night. We felt our way down the stair by its \
    rope, counting the steps aloud, and at the foot of it we found the door already open and the \
    sea lying quietly in the hall.";

pub fn more(bench: &mut Bench) {
    shapes(bench);
    sprites(bench);
    text(bench);
    palettes(bench);
}

fn shapes(bench: &mut Bench) {
    let places = bench.random.positions(65, 65);
    let mut case = |name, draw: &dyn Fn(&mut Surface, Point)| {
        bench.case(name, 64, |to| {
            places[..64].iter().for_each(|&at| draw(to, at))
        });
    };
    let area = |at: Point| Rect::new(at.x, at.y, 64, 48);
    let middle = Point::new(32, 32);
    case("outline-64x48", &|to, at| to.draw_rect(area(at), 1));
    case("circle-r32", &|to, at| to.draw_circle(at + middle, 32, 1));
    case("disc-r32", &|to, at| to.fill_circle(at + middle, 32, 1));
    case("disc-r3", &|to, at| to.fill_circle(at + middle, 3, 1));
    case("ellipse-64x48", &|to, at| to.fill_ellipse(area(at), 1));
    let triangle = [(20, 0), (64, 40), (0, 64)].map(Point::from);
    case("triangle-64", &|to, at| {
        to.fill_polygon(&triangle.map(|it| it + at), 1)
    });
    let star: [Point; 10] = core::array::from_fn(|index| {
        let (angle, reach) = (Angle::from_degrees(index as i32 * 36), [32, 13][index % 2]);
        middle + Point::new((angle.sin() * reach) >> 16, (-angle.cos() * reach) >> 16)
    });
    case("star-64", &|to, at| {
        to.fill_polygon(&star.map(|it| it + at), 1)
    });
    let table = core::array::from_fn(|pixel| pixel as u8 / 2);
    case("shade-64x48", &|to, at| to.recolor_rect(area(at), &table));
    bench.case("disc-r100000", 1, |to| {
        to.fill_circle((70_870, 70_810), 100_000, 1)
    });
}

fn sprites(bench: &mut Bench) {
    let (disc, places) = (bench.random.disc(32), bench.random.positions(32, 32));
    let frames = (0..8).map(|_| Frame {
        image: bench.random.disc(16),
        offset: Point::new(1, 1),
        duration_ms: 80,
    });
    let sprite = Sprite::new(frames.collect(), Playback::Forward).expect("there are frames");
    let moments = || places.iter().copied().zip((0..).step_by(14));
    bench.case("animated-16", 256, |to| {
        moments().for_each(|(at, ms)| to.draw_sprite(&sprite, at, ms));
    });
    bench.case("animated-16-flipped", 256, |to| {
        moments().for_each(|(at, ms)| to.draw_pose(sprite.pose(at, ms, Flip::X)));
    });

    // A ring round a disc shares all the disc's rows and none of its pixels.
    let mut ring = Surface::new(40, 40);
    ring.draw_ellipse(ring.bounds(), 1);
    let ring = Image::from(ring);
    let near = |at: &Point| Point::new(at.x % 63 - 31, at.y % 63 - 31);
    for (name, other, places) in [
        (
            "collide-32-apart",
            &disc,
            places.iter().map(|&at| at + Point::new(32, 0)).collect(),
        ),
        (
            "collide-32-boxes-touch",
            &disc,
            places.iter().map(near).collect(),
        ),
        (
            "collide-32-in-ring",
            &ring,
            Vec::from([Point::new(-4, -4); 256]),
        ),
    ] {
        let mut hits = 0;
        let cycles = bench.time(256, |_| {
            let collides = |&&at: &&Point| black_box(&disc).at((0, 0)).collides(other.at(at));
            hits = places.iter().filter(collides).count();
        });
        bench.note(name, cycles, hits as u32);
    }
}

fn text(bench: &mut Bench) {
    let font = Font::built_in_proportional();
    let mut lines = 0;
    let cycles = bench.time(1, |_| lines = font.wrap(black_box(STORY), 200).count());
    bench.note("wrap-200-chars", cycles, lines as u32);
    let area = Rect::new(60, 40, 200, 120);
    bench.case("draw-wrapped-200-chars", 1, |to| {
        to.draw_wrapped(&font, STORY, area, Align::TopLeft, 15);
    });
    bench.case("centred-label-8-chars", 16, |to| {
        (0..16).for_each(|_| to.draw_text_in(&font, "Continue", area, Align::Center, 15));
    });
    making(bench, "make-built-in-font", Font::built_in, |font| {
        font.glyph('A').map_or(&[], Image::pixels)
    });
}

fn palettes(bench: &mut Bench) {
    fn colors(palette: &Palette) -> &[u8] {
        palette.colors().as_flattened()
    }
    fn entries(table: &BlendTable) -> &[u8] {
        table.entries().as_flattened()
    }
    let mut random = bench.random;
    let noise = Palette::new([(); 256].map(|()| [(); 3].map(|()| random.color())));
    let plain = Palette::default();
    let mut ramps = plain.clone();
    for first in (0..=u8::MAX).step_by(32) {
        ramps.set_gradient(first..=first + 31, [0; 3], plain[9 + first / 32]);
    }
    making(
        bench,
        "fade-step",
        || plain.faded(black_box([9; 3]), black_box(99)),
        colors,
    );
    making(
        bench,
        "cross-fade-step",
        || plain.mixed(&noise, black_box(99)),
        colors,
    );
    making(
        bench,
        "nearest",
        || [plain.nearest(black_box([90, 140, 200]))],
        |it| it,
    );
    making(
        bench,
        "make-tint-table",
        || plain.tint_table([0; 3], 128),
        |it| it,
    );
    for (name, palette) in [
        ("make-blend-table", &plain),
        ("make-blend-table-ramps", &ramps),
        ("make-blend-table-noise", &noise),
    ] {
        making(
            bench,
            name,
            || BlendTable::translucent(palette, 100),
            entries,
        );
    }
}

/// Times one call, as some are long, and reports the checksum of what it made.
fn making<T>(bench: &mut Bench, name: &str, make: impl Fn() -> T, bytes: impl Fn(&T) -> &[u8]) {
    let mut made = None;
    let cycles = bench.watch.time(|| made = Some(black_box(make())));
    bench.note(name, cycles, made.map_or(0, |it| checksum(bytes(&it))));
}
