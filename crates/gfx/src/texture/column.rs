//! Columns. They read the image's diagonal flip, in which a column's pixels adjoin and its spans
//! are the parts to draw.

use super::Texture;
use super::kernel::{self, Light, Step};
use crate::kernel::Rows;
use crate::spans::Span;
use crate::surface::Edges;
use crate::{Flip, Image, Surface};
use core::ops::Range;
use mode13_core::math::Fixed;

/// Drawing a run by itself costs as much as testing this many pixels for holes.
const PIXELS_A_RUN: usize = 32;

impl Surface {
    /// Stretches column `u` of a texture over `rows` of column `x`: one slice of a wall.
    ///
    /// The pixels are those that [`draw_scaled`](Self::draw_scaled) would pick. The image keeps a
    /// copy of itself in the order of its columns.
    #[inline(always)]
    pub fn draw_column<'a>(
        &mut self,
        texture: impl Into<Texture<'a>>,
        u: i32,
        x: i32,
        rows: Range<i32>,
    ) {
        self.stretch_column(&texture.into(), u, x, rows);
    }

    /// Like [`draw_column`](Self::draw_column), for a wall on which the texture repeats or slides.
    /// The first of `rows` shows the texture's row `v`, and each is `step` further than the last.
    #[inline(always)]
    pub fn draw_column_tiled<'a>(
        &mut self,
        texture: impl Into<Texture<'a>>,
        u: i32,
        x: i32,
        rows: Range<i32>,
        v: Fixed,
        step: Fixed,
    ) {
        self.tile_column(&texture.into(), u, x, rows, v.0, step.0);
    }

    #[inline(never)]
    fn stretch_column(&mut self, texture: &Texture, u: i32, x: i32, rows: Range<i32>) {
        if let Some(source) = Source::of(texture, u)
            && let Some(target) = Target::new(self, x, &rows)
        {
            let size = rows.end.wrapping_sub(rows.start) as u32;
            source.stretch(0..source.len, &target, size);
        }
    }

    #[inline(never)]
    fn tile_column(
        &mut self,
        texture: &Texture,
        u: i32,
        x: i32,
        rows: Range<i32>,
        v: i32,
        step: i32,
    ) {
        if let Some(source) = Source::of(texture, u)
            && let Some(target) = Target::new(self, x, &rows)
        {
            source.tile(&target, v, step);
        }
    }

    /// Stretches rows `part` of column `u` over `size` rows from `top`, unless the image lacks any.
    #[inline(never)]
    pub(crate) fn scale_column(
        &mut self,
        image: &Image,
        u: i32,
        part: Range<u32>,
        x: i32,
        top: i32,
        size: i32,
    ) {
        if let Some(source) = Source::of(&Texture::new(image), u)
            && part.start < part.end
            && part.end <= source.len
            && let Some(target) = Target::new(self, x, &(top..top.saturating_add(size)))
        {
            source.stretch(part, &target, size as u32);
        }
    }
}

/// The visible pixels of a column of the surface, which are noted as changed.
struct Target {
    rows: Rows,
    /// How many rows above them are clipped.
    skipped: u32,
    /// At least 1.
    len: u32,
}

impl Target {
    #[inline(always)]
    fn new(surface: &mut Surface, x: i32, rows: &Range<i32>) -> Option<Self> {
        let clip = surface.clip;
        let (top, bottom) = (rows.start.max(clip.top), rows.end.min(clip.bottom));
        (x >= clip.left && x < clip.right && top < bottom).then(|| Self {
            rows: surface.change(Edges {
                left: x,
                top,
                right: x + 1,
                bottom,
            }),
            skipped: top.wrapping_sub(rows.start) as u32,
            len: (bottom - top) as u32,
        })
    }

    /// The rows from the `index`th.
    #[inline(always)]
    fn below(&self, index: u32) -> Rows {
        let Rows { start, pitch } = self.rows;
        let start = start.wrapping_add(index as usize * pitch);
        Rows { start, pitch }
    }
}

/// A column of an image.
#[derive(Clone, Copy)]
struct Source<'a> {
    flipped: &'a Image,
    u: usize,
    pixels: *const u8,
    /// At least 1.
    len: u32,
    light: Light<'a>,
    is_solid: bool,
}

