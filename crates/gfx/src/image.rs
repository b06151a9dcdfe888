use alloc::{boxed::Box, vec::Vec};

use crate::{Point, Rect};

/// The colour that masked draws leave out.
pub const TRANSPARENT: u8 = 0;

/// A picture that never changes. To paint one, draw on a [`Surface`](crate::Surface) and convert it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: u16,
    height: u16,
    pixels: Box<[u8]>,
}

impl Image {
    /// An image of `pixels`, row by row from the top; `None` unless they number `width * height`.
    pub fn new(width: u16, height: u16, pixels: Vec<u8>) -> Option<Self> {
        (pixels.len() == usize::from(width) * usize::from(height)).then(|| Self {
            width,
            height,
            pixels: pixels.into(),
        })
    }

    /// An image whose colour at each point is what `color_at` returns.
    pub fn from_fn(width: u16, height: u16, mut color_at: impl FnMut(Point) -> u8) -> Self {
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        for y in 0..i32::from(height) {
            pixels.extend((0..i32::from(width)).map(|x| color_at(Point::new(x, y))));
        }
        Self {
            width,
            height,
            pixels: pixels.into(),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// The area of the image, with its corner at 0, 0.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour at a point; `None` outside the image.
    pub fn pixel(&self, at: impl Into<Point>) -> Option<u8> {
        let at = at.into();
        self.bounds()
            .contains(at)
            .then(|| self.pixels[offset(at, self.width)])
    }

    /// A copy of `area`; `None` unless all of it is inside the image.
    pub fn crop(&self, area: Rect) -> Option<Self> {
        let inside = area.x >= 0
            && area.y >= 0
            && area.right() <= self.width()
            && area.bottom() <= self.height();
        let width = u16::try_from(area.width).ok()?;
        let height = u16::try_from(area.height).ok()?;
        inside.then(|| {
            let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
            for y in area.y..area.bottom() {
                let start = offset(Point::new(area.x, y), self.width);
                pixels.extend_from_slice(&self.pixels[start..][..width.into()]);
            }
            Self {
                width,
                height,
                pixels: pixels.into(),
            }
        })
    }

    /// A copy at another size, in which each pixel is the nearest one above and left of its place.
    pub fn scaled(&self, width: u16, height: u16) -> Self {
        if self.pixels.is_empty() {
            return Self::from_fn(width, height, |_| TRANSPARENT);
        }
        let sources = |from: u16, to: u16| {
            (0..usize::from(to)).map(move |at| at * usize::from(from) / usize::from(to))
        };
        let columns: Vec<usize> = sources(self.width, width).collect();
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        let mut previous = None;
        for y in sources(self.height, height) {
            if previous.replace(y) == Some(y) {
                pixels.extend_from_within(pixels.len() - columns.len()..);
            } else {
                let row = &self.pixels[y * usize::from(self.width)..];
                pixels.extend(columns.iter().map(|&x| row[x]));
            }
        }
        Self {
            width,
            height,
            pixels: pixels.into(),
        }
    }
}

/// Where a point that is inside a picture lies among its pixels.
pub(crate) fn offset(at: Point, width: u16) -> usize {
    at.y as usize * usize::from(width) + at.x as usize
}
