//! The runs of pixels in an image that are not transparent.

use crate::Image;
use crate::kernel::{self, Rows};
use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

/// Columns `start..end` of row `y`.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: u16,
    pub end: u16,
    pub y: u16,
    /// The row's first pixel.
    pub row: *const u8,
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
            let row = &image.pixels()[y * width..][..width];
            let mut start = kernel::leading::<true>(row);
            while start < width {
                let end = start + kernel::leading::<false>(&row[start..]);
                drawn += end - start;
                all.push(Span {
                    start: start as u16,
                    end: end as u16,
                    y: y as u16,
                    row: row.as_ptr(),
                });
                start = end + kernel::leading::<true>(&row[end..]);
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
        let starts = &self.row_starts[rows.start..=rows.end];
        let (start, end) = (starts[0] as usize, self.row_starts[rows.end] as usize);
        // SAFETY: the row starts ascend, up to the number of spans.
        unsafe { self.all.get_unchecked(start..end) }
    }
}

/// Gives `draw` the source, target and length of what each span has in `columns`. `to` is where
/// the image's corner goes.
#[inline(always)]
pub(crate) fn each_piece(
    spans: &[Span],
    to: Rows,
    columns: Range<usize>,
    draw: impl Fn(*const u8, *mut u8, usize),
) {
    for span in spans {
        let start = usize::from(span.start).max(columns.start);
        let end = usize::from(span.end).min(columns.end);
        if start < end {
            let target = to
                .start
                .wrapping_add(usize::from(span.y) * to.pitch + start);
            draw(span.row.wrapping_add(start), target, end - start);
        }
    }
}
