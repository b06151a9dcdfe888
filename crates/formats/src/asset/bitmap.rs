use crate::memory::reserve;
use crate::{Error, MAX_PIXELS, Result, wire};
use alloc::{format, vec::Vec};

/// `width * height` palette indices, row by row from the top. 0 is transparent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitmap<P = Vec<u8>> {
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
    /// The indices.
    pub pixels: P,
}

wire!(struct Bitmap { width, height, pixels }
    if |it| it.pixels.len() == usize::from(it.width) * usize::from(it.height));

/// A rectangle of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

impl Area {
    /// The area at `x`, `y` of that size.
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Whether all of it lies within a picture of that size.
    pub fn fits(self, width: u16, height: u16) -> bool {
        let within =
            |start: u16, length, end| start.checked_add(length).is_some_and(|it| it <= end);
        within(self.x, self.width, width) && within(self.y, self.height, height)
    }

    /// Copies it out of `pixels`, whose rows are `pitch` long.
    ///
    /// # Panics
    /// Unless it [`fits`](Self::fits) them.
    pub fn copy_from<P: Copy>(self, pixels: &[P], pitch: u16) -> Vec<P> {
        let [x, y, width, height, pitch] =
            [self.x, self.y, self.width, self.height, pitch].map(usize::from);
        let mut copy = Vec::with_capacity(width * height);
        for row in y..y + height {
            copy.extend_from_slice(&pixels[row * pitch + x..][..width]);
        }
        copy
    }
}

impl Bitmap {
    /// The same pixels, borrowed.
    pub fn view(&self) -> Bitmap<&[u8]> {
        Bitmap {
            width: self.width,
            height: self.height,
            pixels: &self.pixels,
        }
    }

    /// The smallest area that holds all that is not transparent. It may be empty.
    pub fn visible_area(&self) -> Area {
        let (mut left, mut top, mut right, mut bottom) = (self.width, self.height, 0, 0);
        for (y, row) in (0..self.height).zip(self.pixels.chunks(self.width.max(1).into())) {
            let shows = |&pixel: &u8| pixel != 0;
            if let Some((first, last)) = row.iter().position(shows).zip(row.iter().rposition(shows))
            {
                (left, right) = (left.min(first as u16), right.max(last as u16 + 1));
                (top, bottom) = (top.min(y), y + 1);
            }
        }
        match bottom {
            0 => Area::default(),
            _ => Area::new(left, top, right - left, bottom - top),
        }
    }
}

impl<P: AsRef<[u8]>> Bitmap<P> {
    /// A copy of `area`; `None` unless all of it is inside.
    pub fn crop(&self, area: Area) -> Option<Bitmap> {
        area.fits(self.width, self.height).then(|| Bitmap {
            width: area.width,
            height: area.height,
            pixels: area.copy_from(self.pixels.as_ref(), self.width),
        })
    }

    /// Copies areas, each given by an `element` on some line of a file.
    pub(super) fn cut(
        &self,
        areas: impl Iterator<Item = (Area, u32)> + Clone,
        element: &str,
    ) -> Result<Vec<Bitmap>> {
        let (mut pixels, mut last_line) = (0, 1);
        for (area, line) in areas.clone() {
            let Area {
                x,
                y,
                width,
                height,
            } = area;
            if !area.fits(self.width, self.height) {
                let cause = format!(
                    "<{element}> of {width}x{height} at {x},{y} is outside its {}x{} image",
                    self.width, self.height
                );
                return Err(Error::at_line(line, cause));
            }
            pixels += usize::from(width) * usize::from(height);
            if pixels > MAX_PIXELS {
                let cause =
                    format!("<{element}> takes the total above the limit of {MAX_PIXELS} pixels");
                return Err(Error::at_line(line, cause));
            }
            last_line = line;
        }
        // Areas may overlap, so a small file can ask for more than the machine has.
        reserve::<u8>(pixels).map_err(|error| Error::at_line(last_line, error.cause))?;
        Ok(areas.filter_map(|(area, _)| self.crop(area)).collect())
    }
}
