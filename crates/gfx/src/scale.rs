//! Drawing images at another size. A row is stretched once, and copied to those that repeat it.

use crate::kernel::{self, Rows};
use crate::surface::Edges;
use crate::texture::kernel::Step;
use crate::{Image, Rect, Surface};
use core::{mem::MaybeUninit, num::NonZeroU32};

/// How many columns are worked out at a time.
const STRIP: usize = 320;
/// One column of an image is drawn column by column over an area up to this wide.
const NARROW: i32 = 8;

impl Surface {
    /// Stretches an image over `area`, leaving out [`TRANSPARENT`](crate::TRANSPARENT) pixels.
    ///
    /// Each pixel shows the image's nearest one above and left of its place. For a size that never
    /// changes, [`Image::scaled`] is faster.
    #[inline]
    pub fn draw_scaled(&mut self, image: &Image, area: Rect) {
        if area.width <= NARROW && image.width() == 1 {
            self.scale_columns(image, image.bounds(), area);
        } else {
            self.scale_whole(image, area);
        }
    }

    /// Like [`draw_scaled`](Self::draw_scaled), for just `part` of the image. Whatever of that is
    /// outside the image is transparent.
    #[inline]
    pub fn draw_part_scaled(&mut self, image: &Image, part: Rect, area: Rect) {
        if area.width <= NARROW && part.width == 1 && part.fits(image.width(), image.height()) {
            self.scale_columns(image, part, area);
        } else {
            self.scale_part(image, part, area);
        }
    }

    /// Like [`draw_scaled`](Self::draw_scaled), for a sprite among a raycaster's walls.
    ///
    /// `walls` has a distance for each column of the surface, from the left. The sprite is left out
    /// of the columns where that is less than its own `distance`. Each colour is replaced by its
    /// entry in `light`, if there is one.
    pub fn draw_billboard<D: PartialOrd>(
        &mut self,
        image: &Image,
        area: Rect,
        distance: D,
        walls: &[D],
        light: Option<&[u8; 256]>,
    ) {
        let Some(visible) = self.visible(area) else {
            return;
        };
        let is_hidden = |x: i32| walls.get(x as usize).is_some_and(|wall| *wall < distance);
        let mut left = visible.left;
        while left < visible.right {
            let right = (left..visible.right).find(|&x| is_hidden(x));
            let right = right.unwrap_or(visible.right);
            if left < right {
                let open = Edges {
                    left,
                    right,
                    ..visible
                };
                self.scale_lit(image, area, open, light);
            }
            left = right + 1;
        }
    }

    #[inline(always)]
    fn scale_columns(&mut self, image: &Image, part: Rect, area: Rect) {
        let rows = part.y as u32..(part.y + part.height) as u32;
        for x in area.x..area.right() {
            self.scale_column(image, part.x, rows.clone(), x, area.y, area.height);
        }
    }

    fn scale_whole(&mut self, image: &Image, area: Rect) {
        if let Some(visible) = self.visible(area) {
            self.scale::<false>(image, image.bounds(), area, visible, Plain);
        }
    }

    fn scale_part(&mut self, image: &Image, part: Rect, area: Rect) {
        if let Some(visible) = self.visible(area) {
            self.scale::<true>(image, part, area, visible, Plain);
        }
    }

    fn scale_lit(&mut self, image: &Image, area: Rect, visible: Edges, light: Option<&[u8; 256]>) {
        match light {
            None => self.scale::<false>(image, image.bounds(), area, visible, Plain),
            Some(table) => self.scale::<false>(image, image.bounds(), area, visible, table),
        }
    }

    /// Draws what is in `visible`, which is within the area and the clip. Unless `PART`, `part` is
    /// the whole image.
    #[inline(always)]
    fn scale<const PART: bool>(
        &mut self,
        image: &Image,
        part: Rect,
        area: Rect,
        visible: Edges,
        stretch: impl Stretch,
    ) {
        if part.is_empty() {
            return;
        }
        for left in (visible.left..visible.right).step_by(STRIP) {
            let right = visible.right.min(left + STRIP as i32);
            let strip = Edges {
                left,
                right,
                ..visible
            };
            // Wide division is slow on a 386, and only a huge area needs it.
            if area.width | area.height | part.width | part.height <= 0xFFFF {
                self.scale_strip::<false, PART>(image, part, area, strip, stretch);
            } else {
                self.scale_strip::<true, PART>(image, part, area, strip, stretch);
            }
        }
    }

