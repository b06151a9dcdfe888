//! Recording a game's input, and playing it back. Either way the game sees the same steps.

pub mod files;
mod format;
mod monkey;

use crate::input::Input;
use crate::platform::{Native, Platform};
use crate::{Action, Button, Error, Key, Result};
use alloc::{format, string::String, vec::Vec};
pub use format::Header;
use format::{HEADER_SIZE, JOY_BUTTONS, Step};
use ia32_dos_hal::keyboard::MAX_EVENTS;
pub use monkey::Monkey;

pub struct Recorder {
    path: String,
    file: <Native as Platform>::File,
    /// The machine's input, from which the game's is made.
    pub real: Input,
    /// Updates since the last step that was written.
    waited: u8,
    pending: Vec<u8>,
    /// The stored files that are in the recording already.
    written_files: Vec<String>,
}

impl Recorder {
    pub fn start(path: String, header: Header, input: &Input) -> Result<Self> {
        let mut recorder = Self {
            file: Native::create_file(&path)?,
            path,
            real: Input::default(),
            waited: 0,
            written_files: Vec::new(),
            pending: header.encode(input),
        };
        recorder.write()?;
        Ok(recorder)
    }

    /// Brings `input` in line with the real one, and writes that down before the game acts on it.
    pub fn update(&mut self, input: &mut Input) -> Result {
        files::encode_new(&mut self.written_files, &mut self.pending);
        let Self {
            real,
            waited,
            pending,
            ..
        } = self;
        let mut take = |step: Step, input: &mut Input| {
            if *waited != 0 {
                Step::Wait(core::mem::take(waited)).encode(pending);
            }
            step.encode(pending);
            step.apply(input);
        };
        for event in real.keys.events() {
            take(Step::Key(event.key, event.action != Action::Release), input);
        }
        if real.keys.events().len() == MAX_EVENTS {
            for &key in Key::ALL {
                if real.keys.down(key) != input.keys.down(key) {
                    take(Step::Key(key, real.keys.down(key)), input);
                }
            }
        }

        let (mouse, stick) = (real.mouse, real.joystick);
        let narrow = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        if Button::ALL.into_iter().any(|button| mouse.pressed(button)) {
            let (x, y) = mouse.pressed_at;
            take(Step::Mouse([x, y, 0, 0].map(narrow)), input);
        }
        for button in Button::ALL {
            let was = input.mouse.down(button);
            for down in moves(
                was,
                mouse.pressed(button) && mouse.released(button),
                mouse.down(button),
            ) {
                take(Step::Button(button, down), input);
            }
        }
        if (mouse.x, mouse.y, mouse.motion) != (input.mouse.x, input.mouse.y, (0, 0)) {
            take(
                Step::Mouse([mouse.x, mouse.y, mouse.motion.0, mouse.motion.1].map(narrow)),
                input,
            );
        }
        if (stick.x, stick.y) != (input.joystick.x, input.joystick.y) {
            take(Step::Tilt([stick.x, stick.y].map(narrow)), input);
        }
        if stick != input.joystick {
            for button in JOY_BUTTONS {
                let was = input.joystick.down(button);
                for down in moves(
                    was,
                    stick.pressed(button) && stick.released(button),
                    stick.down(button),
                ) {
                    take(Step::JoyButton(button, down), input);
                }
            }
        }

        self.waited += 1;
        if self.waited == u8::MAX {
            Step::Wait(core::mem::take(&mut self.waited)).encode(&mut self.pending);
        }
        self.write()
    }

    pub fn finish(mut self) -> Result {
        files::encode_new(&mut self.written_files, &mut self.pending);
        Step::Wait(self.waited).encode(&mut self.pending);
        Step::End.encode(&mut self.pending);
        self.write()?;
        Native::close_file(self.file).map_err(|cause| Error::in_file(&self.path, cause))
    }

    fn write(&mut self) -> Result {
        if !self.pending.is_empty() {
            Native::write_file(&mut self.file, &self.pending)
                .map_err(|cause| Error::in_file(&self.path, cause))?;
            self.pending.clear();
        }
        Ok(())
    }
}

/// The states that take a button from `was` to `is`, there and back first if it `went_both_ways`.
fn moves(was: bool, went_both_ways: bool, is: bool) -> impl Iterator<Item = bool> {
    let states = [
        (went_both_ways, !was),
        (went_both_ways, was),
        (is != was, is),
    ];
    states
        .into_iter()
        .filter_map(|(happens, state)| happens.then_some(state))
}

pub struct Replay {
    file: Vec<u8>,
    /// Of the next step.
    position: usize,
    /// Updates until then.
    waiting: u8,
    /// The machine's input, which can only end the replay.
    pub real: Input,
    /// Of every frame so far.
    pub checksum: u32,
    /// What makes up more steps when those run out.
    pub monkey: Option<Monkey>,
}

impl Replay {
    /// Checks all of a recording. Also returns its header, and the input that it starts from.
    pub fn open(path: &str) -> Result<(Self, Header, Input)> {
        let mut file =
            Native::read_file(path)?.ok_or_else(|| Error::in_file(path, "file not found"))?;
        let (header, input) = Header::decode(&file).map_err(|cause| Error::in_file(path, cause))?;
        let mut rest = &file[HEADER_SIZE..];
        let is_whole = loop {
            match Step::decode(&mut rest) {
                Ok(Some(Step::End)) => break true,
                Ok(Some(_)) => {}
                Ok(None) => break false,
                Err(()) => {
                    let place = file.len() - rest.len();
                    return Err(Error::in_file(
                        path,
                        format!("byte {place}: not a step of a recording"),
                    ));
                }
            }
        };
        if !is_whole {
            // The game crashed, within the longest wait after its last step.
            log::warn!("replay: the recording has no end");
            file.truncate(file.len() - rest.len());
            [Step::Wait(u8::MAX), Step::End]
                .into_iter()
                .for_each(|step| step.encode(&mut file));
        }
        Ok((Self::of(file, HEADER_SIZE, None), header, input))
    }

    /// One that has no end.
    pub fn random(monkey: Monkey) -> Self {
        Self::of(Vec::new(), 0, Some(monkey))
    }

    fn of(file: Vec<u8>, position: usize, monkey: Option<Monkey>) -> Self {
        Self {
            file,
            position,
            waiting: 0,
            real: Input::default(),
            checksum: 0,
            monkey,
        }
    }

    /// Gives `input` what the next update is to see.
    pub fn update(&mut self, input: &mut Input) {
        if let Some(monkey) = self
            .monkey
            .as_mut()
            .filter(|_| self.position == self.file.len())
        {
            self.file.clear();
            self.position = 0;
            monkey.act(&mut self.file);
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

    /// Mixes in some of a frame. It is far faster than a CRC, which a 386 could not keep up with.
    pub fn add_to_checksum(&mut self, words: impl Iterator<Item = u32>) {
        let mix = |sum: u32, word: u32| (sum ^ word).rotate_left(5).wrapping_mul(0x9E37_79B1);
        self.checksum = words.fold(self.checksum.wrapping_add(1), mix);
    }

    fn peek(&self) -> Option<(Step<'_>, usize)> {
        let mut rest = &self.file[self.position..];
        let step = Step::decode(&mut rest)
            .ok()?
            .filter(|&step| step != Step::End)?;
        Some((step, self.file.len() - rest.len() - self.position))
    }
}

/// Where a game's input comes from.
pub enum Source {
    Live,
    Recording(Recorder),
    Replay(Replay),
}
