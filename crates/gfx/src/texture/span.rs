//! Spans: rows of the screen that show a straight line through a texture.

use super::kernel::Spans;
use super::{Texture, steps_inside, wrap};
use crate::kernel::{Rows, Walk};
use crate::side::Band;
use crate::surface::Edges;
use crate::{Image, Surface};
use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;
use mode13_core::math::Vec2;

/// A packed place has a byte for the row.
const PACKED_ROWS: usize = 256;

impl Surface {
    /// Draws `columns` of row `y` from a straight line through a texture: one row of a floor. The
    /// first shows the texture's pixel at `from`, and each is `step` further than the last.
    ///
    /// It is fastest if both of the texture's sides are powers of two, up to 256. The step is then
    /// rounded to 65,536ths of a side, and the image keeps a copy of itself that has 256 rows.
    #[inline(always)]
    pub fn draw_span<'a>(
        &mut self,
        texture: impl Into<Texture<'a>>,
        columns: Range<i32>,
        y: i32,
        from: Vec2,
        step: Vec2,
    ) {
        self.sample_row(&texture.into(), columns, y, from, step);
    }

    #[inline(never)]
    fn sample_row(
        &mut self,
        texture: &Texture,
        columns: Range<i32>,
        y: i32,
        from: Vec2,
        step: Vec2,
    ) {
        let clip = self.clip;
        let (left, right) = (columns.start.max(clip.left), columns.end.min(clip.right));
        if y < clip.top || y >= clip.bottom || left >= right {
            return;
        }
        let Some(sampler) = Sampler::new(texture, || false) else {
            return;
        };
        let to = self.change(Edges {
            left,
            top: y,
            right,
            bottom: y + 1,
        });
        let [mut at, step] = [from, step].map(|Vec2 { x, y }| Walk { u: x.0, v: y.0 });
        let mut skipped = left.wrapping_sub(columns.start) as u32;
        // The rounding of the step adds up from the surface's edge at the earliest.
        if columns.start < 0 && sampler.is_packed {
            at.u = at.u.wrapping_sub(columns.start.wrapping_mul(step.u));
            at.v = at.v.wrapping_sub(columns.start.wrapping_mul(step.v));
            skipped = left as u32;
        }
        let stride = sampler.stride(step, |_, unit| unit >> 1);
        // SAFETY: the pixels are within the clip.
        unsafe { sampler.draw(at, stride, skipped, to.start, (right - left) as u32) }
    }
}

/// A texture, ready to be read along lines.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    /// Whether both coordinates share a word, as 16 bits of their side each, and so wrap for free.
    pub is_packed: bool,
    pub is_masked: bool,
    /// If it is packed, there are [`PACKED_ROWS`] rows.
    pixels: &'a [u8],
    /// The width and height, or if it is packed their logarithms.
    sides: [u32; 2],
    spans: Spans<'a>,
}

/// A step, in both of the forms that a sampler may need.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    exact: Walk,
    packed: u32,
}

impl<'a> Sampler<'a> {
    /// `None` if the image is empty. For lines that stay inside it, its sides can be padded to
    /// powers of two.
    #[inline(always)]
    pub fn new(texture: &Texture<'a>, stays_inside: impl FnOnce() -> bool) -> Option<Self> {
        let image = texture.image;
        let (width, height) = (image.width() as u32, image.height() as u32);
        let (last_x, last_y) = (width.checked_sub(1)?, height.checked_sub(1)?);
        let is_packed = (last_x | last_y) < PACKED_ROWS as u32
            && ((width & last_x) | (height & last_y) == 0 || stays_inside());
        let is_masked = !texture.is_opaque && !image.spans().is_solid;
        let (mut pixels, mut sides) = (image.pixels(), [width, height]);
        if is_packed {
            sides = [padded_shift(width), padded_shift(height)];
            if pixels.len() != PACKED_ROWS << sides[0] {
                pixels = image.tall.get_or_init(|| tall_copy(image));
            }
        }
        Some(Self {
            is_packed,
            is_masked,
            pixels,
            sides,
            spans: Spans::new(texture.light, is_masked),
        })
    }

    /// The same texture, opaque and unlit.
    pub fn plain(mut self) -> Self {
        (self.is_masked, self.spans) = (false, Spans::new(None, false));
        self
    }

