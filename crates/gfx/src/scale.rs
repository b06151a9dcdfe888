//! Drawing images at another size. A row is stretched once, and copied to those that repeat it.

use crate::kernel::{self, Rows};
use crate::surface::Edges;
use crate::{Image, Rect, Surface};
use core::mem::MaybeUninit;

/// How many columns are worked out at a time.
const STRIP: usize = 320;

impl Surface {
    /// Stretches an image over `area`, leaving out [`TRANSPARENT`](crate::TRANSPARENT) pixels.
    ///
    /// Each pixel shows the image's nearest one above and left of its place. For a size that never
    /// changes, [`Image::scaled`] is faster.
    pub fn draw_scaled(&mut self, image: &Image, area: Rect) {
        let Some(visible) = self.visible(area).filter(|_| !image.pixels().is_empty()) else {
            return;
        };
        for left in (visible.left..visible.right).step_by(STRIP) {
            let right = visible.right.min(left + STRIP as i32);
            self.scale_strip(
                image,
                area,
                Edges {
                    left,
                    right,
                    ..visible
                },
            );
        }
    }

    fn scale_strip(&mut self, image: &Image, area: Rect, strip: Edges) {
        let across = Ratio::new(image.width(), area.width);
        let down = Ratio::new(image.height(), area.height);
        // From here, places count from the area's corner.
        let (left, right) = ((strip.left - area.x) as u32, (strip.right - area.x) as u32);
        let (top, bottom) = ((strip.top - area.y) as u32, (strip.bottom - area.y) as u32);
        let mut columns = [MaybeUninit::uninit(); STRIP];
        let columns = across.sources(left, &mut columns[..strip.width() as usize]);
        let Rows { mut start, pitch } = self.change(strip);
        let spans = image.spans();

        let mut y = top;
        while y < bottom {
            let row = down.source(y).0 as usize;
            let repeats = (down.first_showing(row as u32 + 1).min(bottom) - y) as usize;
            let pixels = image.pixels()[row * image.width() as usize..].as_ptr();
            for span in spans.in_rows(row..row + 1) {
                let first = across.first_showing(span.start.into()).max(left);
                let end = across.first_showing(span.end.into()).min(right);
                if first < end {
                    let columns = &columns[(first - left) as usize..(end - left) as usize];
                    // SAFETY: the columns are the image's, and the targets are within the strip.
                    unsafe {
                        let target = start.add((first - left) as usize);
                        kernel::gather(pixels, columns, target);
                        for repeat in 1..repeats {
                            kernel::copy(target, target.add(repeat * pitch), columns.len());
                        }
                    }
                }
            }
            y += repeats as u32;
            start = start.wrapping_add(repeats * pitch);
        }
    }
}

/// Maps between the image and the area along one axis. Neither length is zero.
#[derive(Clone, Copy)]
struct Ratio {
    image: u32,
    area: u32,
}

impl Ratio {
    fn new(image: i32, area: i32) -> Self {
        Self {
            image: image as u32,
            area: area as u32,
        }
    }

    /// The image's pixel that shows at `place`, and the division's remainder.
    #[inline(always)]
    fn source(self, place: u32) -> (u32, u32) {
        multiply_divide(place, self.image, self.area)
    }

    /// The first place that shows `source` or a later pixel.
    #[inline(always)]
    fn first_showing(self, source: u32) -> u32 {
        let (place, remainder) = multiply_divide(source, self.area, self.image);
        place + u32::from(remainder != 0)
    }

    /// The sources of consecutive places from `first`, without a division for each.
    fn sources(self, first: u32, into: &mut [MaybeUninit<u16>]) -> &[u16] {
        let (mut source, mut remainder) = self.source(first);
        let (whole, part) = self.source(1);
        for slot in into.iter_mut() {
            slot.write(source as u16);
            source += whole;
            remainder += part;
            if remainder >= self.area {
                remainder -= self.area;
                source += 1;
            }
        }
        // SAFETY: every slot has just been written.
        unsafe { into.assume_init_ref() }
    }
}

/// The quotient must fit. Wide division is slow on a 386, so it is kept for when it is needed.
#[inline(always)]
fn multiply_divide(a: u32, b: u32, divisor: u32) -> (u32, u32) {
    #[cold]
    fn wide(product: u64, divisor: u64) -> (u32, u32) {
        ((product / divisor) as u32, (product % divisor) as u32)
    }
    match a.checked_mul(b) {
        Some(product) => (product / divisor, product % divisor),
        None => wide(u64::from(a) * u64::from(b), divisor.into()),
    }
}
