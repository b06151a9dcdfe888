//! Where each update's input comes from: the machine, the machine through a recorder, or a file.

use super::Engine;
use crate::options::Options;
use crate::platform::{Native, Platform};
use crate::replay::{Header, Monkey, Recorder, Replay, Source};
use crate::{EngineController, Error, Result};
use alloc::format;

impl Engine {
    pub(super) fn choose_input(&mut self, options: Options, timestep: Option<u16>) -> Result {
        self.seed = Native::seed();
        let hz = || {
            timestep.ok_or_else(|| {
                Error::new("only a game with a fixed timestep can record and replay")
            })
        };
        if let Some(path) = options.record {
            self.machine.prepare_keys(&mut self.input.keys);
            let header = Header {
                hz: hz()?,
                seed: self.seed,
            };
            self.source = Source::Recording(Recorder::start(path, header, &self.input)?);
        } else if let Some(path) = options.replay {
            let (hz, (replay, header, input)) = (hz()?, Replay::open(&path)?);
            if header.hz != hz {
                let cause = format!("it has {} updates a second, and this game {hz}", header.hz);
                return Err(Error::in_file(&path, cause));
            }
            (self.source, self.seed, self.input) = (Source::Replay(replay), header.seed, input);
        } else if let Some(seed) = options.random_seed {
            let replay = Replay::random(Monkey::new(seed, self.display.bounds()));
            (self.source, self.seed) = (Source::Replay(replay), seed);
            (self.input.has_mouse, self.input.has_joystick) = (true, true);
        }
        Ok(())
    }

    /// Takes in all that happened since the previous update, and handles the keys that quit.
    pub fn read_input(&mut self) -> Result {
        let mut quits = false;
        match &mut self.source {
            Source::Live => self.machine.poll_input(&mut self.input),
            Source::Recording(recorder) => {
                self.machine.poll_input(&mut recorder.real);
                self.input.next_frame();
                recorder.update(&mut self.input)?;
            }
            Source::Replay(replay) => {
                self.machine.poll_input(&mut replay.real);
                quits = EngineController::Escape.quits(&replay.real.keys);
                replay.monkey.take_if(|_| quits);
                self.input.next_frame();
                replay.update(&mut self.input);
            }
        }
        self.overlay.watch(&self.input.mouse);
        if quits || self.requests.controller.quits(&self.input.keys) {
            self.requests.exit_code.get_or_insert(0);
        }
        Ok(())
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.source, Source::Replay(_))
    }

    pub fn is_input_random(&self) -> bool {
        matches!(&self.source, Source::Replay(replay) if replay.monkey.is_some())
    }

    /// Whether a recording, or a test's script, has run out.
    pub fn is_input_over(&mut self) -> bool {
        match &mut self.source {
            Source::Replay(replay) => replay.is_over(),
            _ => self.machine.is_closed(),
        }
    }

    /// Ends a recording or a replay.
    pub fn finish_input(&mut self) -> Result {
        match core::mem::replace(&mut self.source, Source::Live) {
            Source::Live => {}
            Source::Recording(recorder) => recorder.finish()?,
            Source::Replay(replay) => {
                let updates = self.time.tick.wrapping_add(1);
                log::info!(
                    "replay: checksum {:08X} after {updates} updates",
                    replay.checksum
                );
            }
        }
        Ok(())
    }
}
