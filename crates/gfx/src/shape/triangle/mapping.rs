//! Which part of a texture each pixel of a triangle shows.

use super::outline::{Outline, Plane};
use super::vertex::Vertex;
use crate::Image;
use crate::kernel::{Rows, Walk};
use crate::side::Band;
use crate::texture::kernel::divide;
use crate::texture::span::{Sampler, Stride};
use core::ops::Range;

/// How far a texture's coordinates are drawn in, so that rounding never shows what lies beyond.
const MARGIN: i32 = 1 << 10;
/// The nearest corner has a weight of 2^30, and no place has less than this.
const LEAST_WEIGHT: i32 = 1 << 16;

/// A row of a triangle, without what is left of the surface. Steps count from its start, so that
/// neither a clip nor another triangle moves a pixel.
#[derive(Clone, Copy)]
pub struct Row {
    pub y: i32,
    pub start: i32,
    pub end: i32,
}

/// The corners' u, and their v.
#[inline(always)]
fn coordinates([a, b, c]: &[Vertex; 3]) -> [[i32; 3]; 2] {
    let inset = |a: i32, b: i32, c: i32| {
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        if most.abs_diff(least) < 2 * MARGIN as u32 {
            return [a, b, c];
        }
        let inset = |value: i32| value.max(least + MARGIN).min(most - MARGIN);
        [inset(a), inset(b), inset(c)]
    };
    [
        inset(a.uv.x.0, b.uv.x.0, c.uv.x.0),
        inset(a.uv.y.0, b.uv.y.0, c.uv.y.0),
    ]
}

/// Whether a triangle shows no repeat of an image.
pub fn stays_inside(corners: &[Vertex; 3], image: &Image) -> bool {
    let (width, height) = ((image.width() as u32) << 16, (image.height() as u32) << 16);
    (corners.iter()).all(|Vertex { uv, .. }| uv.x.0 as u32 <= width && uv.y.0 as u32 <= height)
}

/// Rounds towards zero, so that a row never runs past its end.
#[inline(always)]
fn stride(sampler: &Sampler, u: i32, v: i32) -> Stride {
    sampler.stride(Walk { u, v }, |step, unit| {
        (step >> 31) & unit.wrapping_sub(1)
    })
}

pub struct Affine {
    u: Plane,
    v: Plane,
    stride: Stride,
}

impl Affine {
    #[inline(always)]
    pub fn new(outline: &Outline, corners: &[Vertex; 3], sampler: &Sampler) -> Self {
        let [u, v] = coordinates(corners);
        let (u, v) = (outline.plane(u), outline.plane(v));
        let stride = stride(sampler, u.across, v.across);
        Self { u, v, stride }
    }

    /// See [`Sampler::draw_band`].
    #[inline(always)]
    pub unsafe fn draw_band(&self, sampler: &Sampler, to: Rows, band: Band) {
        let above = band.rows.start - 1;
        let planes = [self.u.at_row(above), self.v.at_row(above)];
        // SAFETY: passed on to the caller.
        unsafe { sampler.draw_band(to, band, planes, self.stride) }
    }

    /// Draws `columns` of a row, which are not empty.
    ///
    /// # Safety
    /// `to` must have room for them.
    #[inline(always)]
    pub unsafe fn draw(&self, sampler: &Sampler, row: Row, columns: Range<i32>, to: *mut u8) {
        let at = Walk {
            u: self.u.at(row.start, row.y),
            v: self.v.at(row.start, row.y),
        };
        let (skipped, len) = (columns.start - row.start, columns.end - columns.start);
        // SAFETY: passed on to the caller.
        unsafe { sampler.draw(at, self.stride, skipped as u32, to, len as u32) }
    }
}

/// The coordinates over the distance change evenly, as does one over the distance: the weight.
pub struct Perspective {
    /// The nearest corner's coordinates, from which the planes count.
    origin: Walk,
    u: Plane,
    v: Plane,
    weight: Plane,
    /// The planes of the coordinates have this many more bits of fraction.
    extra: u32,
    /// A row is drawn in straight pieces of two to this power.
    piece: u32,
}

