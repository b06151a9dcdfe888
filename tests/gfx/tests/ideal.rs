//! Turned images, textures and lights against exact geometry. The other checks share the drawing's
//! own sines and rounding.

use gfx_checks::Random;
use mode13_core::math::{Fixed, Vec2};
use mode13_gfx::*;
use std::f64::consts::TAU;

fn radians(angle: Angle) -> f64 {
    f64::from(angle.0) * TAU / 65_536.0
}

#[test]
fn sines_are_within_two_units() {
    for angle in (0..=u16::MAX).map(Angle) {
        let (sin, cos) = radians(angle).sin_cos();
        assert!(
            (f64::from(angle.sin()) - sin * 65_536.0).abs() < 2.0,
            "{angle:?}"
        );
        assert!(
            (f64::from(angle.cos()) - cos * 65_536.0).abs() < 2.0,
            "{angle:?}"
        );
    }
}

#[test]
fn each_pixel_comes_from_within_a_hundredth_of_a_pixel_of_the_ideal() {
    const SLACK: f64 = 0.01;
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let (width, height) = (random.between(1, 15), random.between(1, 15));
        // Each pixel has a colour of its own.
        let image = Image::from_fn(width as u16, height as u16, |at| {
            (1 + at.y * 15 + at.x) as u8
        });
        let (angle, any) = (Angle(random.bits() as u16), random.between(20, 600) as u16);
        let percent = random.pick(&[100, any]);
        let mut surface = Surface::new(140, 140);
        surface.draw_rotated_scaled(&image, (70, 70), angle, percent);

        let ((sin, cos), scale) = (radians(angle).sin_cos(), 100.0 / f64::from(percent));
        for (&pixel, index) in surface.pixels().iter().zip(0..) {
            let [a, b] = [index % 140, index / 140].map(|it| (f64::from(it) - 69.5) * scale);
            let u = f64::from(width) / 2.0 + a * cos + b * sin;
            let v = f64::from(height) / 2.0 - a * sin + b * cos;
            let is_near = [
                (-SLACK, -SLACK),
                (SLACK, -SLACK),
                (-SLACK, SLACK),
                (SLACK, SLACK),
            ]
            .map(|(du, dv)| ((u + du).floor() as i32, (v + dv).floor() as i32))
            .into_iter()
            .any(|source| image.pixel(source).unwrap_or(TRANSPARENT) == pixel);
            assert!(is_near, "pixel {index}, with seed {seed}");
        }
    }
}

fn real(number: Fixed) -> f64 {
    f64::from(number.0) / 65_536.0
}

/// Two textures that show which column and which row were read.
fn rulers(width: u16, height: u16) -> [Image; 2] {
    [0, 1].map(|axis| Image::from_fn(width, height, |at| [at.x, at.y][axis] as u8))
}

/// How far a place is from the repeats of a texel.
fn miss(place: f64, texel: u8, side: u16) -> f64 {
    let past = (place - f64::from(texel) - 0.5).rem_euclid(side.into());
    past.min(f64::from(side) - past) - 0.5
}

#[test]
fn a_span_strays_by_no_more_than_the_rounding_of_its_step() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let sides = [(); 2].map(|()| random.pick(&[2, 16, 64, 100, 256]));
        let mut vector = |most: i32| [(); 2].map(|()| Fixed(random.between(-most, most)));
        let (from, step) = (vector(500 << 16), vector(3 << 16));
        for (axis, ruler) in rulers(sides[0], sides[1]).iter().enumerate() {
            let (mut surface, texture) = (Surface::new(320, 1), Texture::new(ruler).opaque());
            let [first, by] = [from, step].map(|[u, v]| Vec2::new(u, v));
            surface.draw_span(texture, -900..320, 0, first, by);
            for (&texel, count) in surface.pixels().iter().zip(900..) {
                let place = real(from[axis]) + f64::from(count) * real(step[axis]);
                let slack = f64::from(sides[axis]) / 256.0;
                assert!(miss(place, texel, sides[axis]) < slack, "with seed {seed}");
            }
        }
    }
}