impl<'a> Source<'a> {
    #[inline(always)]
    fn of(texture: &Texture<'a>, mut u: i32) -> Option<Self> {
        let flipped = texture.image.flipped(Flip::DIAGONAL);
        if u as u32 >= flipped.height() as u32 {
            core::hint::cold_path();
            u = u.checked_rem_euclid(flipped.height())?;
        }
        let (u, len) = (u as usize, flipped.width() as u32);
        (len != 0).then(|| Self {
            flipped,
            u,
            pixels: flipped.pixels().as_ptr().wrapping_add(u * len as usize),
            len,
            light: texture.light,
            is_solid: texture.is_opaque || flipped.spans().is_solid,
        })
    }

    /// The runs of pixels that are not transparent.
    #[inline(always)]
    fn runs(&self) -> &[Span] {
        self.flipped.spans().in_rows(self.u..self.u + 1)
    }

    /// Stretches `part`, which is within the column and not empty, over `size` places. The
    /// target's are among them.
    #[inline(always)]
    fn stretch(self, part: Range<u32>, target: &Target, size: u32) {
        let (own, visible) = (part.end - part.start, target.skipped);
        let pixels = self.pixels.wrapping_add(part.start as usize);
        if !(1..=0xFFFF).contains(&size) {
            core::hint::cold_path();
            let still = Step {
                whole: 0,
                fraction: 0,
            };
            for index in 0..target.len {
                let v = kernel::divide(u64::from(visible + index) * u64::from(own), size);
                let from = pixels.wrapping_add(v.unwrap_or(0) as usize);
                // SAFETY: the place is below `size`, so `v` is below `own`.
                unsafe { self.draw(!self.is_solid, target.below(index), 1, from, 0, still) };
            }
            return;
        }
        let Step { whole, fraction } = Step::stretching(own, size);
        let draw = |masked: bool, place: u32, to: Rows, len: u32| {
            let moved = u64::from(place) * u64::from(fraction);
            let from = pixels.wrapping_add((place * whole + (moved >> 32) as u32) as usize);
            // SAFETY: the places are the target's, and below `size`, so they show pixels of `part`.
            unsafe {
                self.draw(
                    masked,
                    to,
                    len,
                    from,
                    moved as u32,
                    Step { whole, fraction },
                )
            }
        };
        if self.is_solid {
            return draw(false, visible, target.rows, target.len);
        }
        let runs = self.runs();
        if runs.len() * PIXELS_A_RUN > target.len as usize {
            return draw(true, visible, target.rows, target.len);
        }
        let first_showing = |v: u16| (u32::from(v).saturating_sub(part.start) * size).div_ceil(own);
        for run in runs {
            let first = first_showing(run.start).max(visible);
            let end = first_showing(run.end).min(visible + target.len);
            if first < end {
                draw(false, first, target.below(first - visible), end - first);
            }
        }
    }

    #[inline(always)]
    fn tile(self, target: &Target, v: i32, step: i32) {
        let (period, mut done) = (self.len << 16, 0);
        let mut v = super::wrap(
            i64::from(v) + i64::from(target.skipped) * i64::from(step),
            period,
        );
        let stride = Step {
            whole: (step >> 16) as u32,
            fraction: (step << 16) as u32,
        };
        // Each round goes as far as the texture's end.
        loop {
            let len = super::steps_inside(v, step, period, target.len - done);
            let from = self.pixels.wrapping_add((v >> 16) as usize);
            // SAFETY: these steps stay inside the column and the target.
            unsafe {
                self.draw(
                    !self.is_solid,
                    target.below(done),
                    len,
                    from,
                    v << 16,
                    stride,
                )
            };
            done += len;
            if done == target.len {
                return;
            }
            v = super::wrap(i64::from(v) + i64::from(len) * i64::from(step), period);
        }
    }

    /// See [`kernel::column`].
    #[inline(always)]
    unsafe fn draw(self, masked: bool, to: Rows, len: u32, from: *const u8, at: u32, step: Step) {
        // SAFETY: passed on to the caller.
        unsafe {
            match masked {
                false => kernel::column::<false>(to, len as usize, self.light, from, at, step),
                true => kernel::column::<true>(to, len as usize, self.light, from, at, step),
            }
        }
    }
}
