//! The cases for surfaces that are not 320 pixels wide, and for tiles of other shapes.

use alloc::{format, vec::Vec};
use benchmarks::cases::Bench;
use mode13_gfx::*;

/// An image, and where a case draws it.
type Placed<'a> = (&'a Image, Point);

pub fn more(bench: &mut Bench) {
    let screen = core::mem::replace(&mut bench.buffer, Surface::new(256, 200));
    let disc = bench.random.disc(32);
    sprites(bench, "disc 32 on 256 wide", &disc);
    bench.buffer = Surface::new(640, 200);
    sprites(bench, "disc 32 on 640 wide", &disc);
    tiles_and_text(bench);
    bench.buffer = Surface::new(640, 480);
    map(bench, "map of 16x16 tiles on 640x480", 16, 16);
    bench.buffer = screen;
    for (width, height) in [(32, 16), (16, 8), (8, 16), (20, 12), (24, 24), (32, 32)] {
        let name = format!("map of {width}x{height} tiles");
        map(bench, &name, width, height);
    }
    cut_at_a_side(bench, &disc);
    several_widths(bench, &disc);
}

/// Times a batch, and holds what it drew to `placed`, pixel by pixel.
fn checked<'a>(
    bench: &mut Bench,
    name: &str,
    count: u32,
    placed: &mut dyn Iterator<Item = Placed<'a>>,
    batch: &mut dyn FnMut(&mut Surface),
) {
    bench.buffer.clear(0);
    let mut expected = bench.buffer.clone();
    expected.draw_opaque(&bench.background, (0, 0));
    for (image, at) in placed {
        for (y, row) in (at.y..).zip(image.pixels().chunks(image.width() as usize)) {
            for (x, &pixel) in (at.x..).zip(row) {
                if pixel != TRANSPARENT {
                    expected.set_pixel((x, y), pixel);
                }
            }
        }
    }
    bench.case(name, count, batch);
    assert!(
        bench.buffer.pixels() == expected.pixels(),
        "{name} is wrong"
    );
}

/// The published places for a box of this size, spread over the buffer's width.
fn places(bench: &Bench, size: i32) -> Vec<Point> {
    let mut places = bench.random.positions(size as u32, size as u32);
    for at in &mut places {
        at.x = at.x * (bench.buffer.width() - size) / (320 - size);
    }
    places
}

fn sprites(bench: &mut Bench, name: &str, image: &Image) {
    sprites_at(bench, name, image, &places(bench, image.width())[..128]);
}

fn sprites_at(bench: &mut Bench, name: &str, image: &Image, places: &[Point]) {
    let mut placed = places.iter().map(|&at| (image, at));
    checked(bench, name, places.len() as u32, &mut placed, &mut |to| {
        places.iter().for_each(|&at| to.draw(image, at));
    });
}

fn tiles_and_text(bench: &mut Bench) {
    let (tiles, places) = (bench.random.tiles().0, places(bench, 16));
    let mut placed = tiles.iter().cycle().zip(places.iter().copied());
    checked(bench, "tile on 640 wide", 256, &mut placed, &mut |to| {
        for places in places.chunks(tiles.len()) {
            for (tile, &at) in tiles.iter().zip(places) {
                to.draw_opaque(tile, at);
            }
        }
    });

    let (font, lines) = bench.random.text();
    let glyphs = lines.iter().flat_map(|line| line.chars());
    let cells = (0..).map(|index| Point::new(index % 40 * 8, index / 40 * 8));
    let mut placed = glyphs.filter_map(|glyph| font.glyph(glyph)).zip(cells);
    let name = "40 characters on 640 wide";
    checked(bench, name, 25, &mut placed, &mut |to| {
        for (line, row) in lines.iter().zip(0..) {
            to.draw_text(&font, line, (0, 8 * row), 1);
        }
    });
}

/// Covers the buffer with tiles, as case 4b does.
fn map(bench: &mut Bench, name: &str, width: u16, height: u16) {
    let mut random = bench.random;
    let images = (0..64).map(|_| Image::from_fn(width, height, |_| random.color()));
    let mut map = Tilemap::new(Tileset::new(images.collect()), width, height);
    let mut camera = Camera::new(bench.buffer.bounds());
    camera.position = Point::new(5, 3);
    let last = map.cell_at(camera.to_world((bench.buffer.width(), bench.buffer.height())));
    let mut cells = Vec::new();
    let grid = Grid::from_fn(last.x as u16 + 1, last.y as u16 + 1, |cell| {
        let index = random.below(64) as usize;
        cells.push((index, camera.to_screen(map.cell_area(cell).origin())));
        Tile::new(index)
    });
    map.layers.push(Layer::new(grid));
    let images = map.tileset().images();
    let mut placed = cells.iter().map(|&(index, at)| (&images[index], at));
    checked(bench, name, 1, &mut placed, &mut |to| {
        to.draw_map(&map, &camera, 0);
    });
}

fn cut_at_a_side(bench: &mut Bench, disc: &Image) {
    let across = (-31..0).chain(289..320);
    let places: Vec<_> = (across.zip(places(bench, 32)))
        .map(|(x, at)| Point::new(x, at.y))
        .collect();
    sprites_at(bench, "disc 32, cut at a side", disc, &places);
}

/// Each operation of the first case is three draws, on surfaces of three widths.
fn several_widths(bench: &mut Bench, disc: &Image) {
    let mut others = [Surface::new(63, 40), Surface::new(352, 40)];
    let places = &places(bench, 32)[..64];
    let mut placed = places.iter().map(|&at| (disc, at));
    let name = "disc 32 on three widths in turn";
    checked(bench, name, 64, &mut placed, &mut |to| {
        for &at in places {
            to.draw(disc, at);
            others.iter_mut().for_each(|other| other.draw(disc, (9, 3)));
        }
    });
}
