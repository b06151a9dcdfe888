//! Writing a game's input down.

use super::format::{JOY_BUTTONS, Step};
use crate::memory::Listing;
use crate::seam::Files;
use alloc::{rc::Rc, string::String, vec::Vec};
use core::cell::RefCell;
use mode13_core::input::{Action, Button, Input, Key, MAX_EVENTS};
use mode13_core::{Error, Result};

pub struct Recorder {
    disk: Rc<dyn Files>,
    path: String,
    /// Updates since the last step that was written.
    waited: u8,
    pending: Vec<u8>,
    /// How many stored files are in the recording already.
    files_written: usize,
}

impl Recorder {
    pub fn start(disk: &Rc<dyn Files>, path: &str, header: Vec<u8>) -> Result<Self> {
        let made = disk.write(path, &header);
        made.map_err(|cause| Error::in_file(path, cause))?;
        Ok(Self {
            disk: disk.clone(),
            path: path.into(),
            waited: 0,
            pending: Vec::new(),
            files_written: 0,
        })
    }

    /// Adds the stored files that the game has found since the last call.
    pub fn add_files(&mut self, found: &Option<RefCell<Listing>>) {
        if let Some(found) = found {
            for (path, contents) in &found.borrow().0[self.files_written..] {
                Step::File(path, contents.as_deref()).encode(&mut self.pending);
                self.files_written += 1;
            }
        }
    }

    /// Brings `input` in line with the real one, and writes that down before the game acts on it.
    pub fn update(&mut self, real: &Input, input: &mut Input) -> Result {
        let (waited, pending) = (&mut self.waited, &mut self.pending);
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
        self.write(false)
    }

    pub fn finish(mut self) -> Result {
        Step::Wait(self.waited).encode(&mut self.pending);
        Step::End.encode(&mut self.pending);
        self.write(true)
    }

    fn write(&mut self, is_last: bool) -> Result {
        if !self.pending.is_empty() {
            let written = self.disk.append(&self.path, &self.pending, is_last);
            written.map_err(|cause| Error::in_file(&self.path, cause))?;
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

#[cfg(feature = "watch")]
impl Recorder {
    /// One whose start holds this many stored files.
    pub fn having_files(mut self, count: usize) -> Self {
        self.files_written = count;
        self
    }

    /// Puts every update so far on the disk.
    pub fn save(&mut self) -> Result {
        if self.waited != 0 {
            Step::Wait(core::mem::take(&mut self.waited)).encode(&mut self.pending);
        }
        self.write(true)
    }
}
