//! Runs a whole game with scripted input and no display: on the host, or with the `testing`
//! feature on DOS too.
//!
//! Time is simulated: each frame takes a 70th of a second, or a 60th in Mode X, so a run is the same every time.

#[cfg_attr(target_os = "none", path = "on_dos.rs")]
#[cfg_attr(not(target_os = "none"), path = "on_host.rs")]
mod base;
mod card;
mod disk;
mod logger;
pub(crate) mod side;

pub use disk::DiskFault;

use crate::{Button, Cells, ExitCode, HEIGHT, JoyButton, Key, Result, WIDTH};
use alloc::{collections::VecDeque, string::String, vec::Vec};
use mode13_gfx::{Palette, Rgb, Surface};

/// The rate of [`Outcome::audio`].
pub const SAMPLE_RATE: u32 = 22_050;

/// A machine with a sound card and a mouse, and a script of what its player does.
///
/// The game is ended, with exit code 0, when the script is over.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Headless {
    args: Vec<String>,
    disk: disk::Disk,
    script: VecDeque<Step>,
    no_sound_card: bool,
    no_mouse: bool,
    has_joystick: bool,
    seed: u32,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Key(Key, bool),
    Button(Button, bool),
    Move(i32, i32),
    Tilt(i32, i32),
    JoyButton(JoyButton, bool),
    Stall(u32),
    Wait(u32),
    Screenshot,
}

/// What the screen showed.
#[derive(Clone, Debug)]
pub struct Screenshot {
    /// The screen buffer. It is empty in a text mode.
    pub pixels: Surface,
    /// The screen of a text mode. It is empty in a graphics mode.
    pub cells: Cells,
    /// Its colours.
    pub palette: Palette,
}

impl Screenshot {
    /// The colour at a position, which must be on the screen.
    pub fn rgb(&self, x: i32, y: i32) -> Rgb {
        self.palette[self.pixels.pixel((x, y)).expect("off the screen")]
    }
}

impl Default for Screenshot {
    fn default() -> Self {
        Self {
            pixels: Surface::new(WIDTH as u16, HEIGHT as u16),
            cells: Cells::new(0, 0),
            palette: Palette::default(),
        }
    }
}

/// What a game did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What the game returned: its exit code, or the error that DOS would show.
    pub result: Result<ExitCode>,
    /// How many frames it showed.
    pub frames: u32,
    /// The last of them.
    pub screen: Screenshot,
    /// One for each [`Headless::screenshot`] that the game lived to see.
    pub screenshots: Vec<Screenshot>,
    /// All that the sound card played, left first.
    pub audio: Vec<[i16; 2]>,
    /// Each register and value that FM music wrote to the OPL3, which is not itself simulated.
    pub fm_writes: Vec<(u16, u8)>,
    /// The frequency and milliseconds of each tone on the PC speaker.
    pub beeps: Vec<(u16, u16)>,
    /// The messages logged, unless the test has installed a logger of its own.
    pub log: Vec<String>,
    /// The path of each file that was read from the disk, in order.
    pub files_read: Vec<String>,
    /// How long it rested under a frame cap.
    pub idle_ms: u32,
    disk: disk::Disk,
}

impl Outcome {
    /// A file as the game left it. What a game writes stays in memory, and never reaches the host.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.disk.read(path).ok()?
    }

    /// The paths of the files in memory, in upper case and in order.
    pub fn file_names(&self) -> Vec<&str> {
        self.disk.names().collect()
    }

    /// How many [steps](DiskFault) the game's saves took or tried.
    pub fn disk_steps(&self) -> usize {
        self.disk.steps
    }

    /// A new machine with the files as the game left them.
    pub fn restart(&self) -> Headless {
        Headless {
            disk: self.disk.restarted(),
            ..Headless::default()
        }
    }
}

/// Lets time pass in the middle of a game's own code, as slow code would on DOS.
pub fn spend(ms: u32) {
    side::spend(ms);
}

/// Presses or releases a key from within [`BaseGame::run_with`](crate::BaseGame::run_with), for a
/// test that chooses its input by looking at the game. The next update sees it.
pub fn set_key(key: Key, down: bool) {
    side::set_key(key, down);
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
    pub fn folder(mut self, folder: impl Into<base::Folder>) -> Self {
        self.disk.folder = Some(folder.into());
        self
    }

    /// Adds a file that exists only in memory, and hides the folder's file of that name.
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.disk.add(path, contents.into());
        self
    }

    /// Makes the game's saves fail.
    pub fn disk_fault(mut self, fault: DiskFault) -> Self {
        self.disk.fault = Some(fault);
        self
    }

    /// Sets [`Context::seed`](crate::Context::seed), which is otherwise 0.
    pub fn seed(mut self, seed: u32) -> Self {
        self.seed = seed;
        self
    }

    /// Removes the sound card.
    pub fn without_sound_card(mut self) -> Self {
        self.no_sound_card = true;
        self
    }

    /// Removes the mouse.
    pub fn without_mouse(mut self) -> Self {
        self.no_mouse = true;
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

    /// Holds the joystick at up to [`FULL_TILT`](crate::FULL_TILT) each way. A script that uses the
    /// joystick plugs one in.
    pub fn tilt(mut self, x: i32, y: i32) -> Self {
        self.has_joystick = true;
        self.then(Step::Tilt(x, y))
    }

    /// Holds a button of the joystick down, or lets go of it.
    pub fn joy_button(mut self, button: JoyButton, down: bool) -> Self {
        self.has_joystick = true;
        self.then(Step::JoyButton(button, down))
    }

    /// Adds the latest frame to [`Outcome::screenshots`].
    pub fn screenshot(self) -> Self {
        self.then(Step::Screenshot)
    }

    /// Calls a game's `main` on this machine.
    pub fn run(self, main: impl FnOnce() -> Result<ExitCode>) -> Outcome {
        side::run(self, main)
    }

    fn then(mut self, step: Step) -> Self {
        if !matches!(step, Step::Wait(0)) {
            self.script.push_back(step);
        }
        self
    }
}
