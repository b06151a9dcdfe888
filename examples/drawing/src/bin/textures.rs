//! A raycast room with a floor and sprites, in which two solids turn through each other.
#![cfg_attr(target_os = "none", no_std, no_main)]

use mode13::gfx::{Angle, DepthBuffer, Lens, Lights, Paint, Texture, Vertex};
use mode13::math::{Fixed, Vec2};
use mode13::prelude::*;

mode13::entry!(main);

const MAP: [&[u8; 9]; 9] = [
    b"####B####",
    b"#.......#",
    b"#.B...B.#",
    b"#.......#",
    b"B.......B",
    b"#.......#",
    b"#.B...B.#",
    b"#.......#",
    b"####B####",
];
const LAMPS: [(i32, i32); 4] = [(3, 1), (7, 3), (5, 7), (1, 5)];
/// The first pixels of the palette's ramps, which have 32 each and start dark.
const STONE: u8 = 32;
const BRICK: u8 = 64;
const MOSS: u8 = 96;
const GOLD: u8 = 128;
const WATER: u8 = 160;
const HALF: Fixed = Fixed::ratio(1, 2);

struct Room {
    lights: Lights,
    stone: Image,
    brick: Image,
    tiles: Image,
    chest: Image,
    lamp: Image,
    lens: Lens,
    depth: DepthBuffer,
    eye: Vec2,
    /// Of length 1.
    ahead: Vec2,
    /// The distance of the wall in each column.
    walls: [Fixed; WIDTH as usize],
}

fn palette() -> Palette {
    let mut palette = Palette::default();
    for (first, color) in [
        (STONE, [225, 220, 215]),
        (BRICK, [240, 120, 80]),
        (MOSS, [140, 200, 130]),
        (GOLD, [255, 215, 90]),
        (WATER, [110, 200, 255]),
    ] {
        palette.set_gradient(first..first + 32, [0; 3], color);
    }
    palette
}

/// Rough blocks with a lit edge. Each row is `shift` further along than the last.
fn blocks(ramps: [u8; 2], width: i32, height: i32, shift: i32) -> Image {
    Image::from_fn(64, 64, |Point { x, y }| {
        let grain = (((x * 73 + y * 151) * (x ^ (y * 5))) >> 3 & 3) as u8;
        let x = x + y / height * shift;
        let level = match (x % width).min(y % height) {
            0 => 8,
            1 => 28,
            _ => 21,
        };
        ramps[(x / width + y / height) as usize % 2] + level + grain
    })
}

fn lamp() -> Image {
    let mut art = Surface::new(24, 48);
    art.fill_rect(Rect::new(11, 16, 3, 30), STONE + 9);
    art.fill_ellipse(Rect::new(5, 43, 15, 5), STONE + 12);
    for (radius, level) in [(9, 20), (7, 26), (4, 31)] {
        art.fill_circle((12, 10), radius, GOLD + level);
    }
    art.into()
}

impl Room {
    fn new() -> Self {
        Self {
            lights: Lights::new(&palette(), [0; 3]),
            stone: blocks([STONE; 2], 32, 16, 16),
            brick: blocks([BRICK; 2], 16, 8, 8),
            tiles: blocks([MOSS, STONE], 32, 32, 0),
            chest: blocks([GOLD, BRICK], 16, 16, 0),
            lamp: lamp(),
            lens: Lens::new(Rect::new(0, 0, WIDTH, HEIGHT)),
            depth: DepthBuffer::new(),
            eye: Vec2::ZERO,
            ahead: Vec2::ZERO,
            walls: [Fixed::ZERO; _],
        }
    }

    fn right(&self) -> Vec2 {
        Vec2::new(-self.ahead.y, self.ahead.x)
    }

    fn light(&self, distance: Fixed) -> &[u8; 256] {
        self.lights.table((distance * 30).floor())
    }

    /// The eye is half a wall above the floor, and as far below the ceiling.
    fn draw_floor(&self, canvas: &mut Surface) {
        // The farthest wall hides the rows about the horizon.
        for below in 8..HEIGHT / 2 {
            let distance = Fixed::new(WIDTH / 2) / (2 * below + 1);
            let left = (self.eye + (self.ahead - self.right()) * distance) * 64;
            let step = self.right() * distance * 64 / (WIDTH / 2);
            for (image, y) in [(&self.tiles, below), (&self.stone, -1 - below)] {
                let texture = Texture::new(image).lit(self.light(distance));
                canvas.draw_span(texture, 0..WIDTH, HEIGHT / 2 + y, left, step);
            }
        }
    }

    /// The distance to the wall along a ray, how far along the wall that is, and its kind.
    fn cast(&self, ray: Vec2) -> (Fixed, Fixed, u8) {
        // The next cell, the distance to it, and that between cells.
        let axis = |from: Fixed, along: Fixed| {
            let apart = Fixed(i32::MAX / along.0.abs().max(64) * 2);
            let inside = from - Fixed::new(from.floor());
            match along < Fixed::ZERO {
                true => (-1, inside * apart, apart),
                false => (1, (Fixed::ONE - inside) * apart, apart),
            }
        };
        let (mut x, mut y) = (axis(self.eye.x, ray.x), axis(self.eye.y, ray.y));
        let mut cell = self.eye.floor();
        loop {
            let crosses_x = x.1 < y.1;
            let distance = x.1.min(y.1);
            match crosses_x {
                true => (cell.x, x.1) = (cell.x + x.0, x.1 + x.2),
                false => (cell.y, y.1) = (cell.y + y.0, y.1 + y.2),
            }
            match MAP[cell.y as usize][cell.x as usize] {
                b'.' => {}
                kind if crosses_x => return (distance, self.eye.y + ray.y * distance, kind),
                kind => return (distance, self.eye.x + ray.x * distance, kind),
            }
        }
    }

