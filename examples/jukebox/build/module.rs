//! Turns `module/kites.txt` into a four-channel ProTracker file.

#[path = "module/instruments.rs"]
mod instruments;

use instruments::Instrument;
use std::collections::HashMap;

const ROWS: usize = 64;
const NOTE_NAMES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];
/// Of the tracker's lowest octave.
const PERIODS: [u32; 12] = [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453];
const DRUM_PERIOD: u32 = 127;
const FADE_OUT: u32 = 0xA0C;
const EFFECT_BITS: u32 = 0xFFF;

/// The file's bytes. A mistake in the text stops the build, naming its line.
pub fn tune() -> Vec<u8> {
    let instruments = instruments::all();
    let mut song = Song::default();
    for (line, number) in include_str!("module/kites.txt").lines().zip(1..) {
        song.read(line, &instruments)
            .unwrap_or_else(|cause| panic!("kites.txt: line {number}: {cause}"));
    }
    song.write(&instruments)
        .unwrap_or_else(|cause| panic!("kites.txt: {cause}"))
}

#[derive(Default)]
struct Song<'a> {
    title: String,
    tempo: u8,
    patterns: Vec<[&'a str; 4]>,
    phrases: HashMap<&'a str, Phrase>,
    /// The name of the phrase being read.
    open: &'a str,
}

#[derive(Default)]
struct Phrase {
    /// As the file has them.
    cells: Vec<u32>,
    instrument: usize,
    held_effect: u32,
}

impl<'a> Song<'a> {
    fn read(&mut self, line: &'a str, instruments: &[Instrument]) -> Result<(), String> {
        let words = line.trim_start_matches('\u{FEFF}').split_whitespace();
        let words: Vec<_> = words.take_while(|word| !word.starts_with('#')).collect();
        let mut rows = &[][..];
        match &words[..] {
            ["title", title @ ..] => self.title = title.join(" "),
            ["tempo", tempo] => self.tempo = tempo.parse().unwrap_or(0),
            ["play", names @ ..] => {
                let names = names.try_into().or(Err("a pattern has four phrases"))?;
                self.patterns.push(names);
            }
            ["phrase", name, rest @ ..] => {
                if self.phrases.insert(name, Phrase::default()).is_some() {
                    return Err(format!("a second phrase is called {name}"));
                }
                (self.open, rows) = (name, rest);
            }
            all => rows = all,
        }
        rows.iter().try_for_each(|word| {
            let phrase = self.phrases.get_mut(self.open);
            let known = phrase.and_then(|phrase| phrase.add(word, instruments));
            known.ok_or(format!(
                "{word} is unknown here, or out of the instrument's range"
            ))
        })
    }

    fn write(&self, instruments: &[Instrument]) -> Result<Vec<u8>, String> {
        if self.tempo < 32 || !(1..=64).contains(&self.patterns.len()) {
            return Err("it needs a tempo from 32 to 255, and 1 to 64 patterns".into());
        }
        let mut cells = Vec::new();
        for names in &self.patterns {
            let [a, b, c, d] = names.map(|name| match self.phrases.get(name) {
                Some(Phrase { cells, .. }) if cells.len() == ROWS => Ok(cells),
                Some(Phrase { cells, .. }) => {
                    Err(format!("{name} has {} rows, not 64", cells.len()))
                }
                None => Err(format!("there is no phrase called {name}")),
            });
            let phrases = [a?, b?, c?, d?];
            cells.extend((0..ROWS).flat_map(|row| phrases.map(|cells| cells[row])));
        }
        let free = cells.iter_mut().take(16).find(|it| **it & EFFECT_BITS == 0);
        *free.ok_or("the first four rows leave no room to set the tempo")? |=
            0xF00 | u32::from(self.tempo);

        let padded = |text: &str, size| Vec::from_iter(text.bytes().chain([0; 22]).take(size));
        let words = |bytes: usize| (bytes as u16 / 2).to_be_bytes();
        let mut file = padded(&self.title, 20);
        for it in instruments {
            file.extend(padded(it.name, 22));
            file.extend(words(it.samples.len()));
            file.extend([0, it.volume]);
            file.extend(words((it.samples.len() - it.looped) % it.samples.len()));
            file.extend(words(it.looped.max(2)));
        }
        for _ in instruments.len()..31 {
            file.extend([0; 29].iter().chain(&[1]));
        }
        let count = self.patterns.len() as u8;
        file.extend([count, 127]);
        file.extend((0..128).map(|order| if order < count { order } else { 0 }));
        file.extend(b"M.K.");
        file.extend(cells.iter().flat_map(|cell| cell.to_be_bytes()));
        file.extend(
            instruments
                .iter()
                .flat_map(|it| &it.samples)
                .map(|&it| it as u8),
        );
        Ok(file)
    }
}

impl Phrase {
    fn add(&mut self, word: &str, instruments: &[Instrument]) -> Option<()> {
        let hex = |text| {
            u32::from_str_radix(text, 16)
                .ok()
                .filter(|&it| it <= EFFECT_BITS)
        };
        if let Some(effect) = word.strip_prefix('~') {
            self.held_effect = hex(effect)?;
            return Some(());
        }
        let (word, effect) = match word.split_once('/') {
            Some((word, effect)) => (word, Some(hex(effect)?)),
            None => (word, None),
        };
        let named = instruments.iter().position(|it| it.name == word);
        let note = |period: u32, index: usize| period << 16 | (index as u32 + 1) << 12;
        let (note, usual_effect) = match (word, named) {
            (".", _) => (0, self.held_effect),
            ("-", _) => (0, FADE_OUT),
            (_, Some(drum)) if instruments[drum].lowest_octave.is_none() => {
                (note(DRUM_PERIOD, drum), 0)
            }
            (_, Some(index)) => {
                self.instrument = index;
                return effect.is_none().then_some(());
            }
            _ => (
                note(
                    period(word, &instruments[self.instrument])?,
                    self.instrument,
                ),
                0,
            ),
        };
        self.cells.push(note | effect.unwrap_or(usual_effect));
        Some(())
    }
}

fn period(note: &str, instrument: &Instrument) -> Option<u32> {
    let (name, octave) = note.split_at_checked(note.len().checked_sub(1)?)?;
    let octave = octave
        .parse::<u8>()
        .ok()?
        .checked_sub(instrument.lowest_octave?)?;
    let semitone = NOTE_NAMES
        .iter()
        .position(|it| it.eq_ignore_ascii_case(name))?;
    (octave < 3).then(|| PERIODS[semitone] >> octave)
}
