//! Impulse Tracker's resonant low-pass filter.

use super::kernel::{self, Frame, Walk};
use crate::{Channels, Samples, Sound};
use core::ops::Range;

const FRACTION_BITS: u32 = 24;
/// What it keeps of its output below a 16-bit sample's last bit.
const EXTRA_BITS: u32 = 8;

type Adder = fn(&mut Filter, &Sound, Range<usize>, Walk, bool, &mut [[i16; 2]]);

#[derive(Clone, Copy)]
pub struct Filter {
    /// Of the input, the last output and the one before.
    weights: [i32; 3],
    history: [i32; 2],
    /// A pointer, so that only a game that tunes a filter links its loops.
    pub(super) add: Adder,
}

impl Filter {
    /// Turns a filter on, or changes it. `cutoff` is a part of `rate`, and `damping` of 65,536.
    pub fn tune(filter: &mut Option<Self>, cutoff: u32, rate: u32, damping: u32) {
        const ONE: i64 = 1 << 16;
        const TURNS_IN_RADIAN: i64 = 10_430;
        let ratio = i64::from(rate) * TURNS_IN_RADIAN / i64::from(cutoff.max(1));
        let (drag, mass) = (
            i64::from(damping) * (ratio + ONE) / ONE - ONE,
            ratio * ratio / ONE,
        );
        let weight = |part: i64| ((part << FRACTION_BITS) / (ONE + drag + mass).max(1)) as i32;
        let (input, older) = (weight(ONE), weight(-mass));
        *filter = Some(Self {
            weights: [input, (1 << FRACTION_BITS) - input - older, older],
            history: filter.map_or([0; 2], |it| it.history),
            add: |filter, sound, frames, walk, smooth, sums| match (
                sound.samples(),
                sound.channels(),
            ) {
                (Samples::U8(all), Channels::Mono) => filter.run(&all[frames], walk, smooth, sums),
                (Samples::I16(all), Channels::Mono) => filter.run(&all[frames], walk, smooth, sums),
                (Samples::U8(all), _) => {
                    filter.run(&all.as_chunks::<2>().0[frames], walk, smooth, sums)
                }
                (Samples::I16(all), _) => {
                    filter.run(&all.as_chunks::<2>().0[frames], walk, smooth, sums)
                }
            },
        });
    }

    /// It makes a stereo sample mono.
    fn run<F: Frame>(&mut self, frames: &[F], walk: Walk, smooth: bool, sums: &mut [[i16; 2]]) {
        const LIMIT: i32 = 1 << (16 + EXTRA_BITS);
        let (mut place, [mut last, mut older]) = (walk.fraction, self.history);
        for sum in sums {
            let [left, right] = match frames.get((place >> 16) as usize..) {
                Some(&[here, next, ..]) if smooth => here.towards(next, (place >> 8 & 0xFF) as i32),
                Some(&[here, ..]) => here.sides(),
                _ => [0; 2],
            };
            let term =
                |value: i32, weight: usize| i64::from(value) * i64::from(self.weights[weight]);
            let output =
                (term((left + right) << (EXTRA_BITS - 1), 0) + term(last, 1) + term(older, 2))
                    >> FRACTION_BITS;
            (older, last) = (last, (output as i32).clamp(-LIMIT, LIMIT - 1));
            // Resonance can double a sample, and the gains leave room for that.
            kernel::add_one(last >> (EXTRA_BITS + 1), walk.gains, sum);
            place += walk.step;
        }
        self.history = [last, older];
    }
}