    /// `bias` says what to add to a coordinate before it is rounded down to a unit.
    #[inline(always)]
    pub fn stride(&self, exact: Walk, bias: impl Fn(i32, i32) -> i32) -> Stride {
        let round = |step: i32, shift: u32| {
            let unit = 1_i32.wrapping_shl(shift);
            step.wrapping_add(bias(step, unit)).wrapping_shr(shift)
        };
        let (u, v) = (round(exact.u, self.sides[0]), round(exact.v, self.sides[1]));
        let packed = (u << 16).wrapping_add((v as i16).into()) as u32;
        Stride { exact, packed }
    }

    /// Draws `len` pixels, at least one, of which the first is `skipped` steps from `at`.
    ///
    /// # Safety
    /// They must be valid to write.
    #[inline(always)]
    pub unsafe fn draw(&self, at: Walk, stride: Stride, skipped: u32, to: *mut u8, len: u32) {
        if !self.is_packed {
            // SAFETY: passed on to the caller.
            return unsafe { self.draw_pieces(at, stride.exact, skipped, to, len) };
        }
        let ([across, down], step) = (self.sides, stride.packed);
        let at = ((at.u >> across) << 16 | (at.v >> down) & 0xFFFF) as u32;
        let (from, at) = (
            self.pixels.as_ptr(),
            at.wrapping_add(skipped.wrapping_mul(step)),
        );
        // SAFETY: any packed place is within the pixels. The rest is passed on to the caller.
        unsafe { self.spans.packed(to, len as usize, from, across, at, step) }
    }

    /// Draws all of a band, which has rows, from a sampler that is packed and not masked. Each
    /// plane is a coordinate at column 0 of the row above, and its slopes across and down.
    ///
    /// # Safety
    /// `to` must start at column 0 of the first row, and the band's pixels be valid to write.
    #[inline(always)]
    pub unsafe fn draw_band(&self, to: Rows, band: Band, [u, v]: [[i32; 3]; 2], stride: Stride) {
        let top =
            |[a, b, c]: [i32; 3], side: u32| [a << (16 - side), b << (16 - side), c << (16 - side)];
        let (from, [across, down]) = (self.pixels.as_ptr(), self.sides);
        let planes = [top(u, across), top(v, down)];
        // SAFETY: any packed place is within the pixels. The rest is passed on to the caller.
        unsafe { (self.spans).band(to, band, from, across, planes, stride.packed) }
    }

    /// Starts anew wherever the line leaves the image.
    #[inline(never)]
    unsafe fn draw_pieces(
        &self,
        at: Walk,
        step: Walk,
        skipped: u32,
        mut to: *mut u8,
        mut len: u32,
    ) {
        let ([width, height], pitch) = (self.sides.map(|side| side << 16), self.sides[0] as usize);
        let moved = |at: i64, step: i32, count: u32| at + i64::from(count) * i64::from(step);
        let (mut u, mut v) = (i64::from(at.u), i64::from(at.v));
        if skipped != 0 {
            (u, v) = (moved(u, step.u, skipped), moved(v, step.v, skipped));
        }
        loop {
            let (x, y) = (wrap(u, width), wrap(v, height));
            let count = steps_inside(y, step.v, height, steps_inside(x, step.u, width, len));
            let offset = (y >> 16) as usize * pitch + (x >> 16) as usize;
            let at = Walk {
                u: x as i32,
                v: y as i32,
            };
            // SAFETY: these steps stay inside the image, and are among the caller's pixels.
            unsafe {
                let start = self.pixels.as_ptr().add(offset).cast_mut();
                (self.spans).walk(to, count as usize, Rows { start, pitch }, at, step);
                to = to.add(count as usize);
            }
            len -= count;
            if len == 0 {
                return;
            }
            (u, v) = (
                moved(x.into(), step.u, count),
                moved(y.into(), step.v, count),
            );
        }
    }
}

/// The logarithm of the least power of two that a side, which is not 0, fits.
#[inline(always)]
fn padded_shift(side: u32) -> u32 {
    ((2 * side - 1) | 1).ilog2()
}

/// The image, tiled to fill sides that are powers of two, with each row repeated to make
/// [`PACKED_ROWS`] rows.
fn tall_copy(image: &Image) -> Box<[u8]> {
    let [width, height] =
        [image.width(), image.height()].map(|side| 1 << padded_shift(side as u32));
    let mut copy = Vec::with_capacity(width * PACKED_ROWS);
    for row in image
        .pixels()
        .chunks(image.width() as usize)
        .cycle()
        .take(height)
    {
        for _ in 0..PACKED_ROWS / height {
            copy.extend_from_slice(row);
            copy.extend_from_slice(&row[..width - row.len()]);
        }
    }
    copy.into()
}
