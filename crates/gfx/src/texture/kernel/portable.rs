//! The kernels for any processor. No count that they take is zero.

use super::{Light, Step};
use crate::TRANSPARENT;
use crate::kernel::{Rows, Walk};
use crate::side::Band;

/// The quotient, unless it does not fit.
pub fn divide(value: u64, divisor: u32) -> Option<u32> {
    value.checked_div(divisor.into())?.try_into().ok()
}

/// Draws `len` pixels downwards. The first is from `fraction` past `from`.
pub unsafe fn column<const MASKED: bool>(
    to: Rows,
    len: usize,
    light: Light,
    from: *const u8,
    fraction: u32,
    step: Step,
) {
    let step = i64::from(step.whole as i32) << 32 | i64::from(step.fraction);
    for index in 0..len {
        let offset = (i64::from(fraction) + index as i64 * step) >> 32;
        // SAFETY: passed on to the caller.
        unsafe {
            Spans::new(light, MASKED)
                .put(from.offset(offset as isize), to.start.add(index * to.pitch));
        }
    }
}

/// The whole part of a 16.16 number after some steps.
fn stepped(start: i32, step: i32, count: usize) -> u8 {
    (start.wrapping_add(step.wrapping_mul(count as i32)) >> 16) as u8
}

/// Draws a colour that changes evenly.
pub unsafe fn ramp(to: *mut u8, len: usize, color: i32, step: i32) {
    for index in 0..len {
        // SAFETY: passed on to the caller.
        unsafe { to.add(index).write(stepped(color, step, index)) };
    }
}

/// Puts each pixel through the table for a level that changes evenly. There must be one.
pub unsafe fn shade(to: *mut u8, len: usize, tables: &[[u8; 256]], level: i32, step: i32) {
    for index in 0..len {
        let table = &tables[usize::from(stepped(level, step, index))];
        // SAFETY: passed on to the caller.
        unsafe { *to.add(index) = table[usize::from(*to.add(index))] };
    }
}

/// Counts the pixels at the start of a row of a depth buffer that are `HIDDEN`, or else those that
/// are not, whose nearness it stores.
pub unsafe fn pass<const HIDDEN: bool>(
    row: *mut i32,
    len: usize,
    mut own: i32,
    step: i32,
) -> usize {
    for index in 0..len {
        // SAFETY: passed on to the caller.
        let other = unsafe { &mut *row.add(index) };
        if (own < *other) != HIDDEN {
            return index;
        }
        *other = own.max(*other);
        own = own.wrapping_add(step);
    }
    len
}

/// Draws pixels along a row.
#[derive(Clone, Copy)]
pub struct Spans<'a> {
    light: Light<'a>,
    masked: bool,
}

impl<'a> Spans<'a> {
    pub fn new(light: Light<'a>, masked: bool) -> Self {
        Self { light, masked }
    }

    unsafe fn put(self, from: *const u8, to: *mut u8) {
        // SAFETY: passed on to the caller.
        unsafe {
            let pixel = from.read();
            if !self.masked || pixel != TRANSPARENT {
                to.write(self.light.map_or(pixel, |table| table[usize::from(pixel)]));
            }
        }
    }

    /// Reads 256 rows of `1 << shift` pixels. The column is in the top bits of `at`, and the row
    /// in its second byte.
    pub unsafe fn packed(
        self,
        to: *mut u8,
        len: usize,
        from: *const u8,
        shift: u32,
        mut at: u32,
        step: u32,
    ) {
        for index in 0..len {
            let offset = (at >> 8 & 255) << shift | at >> 16 >> (16 - shift);
            // SAFETY: passed on to the caller.
            unsafe { self.put(from.add(offset as usize), to.add(index)) };
            at = at.wrapping_add(step);
        }
    }

    /// Like [`packed`](Self::packed) for each row of a band, unmasked. `to` starts at column 0 of
    /// the first. The planes of u and v have them in their top bits, and start a row above that.
    pub unsafe fn band(
        self,
        to: Rows,
        band: Band,
        from: *const u8,
        shift: u32,
        planes: [[i32; 3]; 2],
        step: u32,
    ) {
        for y in 0..band.rows.len() {
            let (left, right) = (band.left.step(), band.right.step());
            let [u, v] = planes.map(|[start, across, down]| {
                let moved = across
                    .wrapping_mul(left)
                    .wrapping_add(down.wrapping_mul(y as i32 + 1));
                start.wrapping_add(moved) as u32 >> 16
            });
            let to = to.start.wrapping_add(y * to.pitch + left as usize);
            let len = usize::try_from(right - left).expect("the sides do not cross");
            // SAFETY: passed on to the caller.
            unsafe { self.packed(to, len, from, shift, u << 16 | v, step) };
        }
    }

    /// Reads along a line that stays inside an image. Only the fractions of `at` count, and
    /// `from` starts at its pixel.
    pub unsafe fn walk(self, to: *mut u8, len: usize, from: Rows, at: Walk, step: Walk) {
        for index in 0..len {
            let [u, v] = [(at.u, step.u), (at.v, step.v)]
                .map(|(at, step)| (i64::from(at & 0xFFFF) + index as i64 * i64::from(step)) >> 16);
            let offset = (v * from.pitch as i64 + u) as isize;
            // SAFETY: passed on to the caller.
            unsafe { self.put(from.start.offset(offset), to.add(index)) };
        }
    }
}
