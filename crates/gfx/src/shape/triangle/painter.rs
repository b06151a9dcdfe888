//! Filling a triangle. Each row is cut to the runs that show, which are filled and then shaded.

use super::depth::{self, DepthBuffer};
use super::mapping::{Affine, Perspective, Row};
use super::outline::{Outline, Plane};
use super::paint::{Fill, Paint};
use super::vertex::Vertex;
use crate::lights::{self, LEVELS};
use crate::shape::Brush;
use crate::texture::{kernel::lit, span::Sampler};
use crate::{Lights, Surface, TRANSPARENT, kernel};
use core::ops::Range;

/// How many pixels of a masked texture are searched for holes at a time.
const BATCH: usize = 128;

impl Surface {
    /// Fills a triangle whose `x` and `y` are places on the surface, to a 16th of a pixel.
    ///
    /// It covers the pixels whose centres are inside, by the rule of
    /// [`fill_polygon`](Self::fill_polygon), so triangles that share a side share no pixel and
    /// leave no gap. With a `depth` buffer, it leaves out the pixels where something nearer was
    /// drawn. For corners in space, use [`draw_face`](Self::draw_face).
    pub fn draw_triangle(
        &mut self,
        corners: &[Vertex; 3],
        paint: &Paint,
        depth: Option<&mut DepthBuffer>,
    ) {
        let outline = Outline::new(corners);
        if outline.area == 0 || paint.is_one_sided && outline.area < 0 {
            return;
        }
        let [a, b, c] = corners;
        let (mut fill, mut lights) = (paint.fill, paint.lights);
        // One shade is one table, which the fill can apply as it goes.
        if let Some(all) = lights.filter(|_| a.shade == b.shade && b.shade == c.shade) {
            let table = all.table(a.shade.into());
            match &mut fill {
                Fill::Flat(color) => (*color, lights) = (lit(Some(table), *color), None),
                Fill::Affine(texture) | Fill::Perspective(texture) if texture.light.is_none() => {
                    (texture.light, lights) = (Some(table), None);
                }
                _ => {}
            }
        }
        let (width, height) = (self.width(), self.height());
        let color = if let Fill::Flat(color) = fill {
            color
        } else {
            0
        };
        let Some(brush) = Brush::new(self, outline.bounds(), color) else {
            return;
        };
        let is_plain = lights.is_none() && depth.is_none();
        let source = match fill {
            Fill::Flat(_) if is_plain => return fill_flat(&outline, &brush),
            Fill::Flat(_) => Source::Flat,
            Fill::Ramp(first, last) => {
                let (first, last) = (i32::from(first), i32::from(last));
                let color = |corner: &Vertex| {
                    (first << 16) + 0x8000 + i32::from(corner.shade) * 257 * (last - first)
                };
                Source::Ramp(outline.plane([color(a), color(b), color(c)]))
            }
            Fill::Affine(texture) | Fill::Perspective(texture) => {
                let Some(sampler) = Sampler::new(&texture) else {
                    return;
                };
                if let Fill::Perspective(_) = fill {
                    Source::Perspective(sampler, Perspective::new(&outline, corners))
                } else {
                    let mapping = Affine::new(&outline, corners, &sampler);
                    if is_plain {
                        return fill_affine(&outline, &brush, &sampler, &mapping);
                    }
                    Source::Affine(sampler, mapping)
                }
            }
        };
        let level = |corner: &Vertex| lights::level(corner.shade);
        let mut painter = Painter {
            brush: &brush,
            source: &source,
            shading: lights.map(|lights| (outline.plane([level(a), level(b), level(c)]), lights)),
            depth: depth.map(|buffer| {
                let plane = outline.plane([a, b, c].map(depth::nearness));
                (plane, buffer.sized(width, height))
            }),
        };
        match &source {
            Source::Affine(sampler, _) | Source::Perspective(sampler, _)
                if sampler.is_masked && !is_plain =>
            {
                painter.fill_around_holes(&outline, &sampler.plain());
            }
            _ => painter.fill(&outline),
        }
    }
}

/// Gives `draw` each row and its visible columns, unless there are none.
#[inline(always)]
fn visible_rows(outline: &Outline, brush: &Brush, mut draw: impl FnMut(Row, Range<i32>)) {
    outline.rows(brush.area, |y, left, end| {
        let columns = left.max(brush.area.left)..end.min(brush.area.right);
        if columns.start < columns.end {
            let start = left.max(0);
            draw(Row { y, start, end }, columns);
        }
    });
}

#[inline(never)]
fn fill_flat(outline: &Outline, brush: &Brush) {
    let mut row = brush.row(brush.area.top);
    outline.rows(brush.area, |_, left, right| {
        // SAFETY: the rows are those of the area, in order.
        unsafe { brush.run_in(row, left, right) };
        row = row.wrapping_add(brush.rows.pitch);
    });
}

