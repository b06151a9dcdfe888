//! Changes the rate of a sound with a windowed sinc, which also keeps aliases out.

use std::{f64::consts::PI, ops::Range};

/// How far the filter reaches each way, in frames of the lower rate.
const REACH: f64 = 24.0;
/// As a share of the lower rate. The window's slope then ends at half of that rate.
const CUTOFF: f64 = 0.44;
/// The finest that a frame of the lower rate is divided.
const PHASES: f64 = 2048.0;

pub struct Resampler {
    from: u64,
    to: u64,
    /// Frames of input each way.
    reach: usize,
    /// The weights for each place between two frames of input, made when first needed.
    phases: Vec<Vec<f32>>,
}

impl Resampler {
    /// One that makes `to` frames of every `from`.
    pub fn new(from: u64, to: u64) -> Self {
        let stretch = (from as f64 / to as f64).max(1.0);
        Self {
            from,
            to,
            reach: (REACH * stretch).ceil() as usize,
            phases: vec![Vec::new(); (PHASES / stretch).ceil() as usize],
        }
    }

    /// The length that a number of frames gets.
    pub fn length(&self, frames: usize) -> usize {
        (frames as u64 * self.to).div_ceil(self.from) as usize
    }

    /// Converts one channel, which is taken to stay at its first and last values. Its loop is
    /// filtered as the endless repeat that it stands for, so that the seam does not click.
    pub fn convert(&mut self, input: &[f32], looped: Option<Range<usize>>) -> Vec<f32> {
        let Some((&first, &last)) = input.first().zip(input.last()) else {
            return Vec::new();
        };
        let padded = [&vec![first; self.reach], input, &vec![last; self.reach]].concat();
        let length = self.length(input.len());
        let Some(Range { start, end }) = looped else {
            return self.filter(&padded, 0..length);
        };
        let period = end - start;
        let skipped = period - (start + self.reach) % period;
        let repeated = input[start..end].iter().copied().cycle().skip(skipped);
        let repeated: Vec<_> = repeated.take(end + 2 * self.reach).collect();
        let (start, end) = (self.length(start), self.length(end));
        let intro = self.filter(&padded, 0..start);
        let tail = self.filter(&padded, end..length);
        [intro, self.filter(&repeated, start..end), tail].concat()
    }

    /// Some frames of the output, from input that has `reach` more frames at each end.
    fn filter(&mut self, padded: &[f32], frames: Range<usize>) -> Vec<f32> {
        let output = (frames.start as u64..frames.end as u64).map(|frame| {
            let (whole, part) = (frame * self.from / self.to, frame * self.from % self.to);
            let phase = (part * self.phases.len() as u64 / self.to) as usize;
            if self.phases[phase].is_empty() {
                self.phases[phase] = self.weights(phase as f64 / self.phases.len() as f64);
            }
            dot(&self.phases[phase], &padded[whole as usize + 1..])
        });
        output.collect()
    }

    fn weights(&self, fraction: f64) -> Vec<f32> {
        let reach = self.reach as f64;
        let cutoff = CUTOFF * (self.to as f64 / self.from as f64).min(1.0);
        let weight = |tap: usize| {
            let distance = (tap + 1) as f64 - reach - fraction;
            let (angle, turn) = (2.0 * PI * cutoff * distance, PI * distance / reach);
            let blackman = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
            blackman
                * if angle == 0.0 {
                    1.0
                } else {
                    angle.sin() / angle
                }
        };
        let weights: Vec<_> = (0..2 * self.reach).map(weight).collect();
        let total: f64 = weights.iter().sum();
        weights.iter().map(|it| (it / total) as f32).collect()
    }
}

/// In eight lanes, which the compiler keeps in one register.
fn dot(weights: &[f32], samples: &[f32]) -> f32 {
    let ((weights, rest), (lanes, _)) = (weights.as_chunks::<8>(), samples.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (weights, samples) in weights.iter().zip(lanes) {
        for lane in 0..8 {
            sums[lane] += weights[lane] * samples[lane];
        }
    }
    let rest = rest.iter().zip(&samples[8 * weights.len()..]);
    sums.into_iter().chain(rest.map(|(a, b)| a * b)).sum()
}
