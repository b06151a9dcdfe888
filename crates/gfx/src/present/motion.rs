//! Finding how far a picture has moved since the last frame, from a sample of its pixels.

/// How many words stand for the picture.
const SAMPLES: usize = 64;
/// Each pair is how far from the last shift to look, across and down, and how many samples to look for.
const SEARCHES: [(isize, usize); 2] = [(2, 4), (12, 3)];
/// Bounds the work on a picture that repeats itself.
const MAX_CANDIDATES: usize = 16;

pub struct Motion {
    width: isize,
    offsets: [usize; SAMPLES],
    last_shift: isize,
}

impl Motion {
    pub fn new(width: usize, picture_len: usize) -> Self {
        // Steps of the golden ratio spread them evenly across, and in step with no size of tile.
        let across = |index: usize| index * 40_503 % 0x1_0000 * (width - 3) / 0x1_0000;
        let down = |index: usize| (2 * index + 1) * (picture_len / width) / (2 * SAMPLES);
        Self {
            width: width as isize,
            offsets: core::array::from_fn(|index| down(index) * width + across(index)),
            last_shift: 0,
        }
    }

    /// What to add to `origin`, at most `reach` either way, for the least of `page` to differ from
    /// `pixels`. It is `None` if nearly everything differs in any case.
    ///
    /// The page has a spare word at its end. With any reach, its length without that is a power of two.
    pub fn find(
        &mut self,
        pixels: &[u8],
        page: &[u8],
        origin: usize,
        reach: usize,
    ) -> Option<isize> {
        let word = |bytes: &[u8], at: usize| {
            u32::from_ne_bytes(*bytes[at..].first_chunk().expect("a sample is a whole word"))
        };
        let samples = self.offsets.map(|offset| (offset, word(pixels, offset)));
        let mask = if reach == 0 {
            usize::MAX
        } else {
            page.len() - 5
        };
        let matches = |&(offset, value): &(usize, u32), shift: isize| {
            word(page, (origin + offset).wrapping_add_signed(shift) & mask) == value
        };
        let misses = |shift: isize, most: usize| {
            let missed = samples.iter().filter(|sample| !matches(sample, shift));
            missed.take(most).count()
        };

        let still = misses(0, SAMPLES);
        // A shift must be clearly better than none, as the sample is small.
        let (mut best, mut fewest) = (0, (still * 3 / 4).saturating_sub(2));
        let (enough, mut candidates) = (still / 3, MAX_CANDIDATES);
        // Returns whether to stop.
        let mut consider = |shift: isize| {
            if shift != 0 && shift != best && shift.unsigned_abs() <= reach {
                let count = misses(shift, fewest);
                if count < fewest {
                    (best, fewest) = (shift, count);
                }
                candidates -= 1;
            }
            best != 0 && fewest <= enough || candidates == 0
        };
        if still > SAMPLES / 8 && reach != 0 && !consider(self.last_shift) {
            // A word of one colour would be found all over.
            let is_clue =
                |sample: &&(usize, u32)| sample.1 != sample.1.rotate_left(8) && !matches(sample, 0);
            let spread = (0..SAMPLES).map(|index| &samples[(index * 25 + 32) % SAMPLES]);
            let mut clues = spread.filter(is_clue);
            'search: for (radius, count) in SEARCHES {
                for clue in clues.by_ref().take(count) {
                    for down in -radius..=radius {
                        let middle = self.last_shift + down * self.width;
                        for shift in middle - radius..middle + radius + 1 {
                            if matches(clue, shift) && consider(shift) {
                                break 'search;
                            }
                        }
                    }
                }
            }
        }
        self.last_shift = best;
        (best != 0 || still < SAMPLES - SAMPLES / 16).then_some(best)
    }
}
