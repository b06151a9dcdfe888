//! The form of an arranged tune, which this crate shares with `mode13-midi`.

use crate::tracker::pitch::SEMITONE;

/// After it come the title's length and the title, the number of patches and those, and the steps.
pub const SIGNATURE: &[u8; 4] = b"M13M";
pub const CHANNELS: usize = 16;
pub const DRUM_CHANNEL: u8 = 9;
/// How finely the steps are timed.
pub const STEPS_PER_SECOND: u32 = 4410;

/// A channel's message, or one of the kinds below with its two bytes.
pub type Step = [u8; 3];
pub const WAIT: u8 = 0xF1;
/// Bytes of a system exclusive message.
pub const ONE_BYTE: u8 = 0xF2;
pub const TWO_BYTES: u8 = 0xF3;
/// With its number in the bar.
pub const BEAT: u8 = 0xF4;
pub const LOOP_START: u8 = 0xF5;

pub const NOTE_OFF: u8 = 0x80;
pub const NOTE_ON: u8 = 0x90;
pub const CONTROL: u8 = 0xB0;
pub const PROGRAM: u8 = 0xC0;
pub const PRESSURE: u8 = 0xD0;
pub const BEND: u8 = 0xE0;

pub const DATA: u8 = 6;
pub const VOLUME: u8 = 7;
pub const USUAL_VOLUME: u8 = 100;
pub const PEDAL: u8 = 64;
pub const SOUND_OFF: u8 = 120;
pub const NOTES_OFF: u8 = 123;

/// A drum's number is this and its key.
pub const DRUMS: u8 = 128;

/// Its number; the character, level, attack, sustain and wave of the modulator and of the carrier;
/// the connection; semitones and 32nds of one to add; and the note to play for any key, or 0.
#[derive(Clone, Copy, Debug)]
pub struct Patch(pub [u8; 15]);

impl Patch {
    pub const fn new(
        number: u8,
        [a, b]: [[u8; 5]; 2],
        connection: u8,
        tuning: [i8; 2],
        note: u8,
    ) -> Self {
        let [semitones, detune] = tuning;
        Self([
            number,
            a[0],
            a[1],
            a[2],
            a[3],
            a[4],
            b[0],
            b[1],
            b[2],
            b[3],
            b[4],
            connection,
            semitones as u8,
            detune as u8,
            note,
        ])
    }

    pub fn number(&self) -> u8 {
        self.0[0]
    }

    pub fn operator(&self, is_carrier: bool) -> [u8; 5] {
        self.0[1..11].as_chunks().0[usize::from(is_carrier)]
    }

    pub fn connection(&self) -> u8 {
        self.0[11]
    }

    /// How far above MIDI's lowest note it plays a key.
    pub fn interval(&self, key: u8) -> i32 {
        let [.., semitones, detune, note] = self.0;
        let note = i32::from(if note == 0 { key } else { note }) + i32::from(semitones as i8);
        note * SEMITONE + i32::from(detune as i8) * SEMITONE / 32
    }
}
