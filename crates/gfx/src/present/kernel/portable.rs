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

/// Makes `to` equal `from`, which is as long, and lists the runs that differed. Returns how many there
/// are, and their words. The last word must be equal, and there must be room for every other one.
pub unsafe fn compare(from: &[u8], to: &mut [u8], runs: &mut [Run]) -> (usize, usize) {
    let (mut count, mut words, mut was_equal) = (0, 0, true);
    for (new, old) in from.chunks_exact(4).zip(to.chunks_exact_mut(4)) {
        let is_equal = new == old;
        if !is_equal {
            old.copy_from_slice(new);
            if was_equal {
                (runs[count], count) = (Run::around(&old[..0], 0), count + 1);
            }
            (runs[count - 1].words, words) = (runs[count - 1].words + 1, words + 1);
        }
        was_equal = is_equal;
    }
    (count, words)
}

/// Copies whole runs of `from` to the same places in `to`, for fewer than `words` in all. Returns how
/// many, and the words left. One of the runs must be too long.
pub unsafe fn send(runs: &[Run], from: &[u8], to: &mut [u8], mut words: usize) -> (usize, usize) {
    let mut count = 0;
    while runs[count].words < words {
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

/// At how many `offsets`, up to `most`, the word in `pixels` differs from that in `page`, where `start`
/// is added to the offset and the sum is masked. There must be some, a multiple of four.
pub unsafe fn count_misses(
    offsets: &[usize],
    pixels: *const u8,
    page: *const u8,
    [start, mask]: [usize; 2],
    most: usize,
) -> usize {
    // SAFETY: passed on to the caller.
    let word = |from: *const u8, at| unsafe { from.add(at).cast::<u32>().read_unaligned() };
    let differs = |&&at: &&usize| word(pixels, at) != word(page, start.wrapping_add(at) & mask);
    offsets.iter().filter(differs).take(most).count()
}
