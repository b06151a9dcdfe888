//! The cases for textured columns and spans, scaling, and triangles.

use benchmarks::cases::{Bench, checksum};
use core::hint::black_box;
use mode13::math::{Fixed, Vec2};
use mode13_gfx::*;

const COUNT: i32 = 8;

pub fn more(bench: &mut Bench) {
    let mut made = None;
    let palette = Palette::default();
    let cycles = (bench.watch).time(|| made = Some(Lights::new(&palette, black_box([0; 3]))));
    let lights = made.expect("the work was done");
    bench.note("make-lights", cycles, checksum(lights.table(128)));

    let mut random = bench.random;
    let mut solid = |width, height| Image::from_fn(width, height, |_| random.color().max(1));
    let (wall, odd, slice) = (solid(64, 64), solid(100, 75), solid(1, 64));
    let disc = random.disc(64);
    columns(bench, &wall, &slice, &disc, lights.table(99));
    spans(bench, &wall, &odd, &disc, lights.table(99));
    triangles(bench, &wall, &odd, &lights);
}

/// Times `draw` for each index below `count`.
fn case(bench: &mut Bench, name: &str, count: i32, mut draw: impl FnMut(&mut Surface, i32)) {
    bench.case(name, count as u32, |to| {
        (0..count).for_each(|index| draw(to, black_box(index)));
    });
}

fn columns(bench: &mut Bench, wall: &Image, slice: &Image, disc: &Image, light: &[u8; 256]) {
    let lit = Texture::new(wall).lit(light);
    for (name, texture, height) in [
        ("column-50", wall.into(), 50),
        ("column-100", wall.into(), 100),
        ("column-150", wall.into(), 150),
        ("column-200-of-500", wall.into(), 500),
        ("column-150-lit", lit, 150),
        ("column-150-masked", disc.into(), 150),
    ] {
        let top = 100 - height / 2;
        case(bench, name, COUNT, |to, x| {
            to.draw_column(texture, x * 9, x, top..top + height);
        });
    }
    case(bench, "column-150-tiled", COUNT, |to, x| {
        to.draw_column_tiled(wall, x, x, 25..175, Fixed::new(x), Fixed::ratio(4, 5));
    });
    case(bench, "scaled-1x64-to-150", COUNT, |to, x| {
        to.draw_scaled(slice, Rect::new(x, 25, 1, 150));
    });
    case(bench, "scaled-part-1x64-to-150", COUNT, |to, x| {
        to.draw_part_scaled(wall, Rect::new(x, 0, 1, 64), Rect::new(x, 25, 1, 150));
    });
    case(bench, "scaled-part-32-to-64", 2, |to, x| {
        to.draw_part_scaled(wall, Rect::new(x, 9, 32, 32), Rect::new(x, 25, 64, 64));
    });
    let walls = [9; 320];
    for (name, light) in [("billboard-100", None), ("billboard-100-lit", Some(light))] {
        case(bench, name, 1, |to, x| {
            to.draw_billboard(disc, Rect::new(x, 25, 100, 100), 5, &walls, light);
        });
    }
}

fn spans(bench: &mut Bench, wall: &Image, odd: &Image, disc: &Image, light: &[u8; 256]) {
    for (name, texture) in [
        ("span-320", wall.into()),
        ("span-320-lit", Texture::new(wall).lit(light)),
        ("span-320-masked", disc.into()),
        ("span-320-of-100x75", odd.into()),
    ] {
        case(bench, name, COUNT, |to, y| {
            let step = Vec2::new(Fixed(30_000), Fixed(-20_000));
            to.draw_span(texture, 0..320, y, Vec2::new(y * 7, y), black_box(step));
        });
    }
}

fn triangles(bench: &mut Bench, wall: &Image, odd: &Image, lights: &Lights) {
    // Their areas are 50 and 5,000 pixels.
    let corners = |size: i32, index: i32| {
        let at = |x, y, z| {
            Vertex::new(
                Fixed::ratio(x * size + index, 10),
                Fixed::ratio(y * size, 10),
                z,
            )
        };
        [
            at(2, 0, 2),
            at(12, 5, 3).with_uv(64, 0).with_shade(200),
            at(0, 9, 4).with_uv(0, 64).with_shade(90),
        ]
    };
    let mut depth = DepthBuffer::new();
    for (name, paint, has_depth) in [
        ("flat", Paint::flat(1), false),
        ("ramp", Paint::ramp(232, 255), false),
        ("affine", Paint::affine(wall), false),
        ("affine-100x75", Paint::affine(odd), false),
        ("affine-shaded", Paint::affine(wall).shaded(lights), false),
        ("affine-depth", Paint::affine(wall), true),
        ("perspective", Paint::perspective(wall), false),
    ] {
        for (area, size, count) in [(50, 10, 4), (5000, 100, 1)] {
            let all = [0, 1, 2, 3].map(|index| corners(size, index * 203));
            depth.clear();
            let name = alloc::format!("triangle-{area}-{name}");
            case(bench, &name, count, |to, index| {
                to.draw_triangle(
                    &all[index as usize],
                    &paint,
                    has_depth.then_some(&mut depth),
                );
            });
        }
    }
    let lens = Lens::new(bench.buffer.bounds());
    let far = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Vertex::new(x, y, 16));
    let cut = [(0, -1), (1, -1), (1, 2), (0, 2)].map(|(x, z)| Vertex::new(x, 1, z));
    for (name, face) in [("face-100-flat", far), ("face-cut-flat", cut)] {
        case(bench, name, 2, |to, _| {
            to.draw_face(&lens, &face, &Paint::flat(1), None);
        });
    }
}
