//! Drawing images at another size. A row is stretched once, and copied to those that repeat it.

use crate::kernel::{self, Rows};
use crate::surface::Edges;
use crate::{Image, Rect, Surface};
use core::{mem::MaybeUninit, num::NonZeroU32};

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
            let strip = Edges {
                left,
                right,
                ..visible
            };
            // Wide division is slow on a 386, and only a huge area needs it.
            if area.width.max(area.height) <= 0xFFFF {
                self.scale_strip::<false>(image, area, strip);
            } else {
                self.scale_strip::<true>(image, area, strip);
            }
        }
    }

    #[inline(never)]
    fn scale_strip<const WIDE: bool>(&mut self, image: &Image, area: Rect, strip: Edges) {
        let across = Ratio::<WIDE>::new(image.width(), area.width);
        let down = Ratio::<WIDE>::new(image.height(), area.height);
        // From here, places count from the area's corner.
        let (left, right) = ((strip.left - area.x) as u32, (strip.right - area.x) as u32);
        let (top, bottom) = ((strip.top - area.y) as u32, (strip.bottom - area.y) as u32);
        let mut columns = [MaybeUninit::uninit(); STRIP];
        let columns = across.sources(left, &mut columns[..strip.width() as usize]);
        let Rows { start, pitch } = self.change(strip);

        let source_rows = down.source(top).0 as usize..down.source(bottom - 1).0 as usize + 1;
        // The image's row after the one in hand, and the first place that shows it.
        let (mut next_y, mut end) = (u32::MAX, 0);
        let (mut target, mut rows) = (start, [0, pitch]);
        for span in image.spans().in_rows(source_rows) {
            let y = u32::from(span.y);
            if y + 1 != next_y {
                let first = if y == next_y {
                    end
                } else {
                    down.first_showing(y).max(top)
                };
                (next_y, end) = (y + 1, down.first_showing(y + 1).min(bottom));
                rows[0] = (end - first) as usize;
                target = start.wrapping_add((first - top) as usize * pitch);
            }
            if rows[0] == 0 {
                continue;
            }
            let first = across.first_showing(span.start.into()).max(left);
            let end = across.first_showing(span.end.into()).min(right);
            if first < end {
                let places = (first - left) as usize..(end - left) as usize;
                // SAFETY: the places and rows are within the strip, and the columns in the image.
                unsafe {
                    let (from, to) = (span.row, target.add(places.start));
                    kernel::stretch(from, columns.get_unchecked(places), to, &rows);
                }
            }
        }
    }
}

/// Maps between the image and the area along one axis. Unless `WIDE`, both fit 16 bits.
#[derive(Clone, Copy)]
struct Ratio<const WIDE: bool> {
    image: NonZeroU32,
    area: NonZeroU32,
}

impl<const WIDE: bool> Ratio<WIDE> {
    fn new(image: i32, area: i32) -> Self {
        let [image, area] =
            [image, area].map(|len| NonZeroU32::new(len as u32).unwrap_or(NonZeroU32::MIN));
        Self { image, area }
    }

    /// The image's pixel that shows at `place`, and the division's remainder.
    #[inline(always)]
    fn source(self, place: u32) -> (u32, u32) {
        Self::divide(place, self.image, 0, self.area)
    }

    /// The first place that shows `source` or a later pixel.
    #[inline(always)]
    fn first_showing(self, source: u32) -> u32 {
        Self::divide(source, self.area, self.image.get() - 1, self.image).0
    }

    /// The quotient and remainder of `(a * b + c) / divisor`.
    #[inline(always)]
    fn divide(a: u32, b: NonZeroU32, c: u32, divisor: NonZeroU32) -> (u32, u32) {
        if WIDE {
            let sum = u64::from(a) * u64::from(b.get()) + u64::from(c);
            let divisor = u64::from(divisor.get());
            ((sum / divisor) as u32, (sum % divisor) as u32)
        } else {
            let sum = a * b.get() + c;
            (sum / divisor, sum % divisor)
        }
    }

    /// The sources of consecutive places from `first`, without a division for each.
    #[inline(never)]
    fn sources(self, first: u32, into: &mut [MaybeUninit<u16>]) -> &[u16] {
        let (mut source, mut remainder) = self.source(first);
        let (whole, part) = self.source(1);
        for slot in into.iter_mut() {
            slot.write(source as u16);
            source += whole;
            remainder += part;
            if remainder >= self.area.get() {
                remainder -= self.area.get();
                source += 1;
            }
        }
        // SAFETY: every slot has just been written.
        unsafe { into.assume_init_ref() }
    }
}
