//! Reads a score. `lantern.txt` explains the notation.

use std::collections::HashMap;

const ROWS_IN_BAR: usize = 16;
const MAX_NESTING: usize = 16;

type Result<T> = std::result::Result<T, String>;

#[derive(Default)]
pub struct Score {
    pub title: String,
    /// Beats a minute. A beat is four rows.
    pub tempo: f64,
    pub voices: Vec<Voice>,
    chords: Vec<Chord>,
    sounds: HashMap<String, Sound>,
    phrases: HashMap<String, Vec<String>>,
}

#[derive(Clone, Copy)]
pub struct Sound {
    /// The modulator's and the carrier's registers 20h, 40h, 60h, 80h and E0h.
    pub operators: [[u8; 5]; 2],
    pub connection: u8,
}

pub struct Voice {
    pub sound: Sound,
    /// The left and right bits of register C0h.
    pub sides: u8,
    /// Added to each note's frequency number.
    pub detune: u8,
    pub rows: Vec<Row>,
    /// The lowest note for a chord's root.
    floor: u8,
    /// Whether all of a chord's notes keep to the octave above the floor.
    is_close: bool,
}

#[derive(Clone, Copy)]
pub enum Row {
    Hold,
    Rest,
    /// As in MIDI, where 60 is middle C.
    Note(u8),
}

#[derive(Clone, Copy)]
struct Chord {
    root: u8,
    third: u8,
    seventh: u8,
}

impl Score {
    pub fn read(file: &str, text: &str) -> Self {
        let mut score = Self::default();
        for (line, number) in text.trim_start_matches('\u{FEFF}').lines().zip(1..) {
            let words = line.split(';').next().unwrap().split_whitespace();
            if let Err(cause) = score.read_line(&words.collect::<Vec<_>>()) {
                panic!("{file}, line {number}: {cause}");
            }
        }
        assert!(score.tempo > 0.0, "{file} has no tempo");
        score
    }

    pub fn rows(&self) -> usize {
        self.chords.len() * ROWS_IN_BAR
    }

    fn read_line(&mut self, words: &[&str]) -> Result<()> {
        match *words {
            [] => {}
            ["title", ref title @ ..] => self.title = title.join(" "),
            ["tempo", tempo] => self.tempo = number(tempo, 255)?.into(),
            ["chords", ref chords @ ..] => {
                for name in chords {
                    (self.chords).push(chord(name).ok_or(format!("{name} is not a chord"))?);
                }
            }
            ["sound", name, feedback, ref operators @ ..] if operators.len() == 16 => {
                let sound = Sound {
                    operators: [operator(&operators[..8])?, operator(&operators[8..])?],
                    connection: number(feedback, 7)? << 1,
                };
                self.sounds.insert(name.into(), sound);
            }
            ["phrase", name, ref notes @ ..] => {
                let phrase = self.phrases.entry(name.into()).or_default();
                phrase.extend(notes.iter().map(|&word| word.into()));
            }
            ["voice", sound, ref rest @ ..] => {
                let equals = rest.iter().position(|&word| word == "=");
                let (options, music) = rest.split_at(equals.ok_or("a voice needs an =")?);
                let voice = self.voice(sound, options, &music[1..])?;
                self.voices.push(voice);
            }
            [first, ..] => return Err(format!("this is no complete line that starts {first}")),
        }
        Ok(())
    }

    fn voice(&self, sound: &str, options: &[&str], music: &[&str]) -> Result<Voice> {
        let mut voice = Voice {
            sound: *(self.sounds.get(sound)).ok_or(format!("there is no sound {sound}"))?,
            sides: 0x30,
            detune: 0,
            rows: Vec::new(),
            floor: 48,
            is_close: false,
        };
        let mut echo = 0;
        for option in options {
            match option.split_once(':').unwrap_or((option, "")) {
                ("left", "") => voice.sides = 0x10,
                ("right", "") => voice.sides = 0x20,
                ("close", "") => voice.is_close = true,
                ("from", name) => voice.floor = note(name).ok_or(format!("{name} is no note"))?,
                ("detune", amount) => voice.detune = number(amount, 7)?,
                ("echo", rows) => echo = number(rows, 15)?,
                ("softer", steps) => {
                    let level = &mut voice.sound.operators[1][1];
                    *level += number(steps, 63 - *level)?;
                }
                _ => return Err(format!("{option} is not an option")),
            }
        }
        for word in music {
            self.add(&mut voice, word, 0)?;
        }
        if voice.rows.len() != self.rows() || voice.rows.is_empty() {
            let (found, wanted) = (voice.rows.len(), self.rows());
            return Err(format!("the voice has {found} rows, the chords {wanted}"));
        }
        voice.rows.rotate_right(echo.into());
        Ok(voice)
    }

