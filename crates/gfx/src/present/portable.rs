//! The presenter's innermost loops on any processor.

use super::PITCH;

pub fn equal_prefix<T: super::Word>(a: &[T], b: &[T]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

pub unsafe fn copy_columns(from: *const u8, to: *mut u8, count: usize) {
    // SAFETY: passed on to the caller.
    unsafe { to.copy_from_nonoverlapping(from, 4 * count) }
}

pub unsafe fn gather_plane<const COLUMNS: usize>(from: *const u8, to: *mut u8, height: usize) {
    for y in 0..height {
        for column in 0..COLUMNS {
            let at = y * PITCH / 4 + column;
            // SAFETY: passed on to the caller.
            unsafe { to.add(at).write(from.add(4 * at).read()) }
        }
    }
}
