//! IMA ADPCM: four bits a sample, in blocks that each start afresh.

use alloc::{boxed::Box, vec::Vec};

pub const BLOCK_FRAMES: usize = 512;
/// For each channel, a word with the first level, the first step and the frames less one, and then
/// the samples from the low bits up.
pub const BLOCK_WORDS: usize = 1 + BLOCK_FRAMES / 8;
const STEPS: usize = 89;
const ROWS: usize = STEPS.next_power_of_two();

/// For each step and code, what the level changes by and, above that, where the next step's row is.
pub struct Table(Box<[u32; 16 * ROWS]>);

impl Table {
    pub fn new() -> Self {
        let mut table = Box::new([0; 16 * ROWS]);
        // In 65,536ths. Each is a tenth more than the last, up to the largest sample.
        let mut size = 7_u32 << 16;
        for (step, row) in table.as_chunks_mut::<16>().0[..STEPS]
            .iter_mut()
            .enumerate()
        {
            for (code, entry) in row.iter_mut().enumerate() {
                let change = ((size >> 16) * (2 * (code as u32 & 7) + 1) / 8) as u16;
                let change = if code < 8 {
                    change
                } else {
                    change.wrapping_neg()
                };
                let next = (step + [0, 0, 0, 0, 3, 5, 7, 9][code & 7]).clamp(1, STEPS) - 1;
                *entry = (16 * next as u32) << 16 | u32::from(change);
            }
            size += size / 10;
        }
        Self(table)
    }

    /// Decodes one channel of a block into every `N`th sample. Any bits are a sound of some kind.
    #[inline(always)]
    pub fn decode<const N: usize>(
        &self,
        head: u32,
        words: impl Iterator<Item = u32>,
        frames: &mut [[i16; N]],
        side: usize,
    ) {
        let (mut level, mut row) = (head, (head >> 16 & 127) * 16);
        for (mut word, group) in words.zip(frames.as_chunks_mut::<8>().0) {
            for frame in group {
                // SAFETY: the first row is one of the table's, and so is each that an entry names.
                let entry = unsafe { *self.0.get_unchecked((row + (word & 15)) as usize) };
                (level, row, word) = (level.wrapping_add(entry), entry >> 16, word >> 4);
                frame[side] = level as i16;
            }
        }
    }

    /// Adds one channel of a block. `state` is the level and row that the one before ended with.
    pub fn encode(&self, samples: &[i16], state: &mut (i16, u32), words: &mut Vec<u32>) {
        words.push((samples.len() as u32 - 1) << 23 | state.1 << 12 | u32::from(state.0 as u16));
        let after = |(level, row): (i16, u32), code: u32| {
            let entry = self.0[(row + code) as usize];
            (level.wrapping_add(entry as i16), entry >> 16)
        };
        // The nearest code, and those on either side of it.
        let near = |state: (i16, u32), sample: i16| {
            let (change, unit) = (
                i32::from(sample) - i32::from(state.0),
                self.0[state.1 as usize + 1] as u16,
            );
            let size = (change.unsigned_abs() * 3 / (2 * u32::from(unit))).min(7);
            let sign = u32::from(change < 0) * 8;
            [
                sign + size,
                sign + (size + 1).min(7),
                if size == 0 { 8 - sign } else { sign + size - 1 },
            ]
        };
        let miss = |level: i16, sample: i16| (i64::from(level) - i64::from(sample)).pow(2);
        let start = words.len();
        words.resize(start + BLOCK_WORDS - 1, 0);
        for (at, &sample) in samples.iter().enumerate() {
            // A code also sets the next step, so the next sample has a say in it.
            let next = *samples.get(at + 1).unwrap_or(&sample);
            let cost = |&code: &u32| {
                let state = after(*state, code);
                miss(state.0, sample) + miss(after(state, near(state, next)[0]).0, next)
            };
            let mut code = near(*state, sample)
                .into_iter()
                .min_by_key(cost)
                .unwrap_or(0);
            // The decoder does not clamp, so a level near the limit must not step over it.
            if miss(after(*state, code).0, sample) >= 1 << 30 {
                code = (0..16)
                    .min_by_key(|&code| miss(after(*state, code).0, sample))
                    .unwrap_or(0);
            }
            *state = after(*state, code);
            words[start + at / 8] |= code << (at % 8 * 4);
        }
    }
}

pub fn frames_in(head: u32) -> usize {
    (head >> 23) as usize + 1
}
