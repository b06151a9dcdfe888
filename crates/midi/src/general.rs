//! mode13's own General MIDI bank. It has two operators and the four waves of an OPL2.

use mode13_audio::fm::midi::format::{DRUMS, Patch};

/// The multiple of the note's frequency; the level, in steps of 0.75 dB down; the chip's digits for
/// attack, decay, sustain level and release; and the wave.
type Operator = (u8, u8, u16, u8);
/// The modulator, its feedback, the carrier, the flags below, and the semitones to add to a key or
/// else a drum's note.
type Row = (Operator, u8, Operator, u8, i8);

/// Both operators are heard, and neither shapes the other.
const ADDS: u8 = 0x01;
const VIBRATO: u8 = 0x40;
const TREMOLO: u8 = 0x80;
const SUSTAINS: u8 = 0x20;
/// The level falls by 1.5 dB for each octave, which keeps high notes from being shrill.
const MELLOWS: u8 = 0x80;
/// What that takes at middle C.
const MELLOWED: u8 = 5;
const FIRST_DRUM: u8 = 27;

pub fn patches() -> impl Iterator<Item = Patch> {
    let rows = (0..DRUMS)
        .zip(&PROGRAMS)
        .chain((DRUMS + FIRST_DRUM..).zip(&KIT));
    rows.map(|(number, &(modulator, feedback, carrier, flags, pitch))| {
        let mut operators = [modulator, carrier].map(|(multiple, level, envelope, wave)| {
            let [attack, sustain] = envelope.to_be_bytes();
            [
                flags & !ADDS | SUSTAINS | multiple,
                level,
                attack,
                sustain,
                wave,
            ]
        });
        if number < DRUMS && flags & ADDS == 0 && modulator.1 >= MELLOWED {
            operators[0][1] = MELLOWS | (modulator.1 - MELLOWED);
        }
        let (semitones, note) = if number < DRUMS {
            (pitch, 0)
        } else {
            (0, pitch as u8)
        };
        Patch::new(
            number,
            operators,
            feedback << 1 | flags & ADDS,
            [semitones, 0],
            note,
        )
    })
}