    fn draw_walls(&mut self, canvas: &mut Surface) {
        let (mut ray, step) = (self.ahead - self.right(), self.right() / (WIDTH / 2));
        for x in 0..WIDTH {
            let (distance, along, kind) = self.cast(ray);
            let image = if kind == b'B' {
                &self.brick
            } else {
                &self.stone
            };
            let texture = Texture::new(image).lit(self.light(distance));
            let half = Fixed::new(WIDTH / 4).0 / distance.0.max(1) + 1;
            let rows = HEIGHT / 2 - half..HEIGHT / 2 + half;
            canvas.draw_column(texture, (along * 64).floor() & 63, x, rows);
            self.walls[x as usize] = distance;
            ray += step;
        }
    }

    fn draw_lamps(&self, canvas: &mut Surface) {
        for cell in LAMPS {
            let apart = Vec2::from(cell) + Vec2::new(HALF, HALF) - self.eye;
            let (aside, distance) = (apart.dot(self.right()), apart.dot(self.ahead));
            if let Some(foot) = self.lens.project(Vertex::new(aside, HALF, distance)) {
                let (foot, height) = (foot.round(), (Fixed::new(120) / distance).round());
                let area = Rect::new(foot.x - height / 4, foot.y - height, height / 2, height);
                let light = Some(self.light(distance / 2));
                canvas.draw_billboard(&self.lamp, area, distance, &self.walls, light);
            }
        }
    }

    /// A textured cube, and an octahedron whose points stick out of it.
    fn draw_solids(&mut self, canvas: &mut Surface, angle: Angle) {
        let place = |[x, y, z]: [i32; 3], size: Fixed| {
            let level = Vec2::new(size * x, size * z).rotated(angle);
            let tilted = Vec2::new(size * y, level.y).rotated(angle + angle + Angle(5000));
            Vertex::new(level.x, tilted.x, tilted.y + Fixed::ratio(3, 2))
        };
        // The light comes from the upper left.
        let glow =
            |corner: Vertex| (110 + ((corner.x + corner.y * 2) * 110).floor()).clamp(0, 255) as u8;
        let cube = Paint::perspective(&self.chest).shaded(&self.lights);
        let points = Paint::ramp(WATER + 31, WATER + 8);
        self.depth.clear();
        for (axis, sign) in [(0, 1), (1, 1), (2, 1), (0, -1), (1, -1), (2, -1)] {
            let face = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(u, v)| {
                let mut corner = [sign, (2 * u - 1) * sign, 2 * v - 1];
                corner.rotate_right(axis);
                let corner = place(corner, Fixed::ratio(2, 7));
                corner.with_uv(u * 64, v * 64).with_shade(glow(corner))
            });
            canvas.draw_face(&self.lens, &face, &cube.one_sided(), Some(&mut self.depth));
        }
        for octant in 0..8_u32 {
            let mut face = [0, 1, 2].map(|axis| {
                let mut corner = [0; 3];
                corner[axis] = if octant >> axis & 1 == 0 { 1 } else { -1 };
                let corner = place(corner, HALF);
                corner.with_shade(glow(corner) / 2 + octant as u8 % 3 * 60)
            });
            if octant.count_ones() % 2 == 0 {
                face.reverse();
            }
            canvas.draw_face(
                &self.lens,
                &face,
                &points.one_sided(),
                Some(&mut self.depth),
            );
        }
    }

    /// A map that is written straight to the rows, with an arrow, and the top of a lamp.
    fn draw_panel(&self, canvas: &mut Surface) {
        for (start, row) in canvas.edit_rows(Rect::new(4, 4, 36, 36)) {
            for (pixels, cell) in row.chunks_mut(4).zip(MAP[(start.y as usize - 4) / 4]) {
                pixels.fill(if *cell == b'.' { STONE + 4 } else { MOSS + 22 });
            }
        }
        let arrow = [self.ahead * 5, self.right() * 3, -self.right() * 3].map(|tip| {
            let tip = tip + self.eye * 4 + Vec2::new(4, 4);
            Vertex::new(tip.x, tip.y, 0)
        });
        canvas.draw_triangle(&arrow, &Paint::flat(GOLD + 31), None);
        canvas.draw_part_scaled(
            &self.lamp,
            Rect::new(2, 0, 21, 21),
            Rect::new(288, 4, 28, 28),
        );
    }
}

impl Screen for Room {
    fn show(&mut self, ctx: &mut Context) -> Result {
        ctx.set_palette(&palette());
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let angle = |speed: u32| Angle(ctx.time.now_ms.wrapping_mul(speed) as u16);
        self.ahead = Vec2::from_angle(angle(3));
        self.eye = Vec2::new(4, 4) + Vec2::new(HALF, HALF) - self.ahead * Fixed::ratio(3, 2);
        self.draw_floor(canvas);
        self.draw_walls(canvas);
        self.draw_lamps(canvas);
        self.draw_solids(canvas, angle(7));
        self.draw_panel(canvas);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    drawing::run(Room::new())
}
