//! The kernels for any processor.

use super::{Rows, Walk};

pub unsafe fn copy(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: passed on to the caller.
    unsafe { to.copy_from_nonoverlapping(from, len) }
}

pub unsafe fn copy_rect(from: Rows, to: Rows, width: usize, height: usize) {
    for y in 0..height {
        // SAFETY: passed on to the caller.
        unsafe {
            copy(
                from.start.add(y * from.pitch),
                to.start.add(y * to.pitch),
                width,
            )
        }
    }
}

pub unsafe fn fill_rect(to: Rows, width: usize, height: usize, color: u8) {
    for y in 0..height {
        // SAFETY: passed on to the caller.
        unsafe { to.start.add(y * to.pitch).write_bytes(color, width) }
    }
}

pub unsafe fn gather(from: *const u8, columns: &[u16], to: *mut u8) {
    for (index, &column) in columns.iter().enumerate() {
        // SAFETY: passed on to the caller.
        unsafe { to.add(index).write(from.add(column.into()).read()) }
    }
}

pub struct Sampler(Rows, Walk);

impl Sampler {
    pub fn new(image: Rows, step: Walk) -> Self {
        Self(image, step)
    }

    pub unsafe fn draw(&self, mut at: Walk, to: *mut u8, len: usize) {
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