#[rustfmt::skip]
static PROGRAMS: [Row; 128] = [
    ((1, 19, 0xF3F5, 0), 3, (1, 0, 0xF3F7, 0), 0, 0), // Grand piano
    ((1, 15, 0xF3F5, 0), 4, (1, 0, 0xF3F7, 0), 0, 0), // Bright piano
    ((3, 24, 0xF3F5, 0), 3, (1, 0, 0xF3F7, 0), 0, 0), // Electric grand
    ((1, 16, 0xF4F5, 1), 4, (1, 0, 0xF3F7, 0), VIBRATO, 0), // Honky-tonk
    ((1, 26, 0xF4F5, 0), 2, (1, 0, 0xF3F7, 0), TREMOLO, 0), // Electric piano
    ((12, 33, 0xF6F5, 0), 0, (1, 0, 0xF3F7, 0), 0, 0), // Tine piano
    ((3, 13, 0xF2F6, 1), 3, (1, 2, 0xF4F8, 0), 0, 0), // Harpsichord
    ((1, 10, 0xF4F8, 2), 5, (1, 2, 0xF4FA, 1), 0, 0), // Clavinet
    ((8, 30, 0xF7F5, 0), 0, (1, 0, 0xF4F5, 0), 0, 0), // Celesta
    ((7, 24, 0xF5F4, 0), 0, (1, 0, 0xF4F4, 0), 0, 0), // Glockenspiel
    ((10, 28, 0xF5F4, 0), 0, (1, 0, 0xE4F4, 0), 0, 0), // Music box
    ((4, 28, 0xF5F4, 0), 0, (1, 0, 0xF3F5, 0), TREMOLO, 0), // Vibraphone
    ((5, 22, 0xF9F8, 0), 0, (1, 0, 0xF6F6, 0), 0, 0), // Marimba
    ((6, 17, 0xF9F9, 0), 0, (1, 0, 0xF7F7, 0), 0, 0), // Xylophone
    ((7, 22, 0xF2F3, 0), 0, (2, 0, 0xF3F3, 0), 0, -12), // Tubular bells
    ((2, 18, 0xF4F4, 0), 4, (1, 1, 0xF4F5, 0), 0, 0), // Dulcimer
    ((3, 9, 0xF00A, 0), 0, (1, 2, 0xF00A, 0), ADDS, 0), // Drawbar organ
    ((4, 4, 0xF74A, 0), 0, (1, 2, 0xF00A, 0), ADDS, 0), // Percussive organ
    ((2, 5, 0xF00A, 0), 5, (1, 3, 0xF00A, 0), ADDS | VIBRATO, 0), // Rock organ
    ((4, 6, 0x8006, 1), 3, (1, 2, 0x8006, 0), ADDS, 0), // Church organ
    ((2, 22, 0x7007, 0), 4, (1, 3, 0x7007, 0), 0, 0), // Reed organ
    ((3, 20, 0x7008, 1), 4, (1, 4, 0x7008, 0), 0, 0), // Accordion
    ((2, 19, 0x7008, 0), 6, (1, 4, 0x7008, 0), TREMOLO, 0), // Harmonica
    ((1, 15, 0x7008, 2), 4, (1, 4, 0x7008, 0), VIBRATO, 0), // Bandoneon
    ((1, 21, 0xF5F6, 0), 4, (1, 0, 0xF4F7, 0), 0, 0), // Nylon guitar
    ((3, 19, 0xF4F6, 0), 4, (1, 0, 0xF3F7, 0), 0, 0), // Steel guitar
    ((1, 25, 0xF5F6, 0), 2, (1, 0, 0xF3F8, 0), 0, 0), // Jazz guitar
    ((3, 21, 0xF3F6, 1), 3, (1, 1, 0xF3F8, 0), 0, 0), // Clean guitar
    ((1, 16, 0xF8F9, 0), 4, (1, 0, 0xF7F9, 0), 0, 0), // Muted guitar
    ((1, 11, 0xF126, 0), 5, (1, 4, 0xF239, 1), 0, 0), // Overdriven guitar
    ((1, 7, 0xF116, 1), 6, (1, 5, 0xF229, 1), 0, 0), // Distorted guitar
    ((3, 26, 0xF3F6, 0), 2, (1, 2, 0xF3F7, 0), 0, 0), // Guitar harmonics
    ((1, 22, 0xE5F7, 0), 2, (1, 0, 0xE4F8, 0), 0, 0), // Acoustic bass
    ((1, 17, 0xF4F7, 0), 3, (1, 0, 0xF3F9, 0), 0, 0), // Fingered bass
    ((1, 14, 0xF5F7, 0), 5, (1, 0, 0xF3F9, 0), 0, 0), // Picked bass
    ((1, 18, 0x93F7, 0), 3, (1, 0, 0xC2F8, 0), 0, 0), // Fretless bass
    ((3, 12, 0xF747, 0), 4, (1, 0, 0xF3F9, 0), 0, 0), // Slap bass
    ((4, 11, 0xF857, 0), 5, (1, 0, 0xF3F9, 0), 0, 0), // Hard slap bass
    ((1, 12, 0xF657, 0), 6, (1, 0, 0xF239, 0), 0, 0), // Synth bass
    ((2, 14, 0xF547, 0), 4, (1, 0, 0xF239, 0), 0, 0), // Square bass
    ((1, 18, 0x7006, 0), 6, (1, 3, 0x6017, 0), VIBRATO, 0), // Violin
    ((1, 20, 0x7006, 0), 6, (1, 3, 0x6017, 0), VIBRATO, 0), // Viola
    ((1, 18, 0x7006, 0), 5, (1, 2, 0x6017, 0), VIBRATO, 0), // Cello
    ((1, 17, 0x7006, 0), 5, (1, 1, 0x6017, 0), 0, 0), // Contrabass
    ((1, 21, 0x8005, 0), 6, (1, 3, 0x7006, 0), TREMOLO | VIBRATO, 0), // Tremolo strings
    ((1, 18, 0xF8F7, 0), 4, (1, 0, 0xF6F6, 0), 0, 0), // Pizzicato
    ((2, 27, 0xF6F4, 0), 3, (1, 0, 0xF4F4, 0), 0, 0), // Harp
    ((1, 14, 0xF8F6, 0), 6, (1, 0, 0xF5F5, 0), 0, 0), // Timpani
    ((1, 22, 0x8004, 0), 6, (1, 3, 0x6005, 0), VIBRATO, 0), // Strings
    ((1, 23, 0x5004, 0), 6, (1, 3, 0x4005, 0), VIBRATO, 0), // Slow strings
    ((1, 21, 0x7004, 1), 5, (1, 3, 0x6005, 0), VIBRATO, 0), // Synth strings
    ((1, 25, 0x5004, 1), 5, (1, 3, 0x5004, 0), VIBRATO, 0), // Soft synth strings
    ((3, 33, 0x6004, 0), 3, (1, 1, 0x5005, 0), VIBRATO, 0), // Choir
    ((2, 34, 0x8005, 0), 0, (1, 1, 0x7006, 0), VIBRATO, 0), // Voices
    ((1, 29, 0x6004, 2), 2, (1, 2, 0x6005, 0), VIBRATO, 0), // Synth voice
    ((1, 9, 0xB5F6, 0), 6, (1, 0, 0xB6F6, 0), 0, 0), // Orchestra hit
    ((1, 16, 0x8218, 0), 5, (1, 2, 0x9018, 0), 0, 0), // Trumpet
    ((1, 17, 0x7218, 0), 5, (1, 1, 0x8018, 0), 0, 0), // Trombone
    ((1, 20, 0x7328, 0), 4, (1, 0, 0x8018, 0), 0, 0), // Tuba
    ((1, 14, 0x8218, 2), 4, (1, 5, 0x8018, 1), 0, 0), // Muted trumpet
    ((1, 24, 0x6217, 0), 4, (1, 1, 0x7017, 0), 0, 0), // French horn
    ((1, 16, 0x7217, 0), 6, (1, 2, 0x9018, 0), 0, 0), // Brass
    ((1, 14, 0x7437, 0), 6, (1, 2, 0xB018, 0), 0, 0), // Synth brass
    ((1, 19, 0x6326, 0), 6, (1, 2, 0x8017, 0), 0, 0), // Soft synth brass
    ((1, 20, 0x8018, 2), 4, (1, 2, 0x8018, 0), VIBRATO, 0), // Soprano sax
    ((1, 16, 0x8218, 2), 4, (1, 2, 0x8018, 0), 0, 0), // Alto sax
    ((1, 14, 0x8218, 2), 5, (1, 2, 0x8018, 0), 0, 0), // Tenor sax
    ((1, 12, 0x8218, 2), 5, (1, 2, 0x8018, 0), 0, 0), // Baritone sax
    ((1, 22, 0x9008, 0), 0, (3, 4, 0x8018, 0), 0, 0), // Oboe
    ((1, 23, 0x8008, 0), 1, (2, 3, 0x8018, 0), 0, 0), // English horn
    ((1, 19, 0x9008, 0), 0, (3, 2, 0x8018, 0), 0, 0), // Bassoon
    ((2, 23, 0x8008, 0), 3, (1, 2, 0x8018, 0), 0, 0), // Clarinet
    ((1, 36, 0x8738, 0), 6, (1, 2, 0x8018, 0), TREMOLO, 0), // Piccolo
    ((1, 31, 0x8638, 0), 6, (1, 1, 0x7018, 0), TREMOLO, 0), // Flute
    ((2, 36, 0x9738, 0), 3, (1, 1, 0x8018, 0), 0, 0), // Recorder
    ((2, 22, 0xC968, 0), 7, (1, 1, 0x7017, 0), TREMOLO, 0), // Pan flute
    ((2, 27, 0xA868, 0), 7, (1, 1, 0x6017, 0), 0, 0), // Blown bottle
    ((1, 23, 0x9758, 0), 7, (1, 2, 0x6017, 0), VIBRATO, 0), // Shakuhachi
    ((1, 60, 0x8008, 0), 0, (1, 2, 0x7018, 0), VIBRATO, 0), // Whistle
    ((2, 43, 0x8008, 0), 0, (1, 1, 0x8018, 0), 0, 0), // Ocarina
    ((2, 22, 0xF00A, 0), 6, (1, 4, 0xF00A, 0), 0, 0), // Square lead
    ((1, 20, 0xF00A, 0), 7, (1, 4, 0xF00A, 0), 0, 0), // Saw lead
    ((2, 29, 0xB748, 0), 6, (1, 2, 0x8018, 0), TREMOLO, 0), // Calliope
    ((2, 17, 0xF958, 0), 7, (1, 2, 0xA018, 0), 0, 0), // Chiff
    ((1, 11, 0xF228, 1), 5, (1, 5, 0xF129, 0), 0, 0), // Charang
    ((3, 29, 0x8007, 0), 4, (1, 2, 0x8007, 0), VIBRATO, 0), // Voice lead
    ((3, 6, 0xD008, 0), 5, (2, 4, 0xD008, 0), ADDS, -12), // Fifths
    ((1, 12, 0xF438, 0), 6, (1, 3, 0xF019, 0), 0, 0), // Bass and lead
    ((6, 27, 0xF4A4, 0), 0, (1, 2, 0xA235, 0), VIBRATO, 0), // New age
    ((1, 29, 0x4003, 0), 4, (1, 2, 0x4004, 0), 0, 0), // Warm pad
    ((1, 17, 0xC435, 0), 6, (1, 3, 0xB125, 0), VIBRATO, 0), // Polysynth
    ((3, 34, 0x4003, 0), 2, (1, 2, 0x4004, 0), VIBRATO, 0), // Choir pad
    ((4, 31, 0x4003, 0), 1, (1, 2, 0x4114, 0), 0, 0), // Bowed pad
    ((5, 23, 0x4113, 0), 3, (1, 3, 0x5114, 0), 0, 0), // Metallic pad
    ((2, 28, 0x4003, 1), 5, (1, 3, 0x5004, 0), TREMOLO | VIBRATO, 0), // Halo
    ((1, 16, 0x2233, 0), 6, (1, 3, 0x5004, 0), 0, 0), // Sweep
    ((9, 23, 0xF684, 0), 2, (1, 2, 0xF344, 0), TREMOLO, 0), // Rain
    ((3, 8, 0x4003, 0), 5, (2, 5, 0x4004, 0), ADDS | VIBRATO, -12), // Soundtrack
    ((11, 23, 0xF4F3, 0), 0, (1, 1, 0xF3F4, 0), 0, 0), // Crystal
    ((1, 19, 0xF464, 1), 4, (1, 2, 0xD235, 0), VIBRATO, 0), // Atmosphere
    ((2, 18, 0xF344, 0), 5, (1, 3, 0xE244, 0), VIBRATO, 0), // Brightness
    ((3, 20, 0x2123, 0), 4, (1, 3, 0x3004, 0), TREMOLO | VIBRATO, 0), // Goblins
    ((2, 27, 0xA233, 0), 3, (1, 2, 0x9123, 0), TREMOLO, 0), // Echoes
    ((5, 18, 0x5233, 2), 4, (1, 4, 0x8124, 0), VIBRATO, 0), // Science fiction
    ((3, 12, 0xC2F4, 1), 4, (1, 3, 0xF3F5, 0), 0, 0), // Sitar
    ((3, 13, 0xF5F6, 0), 4, (1, 1, 0xF5F7, 1), 0, 0), // Banjo
    ((3, 14, 0xF7F6, 1), 5, (1, 0, 0xF5F6, 0), 0, 0), // Shamisen
    ((3, 20, 0xF6F5, 0), 3, (1, 0, 0xF4F5, 0), 0, 0), // Koto
    ((5, 25, 0xF8F6, 0), 0, (1, 0, 0xF5F6, 0), 0, 0), // Kalimba
    ((1, 12, 0x9009, 2), 3, (2, 6, 0x8009, 0), 0, 0), // Bagpipe
    ((1, 16, 0x8007, 0), 6, (1, 3, 0x7018, 0), VIBRATO, 0), // Fiddle
    ((1, 14, 0x9008, 0), 2, (3, 5, 0x8018, 0), VIBRATO, 0), // Shanai
    ((13, 23, 0xF5F5, 0), 0, (1, 1, 0xF5F5, 0), 0, 0), // Tinkle bell
    ((7, 19, 0xF7F7, 0), 0, (2, 0, 0xF7F7, 0), 0, -12), // Agogo
    ((3, 24, 0xA5F5, 0), 1, (2, 0, 0xE5F5, 0), 0, -12), // Steel drums
    ((5, 19, 0xFAFA, 0), 2, (1, 0, 0xF9F9, 0), 0, 0), // Woodblock
    ((1, 13, 0xF9F8, 0), 7, (1, 0, 0xF6F6, 0), 0, -12), // Taiko
    ((1, 17, 0xF9F8, 0), 6, (1, 0, 0xF6F6, 0), 0, -12), // Melodic tom
    ((1, 19, 0xF7F7, 2), 3, (1, 0, 0xF6F6, 0), 0, -12), // Synth drum
    ((15, 0, 0xF000, 0), 7, (15, 5, 0x2FFF, 0), 0, 0), // Reverse cymbal
    ((7, 8, 0xA8F8, 0), 7, (3, 9, 0x88F8, 0), 0, 0), // Fret noise
    ((8, 0, 0xF008, 0), 7, (1, 12, 0x77F8, 0), 0, 0), // Breath
    ((15, 0, 0xF000, 0), 7, (1, 9, 0x23F4, 0), 0, 0), // Seashore
    ((1, 28, 0x67F8, 0), 0, (6, 5, 0x87F8, 0), TREMOLO | VIBRATO, 0), // Bird
    ((5, 17, 0xF00A, 0), 0, (4, 5, 0xF00A, 0), TREMOLO, 0), // Telephone
    ((0, 0, 0xF000, 2), 7, (0, 5, 0x4006, 0), TREMOLO, -24), // Helicopter
    ((15, 0, 0xF000, 0), 7, (3, 9, 0x4005, 0), TREMOLO, 0), // Applause
    ((15, 0, 0xF000, 0), 7, (0, 0, 0xF6F6, 0), 0, 0), // Gunshot
];

