//! The MOD tune's samples, made from sines and noise.

use std::f32::consts::TAU;

/// Frames a second at the tracker's A-3, at which the drums are played.
const DRUM_RATE: f32 = 27_928.0;

pub struct Instrument {
    pub name: &'static str,
    pub volume: u8,
    /// The octave that sounds at the tracker's lowest. Drums have none.
    pub lowest_octave: Option<u8>,
    pub samples: Vec<i8>,
    /// How many of the last samples repeat.
    pub looped: usize,
}

pub fn all() -> Vec<Instrument> {
    vec![
        tone("flute", 42, 32, 32, |turns, fresh| {
            let upper = 0.3 * sine(2.0 * turns) + (0.2 + 0.3 * fresh) * sine(3.0 * turns);
            (sine(turns) + upper) * (turns / 6.0).min(1.0) * (0.8 + 0.2 * fresh)
        }),
        tone("bell", 52, 32, 64, |turns, fresh| {
            sine(turns + (0.04 + 0.2 * fresh) * sine(4.0 * turns)) * (0.5 + 0.5 * fresh)
        }),
        tone("bass", 52, 128, 12, |turns, fresh| {
            sine(turns + (0.15 + 0.25 * fresh) * sine(turns)) * (0.75 + 0.25 * fresh)
        }),
        chord("major7", [32, 48, 60, 80, 96]),
        chord("major9", [32, 48, 64, 72, 80]),
        chord("minor7", [32, 48, 57, 76, 96]),
        drum("kick", 64, 0.12, |time, _| {
            sine(52.0 * time + 2.4 * (1.0 - (-time * 55.0).exp()))
        }),
        drum("snare", 44, 0.13, |time, noise| {
            (0.8 * noise + sine(190.0 * time) * (-time * 35.0).exp()) * (-time * 14.0).exp()
        }),
        drum("hat", 16, 0.04, |time, noise| {
            noise * sine(8000.0 * time) * (-time * 50.0).exp()
        }),
    ]
}

fn sine(turns: f32) -> f32 {
    (turns * TAU).sin()
}

/// `turns` cycles of `cycle` samples, over which the wave's freshness falls from 1 to 0, and then one
/// that repeats.
fn tone(
    name: &'static str,
    volume: u8,
    cycle: usize,
    turns: usize,
    wave: fn(f32, f32) -> f32,
) -> Instrument {
    let samples = (0..(turns + 1) * cycle).map(|index| {
        let turn = index as f32 / cycle as f32;
        wave(turn, (1.0 - turn / turns as f32).max(0.0).powi(2))
    });
    Instrument {
        name,
        volume,
        lowest_octave: Some(8 - cycle.ilog2() as u8),
        samples: quantise(samples.collect()),
        looped: cycle,
    }
}

/// Five notes in one loop, each given by its cycles in it.
fn chord(name: &'static str, cycles: [u8; 5]) -> Instrument {
    const LENGTH: usize = 2048;
    let samples = (0..LENGTH).map(|index| {
        let note = |cycles: u8| {
            // Notes that all start together would make a click in each turn of the loop.
            let phase = (f32::from(cycles).powi(2) * 0.618).fract();
            let turns = f32::from(cycles) * index as f32 / LENGTH as f32 + phase;
            sine(turns) + 0.35 * sine(2.0 * turns) + 0.12 * sine(3.0 * turns)
        };
        cycles.map(note).iter().sum()
    });
    Instrument {
        name,
        volume: 48,
        lowest_octave: Some(2),
        samples: quantise(samples.collect()),
        looped: LENGTH,
    }
}

/// `wave` takes the time and white noise.
fn drum(name: &'static str, volume: u8, seconds: f32, wave: fn(f32, f32) -> f32) -> Instrument {
    let mut state = 1_u32;
    let samples = (0..(seconds * DRUM_RATE) as usize & !1).map(|index| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let time = index as f32 / DRUM_RATE;
        wave(time, state as i32 as f32 / i32::MAX as f32) * (1.0 - time / seconds)
    });
    let mut samples = quantise(samples.collect());
    // An Amiga repeats the first two samples once a drum is over.
    samples[..2].fill(0);
    Instrument {
        name,
        volume,
        lowest_octave: None,
        samples,
        looped: 0,
    }
}

fn quantise(wave: Vec<f32>) -> Vec<i8> {
    let peak = wave.iter().fold(0.0, |peak, it| it.abs().max(peak));
    wave.iter()
        .map(|it| (it / peak * 127.0).round() as i8)
        .collect()
}
