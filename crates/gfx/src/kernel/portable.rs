//! The kernels for any processor. No width, height or count that they take is zero.

use super::{Line, Rows, Walk};
use crate::spans::Span;

/// Copies rectangles of one width.
pub struct RectCopier {
    width: usize,
    from_pitch: usize,
    to_pitch: usize,
}

impl RectCopier {
    pub fn new(width: usize, from_pitch: usize, to_pitch: usize) -> Self {
        Self {
            width,
            from_pitch,
            to_pitch,
        }
    }

    pub unsafe fn copy(&self, from: *const u8, to: *mut u8, height: usize) {
        for y in 0..height {
            // SAFETY: passed on to the caller.
            unsafe {
                to.add(y * self.to_pitch)
                    .copy_from(from.add(y * self.from_pitch), self.width)
            }
        }
    }
}

pub unsafe fn fill_rect(to: Rows, width: usize, height: usize, color: u8) {
    for y in 0..height {
        // SAFETY: passed on to the caller.
        unsafe { to.start.add(y * to.pitch).write_bytes(color, width) }
    }
}

/// Copies columns `left..right` of each span, to where its image's corner is `to`.
/// `right` is `usize::MAX` if that side is not cut.
pub unsafe fn copy_spans(spans: &[Span], to: Rows, left: usize, right: usize) {
    // SAFETY: passed on to the caller.
    crate::spans::each_piece(spans, to, left..right, |from, to, len| unsafe {
        to.copy_from(from, len);
    });
}

pub unsafe fn line(line: &Line<i32>, to: *mut u8, count: usize, color: u8) {
    // SAFETY: passed on to the caller.
    unsafe { line.plot(to, count, color) }
}

/// Copies the pixels at `columns` of a row to consecutive places, in `rows[0]` rows `rows[1]` apart.
pub unsafe fn stretch(from: *const u8, columns: &[u16], to: *mut u8, rows: &[usize; 2]) {
    for y in 0..rows[0] {
        for (x, &column) in columns.iter().enumerate() {
            // SAFETY: passed on to the caller.
            unsafe {
                to.add(y * rows[1] + x)
                    .write(from.add(column.into()).read())
            }
        }
    }
}

/// Draws the pixels along straight walks through an image, but for transparent ones.
pub struct Sampler(Rows, Walk);

impl Sampler {
    pub fn new(image: Rows, step: Walk) -> Self {
        Self(image, step)
    }

    pub unsafe fn draw(&mut self, mut at: Walk, to: *mut u8, len: usize) {
        let Self(image, step) = self;
        for index in 0..len {
            let offset = (at.v >> 16) as usize * image.pitch + (at.u >> 16) as usize;
            // SAFETY: passed on to the caller.
            unsafe {
                match image.start.add(offset).read() {
                    crate::TRANSPARENT => {}
                    pixel => to.add(index).write(pixel),
                }
            }
            at.u += step.u;
            at.v += step.v;
        }
    }
}

/// How many pixels at the start are transparent, or with `TRANSPARENT` false, are not.
pub fn leading<const TRANSPARENT: bool>(pixels: &[u8]) -> usize {
    let is_alike = |&&pixel: &&u8| (pixel == crate::TRANSPARENT) == TRANSPARENT;
    pixels.iter().take_while(is_alike).count()
}
