//! Scales, flips and turns a tile as Tiled does, with no smoothing.

use super::document::{Pair, Tileset};
use mode13_formats::asset::Bitmap;
use mode13_gfx::{Flip, Rect};

/// How a picture lies in a box, whose top left corner is 0, 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub size: Pair,
    pub keeps_aspect: bool,
    /// How far it is moved, in its own pixels.
    pub offset: Pair,
    pub flip: Flip,
    pub degrees: f64,
    /// What the box turns about.
    pub pivot: Pair,
}

impl Pose {
    /// A tile of `tileset` that fills a box.
    pub fn filling(tileset: &Tileset, size: Pair) -> Self {
        Self {
            size,
            keeps_aspect: tileset.keeps_aspect,
            ..Self::default()
        }
    }

    /// What holds a picture of that size.
    pub fn extent(&self, picture: (u16, u16)) -> Rect {
        let (x, y, width, height) = self.unturned(picture);
        let corners = [
            (x, y),
            (x + width, y),
            (x, y + height),
            (x + width, y + height),
        ];
        let corners =
            corners.map(|corner| self.turned(corner, self.degrees.to_radians().sin_cos()));
        let span = |values: [f64; 4]| {
            let low = values.into_iter().fold(f64::MAX, f64::min).round();
            let high = values.into_iter().fold(f64::MIN, f64::max).round();
            (low as i32, (high - low) as i32)
        };
        let (across, down) = (span(corners.map(|(x, _)| x)), span(corners.map(|(_, y)| y)));
        Rect::new(across.0, down.0, across.1, down.1)
    }

    /// What shows in `extent`, whose sides must fit a bitmap.
    pub fn apply(&self, bitmap: &Bitmap, extent: Rect) -> Bitmap {
        let (x, y, width, height) = self.unturned((bitmap.width, bitmap.height));
        let (columns, rows) = (extent.width, extent.height);
        let back = (-self.degrees).to_radians().sin_cos();
        let sample = |column: i32, row: i32| {
            let middle = |start: i32, index: i32| f64::from(start) + f64::from(index) + 0.5;
            let point = self.turned((middle(extent.x, column), middle(extent.y, row)), back);
            // A middle that falls between two pixels takes the first.
            let part = |along: f64, flip: Flip| match along - 1e-9 {
                along if self.flip.contains(flip) => 1.0 - along,
                along => along,
            };
            let (mut u, mut v) = (
                part((point.0 - x) / width, Flip::X),
                part((point.1 - y) / height, Flip::Y),
            );
            if self.flip.contains(Flip::DIAGONAL) {
                (u, v) = (v, u);
            }
            if !((0.0..1.0).contains(&u) && (0.0..1.0).contains(&v)) {
                return 0;
            }
            let (u, v) = (u * f64::from(bitmap.width), v * f64::from(bitmap.height));
            bitmap.pixels[v as usize * usize::from(bitmap.width) + u as usize]
        };
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        Bitmap {
            width: columns as u16,
            height: rows as u16,
            pixels: cells.map(|(column, row)| sample(column, row)).collect(),
        }
    }

    /// Where a point of a picture of that size ends up.
    pub fn place(&self, point: Pair, picture: (u16, u16)) -> Pair {
        let (x, y, width, height) = self.unturned(picture);
        let (mut u, mut v) = (
            point.0 / f64::from(picture.0),
            point.1 / f64::from(picture.1),
        );
        if self.flip.contains(Flip::DIAGONAL) {
            (u, v) = (v, u);
        }
        let part = |along: f64, flip| {
            if self.flip.contains(flip) {
                1.0 - along
            } else {
                along
            }
        };
        let point = (x + part(u, Flip::X) * width, y + part(v, Flip::Y) * height);
        self.turned(point, self.degrees.to_radians().sin_cos())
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
        match self.flip.contains(Flip::DIAGONAL) {
            false => (x, y, width, height),
            true => (x, y + height - width, height, width),
        }
    }

    fn turned(&self, point: Pair, (sin, cos): Pair) -> Pair {
        let (x, y) = (point.0 - self.pivot.0, point.1 - self.pivot.1);
        (
            self.pivot.0 + x * cos - y * sin,
            self.pivot.1 + x * sin + y * cos,
        )
    }
}
