//! Filling a triangle. Each row is cut to the runs that show, which are filled and then shaded.

use super::depth::DepthBuffer;
use super::mapping::{Affine, Perspective, Row, stays_inside};
use super::outline::{Outline, Plane};
use super::paint::{Fill, Paint};
use super::vertex::Vertex;
use crate::kernel::Rows;
use crate::lights::{self, LEVELS};
use crate::shape::Brush;
use crate::side::Band;
use crate::texture::kernel::{pass, ramp, shade};
use crate::texture::span::Sampler;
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
                Fill::Flat(color) => (*color, lights) = (table[usize::from(*color)], None),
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
        let bounds = outline.bounds();
        let Some(brush) = Brush::new(self, bounds, color) else {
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
                let plane = outline.plane([color(a), color(b), color(c)]);
                if is_plain {
                    return fill_ramp(&outline, &brush, &plane);
                }
                Source::Ramp(plane)
            }
            Fill::Affine(texture) | Fill::Perspective(texture) => {
                let Some(sampler) = Sampler::new(&texture, || stays_inside(corners, texture.image))
                else {
                    return;
                };
                if let Fill::Perspective(_) = fill {
                    Source::Perspective(sampler, Perspective::new(&outline, corners))
                } else {
                    let mapping = Affine::new(&outline, corners, &sampler);
                    let is_whole = bounds.width() == brush.area.width();
                    if is_plain && is_whole && sampler.is_packed && !sampler.is_masked {
                        return outline.bands(&brush.area, &mut |band| {
                            let (start, pitch) = (brush.row(band.rows.start), brush.rows.pitch);
                            // SAFETY: the rows are the brush's, and no side leaves the bounds.
                            unsafe { mapping.draw_band(&sampler, Rows { start, pitch }, band) }
                        });
                    }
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
                let plane = outline.plane([a, b, c].map(|corner| buffer.nearness(corner)));
                (
                    plane,
                    buffer.lend(width, height, brush.area.top..brush.area.bottom),
                )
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

/// Gives `draw` each row, its visible columns and the address of the first, unless there are none.
#[inline(always)]
fn visible_rows(outline: &Outline, brush: &Brush, mut draw: impl FnMut(Row, Range<i32>, *mut u8)) {
    outline.bands(&brush.area, &mut |Band { left, right, rows }| {
        let mut pixels = brush.row(rows.start);
        for y in rows {
            let (mut start, end) = (left.step(), right.step());
            let mut columns = start..end;
            if start < brush.area.left {
                core::hint::cold_path();
                (start, columns.start) = (start.max(0), brush.area.left);
            }
            if end > brush.area.right {
                core::hint::cold_path();
                columns.end = brush.area.right;
            }
            if columns.start < columns.end {
                let to = pixels.wrapping_add(columns.start as usize);
                draw(Row { y, start, end }, columns, to);
            }
            pixels = pixels.wrapping_add(brush.rows.pitch);
        }
    });
}

fn fill_flat(outline: &Outline, brush: &Brush) {
    // SAFETY: the columns are within the brush's area.
    visible_rows(outline, brush, |_, columns, to| unsafe {
        brush.paint(to, (columns.end - columns.start) as usize);
    });
}

fn fill_ramp(outline: &Outline, brush: &Brush, plane: &Plane) {
    // SAFETY: the columns are within the brush's area.
    visible_rows(outline, brush, |row, Range { start, end }, to| unsafe {
        ramp(
            to,
            (end - start) as usize,
            plane.at(start, row.y),
            plane.across,
        );
    });
}

fn fill_affine(outline: &Outline, brush: &Brush, sampler: &Sampler, mapping: &Affine) {
    // SAFETY: the columns are within the brush's area.
    visible_rows(outline, brush, |row, columns, to| unsafe {
        mapping.draw(sampler, row, columns, to);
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
        visible_rows(outline, self.brush, |row, columns, _| {
            self.fill_nearest(row, columns);
        });
    }

    /// A hole must be neither shaded nor noted as near, so `plain` finds them first.
    #[inline(never)]
    fn fill_around_holes(&mut self, outline: &Outline, plain: &Sampler) {
        let mut pixels = [0; BATCH];
        visible_rows(outline, self.brush, |row, columns, _| {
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
        let (mut x, offset) = (columns.start, row.y as usize * brush.rows.pitch);
        while x < columns.end {
            let (own, len) = (plane.at(x, row.y), (columns.end - x) as usize);
            // SAFETY: the columns are within the surface, and the buffer has its size.
            unsafe {
                let others = buffer.as_mut_ptr().add(offset + x as usize);
                if own < *others {
                    x += pass::<true>(others, len, own, plane.across) as i32;
                } else {
                    let first = x;
                    x += pass::<false>(others, len, own, plane.across) as i32;
                    fill_run(brush, source, shading, row, first..x);
                }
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
    // SAFETY: a painter's columns are within the brush's area, and the levels have tables.
    unsafe {
        match source {
            Source::Flat => brush.paint(to, len),
            Source::Ramp(plane) => ramp(to, len, plane.at(x, row.y), plane.across),
            Source::Affine(sampler, mapping) => mapping.draw(sampler, row, columns, to),
            Source::Perspective(sampler, mapping) => mapping.draw(sampler, row, columns, to),
        }
        if let Some((plane, lights)) = shading {
            let (mut level, mut step) = (plane.at(x, row.y), plane.across);
            let last = i64::from(level) + i64::from(step) * i64::from(len as i32 - 1);
            // Only the rounding of a triangle that is many screens wide can leave the tables.
            if (last | i64::from(level)) as u64 >= (LEVELS as u64) << 16 {
                (level, step) = (level.clamp(0, lights::level(u8::MAX)), 0);
            }
            shade(to, len, &lights.0[..], level, step);
        }
    }
}
