//! Finding how far a picture has moved since the last frame, from a sample of its pixels.

use super::kernel::count_misses;

/// How many words stand for the picture.
const SAMPLES: usize = 64;
/// Each pair is how far from the last shift to look, across and down, and how many samples to look for.
const SEARCHES: [(isize, usize); 2] = [(2, 4), (12, 3)];
/// Bounds the work on a picture that repeats itself.
const MAX_CANDIDATES: usize = 16;
/// After a search that found nothing good, so many frames go without the wider one.
const REST_FRAMES: u8 = 3;

pub struct Motion {
    width: isize,
    offsets: [usize; SAMPLES],
    last_shift: isize,
    rest: u8,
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
        let shuffled = |index: usize| (index * 25 + SAMPLES / 2) % SAMPLES;
        Self {
            width: width as isize,
            offsets: core::array::from_fn(|index| down(shuffled(index)) * width + across(index)),
            last_shift: 0,
            rest: 0,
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
        let misses = |shift, most| pair.misses(&self.offsets, shift, most);

        let mut best = core::mem::take(&mut self.last_shift);
        let mut fewest = if best == 0 {
            SAMPLES
        } else {
            misses(best, SAMPLES)
        };
        // A shift is good if it leaves a third of what no shift does.
        let still = misses(0, 3 * fewest + 4);
        if still == 3 * fewest + 4 {
            self.last_shift = best;
            return Some(best);
        }
        // It must be clearly better than none, as the sample is small.
        let (middle, worst) = (best, (still * 3 / 4).saturating_sub(2));
        if fewest >= worst {
            (best, fewest) = (0, worst);
        }
        self.rest = self.rest.saturating_sub(1);
        if still > SAMPLES / 8 && reach != 0 {
            // A word of one colour would be found all over.
            let is_clue = |&&offset: &&usize| {
                let word = pair.word(offset);
                word != word.rotate_left(8) && !pair.matches(offset, 0)
            };
            let (mut clues, mut candidates) = (self.offsets.iter().filter(is_clue), 0);
            let searches = &SEARCHES[..if self.rest == 0 { 2 } else { 1 }];
            'search: for &(radius, count) in searches {
                for &clue in clues.by_ref().take(count) {
                    for down in -radius..radius + 1 {
                        let mut shifts = middle + down * self.width - radius
                            ..middle + down * self.width + radius + 1;
                        while let Some(shift) = pair.next_match(clue, &mut shifts) {
                            if shift == middle || shift == best || shift.unsigned_abs() > reach {
                                continue;
                            }
                            let count = misses(shift, fewest);
                            if count < fewest {
                                (best, fewest) = (shift, count);
                            }
                            candidates += 1;
                            if best != 0 && fewest <= still / 3 || candidates == MAX_CANDIDATES {
                                break 'search;
                            }
                        }
                    }
                }
            }
            if self.rest == 0 && (best == 0 || fewest > still / 3) {
                self.rest = REST_FRAMES + 1;
            }
        }
        self.last_shift = best;
        (best != 0 || still < SAMPLES - SAMPLES / 16).then_some(best)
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
    fn misses(&self, offsets: &[usize; SAMPLES], shift: isize, most: usize) -> usize {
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

    #[inline(never)]
    fn next_match(&self, offset: usize, shifts: &mut core::ops::Range<isize>) -> Option<isize> {
        shifts.find(|&shift| self.matches(offset, shift))
    }
}
