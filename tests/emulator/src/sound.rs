//! Measuring recorded sound.

use crate::Audio;

/// One side of a stereo recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// The left speaker.
    Left,
    /// The right speaker.
    Right,
}

/// Less than this from one extreme to the other is silence.
const QUIET: u16 = 512;

fn side(audio: &Audio, channel: Channel) -> Vec<f64> {
    let values = audio.samples.iter().map(|both| both[channel as usize]);
    let mut values: Vec<_> = values.map(f64::from).collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
    values
}

/// Each stretch of sound of at least 30 ms, found to the nearest 10 ms. Clicks are left out.
pub fn audible(audio: &Audio) -> Vec<Audio> {
    let is_loud = |block: &[[i16; 2]]| {
        let differs = |both: &[i16; 2], side: usize| both[side].abs_diff(block[0][side]) > QUIET;
        block
            .iter()
            .any(|both| differs(both, 0) || differs(both, 1))
    };
    let blocks: Vec<_> = audio.samples.chunks(audio.rate as usize / 100).collect();
    let stretches = blocks.split(|block| !is_loud(block));
    let long = stretches.filter(|stretch| stretch.len() >= 3);
    long.map(|stretch| Audio {
        rate: audio.rate,
        samples: stretch.concat(),
    })
    .collect()
}

/// The root mean square about the mean, where a full-scale square wave is 1.
pub fn loudness(audio: &Audio, channel: Channel) -> f64 {
    let values = side(audio, channel);
    let power = values.iter().map(|value| value * value).sum::<f64>();
    (power / values.len().max(1) as f64).sqrt() / 32768.0
}

/// The frequency in hertz of a single tone. Silence around it and gaps in it do not count.
#[track_caller]
pub fn pitch(audio: &Audio, channel: Channel) -> f64 {
    let mut periods = Vec::new();
    for stretch in audible(audio) {
        let threshold = loudness(&stretch, channel) * 32768.0 / 2.0;
        let (mut armed, mut last) = (false, None);
        for (index, value) in side(&stretch, channel).into_iter().enumerate() {
            armed |= value < -threshold;
            if armed && value > threshold {
                armed = false;
                periods.extend(last.replace(index).map(|last| index - last));
            }
        }
    }
    assert!(periods.len() >= 4, "no tone is on the {channel:?} channel");
    // The median sets aside the odd periods at gaps; the mean of the rest is finer than a sample.
    periods.sort_unstable();
    let median = periods[periods.len() / 2];
    periods.retain(|period| period.abs_diff(median) <= 1 + median / 4);
    f64::from(audio.rate) * periods.len() as f64 / periods.iter().sum::<usize>() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::TAU;

    #[test]
    fn each_side_has_its_pitch_despite_silence_and_an_offset() {
        let wave = |hertz: f64, n: u32| (TAU * hertz * f64::from(n) / 44_100.0).sin() * 8000.0;
        let tone = (0..9000).map(|n| [wave(440.0, n) as i16 + 3000, wave(3001.0, n) as i16]);
        let silence = [[3000, 0]; 5000];
        let burst: Vec<_> = tone.chain(silence).collect();
        let audio = Audio {
            rate: 44_100,
            samples: [&silence[..], &burst, &burst].concat(),
        };
        assert_eq!(audible(&audio).len(), 2);
        assert!((pitch(&audio, Channel::Left) - 440.0).abs() < 1.0);
        assert!((pitch(&audio, Channel::Right) - 3001.0).abs() < 3.0);
    }
}
