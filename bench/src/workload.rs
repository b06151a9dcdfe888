//! The data that the published cases draw. Each item starts from the seed again.

use alloc::{string::String, vec::Vec};
use mode13_gfx::{BlendTable, Font, Grid, Image, Point, Tile};

/// The xorshift generator that defines the data.
#[derive(Clone, Copy)]
pub struct Random(pub u32);

impl Random {
    /// The next number below `limit`.
    pub fn below(&mut self, limit: u32) -> i32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 % limit) as i32
    }

    /// The next colour that is not transparent.
    pub fn color(&mut self) -> u8 {
        1 + self.below(255) as u8
    }

    /// A screen of noise.
    pub fn background(mut self) -> Image {
        Image::from_fn(320, 200, |_| self.below(256) as u8)
    }

    /// 64 tiles of 16x16, and a map of them that covers the screen.
    pub fn tiles(mut self) -> (Vec<Image>, Grid<Tile>) {
        let tiles = (0..64)
            .map(|_| Image::from_fn(16, 16, |_| self.color()))
            .collect();
        (
            tiles,
            Grid::from_fn(21, 13, |_| Tile::new(self.below(64) as usize)),
        )
    }

    /// A round sprite of noise.
    pub fn disc(mut self, size: u16) -> Image {
        let n = i32::from(size);
        Image::from_fn(size, size, |Point { x, y }| {
            let is_inside = (2 * x + 1 - n).pow(2) + (2 * y + 1 - n).pow(2) <= n * n;
            if is_inside { self.color() } else { 0 }
        })
    }

    /// 256 places at which a box of this size is wholly on the screen.
    pub fn positions(mut self, width: u32, height: u32) -> Vec<Point> {
        let next = |_| Point::new(self.below(321 - width), self.below(201 - height));
        (0..256).map(next).collect()
    }

    /// 256 places at which a 32x32 box is partly off the screen.
    pub fn edge_positions(mut self) -> Vec<Point> {
        let all =
            core::iter::repeat_with(|| Point::new(self.below(351) - 31, self.below(231) - 31));
        let is_cut = |at: &Point| !(0..=288).contains(&at.x) || !(0..=168).contains(&at.y);
        all.filter(is_cut).take(256).collect()
    }

    /// An 8x8 font of noise, and 25 lines of 40 of its characters.
    pub fn text(mut self) -> (Font, Vec<String>) {
        let glyph = |code| {
            (
                code,
                Image::from_fn(8, 8, |_| u8::from(self.below(100) < 35)),
            )
        };
        let font = Font::new(('!'..='~').map(glyph), 8, 0, Some(1));
        let line = |_| {
            (0..40)
                .map(|_| char::from(33 + self.below(94) as u8))
                .collect()
        };
        (font, (0..25).map(line).collect())
    }

    /// 256 pairs of points on the screen.
    pub fn segments(mut self) -> Vec<[Point; 2]> {
        let mut point = || Point::new(self.below(320), self.below(200));
        (0..256).map(|_| [point(), point()]).collect()
    }

    /// Eight samples of noise.
    pub fn samples(mut self) -> Vec<Vec<u8>> {
        let sample = |voice| {
            (0..2000 + 301 * voice)
                .map(|_| self.below(256) as u8)
                .collect()
        };
        (0..8).map(sample).collect()
    }

    /// A table of noise.
    pub fn blend_table(mut self) -> BlendTable {
        BlendTable::from_fn(|drawn, covered| match drawn {
            0 => covered,
            _ => self.below(256) as u8,
        })
    }
}
