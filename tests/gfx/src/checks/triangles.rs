//! Triangles. `tests/ideal.rs` holds their arithmetic to that of real numbers.

use super::textures::Look;
use crate::{Plain, Random, Stage};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use mode13_core::math::Fixed;
use mode13_gfx::*;

/// A triangle, in 16ths of a pixel.
struct Shape([[i64; 2]; 3]);

/// A value at the centre of pixel 0, 0, and its two slopes.
type Plane = [i64; 3];

fn at([origin, across, down]: Plane, x: i32, y: i32) -> i32 {
    (origin + across * i64::from(x) + down * i64::from(y)) as i32
}

impl Shape {
    fn new(corners: &[Vertex; 3]) -> Self {
        Self(corners.map(|corner| [corner.x, corner.y].map(|at| (i64::from(at.0) + 2048) >> 12)))
    }

    fn area(&self) -> i64 {
        let [[ax, ay], [bx, by], [cx, cy]] = self.0;
        (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
    }

    /// The pixels of a row that have an odd number of sides through or left of their centres.
    fn row(&self, y: i32) -> Range<i32> {
        let centre = i64::from(y) * 16 + 8;
        let mut ends = (0..3).filter_map(|index| {
            let mut side = [self.0[index], self.0[(index + 1) % 3]];
            side.sort_by_key(|[_, y]| *y);
            let [[left, top], [right, bottom]] = side;
            (top..bottom).contains(&centre).then(|| {
                let past = (8 - left) * (bottom - top) - (centre - top) * (right - left);
                -past.div_euclid(16 * (bottom - top)) as i32
            })
        });
        let (one, other) = (ends.next().unwrap_or(0), ends.next().unwrap_or(0));
        one.min(other)..one.max(other)
    }

    fn plane(&self, values: [i32; 3]) -> Plane {
        let ([[ax, ay], [bx, by], [cx, cy]], sign) = (self.0, self.area().signum());
        let [b, c] = [1, 2].map(|to| i64::from(values[to].wrapping_sub(values[0])) * sign);
        let mut slopes = [b * (cy - ay) - c * (by - ay), c * (bx - ax) - b * (cx - ax)]
            .map(|rise| rise * 16 / self.area().abs());
        if slopes.iter().any(|slope| slope.abs() > i32::MAX.into()) {
            slopes = [0; 2];
        }
        let [across, down] = slopes;
        let origin = i64::from(values[0]) + ((across * (8 - ax) + down * (8 - ay)) >> 4);
        [origin, across, down]
    }
}

#[derive(Clone, Copy, Debug)]
enum Fill {
    Flat(u8),
    Ramp(u8, u8),
    Affine,
    Perspective,
}

#[derive(Debug)]
struct Case {
    corners: [Vertex; 3],
    fill: Fill,
    is_shaded: bool,
    is_one_sided: bool,
}

impl Case {
    fn new(random: &mut Random, clip: Rect, image: &Image) -> Self {
        let middle = [clip.x, clip.y].map(|start| start + random.between(0, 24));
        let (reach, is_wild) = (random.pick(&[2, 12, 12, 30]), random.one_in(6));
        let shade = random.one_in(3).then(|| random.color());
        let mut number = |middle: i32, reach: i32| match random.between(0, 7) {
            0 if is_wild => Fixed(random.extreme()),
            1 | 2 => Fixed((middle << 16) + (random.between(-2 * reach, 2 * reach) << 15)),
            _ => Fixed((middle << 16) + random.between(-reach << 16, reach << 16)),
        };
        let mut corners = [(); 3].map(|()| {
            let (x, y) = (number(middle[0], 2 * reach), number(middle[1], reach));
            Vertex::new(x, y, number(5, 5))
                .with_uv(number(20, 40), number(0, 40))
                .with_shade(shade.unwrap_or(number(0, 99).0 as u8))
        });
        if random.one_in(2) {
            // A face that hardly leans, and shows the texture once.
            for corner in &mut corners {
                let mut inside = |side: i32| Fixed(random.between(0, 4) * (side << 14));
                *corner = corner.with_uv(inside(image.width()), inside(image.height()));
                corner.z += Fixed::new(90);
            }
        }
        let (first, last) = (random.color(), random.color());
        let fills = [
            Fill::Flat(first),
            Fill::Ramp(first, last),
            Fill::Affine,
            Fill::Perspective,
        ];
        Self {
            corners,
            fill: fills[random.pick(&[0, 1, 2, 2, 3, 3])],
            is_shaded: random.one_in(3),
            is_one_sided: random.one_in(6),
        }
    }

    fn paint<'a>(&self, look: &'a Look, lights: &'a Lights) -> Paint<'a> {
        let mut paint = match self.fill {
            Fill::Flat(color) => Paint::flat(color),
            Fill::Ramp(first, last) => Paint::ramp(first, last),
            Fill::Affine => Paint::affine(look.texture()),
            Fill::Perspective => Paint::perspective(look.texture()),
        };
        if self.is_shaded {
            paint = paint.shaded(lights);
        }
        if self.is_one_sided {
            paint = paint.one_sided();
        }
        paint
    }

