//! Sounds, each a formula of the time in seconds.

use crate::picture::noise;
use std::f64::consts::TAU;

/// A VOC file gives its rate as a whole number of microseconds, so this one is exact.
const SAMPLE_MICROS: u8 = 80;

pub fn all() -> [(&'static str, Vec<u8>); 4] {
    [
        ("CHIME.VOC", voc(1.1, chime)),
        ("ZAP.VOC", voc(0.35, zap)),
        ("BOOM.VOC", voc(0.8, boom)),
        ("TONE440.VOC", voc(1.0, |time| 0.6 * sine(440.0 * time))),
    ]
}

fn sine(turns: f64) -> f64 {
    (turns * TAU).sin()
}

fn chime(time: f64) -> f64 {
    const NOTES: [(f64, f64); 4] = [
        (0.0, 523.25),
        (0.14, 659.26),
        (0.28, 783.99),
        (0.42, 1046.5),
    ];
    let struck = NOTES.iter().filter(|&&(start, _)| time >= start);
    let bells = struck.map(|&(start, pitch)| {
        let age = time - start;
        (sine(pitch * age) + 0.25 * sine(3.0 * pitch * age)) * (-7.0 * age).exp()
    });
    0.6 * bells.sum::<f64>()
}

fn zap(time: f64) -> f64 {
    let turns = 200.0 * (1.0 - (-9.0 * time).exp());
    0.6 * (turns.fract() * 2.0 - 1.0) * (1.0 - time / 0.35)
}

fn boom(time: f64) -> f64 {
    let rumble = noise((900.0 * (1.0 - (-3.0 * time).exp())) as i32) * 2.0 - 1.0;
    (0.6 * rumble + 0.35 * sine(55.0 * time)) * (1.0 - time / 0.8).powi(2)
}

/// One block of 8-bit mono.
fn voc(seconds: f64, wave: impl Fn(f64) -> f64) -> Vec<u8> {
    let step = f64::from(SAMPLE_MICROS) / 1e6;
    let count = (seconds / step).round() as u32;
    let mut file = b"Creative Voice File\x1A\x1A\x00\x0A\x01\x29\x11".to_vec();
    file.extend(((count + 2) << 8 | 1).to_le_bytes());
    file.extend([SAMPLE_MICROS.wrapping_neg(), 0]);
    file.extend((0..count).map(|index| (128.5 + 127.0 * wave(f64::from(index) * step)) as u8));
    file.push(0);
    file
}
