//! IMA ADPCM: four bits a sample, in blocks that each start afresh.

use crate::mixer::settled;
use alloc::vec::Vec;

pub const BLOCK_FRAMES: usize = 512;
/// For each channel, a word with the first level, the first step and the frames less one, and then
/// the samples from the low bits up.
pub const BLOCK_WORDS: usize = 1 + BLOCK_FRAMES / 8;
const STEPS: usize = 89;

/// For each code, what the level changes by, and the step that follows.
#[derive(Clone, Copy)]
pub struct Step {
    changes: [i16; 16],
    next: [&'static Step; 16],
    number: u8,
}

static STEP_TABLE: [Step; STEPS] = {
    let mut table = [Step {
        changes: [0; 16],
        next: [&STEP_TABLE[0]; 16],
        number: 0,
    }; STEPS];
    // In 65,536ths. Each is a tenth more than the last, up to about the largest sample.
    let (mut size, mut at) = (7_u32 << 16, 0);
    while at < 16 * STEPS {
        let (step, code) = (at / 16, at % 16);
        let change = ((size >> 16) * (2 * (code as u32 & 7) + 1) / 8) as i16;
        let next = (step + [0, 0, 0, 0, 3, 5, 7, 9][code & 7]).saturating_sub(1);
        table[step].changes[code] = if code < 8 {
            change
        } else {
            change.wrapping_neg()
        };
        table[step].next[code] = &STEP_TABLE[if next < STEPS { next } else { STEPS - 1 }];
        table[step].number = step as u8;
        size += if code == 15 { size / 10 } else { 0 };
        at += 1;
    }
    table
};

/// A level, and the step that the next code is for.
pub type State = (i16, &'static Step);

pub fn start(level: i16) -> State {
    (level, &STEP_TABLE[0])
}

#[inline(always)]
fn after((level, step): State, code: u32) -> State {
    let code = code as usize & 15;
    (level.wrapping_add(step.changes[code]), step.next[code])
}

/// Decodes one channel of a block into every `N`th sample. Any bits are a sound of some kind.
#[inline(never)]
pub fn decode<const N: usize>(
    head: u32,
    words: impl Iterator<Item = u32>,
    frames: &mut [[i16; N]],
    side: usize,
) {
    let mut state = (
        head as i16,
        &STEP_TABLE[(head as usize >> 16 & 127).min(STEPS - 1)],
    );
    for (mut word, group) in words.zip(frames.as_chunks_mut::<8>().0) {
        for frame in group {
            state = after(state, word);
            (frame[side % N], word) = (state.0, settled(word >> 4));
        }
    }
}

/// Adds one channel of a block, going on from the state that the one before ended in.
pub fn encode(samples: &[i16], state: &mut State, words: &mut Vec<u32>) {
    words.push(
        (samples.len() as u32 - 1) << 23
            | u32::from(state.1.number) << 16
            | u32::from(state.0 as u16),
    );
    // The nearest code, and those on either side of it.
    let near = |(level, step): State, sample: i16| {
        let change = i32::from(sample) - i32::from(level);
        let size = (change.unsigned_abs() * 3 / (2 * step.changes[1] as u32)).min(7);
        let sign = u32::from(change < 0) * 8;
        [
            sign + size,
            sign + (size + 1).min(7),
            if size == 0 { 8 - sign } else { sign + size - 1 },
        ]
    };
    let miss = |(level, _): State, sample: i16| (i64::from(level) - i64::from(sample)).pow(2);
    let start = words.len();
    words.resize(start + BLOCK_WORDS - 1, 0);
    for (at, &sample) in samples.iter().enumerate() {
        // A code also sets the next step, so the next sample has a say in it.
        let next = *samples.get(at + 1).unwrap_or(&sample);
        let cost = |&code: &u32| {
            let state = after(*state, code);
            miss(state, sample) + miss(after(state, near(state, next)[0]), next)
        };
        let mut code = near(*state, sample)
            .into_iter()
            .min_by_key(cost)
            .unwrap_or(0);
        // The decoder does not clamp, so a level near the limit must not step over it.
        if miss(after(*state, code), sample) >= 1 << 30 {
            code = (0..16)
                .min_by_key(|&code| miss(after(*state, code), sample))
                .unwrap_or(0);
        }
        *state = after(*state, code);
        words[start + at / 8] |= code << (at % 8 * 4);
    }
}

pub fn frames_in(head: u32) -> usize {
    (head >> 23) as usize + 1
}
