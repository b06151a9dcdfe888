//! The loops for any processor.

use super::{PLANAR_WIDTH, Run};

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
            let at = y * PLANAR_WIDTH / 4 + column;
            // SAFETY: passed on to the caller.
            unsafe { to.add(at).write(from.add(4 * at).read()) }
        }
    }
}

/// Makes `to` equal `from`, which is as long, and lists the runs that differed. The last may have a
/// word more. Returns how many there are, and their words. There must be room for every other word.
pub fn compare(from: &[u8], to: &mut [u8], runs: &mut [Run]) -> (usize, usize) {
    let (mut count, mut words, mut was_equal) = (0, 0, true);
    for (new, old) in from.chunks_exact(4).zip(to.chunks_exact_mut(4)) {
        let is_equal = new == old;
        if !is_equal {
            old.copy_from_slice(new);
            if was_equal {
                (runs[count], count) = (Run::of(&old[..0]), count + 1);
            }
            (runs[count - 1].words, words) = (runs[count - 1].words + 1, words + 1);
        }
        was_equal = is_equal;
    }
    (count, words)
}

/// Copies whole runs of `from` to the same places in `to`, for fewer than `words` in all, and while
/// they start less than `limit` past `top`, counting in 16 bits. Returns how many, and the words left.
pub unsafe fn send(
    runs: &[Run],
    from: &[u8],
    to: &mut [u8],
    top: usize,
    limit: u16,
    mut words: usize,
) -> (usize, usize) {
    let mut count = 0;
    while runs[count].words < words && (runs[count].address.wrapping_sub(top) as u16) < limit {
        let part = runs[count].within(from);
        to[part.clone()].copy_from_slice(&from[part]);
        (words, count) = (words - runs[count].words, count + 1);
    }
    (count, words)
}

/// For each address, copies four bytes there in a plane, from every fourth at four times that address.
pub unsafe fn gather_groups(addresses: &[u16], from: *const u8, to: *mut u8) {
    for at in addresses.iter().map(|&address| usize::from(address)) {
        // SAFETY: passed on to the caller.
        unsafe { gather_plane::<4>(from.add(4 * at), to.add(at), 1) }
    }
}