/// Casts a ray through each pixel at a wall or a floor that runs past the eye.
#[test]
fn a_face_that_is_cut_shows_its_texture_in_perspective() {
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let (is_wall, length) = (seed % 2 == 0, random.between(4, 60));
        let aside = Fixed(random.between(1 << 15, 2 << 16));
        let face = [(-1, -3), (1, -3), (1, length), (-1, length)].map(|(across, z)| {
            let (x, y) = if is_wall {
                (aside, across.into())
            } else {
                (across.into(), aside)
            };
            Vertex::new(x, y, z).with_uv(across * 32, z * 16)
        });
        let lens = Lens::new(Rect::new(0, 0, 320, 200));
        let [u, v] = rulers(64, 64).map(|ruler| {
            let mut surface = Surface::new(320, 200);
            surface.clear(255);
            surface.draw_face(
                &lens,
                &face,
                &Paint::perspective(Texture::new(&ruler).opaque()),
                None,
            );
            surface
        });
        let hit = |x: f64, y: f64| {
            let (x, y) = ((x - 160.0) / 160.0, (y - 100.0) / 160.0);
            let (towards, across) = if is_wall { (x, y) } else { (y, x) };
            let z = real(aside) / towards;
            [across * z * 32.0, z * 16.0]
        };
        let is_on = |[u, v]: [f64; 2]| u.abs() < 32.0 && v > 0.0 && v < f64::from(length) * 16.0;
        for index in (0..64_000).step_by(7) {
            let (x, y) = (f64::from(index % 320) + 0.5, f64::from(index / 320) + 0.5);
            let texels = [&u, &v].map(|surface| surface.pixels()[index as usize]);
            let around = [-0.1, 0.1].map(|dx| [-0.1, 0.1].map(|dy| is_on(hit(x + dx, y + dy))));
            assert!(
                around.as_flattened().contains(&(texels[0] != 255)),
                "{x}, {y}, seed {seed}"
            );
            // Towards its vanishing point a wall changes too fast for straight pieces.
            if texels[0] != 255 && (!is_wall || x > 224.0) {
                let (place, beside) = (hit(x, y), hit(x + 1.0, y + 0.1));
                for axis in 0..2 {
                    let slack = 0.15 + 1.2 * (beside[axis] - place[axis]).abs();
                    assert!(
                        miss(place[axis], texels[axis], 64) < slack,
                        "{x}, {y}, seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_square_shows_its_texture_pixel_for_pixel_and_nothing_from_beyond_its_edges() {
    for (side, size) in [(64, 64), (50, 50), (64, 190), (100, 171), (16, 5)] {
        let square = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(x, y)| Vertex::new(x * size, y * size, 1).with_uv(x * side, y * side));
        let [a, b, c, d] = square;
        for (axis, ruler) in rulers(side as u16, side as u16).iter().enumerate() {
            let texture = Texture::new(ruler).opaque();
            for paint in [Paint::affine(texture), Paint::perspective(texture)] {
                let mut surface = Surface::new(size as u16, size as u16);
                surface.draw_triangle(&[a, b, c], &paint, None);
                surface.draw_triangle(&[c, d, a], &paint, None);
                for (&texel, index) in surface.pixels().iter().zip(0..) {
                    let ideal = (2 * [index % size, index / size][axis] + 1) * side / (2 * size);
                    let slack = u32::from(side != size);
                    assert!(ideal.abs_diff(texel.into()) <= slack, "{side} over {size}");
                }
            }
        }
    }
}

#[test]
fn faces_that_cross_hide_each_other_in_either_order() {
    // The faces part by a 3,200th of their distance in each column, so 6 columns are a 500th.
    for (distance, near, slack) in [(1, 0, 1), (20, 0, 1), (100, 0, 6), (2000, 8, 1)] {
        let leaning = |sign: i32| {
            [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(x, y)| {
                let z = Fixed::ratio(distance * (20 + sign * x), 20);
                Vertex::new(2 * x * distance, y * distance, z)
            })
        };
        let (mut surface, mut depth) = (Surface::new(320, 9), DepthBuffer::with_near(near.into()));
        let lens = Lens::new(surface.bounds());
        for order in [[1, -1], [-1, 1]] {
            depth.clear();
            for sign in order {
                let paint = Paint::flat((2 + sign) as u8);
                surface.draw_face(&lens, &leaning(sign), &paint, Some(&mut depth));
            }
            for row in surface.pixels().chunks(320) {
                assert!(
                    row[..160 - slack].iter().all(|&pixel| pixel == 3)
                        && row[160 + slack..].iter().all(|&pixel| pixel == 1),
                    "at {distance}"
                );
            }
        }
    }
}

#[test]
fn lights_are_near_their_tints_and_make_no_holes() {
    let palette = Palette::default();
    let distance = |a: Rgb, b: Rgb| {
        let squares =
            [0, 1, 2].map(|i| [3.0, 4.0, 2.0][i] * f64::from(a[i].abs_diff(b[i])).powi(2));
        squares.iter().sum::<f64>().sqrt()
    };
    for fog in [[0; 3], [150, 160, 200]] {
        let lights = Lights::new(&palette, fog);
        assert!((0..=255).all(|pixel| lights.table(-9)[usize::from(pixel)] == pixel));
        for shade in (0..=31).map(|level| level * 255 / 31) {
            let (wanted, best) = (
                palette.faded(fog, shade as u8),
                palette.tint_table(fog, shade as u8),
            );
            for pixel in 1..=255 {
                let [own, best] =
                    [lights.table(shade), &best].map(|table| table[usize::from(pixel)]);
                let [error, least] =
                    [own, best].map(|found| distance(palette[found], wanted[pixel]));
                // Half a cell of the cube is 12 long, and may count twice.
                assert!(
                    own != TRANSPARENT && error <= least + 28.0,
                    "{pixel} at {shade}"
                );
            }
        }
    }
}