impl Perspective {
    #[inline(never)]
    pub fn new(outline: &Outline, corners: &[Vertex; 3]) -> Self {
        let distances = corners.each_ref().map(Vertex::distance);
        let nearer = usize::from(distances[1] < distances[0]);
        let nearest = if distances[2] < distances[nearer] {
            2
        } else {
            nearer
        };
        let [u, v] = coordinates(corners);
        let (mut weights, mut products, mut bits) = ([0; 3], [[0; 3]; 2], 0);
        for index in 0..3 {
            let weight = divide(u64::from(distances[nearest]) << 30, distances[index]);
            weights[index] = (weight.unwrap_or(0) as i32).max(LEAST_WEIGHT);
            for (products, values) in products.iter_mut().zip([&u, &v]) {
                let apart = values[index].wrapping_sub(values[nearest]);
                products[index] = i64::from(apart) * i64::from(weights[index]);
                bits |= ((products[index] >> 30) as i32).unsigned_abs();
            }
        }
        let extra = (bits | 1 << 14).leading_zeros().saturating_sub(3);
        let plane = |[a, b, c]: [i64; 3]| {
            let scale = |product: i64| (product >> ((30 - extra) & 31)) as i32;
            outline.plane([scale(a), scale(b), scale(c)])
        };
        // A piece of n pixels strays by n * n / 4 times the weight's change in proportion.
        let (weight, least) = (
            outline.plane(weights),
            weights[0].min(weights[1]).min(weights[2]),
        );
        let strays_little =
            |piece: u32| weight.across.unsigned_abs() <= least as u32 >> (2 * piece - 1);
        Self {
            piece: 4 + u32::from(strays_little(5)) + u32::from(strays_little(6)),
            origin: Walk {
                u: u[nearest],
                v: v[nearest],
            },
            u: plane(products[0]),
            v: plane(products[1]),
            weight,
            extra,
        }
    }

    /// The coordinates at a pixel of the row whose planes start at these values.
    #[inline(never)]
    fn place(&self, starts: &[i32; 3], x: i32) -> (i32, i32) {
        let value =
            |index: usize, plane: &Plane| starts[index].wrapping_add(plane.across.wrapping_mul(x));
        let weight = value(2, &self.weight).max(LEAST_WEIGHT) as u32;
        let distance = divide(1 << 46, weight).unwrap_or(0) as i32;
        let scale = |value: i32| {
            ((i64::from(value) * i64::from(distance)) >> ((16 + self.extra) & 31)) as i32
        };
        (
            self.origin.u.wrapping_add(scale(value(0, &self.u))),
            self.origin.v.wrapping_add(scale(value(1, &self.v))),
        )
    }

    /// Like [`Affine::draw`].
    #[inline(never)]
    pub unsafe fn draw(&self, sampler: &Sampler, row: Row, columns: Range<i32>, to: *mut u8) {
        let piece = 1 << self.piece;
        let mut skipped = (columns.start - row.start) & (piece - 1);
        let (mut x, to) = (
            columns.start - skipped,
            to.wrapping_sub(columns.start as usize),
        );
        let starts = [
            self.u.at(0, row.y),
            self.v.at(0, row.y),
            self.weight.at(0, row.y),
        ];
        let (mut u, mut v) = self.place(&starts, x);
        while x < columns.end {
            // The last piece aims at the row's last pixel, as the planes hold only inside.
            let count = (row.end - 1 - x).min(piece);
            let (at, first) = (Walk { u, v }, x + skipped);
            (u, v) = self.place(&starts, x + count);
            let (across, down) = (u.wrapping_sub(at.u), v.wrapping_sub(at.v));
            let stride = match count {
                _ if count == piece => stride(sampler, across >> self.piece, down >> self.piece),
                2.. => stride(sampler, across / count, down / count),
                _ => stride(sampler, across, down),
            };
            x += piece;
            let (to, len) = (to.wrapping_add(first as usize), columns.end.min(x) - first);
            // SAFETY: the piece is among the columns. The rest is passed on to the caller.
            unsafe { sampler.draw(at, stride, skipped as u32, to, len as u32) };
            skipped = 0;
        }
    }
}
