//! Decoded sounds.

use alloc::vec::Vec;
use core::ops::Range;
use mode13_audio::{Channels, Samples, Sound};

/// The most memory that one decoded sound may take.
pub const MAX_SOUND_BYTES: usize = 32 << 20;

/// The samples of a file as it stores them, in any number of channels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pcm {
    /// Frames a second, at least 1.
    pub rate: u32,
    /// From 1 to 32. The mixer plays 1 or 2: see [`into_stereo`](Self::into_stereo).
    pub channels: u8,
    /// A whole number of frames.
    pub samples: Samples,
    /// The frames that the file marks as its loop, of which there is at least one.
    pub looped: Option<Range<usize>>,
}

impl Pcm {
    /// Mixes more than two channels down to two, taking them to be in the usual order for their
    /// number. What is in the middle goes to both sides, and nothing clips.
    pub fn into_stereo(mut self) -> Self {
        if self.channels > 2 {
            let weights = stereo_weights(self.channels.into());
            match &mut self.samples {
                Samples::U8(samples) => mix_down(samples, &weights, |sum| sum as u8),
                Samples::I16(samples) => mix_down(samples, &weights, |sum| sum as i16),
            }
            self.channels = 2;
        }
        self
    }

    /// What the mixer plays.
    ///
    /// # Panics
    /// If the rate is 0 or the loop is not within the sound, which no decoder gives.
    pub fn into_sound(self) -> Sound {
        let Self {
            rate,
            channels,
            samples,
            looped,
        } = self.into_stereo();
        let channels = if channels == 1 {
            Channels::Mono
        } else {
            Channels::Stereo
        };
        let sound = Sound::new(samples, channels, rate).expect("a decoded sound has a rate");
        match looped {
            Some(frames) => sound.with_loop(frames).expect("it has its loop"),
            None => sound,
        }
    }

    /// The length in frames, each of which holds one sample for every channel.
    pub fn frames(&self) -> usize {
        self.samples.count() / usize::from(self.channels)
    }
}

/// How much of each channel goes to the left and to the right.
fn stereo_weights(channels: usize) -> Vec<[i32; 2]> {
    let middle: &[usize] = match channels {
        4 => &[],
        3 | 5 => &[2],
        7 => &[2, 3, 4],
        _ => &[2, 3],
    };
    let mut sides = [[10, 0], [0, 10]].into_iter().cycle();
    let weight = |channel| match middle.contains(&channel) {
        true => [7, 7],
        false => sides.next().unwrap_or_default(),
    };
    (0..channels).map(weight).collect()
}

fn mix_down<S: Copy + Into<i32>>(samples: &mut Vec<S>, weights: &[[i32; 2]], narrow: fn(i32) -> S) {
    let frames = samples.len() / weights.len();
    let totals = [0, 1].map(|side| weights.iter().map(|weight| weight[side]).sum::<i32>());
    for frame in 0..frames {
        let mixed = [0, 1].map(|side| {
            let channels = samples[frame * weights.len()..].iter().zip(weights);
            let sum: i32 = channels
                .map(|(&sample, weight)| sample.into() * weight[side])
                .sum();
            narrow(sum / totals[side])
        });
        samples[2 * frame..][..2].copy_from_slice(&mixed);
    }
    samples.truncate(2 * frames);
    samples.shrink_to_fit();
}
