//! The cases that draw in memory.

use alloc::{format, string::String, vec::Vec};
use benchmarks::cases::{Bench, checksum};
use core::hint::black_box;
use ia32_dos_hal::vga::Vga;
use mode13_gfx::*;

pub fn published(bench: &mut Bench) {
    let random = bench.random;
    let (tiles, cells) = random.tiles();
    let mut map = Tilemap::new(Tileset::new(tiles.clone()), 16, 16);
    map.layers.push(Layer::new(cells));
    let mut camera = Camera::new(bench.buffer.bounds());
    camera.position = Point::new(5, 3);
    let (large, small) = (random.disc(32), random.disc(16));
    let (font, lines) = random.text();
    let places = |size| random.positions(size, size);
    let (at_16, at_32, at_48, at_64) = (places(16), places(32), places(48), places(64));

    bench.case("1", 16, |to| {
        (0..16).for_each(|_| black_box(&mut *to).clear(42))
    });
    let mut second = Surface::new(320, 200);
    second.draw_opaque(&bench.background, (0, 0));
    let background = core::mem::replace(&mut bench.background, Surface::new(320, 200).into());
    bench.case("2", 16, |to| {
        (0..16).for_each(|_| black_box(&mut *to).copy_from(&second, (0, 0)))
    });
    bench.background = background;
    let mut vga = Vga::mode_13h().unwrap();
    let mut presenter = Presenter::new(200);
    let cycles = bench.time(16, |from| {
        for _ in 0..16 {
            from.pixels_mut();
            presenter.prepare(from, 0).copy_to(vga.pixels());
        }
    });
    bench.note("3", cycles, checksum(vga.pixels()));

    bench.case("4a", 256, |to| {
        for places in at_16.chunks(tiles.len()) {
            tiles
                .iter()
                .zip(places)
                .for_each(|(tile, &at)| to.draw_opaque(tile, at));
        }
    });
    bench.case("4b", 1, |to| to.draw_map(&map, &camera, 0));
    sprites(bench, "5a", &large, &at_32);
    sprites(bench, "5b", &small, &at_16);
    sprites(bench, "5c", &large, &random.edge_positions());
    bench.case("5d", 256, |to| {
        at_32
            .iter()
            .for_each(|&at| to.draw(large.flipped(Flip::X), at))
    });
    text(bench, "6", &font, &lines);
    let at_64_48 = random.positions(64, 48);
    bench.case("7a", 256, |to| {
        for (index, at) in at_64_48.iter().enumerate() {
            to.fill_rect(Rect::new(at.x, at.y, 64, 48), index as u8);
        }
    });
    let segments = random.segments();
    bench.case("7b", 256, |to| {
        for (index, &[start, end]) in segments.iter().enumerate() {
            to.draw_line(start, end, index as u8);
        }
    });
    bench.case("8a", 256, |to| {
        at_64
            .iter()
            .for_each(|at| to.draw_scaled(&large, Rect::new(at.x, at.y, 64, 64)));
    });
    bench.case("8b", 256, |to| {
        for (index, &at) in at_48.iter().enumerate() {
            to.draw_rotated(&large, at + Point::new(24, 24), Angle(index as u16 * 256));
        }
    });
    let table = random.blend_table();
    bench.case("8c", 256, |to| {
        at_32
            .iter()
            .for_each(|&at| to.draw_blended(&large, at, &table))
    });
    let cycles = bench.time(1, |to| {
        to.draw_map(&map, &camera, 0);
        at_32[..64].iter().for_each(|&at| to.draw(&large, at));
        to.draw_text(&font, &lines[0], (0, 0), 15);
        to.draw_text(&font, &lines[1], (0, 192), 15);
        presenter.prepare(to, 0).copy_to(vga.pixels());
    });
    bench.note("10", cycles, checksum(vga.pixels()));
}

