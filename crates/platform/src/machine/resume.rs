//! Under `cargo dos watch`: replaying the input so far, and then recording more of it.

use super::{Machine, Source};
use crate::replay::{Header, Recorder};
use mode13_core::{Result, input::Key};
use mode13_formats::watch::News;

#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use crate::seam::Platform;

impl Machine {
    /// Returns whether the input is now seen to.
    pub(super) fn resume(&mut self, timestep: Option<u16>) -> Result<bool> {
        let Some(watch) = self.session.watch.clone() else {
            return Ok(false);
        };
        let past = watch.past.take();
        if past.as_ref().is_some_and(|it| Some(it.0.hz()) != timestep) {
            watch.start_afresh("from the beginning, as the timestep has changed");
        }
        let (Some(path), Some(hz)) = (&watch.journal, timestep) else {
            let text = match timestep {
                _ if !watch.orders.replays => "from the beginning",
                Some(_) => "from the beginning, as the arguments record or replay",
                None => "from the beginning: only a game with a fixed timestep can be resumed",
            };
            watch.tell(News::Said("Playing", text));
            return Ok(false);
        };
        let (mut start, mut files) = (
            Header {
                hz,
                seed: self.seed,
            }
            .encode(&self.input),
            0,
        );
        match past {
            Some((mut recording, count)) => {
                (start, files) = (recording.close_up(), count);
                let (header, input, player) = recording.play();
                (self.seed, self.input, self.past) = (header.seed, input, Some(player));
                watch.hurry(true);
            }
            None => watch.tell(News::Said("Playing", "from the beginning")),
        }
        let recorder = Recorder::start(&self.session.computer.files, path, start)?;
        self.source = Source::Recorder(recorder.having_files(files));
        watch.is_recording.set(true);
        Ok(true)
    }

    /// Whether updates are still to see the input of an earlier run.
    pub fn is_resuming(&self) -> bool {
        self.past.is_some()
    }

    /// Gives the player control, if that input is used up. Returns whether it did.
    pub fn finish_resuming(&mut self) -> bool {
        let is_over = self.past.take_if(|past| past.is_over()).is_some();
        if let Some(watch) = self.session.watch.as_ref().filter(|_| is_over) {
            watch.stored.return_to_disk();
            watch.hurry(false);
            // What was typed meanwhile was not meant for this moment.
            self.side.poll(&mut self.real);
        }
        is_over
    }

    /// Whether the player has pressed Alt+R, which works during a replay too.
    pub fn is_restart_asked(&mut self) -> bool {
        if self.is_resuming() {
            self.side.poll(&mut self.real);
        }
        let is_asked = |input: &mode13_core::input::Input| input.keys.pressed_with_alt(Key::R);
        match self.source {
            Source::Live => is_asked(&self.input),
            _ => is_asked(&self.real),
        }
    }

    /// Puts all input so far on the disk, where it outlives the emulator.
    pub fn save_input(&mut self) -> Result {
        match &mut self.source {
            Source::Recorder(recorder) => recorder.save(),
            _ => Ok(()),
        }
    }
}
