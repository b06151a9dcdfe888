use crate::error::{Error, Result};
use crate::memory::reserve;
use crate::{image::MAX_PIXELS, wire};
use alloc::{format, vec::Vec};
use mode13_gfx::{Image, Rect};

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
    if |bitmap| bitmap.pixels.len() == usize::from(bitmap.width) * usize::from(bitmap.height));

impl From<Bitmap> for Image {
    #[inline(never)]
    fn from(bitmap: Bitmap) -> Self {
        let image = Self::new(bitmap.width, bitmap.height, bitmap.pixels);
        image.expect("a bitmap has width * height pixels")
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
    pub fn visible_area(&self) -> Rect {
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
            0 => Rect::default(),
            _ => Rect::new(
                left.into(),
                top.into(),
                (right - left).into(),
                (bottom - top).into(),
            ),
        }
    }
}

impl<P: AsRef<[u8]>> Bitmap<P> {
    /// A copy of `area`; `None` unless all of it is inside.
    pub fn crop(&self, area: Rect) -> Option<Bitmap> {
        Some(Bitmap {
            pixels: area.copy_from(self.pixels.as_ref(), self.width.into(), self.height.into())?,
            width: area.width as u16,
            height: area.height as u16,
        })
    }

    /// Whether all of `area`, which is inside, is transparent.
    pub(super) fn is_clear(&self, area: Rect) -> bool {
        (area.y..area.y + area.height).all(|y| {
            let start = y as usize * usize::from(self.width) + area.x as usize;
            let row = &self.pixels.as_ref()[start..][..area.width as usize];
            row.iter().all(|&pixel| pixel == 0)
        })
    }

    /// Copies areas, each given by an `element` on some line of a file.
    pub(super) fn cut(
        &self,
        areas: impl Iterator<Item = (Rect, u32)> + Clone,
        element: &str,
    ) -> Result<Vec<Bitmap>> {
        let (mut pixels, mut last_line) = (0, 1);
        for (area, line) in areas.clone() {
            let Rect {
                x,
                y,
                width,
                height,
            } = area;
            if !area.fits(self.width.into(), self.height.into()) {
                let cause = format!(
                    "<{element}> of {width}x{height} at {x},{y} is outside its {}x{} image",
                    self.width, self.height
                );
                return Err(Error::at_line(line, cause));
            }
            pixels += width as usize * height as usize;
            if pixels > MAX_PIXELS {
                let cause =
                    format!("<{element}> takes the total above the limit of {MAX_PIXELS} pixels");
                return Err(Error::at_line(line, cause));
            }
            last_line = line;
        }
        // Rects may overlap, so a small file can ask for more than the machine has.
        reserve::<u8>(pixels).map_err(|error| Error::at_line(last_line, error.cause))?;
        Ok(areas.filter_map(|(area, _)| self.crop(area)).collect())
    }
}
