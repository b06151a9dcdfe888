//! Describing one start of an emulator.

use crate::{emulator::Emulator, program::Program};
use anyhow::Result;
use std::{env, path::Path, path::PathBuf, time::Duration};

/// Where the emulator shows its screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Display {
    /// Nowhere, and without sound.
    Headless,
    /// In a window on the user's desktop.
    Window,
    /// Unscaled and without sound on an X server such as `:7`, for tests to drive.
    XServer(String),
}

impl Display {
    /// A window if there is a desktop to put it on.
    pub fn detect() -> Self {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let native = cfg!(any(windows, target_os = "macos")) && !is_set("CI");
        if native || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
            Self::Window
        } else {
            Self::Headless
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Command(String),
    File(PathBuf),
    Resident(PathBuf, String),
    Program(Program),
}

impl Step {
    pub fn records(&self) -> bool {
        matches!(self, Self::Program(program) if program.video || program.audio)
    }
}

/// One start of an emulator, which runs its commands and programs in order and then quits.
#[derive(Clone, Debug)]
pub struct Boot {
    pub(super) emulator: Emulator,
    pub(super) folder: PathBuf,
    pub(super) display: Display,
    pub(super) machines: Vec<PathBuf>,
    pub(super) settings: String,
    pub(super) mounts: String,
    pub(super) floppy: Option<PathBuf>,
    pub(super) qemu_hardware: Option<&'static str>,
    pub(super) debugger: Option<PathBuf>,
    pub(super) devices: Vec<(PathBuf, String)>,
    pub(super) deadline: Option<Duration>,
    pub(super) steps: Vec<Step>,
}

impl Boot {
    /// How long a boot may take unless [`deadline`](Self::deadline) says otherwise.
    pub const DEFAULT_DEADLINE: Duration = Duration::from_secs(120);

    /// A headless boot with `folder` as `C:\`, the current directory.
    pub fn new(emulator: Emulator, folder: impl Into<PathBuf>) -> Self {
        Self {
            emulator,
            folder: folder.into(),
            display: Display::Headless,
            machines: Vec::new(),
            settings: String::new(),
            mounts: String::new(),
            floppy: None,
            qemu_hardware: None,
            debugger: None,
            devices: Vec::new(),
            deadline: Some(Self::DEFAULT_DEADLINE),
            steps: Vec::new(),
        }
    }

    /// Chooses where the screen shows.
    pub fn display(mut self, display: Display) -> Self {
        self.display = display;
        self
    }

    /// Lays a DOSBox configuration file over the default machine and earlier files.
    pub fn machine(mut self, path: impl Into<PathBuf>) -> Self {
        self.machines.push(path.into());
        self
    }

    /// Lays configuration text, such as `"[sblaster]\nirq=7"`, over every file.
    pub fn settings(mut self, text: &str) -> Self {
        self.settings += &format!("{text}\n");
        self
    }

    /// Runs DOSBox-X as fast as the host can. Emulated time is unchanged, and DOSBox ignores it.
    pub fn turbo(self) -> Self {
        self.settings("[cpu]\nturbo=true")
    }

    /// Gives QEMU or Bochs the image of a FreeDOS floppy to boot. The file is not changed.
    pub fn floppy(mut self, path: impl Into<PathBuf>) -> Self {
        self.floppy = Some(path.into());
        self
    }

    /// Replaces QEMU's options for the processor, its speed, the memory and the sound cards.
    pub fn qemu_hardware(mut self, options: &'static str) -> Self {
        self.qemu_hardware = Some(options);
        self
    }

    /// Has QEMU connect to a debugger's Unix socket, and wait to be told to start.
    #[cfg(unix)]
    pub fn debugger(mut self, socket: PathBuf) -> Self {
        self.debugger = Some(socket);
        self
    }

    /// Has the DOS on the [`floppy`](Self::floppy) load a driver. `args` is CONFIG.SYS text.
    pub fn device(mut self, path: impl Into<PathBuf>, args: &str) -> Self {
        self.devices.push((path.into(), args.into()));
        self
    }

    /// Sets the host time after which the emulator is stopped, or no limit.
    pub fn deadline(mut self, deadline: impl Into<Option<Duration>>) -> Self {
        self.deadline = deadline.into();
        self
    }

    /// Adds a line of batch file, such as `set BLASTER=`. Not for text from users.
    pub fn command(mut self, line: &str) -> Self {
        self.steps.push(Step::Command(line.into()));
        self
    }

    /// Makes a folder another drive of a DOSBox.
    pub fn mount(self, letter: char, folder: &Path) -> Result<Self> {
        let folder = super::dosbox::config_path(folder)?;
        // A batch file is in a code page, and the configuration is not.
        Ok(Self {
            mounts: format!("{}@mount {letter} \"{folder}\" >nul\n", self.mounts),
            ..self
        })
    }

    /// Puts a file on `D:`, for a resident program to read.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.steps.push(Step::File(path.into()));
        self
    }

    /// Adds a program that stays resident, such as a DPMI host. `args` is batch file text.
    pub fn resident(mut self, path: impl Into<PathBuf>, args: &str) -> Self {
        self.steps.push(Step::Resident(path.into(), args.into()));
        self
    }

    /// Adds a program, which gets an entry in [`Report::runs`](crate::Report::runs).
    pub fn program(mut self, program: Program) -> Self {
        self.steps.push(Step::Program(program));
        self
    }
}
