//! The runs of pixels in an image that are not transparent.

use crate::kernel::Rows;
use crate::{Image, TRANSPARENT};
use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

/// Columns `start..end` of row `y`.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: u16,
    pub end: u16,
    pub y: u16,
    /// Where the row starts among the image's pixels.
    pub row: u32,
}

pub(crate) struct Spans {
    /// Row by row, from the left.
    all: Box<[Span]>,
    /// Where each row's begin, and the last one's end.
    row_starts: Box<[u32]>,
    /// Whether no pixel is transparent.
    pub is_solid: bool,
}

impl Spans {
    pub fn new(image: &Image) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let mut all = Vec::with_capacity(height);
        let mut row_starts = Vec::with_capacity(height + 1);
        let mut drawn = 0;
        for y in 0..height {
            row_starts.push(all.len() as u32);
            for run in runs(&image.pixels()[y * width..][..width], |it| {
                it != TRANSPARENT
            }) {
                drawn += run.len();
                all.push(Span {
                    start: run.start as u16,
                    end: run.end as u16,
                    y: y as u16,
 row: (y * width) as u32,
                });
            }
        }
        row_starts.push(all.len() as u32);
        Self {
            all: all.into(),
            row_starts: row_starts.into(),
            is_solid: drawn == image.pixels().len(),
        }
    }

    pub fn all(&self) -> &[Span] {
        &self.all
    }

    #[inline(always)]
    pub fn in_rows(&self, rows: Range<usize>) -> &[Span] {
        &self.all[self.row_starts[rows.start] as usize..self.row_starts[rows.end] as usize]
    }
}

/// Gives `draw` the source, target and length of what each span has in `columns`. `from` and `to`
/// are the image's corner, in itself and on the target.
#[inline(always)]
pub(crate) fn each_piece(
    spans: &[Span],
    from: *const u8,
    to: Rows,
    columns: Range<usize>,
    draw: impl Fn(*const u8, *mut u8, usize),
) {
    for span in spans {
        let start = usize::from(span.start).max(columns.start);
        let end = usize::from(span.end).min(columns.end);
        if start < end {
            let target = to.start.wrapping_add(usize::from(span.y) * to.pitch + start);
            draw(from.wrapping_add(span.row as usize + start), target, end - start);
        }
    }
}

/// The longest stretches of `row` in which every pixel is wanted.
#[inline(always)]
pub(crate) fn runs(
    row: &[u8],
    is_wanted: impl Fn(u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut rest = row.iter();
    core::iter::from_fn(move || {
        rest.find(|&&pixel| is_wanted(pixel))?;
        let start = row.len() - rest.len() - 1;
        let ended_early = rest.any(|&pixel| !is_wanted(pixel));
        Some(start..row.len() - rest.len() - usize::from(ended_early))
    })
}