pub fn more(bench: &mut Bench) {
    let mut random = bench.random;
    for size in [8, 16, 64, 128] {
        let places = random.positions(size.into(), size.into());
        sprites(bench, &format!("disc {size}"), &random.disc(size), &places);
    }
    let at_32 = random.positions(32, 32);
    let mut noise = |percent| {
        Image::from_fn(32, 32, |_| {
            if random.below(100) < percent {
                random.color()
            } else {
                0
            }
        })
    };
    let (ragged, sparse) = (noise(50), noise(5));
    sprites(bench, "ragged 32", &ragged, &at_32);
    sprites(bench, "ragged 32, cut", &ragged, &random.edge_positions());
    sprites(bench, "sparse 32", &sparse, &at_32);
    drop((ragged, sparse));

    let disc = random.disc(32);
    let copies = |count| -> Vec<Image> { (0..count).map(|_| disc.clone()).collect() };
    let each_once = |to: &mut Surface, images: &[Image]| {
        images
            .iter()
            .zip(at_32.iter().cycle())
            .for_each(|(image, &at)| to.draw(image, at));
    };
    let distinct = copies(300);
    bench.case("300 distinct discs of 32", 300, |to| {
        each_once(to, &distinct)
    });
    drop(distinct);
    for (name, earlier_draws) in [("first draw", 0), ("second draw", 1)] {
        let batches: Vec<_> = (0..6).map(|_| copies(8)).collect();
        let mut next = batches.iter();
        for images in &batches {
            (0..earlier_draws).for_each(|_| each_once(&mut bench.buffer, images));
        }
        bench.case(name, 8, |to| {
            each_once(to, next.next().expect("there are six batches"))
        });
    }

    let sheet = Image::from_fn(256, 64, |at| {
        disc.pixel((at.x % 32, at.y % 32)).unwrap_or(0)
    });
    bench.case("disc 32 from a sheet", 256, |to| {
        at_32
            .iter()
            .for_each(|&at| to.draw_part(&sheet, Rect::new(128, 32, 32, 32), at));
    });
    let table = core::array::from_fn(|color| !color as u8);
    bench.case("disc 32, recoloured", 256, |to| {
        at_32
            .iter()
            .for_each(|&at| to.draw_recolored(&disc, at, &table));
    });
    let square = Image::from_fn(32, 32, |_| random.color());
    bench.case("square 32, rotated", 256, |to| {
        for (index, &at) in at_32.iter().enumerate() {
            to.draw_rotated(&square, at + Point::new(16, 16), Angle(index as u16 * 256));
        }
    });
    maps(bench);

    let prose = "The quick brown fox jumps over the lazy dog, twice.";
    let lines = [prose; 25].map(String::from);
    text(
        bench,
        "proportional line of 51",
        &Font::built_in_proportional(),
        &lines,
    );
}

fn maps(bench: &mut Bench) {
    let mut random = bench.random;
    let mut case = |name, images, size, cells| {
        let mut map = Tilemap::new(Tileset::new(images), size, size);
        map.layers.push(Layer::new(cells));
        let mut camera = Camera::new(bench.buffer.bounds());
        bench.case(name, 16, |to| {
            for step in 0..16 {
                camera.position = Point::new(step * 937, step * 811);
                camera.keep_within(map.bounds());
                to.draw_map(&map, &camera, 0);
            }
        });
    };
    let mut grid = |size, percent| {
        Grid::from_fn(size, size, |_| match random.below(100) < percent {
            true => Tile::new(random.below(64) as usize),
            false => Tile::EMPTY,
        })
    };
    let mut source = benchmarks::workload::Random(13);
    let solid = source.tiles().0;
    case("map 64x64", solid.clone(), 16, grid(64, 100));
    case("map 1000x1000", solid, 16, grid(1000, 100));
    let round = (0..64).map(|_| source.disc(16)).collect();
    case("map, transparent and 30% full", round, 16, grid(100, 30));
    let tiny = (0..64)
        .map(|_| Image::from_fn(8, 8, |_| source.color()))
        .collect();
    case("map of 8x8 tiles", tiny, 8, grid(100, 100));
}

#[inline(never)]
fn sprites(bench: &mut Bench, name: &str, image: &Image, places: &[Point]) {
    bench.case(name, 256, |to| {
        places.iter().for_each(|&at| to.draw(image, at))
    });
}

#[inline(never)]
fn text(bench: &mut Bench, name: &str, font: &Font, lines: &[String]) {
    bench.case(name, 25, |to| {
        for (line, row) in lines.iter().zip(0..) {
            to.draw_text(font, line, (0, 8 * row), 15);
        }
    });
}
