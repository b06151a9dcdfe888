//! Finding how far a picture has moved since the last frame, from a sample of its pixels.

use super::kernel::count_misses;
use core::ops::Range;

/// How many words stand for the picture.
const SAMPLES: usize = 96;
const NEARLY_ALL: usize = SAMPLES - SAMPLES / 16;
/// How far from the last shift to look, for how many samples, and how many must differ for that to pay.
const SEARCHES: [(isize, usize, usize); 2] = [(2, 4, SAMPLES / 8), (12, 3, SAMPLES / 4)];
/// Bounds the work on a picture that repeats itself.
const MAX_CANDIDATES: usize = 8;
/// After a search that found nothing good, as with layers at several speeds, so many frames pass before the next.
const REST_FRAMES: u8 = 8;

pub struct Motion {
    width: isize,
    offsets: [usize; SAMPLES],
    /// It outlasts the frames between the steps of a slow camera.
    last_shift: isize,
    rest: u8,
    /// How many samples had changed at the last search.
    searched_at: usize,
}

/// A picture, and a page that holds the one before.
struct Pair<'a> {
    pixels: &'a [u8],
    page: &'a [u8],
    origin: usize,
    mask: usize,
}

impl Motion {
    pub fn new(width: usize, picture_len: usize) -> Self {
        // Steps of the golden ratio spread them evenly across, and in step with no size of tile.
        let across = |index: usize| index * 40_503 % 0x1_0000 * (width - 3) / 0x1_0000;
        let down = |index: usize| (2 * index + 1) * (picture_len / width) / (2 * SAMPLES);
        // So that any few in a row are far apart, with the middle first.
        let shuffled = |index: usize| (index * 37 + SAMPLES / 2) % SAMPLES;
        Self {
            width: width as isize,
            offsets: core::array::from_fn(|index| down(shuffled(index)) * width + across(index)),
            last_shift: 0,
            rest: 0,
            searched_at: 0,
        }
    }

    /// What to add to `origin`, at most `reach` either way, for the least of `page` to differ from
    /// `pixels`. It is `None` if nearly everything differs in any case.
    ///
    /// # Safety
    /// The picture must have the size that this was made for, and the page three spare bytes at its
    /// end. Without those it must be a power of two, or else hold the picture at `origin` and give
    /// no reach.
    pub unsafe fn find(
        &mut self,
        pixels: &[u8],
        page: &[u8],
        origin: usize,
        reach: usize,
    ) -> Option<isize> {
        let len = page.len() - 3;
        let mask = if len.is_power_of_two() {
            len - 1
        } else {
            usize::MAX
        };
        let pair = Pair {
            pixels,
            page,
            origin,
            mask,
        };
        let misses = |shift, count: usize, most| pair.misses(&self.offsets[..count], shift, most);
        let last = self.last_shift;
        // A shift is good if it leaves a third of what none does. Half the sample shows that.
        if last != 0 {
            let bound = 3 * misses(last, SAMPLES / 2, SAMPLES / 6) + 4;
            if misses(0, SAMPLES / 2, bound) == bound {
                return Some(last);
            }
        }
        let still = misses(0, SAMPLES, SAMPLES);
        if still <= SAMPLES / 12 || reach == 0 {
            self.last_shift = 0;
            return (still < NEARLY_ALL).then_some(0);
        }

        // It must be clearly better than none, as the sample is small.
        let (mut best, mut fewest) = (0, still - still / 16 - 1);
        let mut is_good = |shift: isize| {
            if shift != 0 && shift != best && shift.unsigned_abs() <= reach {
                let count = misses(shift, SAMPLES, fewest);
                if count < fewest {
                    (best, fewest) = (shift, count);
                }
            }
            best != 0 && fewest <= still / 3
        };
        self.rest = self.rest.saturating_sub(1);
        let near = [0, 1, -1, self.width, -self.width];
        // Far more change than at the last search is most likely a camera that has started.
        let may_search = self.rest == 0 || still > self.searched_at + SAMPLES / 4;
        if !near.iter().any(|step| is_good(last + step)) && may_search {
            let is_found = self.search(&pair, still, &mut is_good);
            (self.rest, self.searched_at) = (if is_found { 0 } else { REST_FRAMES }, still);
        }
        if best != 0 {
            self.last_shift = best;
        }
        (best != 0 || still < NEARLY_ALL).then_some(best)
    }

    /// Offers the shifts that would explain a few of the samples, until one is good.
    fn search(&self, pair: &Pair, changed: usize, is_good: &mut dyn FnMut(isize) -> bool) -> bool {
        let is_clue = |&&offset: &&usize| {
            // A word of one colour, or of a dither, would be found all over.
            let word = pair.word(offset);
            word != word.rotate_left(16)
                && !pair.matches(offset, 0)
                && !pair.matches(offset, self.last_shift)
        };
        let (mut clues, mut candidates) = (self.offsets.iter().filter(is_clue), 0);
        for (radius, count, _) in SEARCHES.into_iter().filter(|search| changed >= search.2) {
            for &clue in clues.by_ref().take(count) {
                for down in -radius..radius + 1 {
                    let middle = self.last_shift + down * self.width;
                    let mut shifts = middle - radius..middle + radius + 1;
                    while let Some(shift) = pair.next_match(clue, shifts.clone()) {
                        shifts.start = shift + 1;
                        if is_good(shift) {
                            return true;
                        }
                        candidates += 1;
                        if candidates == MAX_CANDIDATES {
                            return false;
                        }
                    }
                }
            }
        }
        false
    }
}

impl Pair<'_> {
    #[inline(always)]
    fn word(&self, offset: usize) -> u32 {
        // SAFETY: every offset is a sample's, and `find` has the picture that they are in.
        unsafe {
            self.pixels
                .as_ptr()
                .add(offset)
                .cast::<u32>()
                .read_unaligned()
        }
    }

    #[inline(always)]
    fn matches(&self, offset: usize, shift: isize) -> bool {
        let at = self.origin.wrapping_add_signed(shift).wrapping_add(offset) & self.mask;
        // SAFETY: the caller of `find` has seen to it that the mask keeps this in the page, or else
        // that there is no shift.
        self.word(offset) == unsafe { self.page.as_ptr().add(at).cast::<u32>().read_unaligned() }
    }

    /// How many of the samples differ, up to `most`.
    fn misses(&self, offsets: &[usize], shift: isize, most: usize) -> usize {
        let start = self.origin.wrapping_add_signed(shift);
        // SAFETY: as in `matches`.
        unsafe {
            count_misses(
                offsets,
                self.pixels.as_ptr(),
                self.page.as_ptr(),
                [start, self.mask],
                most,
            )
        }
    }

    /// The first of `shifts` by which a sample matches. Any that would wrap may be passed over.
    #[inline(never)]
    fn next_match(&self, offset: usize, shifts: Range<isize>) -> Option<isize> {
        let start = (self.origin + offset).wrapping_add_signed(shifts.start) & self.mask;
        let end = self.page.len().min(start + shifts.len() + 3);
        let wanted = self.word(offset).to_ne_bytes();
        let found = self.page[start..end]
            .windows(4)
            .position(|word| word == wanted)?;
        Some(shifts.start + found as isize)
    }
}
