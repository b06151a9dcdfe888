//! Playing a recording back.

use super::format::{HEADER_SIZE, Header, Step};
use super::monkey::Monkey;
use crate::canvas::Canvas;
use crate::memory::Listing;
use crate::seam::{Files, unreadable};
use alloc::{format, vec::Vec};
use mode13_core::{Error, Result, input::Input};
use mode13_gfx::Palette;

/// A file that has been checked from end to end.
pub struct Recording {
    header: Header,
    /// The input as it was at the start.
    input: Input,
    steps: Vec<u8>,
    has_end: bool,
    /// The stored files that the game found.
    pub files: Listing,
}

impl Recording {
    pub fn read(disk: &dyn Files, path: &str) -> Result<Self> {
        let file = disk.read(path).map_err(|cause| unreadable(path, cause))?;
        let (header, input) = Header::decode(&file).map_err(|cause| Error::in_file(path, cause))?;
        let (mut rest, mut files) = (&file[HEADER_SIZE..], Listing::default());
        let has_end = loop {
            match Step::decode(&mut rest) {
                Ok(Some(Step::End)) => break true,
                Ok(Some(Step::File(path, contents))) => files.set(path, contents.map(Vec::from)),
                Ok(Some(_)) => {}
                Ok(None) => break false,
                Err(()) => {
                    let place = file.len() - rest.len();
                    let cause = format!("byte {place}: not a step of a recording");
                    return Err(Error::in_file(path, cause));
                }
            }
        };
        let steps = file[HEADER_SIZE..file.len() - rest.len()].into();
        Ok(Self {
            header,
            input,
            steps,
            has_end,
            files,
        })
    }

    pub fn play(&self) -> (Header, Input, Player) {
        let mut steps = self.steps.clone();
        if !self.has_end {
            // The game crashed, within the longest wait after its last step.
            log::warn!("replay: the recording has no end");
            Step::Wait(u8::MAX).encode(&mut steps);
        }
        let player = Player {
            steps,
            ..Player::default()
        };
        (self.header, self.input.clone(), player)
    }
}

#[cfg(feature = "watch")]
impl Recording {
    pub fn hz(&self) -> u16 {
        self.header.hz
    }

    /// Makes it end after an update, with no key held. Returns its bytes, to which more can be added.
    pub fn close_up(&mut self) -> Vec<u8> {
        let (mut rest, mut input, mut is_open) = (&self.steps[..], Input::default(), false);
        let mut steps = Vec::new();
        while let Ok(Some(step)) = Step::decode(&mut rest) {
            match step {
                Step::End => break,
                Step::File(..) | Step::Wait(0) => {}
                Step::Wait(_) => is_open = false,
                _ => is_open = true,
            }
            step.apply(&mut input);
            step.encode(&mut steps);
        }
        // The game crashed in the update that saw these steps.
        if is_open {
            Step::Wait(1).encode(&mut steps);
        }
        let keys = mode13_core::input::Key::ALL.iter();
        let held: Vec<_> = keys.filter(|&&key| input.keys.down(key)).collect();
        for &&key in &held {
            Step::Key(key, false).encode(&mut steps);
        }
        Step::Wait((!held.is_empty()).into()).encode(&mut steps);
        (self.steps, self.has_end) = (steps, true);
        [&self.header.encode(&self.input)[..], &self.steps].concat()
    }
}

#[derive(Default)]
pub struct Player {
    steps: Vec<u8>,
    /// Of the next step.
    position: usize,
    /// Updates until then.
    waiting: u8,
    /// Of every frame so far.
    pub checksum: u32,
    /// What makes up more steps when those run out.
    pub monkey: Option<Monkey>,
}

impl Player {
    /// One that has no end.
    pub fn random(monkey: Monkey) -> Self {
        Self {
            monkey: Some(monkey),
            ..Self::default()
        }
    }

    /// Gives `input` what the next update is to see.
    pub fn update(&mut self, input: &mut Input) {
        if let Some(monkey) = self
            .monkey
            .as_mut()
            .filter(|_| self.position == self.steps.len())
        {
            self.steps.clear();
            self.position = 0;
            monkey.act(&mut self.steps);
        }
        while self.waiting == 0
            && let Some((step, size)) = self.peek()
        {
            step.apply(input);
            self.waiting = if let Step::Wait(updates) = step {
                updates
            } else {
                0
            };
            self.position += size;
        }
        self.waiting = self.waiting.saturating_sub(1);
    }

    /// Whether the recorded game had no more updates.
    pub fn is_over(&mut self) -> bool {
        while let (0, Some((Step::Wait(0) | Step::File(..), size))) = (self.waiting, self.peek()) {
            self.position += size;
        }
        self.waiting == 0 && self.peek().is_none() && self.monkey.is_none()
    }

    pub fn add_to_checksum(&mut self, canvas: &Canvas, palette: &Palette) {
        fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
        }
        self.mix(words(palette.colors().as_flattened()));
        match canvas {
            Canvas::Pixels(surface, _) => self.mix(words(surface.pixels())),
            Canvas::Cells(cells, _) => self.mix(cells.words().iter().copied().map(u32::from)),
        }
    }

    /// It is far faster than a CRC, which a 386 could not keep up with.
    fn mix(&mut self, words: impl Iterator<Item = u32>) {
        let mix = |sum: u32, word: u32| (sum ^ word).rotate_left(5).wrapping_mul(0x9E37_79B1);
        self.checksum = words.fold(self.checksum.wrapping_add(1), mix);
    }

    fn peek(&self) -> Option<(Step<'_>, usize)> {
        let mut rest = &self.steps[self.position..];
        let step = Step::decode(&mut rest)
            .ok()?
            .filter(|&step| step != Step::End)?;
        Some((step, self.steps.len() - rest.len() - self.position))
    }
}