    #[inline(never)]
    fn scale_strip<const WIDE: bool, const PART: bool>(
        &mut self,
        image: &Image,
        part: Rect,
        area: Rect,
        strip: Edges,
        stretch: impl Stretch,
    ) {
        let part = if PART { part } else { image.bounds() };
        let across = Ratio::<WIDE>::new(part.width, area.width);
        let down = Ratio::<WIDE>::new(part.height, area.height);
        // From here, places count from the area's corner.
        let (left, right) = ((strip.left - area.x) as u32, (strip.right - area.x) as u32);
        let (top, bottom) = ((strip.top - area.y) as u32, (strip.bottom - area.y) as u32);
        let mut columns = [MaybeUninit::uninit(); STRIP];
        let columns = across.sources(left, part.x, &mut columns[..strip.width() as usize]);
        let Rows { start, pitch } = self.change(strip);

        let row = |source: u32| match PART {
            true => (part.y.saturating_add_unsigned(source)).clamp(0, image.height()) as usize,
            false => source as usize,
        };
        let column = |x: u16| match PART {
            true => i32::from(x).saturating_sub(part.x).clamp(0, part.width) as u32,
            false => x.into(),
        };
        let source_rows = row(down.source(top))..row(down.source(bottom - 1) + 1);
        // The part's row after the one in hand, and the first place that shows it.
        let (mut next_y, mut end) = (u32::MAX, 0);
        let (mut target, mut rows) = (start, [0, pitch]);
        for span in image.spans().in_rows(source_rows) {
            let y = u32::from(span.y).wrapping_sub(part.y as u32);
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
            let first = across.first_showing(column(span.start)).max(left);
            let end = across.first_showing(column(span.end)).min(right);
            if first < end {
                let places = (first - left) as usize..(end - left) as usize;
                // SAFETY: the places and rows are within the strip, and the columns in the image.
                unsafe {
                    let (from, to) = (span.row, target.add(places.start));
                    stretch.stretch(from, columns.get_unchecked(places), to, &rows);
                }
            }
        }
    }
}

/// A way to do what [`kernel::stretch`] does.
trait Stretch: Copy {
    unsafe fn stretch(self, from: *const u8, columns: &[u16], to: *mut u8, rows: &[usize; 2]);
}

#[derive(Clone, Copy)]
struct Plain;

impl Stretch for Plain {
    #[inline(always)]
    unsafe fn stretch(self, from: *const u8, columns: &[u16], to: *mut u8, rows: &[usize; 2]) {
        // SAFETY: passed on to the caller.
        unsafe { kernel::stretch(from, columns, to, rows) }
    }
}

impl Stretch for &[u8; 256] {
    #[inline(never)]
    unsafe fn stretch(self, from: *const u8, columns: &[u16], to: *mut u8, rows: &[usize; 2]) {
        let (mut column, mut place) = (columns.as_ptr(), to);
        // SAFETY: there is a place for each column. The rest is passed on to the caller.
        unsafe {
            kernel::repeat(columns.len(), || {
                place.write(self[usize::from(from.add(column.read().into()).read())]);
                (column, place) = (column.add(1), place.add(1));
            });
            if rows[0] > 1 {
                // Each row is copied from the one above it.
                let copier = kernel::RectCopier::new(columns.len(), rows[1], rows[1]);
                copier.copy(to, to.add(rows[1]), rows[0] - 1);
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

    /// The image's pixel that shows at `place`.
    #[inline(always)]
    fn source(self, place: u32) -> u32 {
        Self::divide(place, self.image, 0, self.area)
    }

    /// The first place that shows `source` or a later pixel.
    #[inline(always)]
    fn first_showing(self, source: u32) -> u32 {
        Self::divide(source, self.area, self.image.get() - 1, self.image)
    }

    /// The quotient of `(a * b + c) / divisor`.
    #[inline(always)]
    fn divide(a: u32, b: NonZeroU32, c: u32, divisor: NonZeroU32) -> u32 {
        if WIDE {
            let sum = u64::from(a) * u64::from(b.get()) + u64::from(c);
            let divisor = u64::from(divisor.get());
            (sum / divisor) as u32
        } else {
            (a * b.get() + c) / divisor
        }
    }

    /// The sources of consecutive places from `first`, plus `origin`.
    #[inline(never)]
    fn sources(self, first: u32, origin: i32, into: &mut [MaybeUninit<u16>]) -> &[u16] {
        if WIDE {
            for (slot, place) in into.iter_mut().zip(first..) {
                slot.write(self.source(place).wrapping_add_signed(origin) as u16);
            }
        } else {
            let step = Step::stretching(self.image.get(), self.area.get());
            let step = u64::from(step.whole) << 32 | u64::from(step.fraction);
            let mut at = u64::from(first) * step + (u64::from(origin as u16) << 32);
            for slot in into.iter_mut() {
                slot.write((at >> 32) as u16);
                at += step;
            }
        }
        // SAFETY: every slot has just been written.
        unsafe { into.assume_init_ref() }
    }
}
