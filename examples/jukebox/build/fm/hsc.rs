//! Writes a score as an HSC file, in which each channel keeps the instrument of its own number.

use super::score::{Row, Score};

const CHANNELS: usize = 9;
const PATTERN_ROWS: usize = 64;
const TICKS_PER_MINUTE: f64 = 18.2065 * 60.0;
/// The format's first note is the C sharp of octave 0, a little flat.
const NOTE_ZERO: u8 = 12;
const IN_TUNE: u8 = 2;
const KEY_OFF: u8 = 0x7F;
const PATTERN_BREAK: u8 = 0x01;
const SET_SPEED: u8 = 0xF0;

pub fn write(score: &Score) -> Vec<u8> {
    let patterns = score.rows().div_ceil(PATTERN_ROWS);
    assert!(score.voices.len() <= CHANNELS, "HSC has nine voices");
    assert!(patterns <= 50, "HSC has at most 200 bars");

    let mut file = Vec::new();
    for voice in &score.voices {
        let [modulator, carrier] = voice.sound.operators;
        file.extend((0..4).flat_map(|index| [carrier[index], modulator[index]]));
        let fine_tune = (IN_TUNE + voice.detune) << 4;
        file.extend([voice.sound.connection, carrier[4], modulator[4], fine_tune]);
    }
    file.resize(128 * 12, 0);
    file.extend((0..51).map(|order| if order < patterns { order as u8 } else { 0xFF }));

    let mut rows = vec![[[0; 2]; CHANNELS]; patterns * PATTERN_ROWS];
    for (channel, voice) in score.voices.iter().enumerate() {
        for (cells, row) in rows.iter_mut().zip(&voice.rows) {
            cells[channel][0] = match row {
                Row::Hold => 0,
                Row::Rest => KEY_OFF,
                Row::Note(note) => note - NOTE_ZERO,
            };
        }
    }
    let ticks_per_row = (TICKS_PER_MINUTE / (4.0 * score.tempo)).round() as u8;
    rows[0][0][1] = SET_SPEED | (ticks_per_row.clamp(1, 16) - 1);
    rows[score.rows() - 1][0][1] = PATTERN_BREAK;
    file.extend(rows.as_flattened().as_flattened());
    file
}