    fn add(&self, voice: &mut Voice, word: &str, depth: usize) -> Result<()> {
        let bar = voice.rows.len() / ROWS_IN_BAR;
        let (name, times) = word.split_once('*').unwrap_or((word, "1"));
        if let Some(phrase) = self.phrases.get(name) {
            if depth == MAX_NESTING {
                return Err(format!("{name} contains itself"));
            }
            let mut words = (0..number(times, 255)?).flat_map(|_| phrase);
            return words.try_for_each(|word| self.add(voice, word, depth + 1));
        }
        if word == "|" {
            let is_whole = voice.rows.len().is_multiple_of(ROWS_IN_BAR);
            return (is_whole.then_some(())).ok_or(format!("a | is inside bar {}", bar + 1));
        }
        let chord = (self.chords.get(bar)).ok_or("the voice is longer than the chords")?;
        let (name, length) = word.split_once(':').unwrap_or((word, "1"));
        let row = match name {
            "-" => Some(Row::Rest),
            _ => (note(name).or_else(|| chord.note(name, voice))).map(Row::Note),
        };
        (voice.rows).push(row.ok_or(format!("{word} is neither a note nor a phrase"))?);
        (voice.rows).extend((1..number(length, 255)?).map(|_| Row::Hold));
        Ok(())
    }
}

impl Chord {
    fn note(self, degree: &str, voice: &Voice) -> Option<u8> {
        let degree = degree.parse::<u8>().ok()?.checked_sub(1)?;
        let scale = [0, 2, self.third, 5, 7, 9, self.seventh];
        let interval = scale[usize::from(degree % 7)] + 12 * (degree / 7).min(2);
        let above_floor = (self.root + 12 - voice.floor % 12) % 12 + interval;
        let above_floor = above_floor % if voice.is_close { 12 } else { u8::MAX };
        Some(voice.floor + above_floor)
    }
}

fn number(word: &str, most: u8) -> Result<u8> {
    let number = word.parse().ok().filter(|&number| number <= most);
    number.ok_or(format!("{word} is not a number from 0 to {most}"))
}

/// Splits a letter with any sharp or flat from what follows it.
fn pitch_class(word: &str) -> Option<(u8, &str)> {
    let (letter, rest) = word.split_at_checked(1)?;
    let natural = "c.d.ef.g.a.b".find(&letter.to_lowercase())? as u8;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => ((natural + 11) % 12, rest),
        _ => (natural, rest),
    })
}

fn note(word: &str) -> Option<u8> {
    let (class, octave) = pitch_class(word)?;
    Some(class + 12 * (number(octave, 7).ok()? + 1))
}

fn chord(word: &str) -> Option<Chord> {
    let (root, kind) = pitch_class(word)?;
    let (third, seventh) = match kind {
        "" | "7" => (4, 10),
        "m" | "m7" => (3, 10),
        "maj7" => (4, 11),
        _ => return None,
    };
    Some(Chord {
        root,
        third,
        seventh,
    })
}

fn operator(words: &[&str]) -> Result<[u8; 5]> {
    let nibbles = |at: usize| Result::Ok(number(words[at], 15)? << 4 | number(words[at + 1], 15)?);
    let mut character = number(words[0], 15)?;
    for flag in words[7].chars() {
        character |= match flag {
            '-' => 0,
            'h' => 0x20,
            'v' => 0x40,
            't' => 0x80,
            _ => return Err(format!("{flag} is not h, v, t or -")),
        };
    }
    let (level, wave) = (number(words[1], 63)?, number(words[6], 3)?);
    Ok([character, level, nibbles(2)?, nibbles(4)?, wave])
}
