//! Sound effects, each a formula of the time in seconds.

use hound::{SampleFormat, WavSpec, WavWriter};
use std::{f64::consts::TAU, io::Cursor};

const RATE: u32 = 11_025;

pub fn all() -> [(&'static str, Vec<u8>); 4] {
    [
        ("COIN.WAV", wav(0.45, 8, |time| [coin(time)])),
        ("JUMP.WAV", wav(0.3, 8, |time| [jump(time)])),
        ("BELL.WAV", wav(1.2, 16, |time| [bell(time)])),
        ("FLYBY.WAV", wav(1.4, 8, flyby)),
    ]
}

fn sine(turns: f64) -> f64 {
    (turns * TAU).sin()
}

/// A square wave with too few harmonics to alias.
fn hollow(turns: f64) -> f64 {
    sine(turns) + sine(3.0 * turns) / 3.0
}

fn coin(time: f64) -> f64 {
    let pitch = if time < 0.07 { 1000.0 } else { 1500.0 };
    0.6 * hollow(pitch * time) * (1.0 - time / 0.45).powi(2)
}

fn jump(time: f64) -> f64 {
    0.6 * hollow(220.0 * time + 1100.0 * time * time) * (1.0 - time / 0.3)
}

fn bell(time: f64) -> f64 {
    let clang = 0.4 * sine(924.0 * time) * (-4.0 * time).exp();
    0.7 * sine(660.0 * time + clang) * (1.0 - time / 1.2).powi(3)
}

/// An engine that passes from left to right, and drops in pitch as it does.
fn flyby(time: f64) -> [f64; 2] {
    let along = time / 1.4;
    let turns = 170.0 * time - 9.0 * (5.0 * (time - 0.7)).cosh().ln();
    let engine = 0.45 * (hollow(turns) + sine(2.02 * turns)) * sine(along / 2.0);
    [engine * (1.0 - along), engine * along]
}

fn wav<const N: usize>(seconds: f64, bits: u16, wave: impl Fn(f64) -> [f64; N]) -> Vec<u8> {
    let spec = WavSpec {
        channels: N as u16,
        sample_rate: RATE,
        bits_per_sample: bits,
        sample_format: SampleFormat::Int,
    };
    let (mut file, full) = (Cursor::new(Vec::new()), f64::from((1 << (bits - 1)) - 1));
    let mut writer = WavWriter::new(&mut file, spec).expect("the format is valid");
    let times = (0..(seconds * f64::from(RATE)) as u32).map(|it| f64::from(it) / f64::from(RATE));
    for value in times.flat_map(wave) {
        let written = writer.write_sample((value * full).round() as i16);
        written.expect("no formula exceeds 1");
    }
    writer.finalize().expect("it is written to memory");
    file.into_inner()
}