    /// The u and the v of each corner, drawn in by a 64th.
    fn coordinates(&self) -> [[i32; 3]; 2] {
        let places = self.corners.map(|corner| corner.uv);
        [places.map(|uv| uv.x.0), places.map(|uv| uv.y.0)].map(|[a, b, c]| {
            let (least, most) = (a.min(b).min(c), a.max(b).max(c));
            let margin = if most.abs_diff(least) < 2048 { 0 } else { 1024 };
            [a, b, c].map(|value| value.clamp(least + margin, most - margin))
        })
    }

    fn distances(&self) -> [i64; 3] {
        self.corners.map(|corner| corner.z.0.max(4096).into())
    }

    /// The length of the straight pieces, and the coordinates in perspective at each pixel.
    fn perspective(&self, shape: &Shape) -> (i32, impl Fn(i32, i32) -> [i32; 2]) {
        let (distances, uv) = (self.distances(), self.coordinates());
        let nearest = (0..3).min_by_key(|&index| distances[index]).unwrap();
        let weights = distances.map(|own| ((distances[nearest] << 30) / own).max(1 << 16));
        let products = uv.map(|values| {
            [0, 1, 2].map(|index| {
                i64::from(values[index].wrapping_sub(values[nearest])) * weights[index]
            })
        });
        let sizes = products
            .as_flattened()
            .iter()
            .map(|product| (product >> 30).abs());
        let extra = 28_u32.saturating_sub(sizes.fold(1 << 14, i64::max).ilog2());
        let planes =
            products.map(|all| shape.plane(all.map(|product| (product >> (30 - extra)) as i32)));
        let weight = shape.plane(weights.map(|weight| weight as i32));
        let least = weights.into_iter().min().unwrap();
        let length = [64, 32]
            .into_iter()
            .find(|n| weight[1].abs() * n * n <= 2 * least);
        let place = move |x, y| {
            let distance = (1 << 46) / i64::from(at(weight, x, y).max(1 << 16));
            [0, 1].map(|axis| {
                let apart = (i64::from(at(planes[axis], x, y)) * distance) >> (16 + extra);
                uv[axis][nearest].wrapping_add(apart as i32)
            })
        };
        (length.unwrap_or(16) as i32, place)
    }

