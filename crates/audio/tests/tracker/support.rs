//! Builds small modules, and listens to them.

use mode13_audio::tracker::{Module, Player};
use mode13_audio::{Mixer, Music};
use std::{num::NonZeroU32, rc::Rc};

pub const RATE: u32 = 22_050;
/// Frames in a tick at the usual tempo.
pub const TICK: usize = 441;

#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub data: Vec<i8>,
    pub finetune: u8,
    pub volume: u8,
    /// The start and length, in bytes.
    pub looped: (usize, usize),
}

impl Sample {
    pub fn new(data: impl IntoIterator<Item = i8>, looped: (usize, usize)) -> Self {
        Self {
            data: data.into_iter().collect(),
            finetune: 0,
            volume: 64,
            looped,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Song {
    /// Empty for the old kind.
    pub tag: &'static str,
    pub channels: usize,
    pub samples: Vec<Sample>,
    pub orders: Vec<u8>,
    pub restart: u8,
    /// Rows end with `;` and cells with `|`. A cell has any of a period, `s` and a sample's number,
    /// and `x` and an effect: `428 s1 xC20`.
    pub patterns: Vec<String>,
}

impl Song {
    /// Four channels that play each pattern once. Sample 1 is a steady level of 64.
    pub fn new(patterns: &[&str]) -> Self {
        Self {
            tag: "M.K.",
            channels: 4,
            samples: vec![Sample::new([64; 32], (0, 32))],
            orders: (0..patterns.len() as u8).collect(),
            restart: 127,
            patterns: patterns.iter().map(|&it| it.into()).collect(),
        }
    }

    pub fn with(self, samples: &[Sample]) -> Self {
        Self {
            samples: samples.to_vec(),
            ..self
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = b" Test\x01tune \0litter\0\0".to_vec();
        let is_old = self.tag.is_empty();
        for index in 0..if is_old { 15 } else { 31 } {
            let sample = self.samples.get(index).cloned().unwrap_or_default();
            let words = |bytes: usize| (bytes as u16 / 2).to_be_bytes();
            file.extend([0; 22]);
            file.extend(words(sample.data.len()));
            file.extend([sample.finetune, sample.volume]);
            file.extend(words(sample.looped.0 << u8::from(is_old)));
            file.extend(words(sample.looped.1));
        }
        file.extend([self.orders.len() as u8, self.restart]);
        file.extend((0..128).map(|index| self.orders.get(index).unwrap_or(&0)));
        file.extend(self.tag.bytes());
        for pattern in &self.patterns {
            let mut rows = pattern.split(';');
            for _ in 0..64 {
                let mut cells = rows.next().unwrap_or("").split('|');
                file.extend((0..self.channels).flat_map(|_| cell(cells.next().unwrap_or(""))));
            }
        }
        let data = self.samples.iter().flat_map(|it| &it.data);
        file.extend(data.map(|&it| it as u8));
        file
    }

    pub fn module(&self) -> Module {
        Module::decode(&self.bytes()).unwrap()
    }

    /// The start of the tune, looping.
    pub fn play(&self, ticks: usize) -> Vec<[i16; 2]> {
        let mut frames = vec![[0; 2]; ticks * TICK];
        mixer(self.module(), true).mix(&mut frames);
        frames
    }
}

fn cell(text: &str) -> [u8; 4] {
    let word = |word: &str| match word.split_at(1) {
        ("s", number) => {
            let number: u32 = number.parse().unwrap();
            (number & 0xF0) << 24 | (number & 15) << 12
        }
        ("x", effect) => u32::from_str_radix(effect, 16).unwrap(),
        _ => word.parse::<u32>().unwrap() << 16,
    };
    text.split_whitespace().map(word).sum::<u32>().to_be_bytes()
}

pub fn mixer(module: Module, looping: bool) -> Mixer {
    mixer_at(module, looping, RATE)
}

fn mixer_at(module: Module, looping: bool, rate: u32) -> Mixer {
    let mut mixer = Mixer::new(NonZeroU32::new(rate).unwrap());
    let player = Player::new(Rc::new(module), looping);
    mixer.replace_music(Some(Music::new(Box::new(player), mixer.rate())));
    mixer
}

/// The whole tune, smoothed.
pub fn render(module: Module) -> Vec<[i16; 2]> {
    render_at(module, RATE)
}

pub fn render_at(module: Module, rate: u32) -> Vec<[i16; 2]> {
    let bulk = u64::from(
        module
            .duration_ms()
            .saturating_sub(2 + module.duration_ms() / 20_000),
    ) * u64::from(rate)
        / 1000;
    let mut frames = vec![[0; 2]; bulk as usize];
    let mut mixer = mixer_at(module, false, rate);
    mixer.smooth = true;
    mixer.mix(&mut frames);
    assert!(!mixer.music().unwrap().is_over(), "it ended early");
    while !mixer.music().unwrap().is_over() {
        let mut frame = [[0; 2]];
        mixer.mix(&mut frame);
        frames.extend(frame);
    }
    frames
}
