//! Scales, flips and turns a tile as Tiled does, with no smoothing.

use mode13_formats::asset::Bitmap;
use tiled::{FillMode, Tileset};

pub const FLIP_X: u8 = 1;
pub const FLIP_Y: u8 = 2;
pub const FLIP_DIAGONAL: u8 = 4;

type Point = (f64, f64);

/// How a picture lies in a box, whose top left corner is 0, 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub size: Point,
    pub keeps_aspect: bool,
    /// How far it is moved, in its own pixels.
    pub offset: Point,
    pub flips: u8,
    pub degrees: f64,
    /// What the box turns about.
    pub pivot: Point,
}

impl Pose {
    /// A tile of `tileset` that fills a box.
    pub fn filling(tileset: &Tileset, size: Point) -> Self {
        Self {
            size,
            keeps_aspect: tileset.fill_mode == FillMode::PreserveAspectFit,
            ..Self::default()
        }
    }

    /// The left, top, width and height of what holds a picture of that size.
    pub fn extent(&self, picture: (u16, u16)) -> (i32, i32, u32, u32) {
        let (x, y, width, height) = self.unturned(picture);
        let corners = [
            (x, y),
            (x + width, y),
            (x, y + height),
            (x + width, y + height),
        ];
        let corners = corners.map(|it| self.turned(it, self.degrees.to_radians().sin_cos()));
        let span = |values: [f64; 4]| {
            let low = values.into_iter().fold(f64::MAX, f64::min).round();
            let high = values.into_iter().fold(f64::MIN, f64::max).round();
            (low as i32, (high - low) as u32)
        };
        let (across, down) = (span(corners.map(|it| it.0)), span(corners.map(|it| it.1)));
        (across.0, down.0, across.1, down.1)
    }

    /// What shows in `extent`, whose sides must fit a bitmap.
    pub fn apply(
        &self,
        bitmap: &Bitmap,
        (left, top, columns, rows): (i32, i32, u32, u32),
    ) -> Bitmap {
        let (x, y, width, height) = self.unturned((bitmap.width, bitmap.height));
        let back = (-self.degrees).to_radians().sin_cos();
        let sample = |column: u32, row: u32| {
            let middle = |start: i32, index: u32| f64::from(start) + f64::from(index) + 0.5;
            let point = self.turned((middle(left, column), middle(top, row)), back);
            // A middle that falls between two pixels takes the first.
            let part = |along: f64, flip: u8| match along - 1e-9 {
                along if self.flips & flip != 0 => 1.0 - along,
                along => along,
            };
            let (mut u, mut v) = (
                part((point.0 - x) / width, FLIP_X),
                part((point.1 - y) / height, FLIP_Y),
            );
            if self.flips & FLIP_DIAGONAL != 0 {
                (u, v) = (v, u);
            }
            if !((0.0..1.0).contains(&u) && (0.0..1.0).contains(&v)) {
                return 0;
            }
            let (u, v) = (u * f64::from(bitmap.width), v * f64::from(bitmap.height));
            bitmap.pixels[v as usize * usize::from(bitmap.width) + u as usize]
        };
        Bitmap {
            width: columns as u16,
            height: rows as u16,
            pixels: (0..rows * columns)
                .map(|at| sample(at % columns, at / columns))
                .collect(),
        }
    }

    /// The left, top, width and height of the picture before it is turned.
    fn unturned(&self, (columns, rows): (u16, u16)) -> (f64, f64, f64, f64) {
        let (columns, rows) = (f64::from(columns), f64::from(rows));
        let mut scale = (self.size.0 / columns, self.size.1 / rows);
        if self.keeps_aspect {
            scale = (scale.0.min(scale.1), scale.0.min(scale.1));
        }
        let (width, height) = (columns * scale.0, rows * scale.1);
        let x = self.offset.0 * scale.0 + (self.size.0 - width) / 2.0;
        let y = self.offset.1 * scale.1 + (self.size.1 - height) / 2.0;
        match self.flips & FLIP_DIAGONAL {
            0 => (x, y, width, height),
            _ => (x, y + height - width, height, width),
        }
    }

    fn turned(&self, point: Point, (sin, cos): Point) -> Point {
        let (x, y) = (point.0 - self.pivot.0, point.1 - self.pivot.1);
        (
            self.pivot.0 + x * cos - y * sin,
            self.pivot.1 + x * sin + y * cos,
        )
    }
}