#[inline(never)]
fn fill_affine(outline: &Outline, brush: &Brush, sampler: &Sampler, mapping: &Affine) {
    visible_rows(outline, brush, |row, columns| {
        let to = brush.row(row.y).wrapping_add(columns.start as usize);
        // SAFETY: the columns are within the brush's area.
        unsafe { mapping.draw(sampler, row, columns, to) }
    });
}

enum Source<'a> {
    Flat,
    Ramp(Plane),
    Affine(Sampler<'a>, Affine),
    Perspective(Sampler<'a>, Perspective),
}

/// Draws any kind of triangle. The columns that it is given are visible, and not empty.
struct Painter<'a> {
    brush: &'a Brush<'a>,
    source: &'a Source<'a>,
    shading: Option<(Plane, &'a Lights)>,
    depth: Option<(Plane, &'a mut [i32])>,
}

impl Painter<'_> {
    #[inline(never)]
    fn fill(&mut self, outline: &Outline) {
        visible_rows(outline, self.brush, |row, columns| {
            self.fill_nearest(row, columns);
        });
    }

    /// A hole must be neither shaded nor noted as near, so `plain` finds them first.
    #[inline(never)]
    fn fill_around_holes(&mut self, outline: &Outline, plain: &Sampler) {
        let mut pixels = [0; BATCH];
        visible_rows(outline, self.brush, |row, columns| {
            for mut x in columns.clone().step_by(BATCH) {
                let batch = x..columns.end.min(x + BATCH as i32);
                let (len, to) = (batch.len(), pixels.as_mut_ptr());
                // SAFETY: the batch fits the pixels.
                unsafe {
                    match self.source {
                        Source::Affine(_, mapping) => mapping.draw(plain, row, batch, to),
                        Source::Perspective(_, mapping) => mapping.draw(plain, row, batch, to),
                        Source::Flat | Source::Ramp(_) => {}
                    }
                }
                let mut rest = &pixels[..len];
                while let Some(&first) = rest.first() {
                    let run = match first {
                        TRANSPARENT => kernel::leading::<true>(rest),
                        _ => kernel::leading::<false>(rest),
                    };
                    if first != TRANSPARENT {
                        self.fill_nearest(row, x..x + run as i32);
                    }
                    (x, rest) = (x + run as i32, &rest[run..]);
                }
            }
        });
    }

    #[inline(always)]
    fn fill_nearest(&mut self, row: Row, columns: Range<i32>) {
        let (brush, source, shading) = (self.brush, self.source, &self.shading);
        let Some((plane, buffer)) = &mut self.depth else {
            return fill_run(brush, source, shading, row, columns);
        };
        let others = &mut buffer[row.y as usize * brush.rows.pitch..][..columns.end as usize];
        let (mut own, mut x) = (plane.at(columns.start, row.y), columns.start as usize);
        while let Some(&other) = others.get(x) {
            if own < other {
                x = depth::pass::<true>(others, x, &mut own, plane.across);
            } else {
                let first = x as i32;
                x = depth::pass::<false>(others, x, &mut own, plane.across);
                fill_run(brush, source, shading, row, first..x as i32);
            }
        }
    }
}

#[inline(always)]
fn fill_run(
    brush: &Brush,
    source: &Source,
    shading: &Option<(Plane, &Lights)>,
    row: Row,
    columns: Range<i32>,
) {
    let (x, len) = (columns.start, (columns.end - columns.start) as usize);
    let to = brush.row(row.y).wrapping_add(x as usize);
    // SAFETY: a painter's columns are within the brush's area, and the brush has the surface.
    let pixels = || unsafe { core::slice::from_raw_parts_mut(to, len) };
    // SAFETY: as above.
    unsafe {
        match source {
            Source::Flat => brush.paint(to, len),
            Source::Ramp(plane) => ramp(pixels(), plane.at(x, row.y), plane.across),
            Source::Affine(sampler, mapping) => mapping.draw(sampler, row, columns, to),
            Source::Perspective(sampler, mapping) => mapping.draw(sampler, row, columns, to),
        }
    }
    if let Some((plane, lights)) = shading {
        shade(pixels(), plane.at(x, row.y), plane.across, lights);
    }
}

#[inline(never)]
fn ramp(pixels: &mut [u8], color: i32, step: i32) {
    each_pixel(pixels, color, step, |_, color| (color >> 16) as u8);
}

#[inline(never)]
fn shade(pixels: &mut [u8], level: i32, step: i32, lights: &Lights) {
    each_pixel(pixels, level, step, |pixel, level| {
        lights.0[(level >> 16) as usize % LEVELS][usize::from(pixel)]
    });
}

#[inline(always)]
fn each_pixel(pixels: &mut [u8], mut value: i32, step: i32, change: impl Fn(u8, i32) -> u8) {
    let mut next = pixels.as_mut_ptr();
    kernel::repeat(pixels.len(), || {
        // SAFETY: this runs once for each pixel.
        unsafe {
            next.write(change(next.read(), value));
            next = next.add(1);
        }
        value = value.wrapping_add(step);
    });
}