/// Each has the same decay and release, so the length of its note does not matter.
#[rustfmt::skip]
static KIT: [Row; 61] = [
    ((1, 8, 0xFAFA, 0), 3, (1, 2, 0xF9F9, 0), 0, 60), // High Q
    ((9, 0, 0xF000, 0), 7, (2, 2, 0xFAFA, 0), 0, 64), // Slap
    ((5, 4, 0xA8F8, 0), 7, (1, 5, 0x99F9, 0), 0, 52), // Scratch push
    ((5, 4, 0xA8F8, 0), 7, (1, 5, 0x99F9, 0), 0, 47), // Scratch pull
    ((5, 12, 0xFBFB, 0), 5, (1, 3, 0xFAFA, 0), 0, 86), // Sticks
    ((2, 16, 0xF000, 0), 5, (1, 5, 0xFBFB, 0), 0, 76), // Square click
    ((3, 18, 0xFBFB, 0), 2, (1, 3, 0xFAFA, 0), 0, 79), // Metronome click
    ((7, 24, 0xF6F6, 0), 0, (1, 3, 0xF6F6, 0), 0, 88), // Metronome bell
    ((1, 11, 0xFAFA, 0), 3, (1, 0, 0xF7F7, 0), 0, 31), // Deep bass drum
    ((1, 8, 0xFAFA, 0), 4, (1, 0, 0xF7F7, 0), 0, 34), // Bass drum
    ((5, 9, 0xFBFB, 0), 6, (1, 2, 0xFAFA, 0), 0, 72), // Side stick
    ((12, 3, 0xF6F6, 0), 7, (1, 0, 0xF7F7, 0), 0, 54), // Snare
    ((10, 0, 0xF000, 0), 7, (2, 1, 0xD8F8, 0), 0, 64), // Clap
    ((14, 0, 0xF5F5, 0), 7, (1, 0, 0xF7F7, 0), 0, 57), // Electric snare
    ((1, 16, 0xF9F9, 0), 6, (1, 0, 0xF6F6, 0), 0, 40), // Low floor tom
    ((15, 0, 0xF000, 0), 7, (12, 8, 0xF9F9, 0), 0, 84), // Closed hi-hat
    ((1, 16, 0xF9F9, 0), 6, (1, 0, 0xF6F6, 0), 0, 43), // High floor tom
    ((15, 0, 0xF000, 0), 7, (12, 10, 0xB9F9, 0), 0, 82), // Pedal hi-hat
    ((1, 16, 0xF9F9, 0), 6, (1, 0, 0xF6F6, 0), 0, 46), // Low tom
    ((15, 0, 0xF000, 0), 7, (12, 9, 0xF6F6, 0), 0, 84), // Open hi-hat
    ((1, 16, 0xF9F9, 0), 6, (1, 0, 0xF6F6, 0), 0, 49), // Low middle tom
    ((1, 16, 0xF9F9, 0), 6, (1, 0, 0xF6F6, 0), 0, 52), // High middle tom
    ((15, 0, 0xF000, 0), 7, (10, 6, 0xF4F4, 0), 0, 80), // Crash
    ((1, 16, 0xF9F9, 0), 6, (1, 0, 0xF6F6, 0), 0, 55), // High tom
    ((11, 4, 0xF2F2, 0), 5, (8, 13, 0xF5F5, 0), 0, 85), // Ride
    ((13, 0, 0xF1F1, 0), 6, (6, 7, 0xF5F5, 0), 0, 73), // Chinese cymbal
    ((7, 12, 0xF4F4, 0), 2, (5, 9, 0xF5F5, 0), 0, 81), // Ride bell
    ((13, 2, 0xF3F3, 0), 6, (9, 9, 0xD7F7, 0), 0, 88), // Tambourine
    ((15, 0, 0xF000, 0), 7, (12, 7, 0xF5F5, 0), 0, 86), // Splash
    ((3, 16, 0xF7F7, 0), 1, (2, 3, 0xF7F7, 0), 0, 61), // Cowbell
    ((15, 0, 0xF000, 0), 7, (12, 6, 0xF4F4, 0), 0, 76), // Second crash
    ((9, 6, 0xF4F4, 2), 6, (5, 8, 0xF6F6, 0), TREMOLO, 62), // Vibraslap
    ((11, 4, 0xF2F2, 0), 5, (8, 13, 0xF5F5, 0), 0, 82), // Second ride
    ((1, 18, 0xFBFB, 0), 4, (1, 1, 0xF8F8, 0), 0, 69), // High bongo
    ((1, 18, 0xFBFB, 0), 4, (1, 1, 0xF8F8, 0), 0, 63), // Low bongo
    ((2, 18, 0xFBFB, 0), 4, (1, 1, 0xF9F9, 0), 0, 64), // Muted conga
    ((1, 20, 0xFAFA, 0), 3, (1, 1, 0xF7F7, 0), 0, 61), // High conga
    ((1, 20, 0xFAFA, 0), 3, (1, 1, 0xF7F7, 0), 0, 55), // Low conga
    ((3, 14, 0xF8F8, 0), 6, (1, 2, 0xF7F7, 0), 0, 65), // High timbale
    ((3, 14, 0xF8F8, 0), 6, (1, 2, 0xF7F7, 0), 0, 58), // Low timbale
    ((7, 19, 0xF7F7, 0), 0, (2, 4, 0xF7F7, 0), 0, 69), // High agogo
    ((7, 19, 0xF7F7, 0), 0, (2, 4, 0xF7F7, 0), 0, 63), // Low agogo
    ((15, 0, 0xF000, 0), 7, (14, 11, 0x98F8, 0), 0, 86), // Cabasa
    ((15, 0, 0xF000, 0), 7, (14, 10, 0xC9F9, 0), 0, 90), // Maracas
    ((1, 40, 0xF000, 0), 0, (1, 7, 0xA8F8, 0), VIBRATO, 96), // Short whistle
    ((1, 40, 0xF000, 0), 0, (1, 7, 0xA6F6, 0), VIBRATO, 93), // Long whistle
    ((0, 2, 0xF000, 2), 5, (15, 8, 0xA9F9, 0), 0, 30), // Short guiro
    ((0, 2, 0xF000, 2), 5, (15, 8, 0x86F6, 0), 0, 26), // Long guiro
    ((1, 34, 0xFBFB, 0), 0, (1, 2, 0xF9F9, 0), 0, 96), // Claves
    ((5, 21, 0xFBFB, 0), 2, (1, 2, 0xF9F9, 0), 0, 81), // High woodblock
    ((5, 21, 0xFBFB, 0), 2, (1, 2, 0xF9F9, 0), 0, 75), // Low woodblock
    ((1, 24, 0x87F7, 0), 2, (1, 4, 0x98F8, 0), VIBRATO, 74), // Muted cuica
    ((1, 22, 0x76F6, 0), 2, (1, 4, 0x87F7, 0), VIBRATO, 62), // Open cuica
    ((7, 22, 0xF6F6, 0), 0, (3, 9, 0xF9F9, 0), 0, 95), // Muted triangle
    ((7, 22, 0xF3F3, 0), 0, (3, 9, 0xF5F5, 0), 0, 95), // Open triangle
    ((15, 0, 0xF000, 0), 7, (14, 11, 0xA8F8, 0), 0, 88), // Shaker
    ((11, 10, 0xF4F4, 0), 4, (5, 9, 0xB6F6, 0), TREMOLO, 91), // Jingle bell
    ((9, 18, 0xF3F3, 0), 1, (4, 9, 0xA4F4, 0), VIBRATO, 94), // Bell tree
    ((6, 10, 0xFBFB, 0), 6, (1, 3, 0xFAFA, 0), 0, 84), // Castanets
    ((1, 18, 0xFAFA, 0), 4, (1, 0, 0xF8F8, 0), 0, 40), // Muted surdo
    ((1, 18, 0xF9F9, 0), 4, (1, 0, 0xF5F5, 0), 0, 36), // Open surdo
];
