//! A machine, and what its player does.

use super::disk::{Contents, Disk, DiskFault, Folder};
use super::logger;
use super::outcome::{Outcome, SAMPLE_RATE};
use super::side::{Hardware, Simulation, Step};
use crate::session::{Computer, run_on};
use alloc::{boxed::Box, rc::Rc, string::String, vec::Vec};
use ia32_dos_rt::ExitCode;
use mode13_core::Result;
use mode13_core::input::{Button, JoyButton, Key};

/// A machine with a sound card and a mouse, and a script of what its player does.
///
/// The game is ended, with exit code 0, when the script is over.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Headless {
    args: Vec<String>,
    disk: Contents,
    fault: Option<DiskFault>,
    hardware: Hardware,
    seed: u32,
}

impl Outcome {
    /// A new machine with the files as the game left them.
    pub fn restart(&self) -> Headless {
        Headless {
            disk: self.disk.clone(),
            ..Headless::default()
        }
    }
}

impl Headless {
    /// A machine with an empty disk, whose script lasts one frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds arguments to the command line.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Makes a folder of the host the current directory. Names match in any letter case.
    /// On DOS it must be inside the package's folder, and every name must be 8.3.
    pub fn folder(mut self, folder: impl Into<Folder>) -> Self {
        self.disk.folder = Some(folder.into());
        self
    }

    /// Adds a file that exists only in memory, and hides the folder's file of that name.
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.disk.files.set(path, Some(contents.into()));
        self
    }

    /// Makes the game's saves fail.
    ///
    /// With or without a fault, the disk in memory checks neither 8.3 names nor folders.
    pub fn disk_fault(mut self, fault: DiskFault) -> Self {
        self.fault = Some(fault);
        self
    }

    /// Sets the context's `seed`, which is otherwise 0.
    pub fn seed(mut self, seed: u32) -> Self {
        self.seed = seed;
        self
    }

    /// Removes the sound card.
    pub fn without_sound_card(mut self) -> Self {
        self.hardware.no_sound_card = true;
        self
    }

    /// Removes the mouse.
    pub fn without_mouse(mut self) -> Self {
        self.hardware.no_mouse = true;
        self
    }

    /// Leaves the video card only the modes of a plain VGA.
    pub fn without_vesa(mut self) -> Self {
        self.hardware.no_vesa = true;
        self
    }

    /// Lets this many frames run.
    pub fn wait(self, frames: u32) -> Self {
        self.then(Step::Wait(frames))
    }

    /// Makes the next frame take this much longer, as a slow disk would.
    pub fn stall(self, milliseconds: u32) -> Self {
        self.then(Step::Stall(milliseconds))
    }

    /// Holds a key down, from the next frame on.
    pub fn press(self, key: Key) -> Self {
        self.then(Step::Key(key, true))
    }

    /// Lets go of a key.
    pub fn release(self, key: Key) -> Self {
        self.then(Step::Key(key, false))
    }

    /// Presses and releases a key, and lets one frame run.
    pub fn tap(self, key: Key) -> Self {
        self.press(key).release(key).wait(1)
    }

    /// Moves the pointer to a pixel, or in a text mode a cell. It stops at the screen's edge.
    pub fn move_mouse(self, x: i32, y: i32) -> Self {
        self.then(Step::Move(x, y))
    }

    /// Holds a mouse button down, or lets go of it.
    pub fn button(self, button: Button, down: bool) -> Self {
        self.then(Step::Button(button, down))
    }

    /// Clicks the left button at a position, and lets one frame run.
    pub fn click(self, x: i32, y: i32) -> Self {
        let pressed = self.move_mouse(x, y).button(Button::Left, true);
        pressed.button(Button::Left, false).wait(1)
    }

    /// Holds the joystick at up to [`FULL_TILT`](mode13_core::input::FULL_TILT) each way. A script that uses the
    /// joystick plugs one in.
    pub fn tilt(mut self, x: i32, y: i32) -> Self {
        self.hardware.has_joystick = true;
        self.then(Step::Tilt(x, y))
    }

    /// Holds a button of the joystick down, or lets go of it.
    pub fn joy_button(mut self, button: JoyButton, down: bool) -> Self {
        self.hardware.has_joystick = true;
        self.then(Step::JoyButton(button, down))
    }

    /// Adds the latest frame to [`Outcome::screenshots`].
    pub fn screenshot(self) -> Self {
        self.then(Step::Screenshot)
    }

    /// Calls a game's `main` on this machine.
    pub fn run(self, main: impl FnOnce() -> Result<ExitCode>) -> Outcome {
        let disk = Rc::new(Disk::new(self.disk.clone(), self.fault));
        let (simulation, (result, log)) = Simulation::run(self.hardware, |side| {
            let computer = Computer {
                platform: Box::new(move || Ok(Box::new(side.clone()))),
                files: disk.clone(),
                program: "GAME.EXE".into(),
                args: self.args,
                seed: self.seed,
            };
            logger::capture(|| run_on(computer, main))
        });
        Outcome {
            result,
            frames: simulation.frames,
            screen: simulation.screen,
            screenshots: simulation.screenshots,
            audio: simulation.audio,
            fm_writes: simulation.fm_writes,
            beeps: simulation.beeps,
            idle_ms: (simulation.idled * 1000 / u64::from(SAMPLE_RATE)) as u32,
            log,
            files_read: disk.files_read.take(),
            steps: disk.steps.get(),
            disk: Contents {
                files: disk.memory.files.take(),
                ..self.disk
            },
        }
    }

    fn then(mut self, step: Step) -> Self {
        if !matches!(step, Step::Wait(0)) {
            self.hardware.script.push_back(step);
        }
        self
    }
}