    fn draw(&self, plain: &mut Plain, look: &Look, mut depth: Option<&mut [i32]>) {
        let (shape, clip) = (Shape::new(&self.corners), plain.clip());
        if shape.area() == 0 || self.is_one_sided && shape.area() < 0 {
            return;
        }
        let between = |first: u8, last: u8| {
            let (first, last) = (i32::from(first), i32::from(last));
            let value = |shade| (first << 16) + 0x8000 + i32::from(shade) * 257 * (last - first);
            shape.plane(self.corners.map(|corner| value(corner.shade)))
        };
        let (level, ramp) = match self.fill {
            Fill::Ramp(first, last) => (between(0, 31), between(first, last)),
            _ => (between(0, 31), [0; 3]),
        };
        let nearness = shape.plane(self.distances().map(|own| ((1 << 42) / own) as i32));
        let (affine, (length, perspective)) = (
            self.coordinates().map(|all| shape.plane(all)),
            self.perspective(&shape),
        );
        let stays_inside = self.corners.iter().all(|Vertex { uv, .. }| {
            let fits = |place: Fixed, side: i32| (0..=side << 16).contains(&place.0);
            fits(uv.x, look.image.width()) && fits(uv.y, look.image.height())
        });
        let towards_zero = |step, unit| step / unit;
        for y in clip.y..clip.bottom() {
            let row = shape.row(y);
            let (start, mut piece) = (row.start.max(0), None);
            for x in row.start.max(clip.x)..row.end.min(clip.right()) {
                let color = match self.fill {
                    Fill::Flat(color) => Some(color),
                    Fill::Ramp(..) => Some((at(ramp, x, y) >> 16) as u8),
                    Fill::Affine => {
                        let first = affine.map(|plane| at(plane, start, y));
                        let step = affine.map(|plane| plane[1] as i32);
                        look.along(first, step, (x - start).into(), stays_inside, towards_zero)
                    }
                    Fill::Perspective => {
                        let left = x - (x - start) % length;
                        let count = (row.end - 1 - left).min(length);
                        let ends = || [perspective(left, y), perspective(left + count, y)];
                        let [first, next] =
                            *piece.insert(piece.filter(|_| x != left).unwrap_or_else(ends));
                        let step = [0, 1].map(|axis| match next[axis].wrapping_sub(first[axis]) {
                            way if count == length => way.div_euclid(length),
                            way => way / count.max(1),
                        });
                        look.along(first, step, (x - left).into(), stays_inside, towards_zero)
                    }
                };
                let Some(mut color) = color else { continue };
                if let Some(depth) = &mut depth {
                    let other = &mut depth[((y - clip.y) * clip.width + x - clip.x) as usize];
                    if at(nearness, x, y) < *other {
                        continue;
                    }
                    *other = at(nearness, x, y);
                }
                if self.is_shaded {
                    color ^= ((at(level, x, y) >> 16) * 255 / 31) as u8;
                }
                plain.set(x.into(), y.into(), color);
            }
        }
    }
}

fn stage(random: &mut Random) -> Stage {
    let (width, height) = (random.pick(&[9, 40, 61, 200]), random.between(1, 30));
    match random.one_in(3) {
        true => Stage::new(random),
        false => Stage::sized(random, width, height as u16),
    }
}

pub fn painted(random: &mut Random) {
    let (mut stage, look) = (stage(random), Look::new(random));
    let (clip, lights) = (stage.clip(), Lights::from_fn(|shade, pixel| shade ^ pixel));
    let cases = [(); 3].map(|()| Case::new(random, clip, &look.image));
    let mut depth = random.one_in(2).then(DepthBuffer::new);
    let empty = i32::from_ne_bytes([0x80; 4]);
    let mut nearness = (depth.as_ref()).map(|_| vec![empty; (clip.width * clip.height) as usize]);
    stage.check(
        format_args!("{cases:?} of {:?}", look.image.bounds()),
        |plain| (cases.iter()).for_each(|case| case.draw(plain, &look, nearness.as_deref_mut())),
        |surface| {
            depth.iter_mut().for_each(DepthBuffer::clear);
            for case in &cases {
                surface.draw_triangle(&case.corners, &case.paint(&look, &lights), depth.as_mut());
            }
        },
    );
}

/// Textured triangles that the clip does not cut at a side are drawn a band at a time.
pub fn uncut(random: &mut Random) {
    let (mut stage, look) = (Stage::sized(random, 90, 12), Look::new(random));
    let mut case = Case::new(random, stage.clip(), &look.image);
    (case.fill, case.is_shaded, case.is_one_sided) = (Fill::Affine, false, false);
    for corner in &mut case.corners {
        corner.x = Fixed(random.between(0, 180 << 15) & random.pick(&[-1, -1 << 15]));
    }
    stage.check(
        format_args!("{case:?} of {:?}", look.image.bounds()),
        |plain| case.draw(plain, &look, None),
        |surface| surface.draw_triangle(&case.corners, &Paint::affine(look.texture()), None),
    );
}

/// From inside a box, each pixel shows one face, however those are cut and whichever way one looks.
pub fn closed_room(random: &mut Random) {
    let mut surface = Surface::new(random.between(1, 40) as u16, random.between(1, 20) as u16);
    let mut lens = Lens::new(surface.bounds());
    lens.focal_length = random.between(12, 300) as u16;
    let size = random.pick(&[2, 9, 300]) << 16;
    let ends = [(); 3].map(|()| [-1, 1].map(|sign| Fixed(sign * random.between(1 << 16, size))));
    let turns = [(); 2].map(|()| Angle(random.bits() as u16 & random.pick(&[0xE000, 0xFFFF])));
    let corner = |index: usize| {
        let [x, y, z] = [0, 1, 2].map(|axis| ends[axis][index >> axis & 1]);
        let level = mode13_core::math::Vec2::new(x, z).rotated(turns[0]);
        let tilted = mode13_core::math::Vec2::new(y, level.y).rotated(turns[1]);
        Vertex::new(level.x, tilted.x, tilted.y)
    };
    let corners: Vec<Vertex> = (0..8).map(corner).collect();
    let mut counts = vec![0; surface.pixels().len()];
    for face in [
        [0, 2, 3, 1],
        [4, 5, 7, 6],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 4, 6, 2],
        [1, 3, 7, 5],
    ] {
        surface.clear(0);
        let paint = Paint::flat(1).one_sided();
        surface.draw_face(&lens, &face.map(|index| corners[index]), &paint, None);
        for (count, pixel) in counts.iter_mut().zip(surface.pixels()) {
            *count += pixel;
        }
    }
    assert!(counts.iter().all(|&count| count == 1), "{counts:?}");
}

/// Whatever the numbers, a face stays within the clip, and the clip moves none of its pixels.
pub fn wild_faces(random: &mut Random) {
    let (mut stage, look) = (Stage::sized(random, 24, 12), Look::new(random));
    let mut lens = Lens::new(stage.clip());
    if random.one_in(2) {
        lens.centre = stage.place(random, 0, 0);
        (lens.focal_length, lens.near) = (random.extreme() as u16, Fixed(random.extreme()));
    }
    let (count, area) = (random.between(0, 5), random.area(stage.clip()));
    let mut number = || Fixed(random.extreme());
    let corners: Vec<Vertex> = (0..count)
        .map(|_| Vertex::new(number(), number(), number()).with_uv(number(), number()))
        .collect();
    let paint = Paint::perspective(look.texture());
    let draw = |surface: &mut Surface| {
        surface.draw_face(&lens, &corners, &paint, Some(&mut DepthBuffer::new()));
    };
    stage.check(
        format_args!("{corners:?} through {lens:?}"),
        |plain| {
            let mut whole = Surface::new(24, 12);
            whole.pixels_mut().copy_from_slice(plain.pixels());
            draw(&mut whole);
            plain.narrow(area);
            plain.shade_all(|at, _| whole.pixel(at));
        },
        |surface| surface.clipped(area, draw),
    );
}
