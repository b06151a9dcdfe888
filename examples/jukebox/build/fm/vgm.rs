//! Writes a score as a VGM file for an OPL3.

use super::score::{Row, Score};

const CLOCK_HZ: u32 = 14_318_180;
const HEADER_BYTES: usize = 0x80;
const KEY_ON: u8 = 0x20;

pub fn write(score: &Score) -> Vec<u8> {
    assert!(score.voices.len() <= 18, "an OPL3 has 18 voices");
    let mut file = vec![0; HEADER_BYTES];
    // OPL3 mode.
    file.extend([0x5F, 0x05, 0x01]);
    for (voice, channel) in score.voices.iter().zip(0..) {
        let first = channel % 9 / 3 * 8 + channel % 3;
        for (operator, values) in [first, first + 3].into_iter().zip(voice.sound.operators) {
            for (block, value) in [0x20, 0x40, 0x60, 0x80, 0xE0].into_iter().zip(values) {
                file.extend([bank(channel), block + operator, value]);
            }
        }
        file.extend(set(channel, 0xC0, voice.sound.connection | voice.sides));
    }

    let loop_start = file.len();
    let row_samples = (44_100.0 * 60.0 / (4.0 * score.tempo)).round() as u16;
    let mut octaves = [0; 18];
    for row in 0..score.rows() {
        for ((voice, channel), octave) in score.voices.iter().zip(0..).zip(&mut octaves) {
            if !matches!(voice.rows[row], Row::Hold) {
                file.extend(set(channel, 0xB0, *octave));
            }
            if let Row::Note(note) = voice.rows[row] {
                let [low, high] = (frequency(note) + u16::from(voice.detune)).to_le_bytes();
                *octave = high;
                file.extend(set(channel, 0xA0, low));
                file.extend(set(channel, 0xB0, high | KEY_ON));
            }
        }
        file.push(0x61);
        file.extend(row_samples.to_le_bytes());
    }
    file.push(0x66);

    let tags_start = file.len();
    // The title is the first of eleven strings.
    let text = score.title.encode_utf16().chain([0; 11]);
    let text: Vec<_> = text.flat_map(u16::to_le_bytes).collect();
    file.extend(b"Gd3 \x00\x01\x00\x00");
    file.extend((text.len() as u32).to_le_bytes());
    file.extend(text);

    let samples = score.rows() as u32 * u32::from(row_samples);
    let offset = |field: usize, target: usize| (field, (target - field) as u32);
    for (field, value) in [
        (0x00, u32::from_le_bytes(*b"Vgm ")),
        offset(0x04, file.len()),
        (0x08, 0x151),
        offset(0x14, tags_start),
        (0x18, samples),
        offset(0x1C, loop_start),
        (0x20, samples),
        offset(0x34, HEADER_BYTES),
        (0x5C, CLOCK_HZ),
    ] {
        file[field..][..4].copy_from_slice(&value.to_le_bytes());
    }
    file
}

/// The command that writes to a channel's half of the chip.
fn bank(channel: u8) -> u8 {
    0x5E + channel / 9
}

fn set(channel: u8, block: u8, value: u8) -> [u8; 3] {
    [bank(channel), block + channel % 9, value]
}

/// The octave above the ten bits of the frequency number.
fn frequency(note: u8) -> u16 {
    let hertz = 440.0 * ((f64::from(note) - 69.0) / 12.0).exp2();
    let octave = (note.saturating_sub(19) / 12).min(7);
    let number = hertz * f64::from(1 << (20 - octave)) * 288.0 / f64::from(CLOCK_HZ);
    u16::from(octave) << 10 | (number.round() as u16).min(1016)
}
