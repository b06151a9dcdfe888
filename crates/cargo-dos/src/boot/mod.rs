//! Describing one start of an emulator, and starting it.

mod bochs;
mod dosbox;
mod freedos;
mod qemu;

use crate::{Emulator, Kind, Program, Report, Running, launcher::Launch, running::Scratch};
use anyhow::{Context, Result, ensure};
use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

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
enum Step {
    Command(String),
    File(PathBuf),
    Resident(PathBuf, String),
    Program(Program),
}

impl Step {
    fn records(&self) -> bool {
        matches!(self, Self::Program(program) if program.video || program.audio)
    }
}

/// One start of an emulator, which runs its commands and programs in order and then quits.
#[derive(Clone, Debug)]
pub struct Boot {
    emulator: Emulator,
    folder: PathBuf,
    display: Display,
    machines: Vec<PathBuf>,
    settings: String,
    floppy: Option<PathBuf>,
    qemu_hardware: &'static str,
    debugger: Option<PathBuf>,
    devices: Vec<(PathBuf, String)>,
    deadline: Option<Duration>,
    steps: Vec<Step>,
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
            floppy: None,
            qemu_hardware: qemu::HARDWARE,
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
        self.qemu_hardware = options;
        self
    }

    /// Has QEMU connect to a debugger's Unix socket, and wait to be told to start.
    #[cfg(unix)]
    pub(crate) fn debugger(mut self, socket: PathBuf) -> Self {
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

    /// Adds a program, which gets an entry in [`Report::runs`].
    pub fn program(mut self, program: Program) -> Self {
        self.steps.push(Step::Program(program));
        self
    }

    /// Runs to the end, the deadline or a crash.
    pub fn run(self) -> Result<Report> {
        self.start()?.wait()
    }

    /// Starts the emulator and returns at once.
    pub fn start(self) -> Result<Running> {
        let scratch = Scratch::new()?;
        let programs = self.write_batch(&scratch)?;
        let kind = self.emulator.kind();
        let (mut command, disks) = match kind {
            Kind::Qemu => self.prepare_qemu(&scratch)?,
            Kind::Bochs => self.prepare_bochs(&scratch)?,
            _ => (self.prepare_dosbox(&scratch, &programs)?, Vec::new()),
        };
        let log = File::create(scratch.log())?;
        command.stdin(Stdio::null());
        command.stdout(match kind {
            Kind::Bochs => File::create(scratch.screen_dumps())?,
            _ => log.try_clone()?,
        });
        command.stderr(log);
        let child = command
            .spawn()
            .with_context(|| format!("cannot start {kind} in {}", self.folder.display()))?;
        Ok(Running::new(child, scratch, disks, programs, self.deadline))
    }

    /// Writes the launchers and the batch file that calls them, and returns the programs.
    fn write_batch(&self, scratch: &Scratch) -> Result<Vec<Program>> {
        // DOSBox-X starts over after a triple fault; the second pass must not run anything.
        let mut lines = vec![
            "@echo off".to_owned(),
            format!("if exist D:\\{} exit", Scratch::BOOTED),
            format!("echo.>D:\\{}", Scratch::BOOTED),
            "C:".to_owned(),
        ];
        let mut programs = Vec::new();
        for step in &self.steps {
            match step {
                Step::Command(line) => lines.push(line.clone()),
                Step::File(path) => drop(copy_to_drive_d(path, "", scratch)?),
                Step::Resident(path, args) => {
                    lines.push(copy_to_drive_d(path, args, scratch)?);
                }
                Step::Program(program) => {
                    lines.extend(self.launch(program, programs.len(), scratch)?);
                    programs.push(program.clone());
                }
            }
        }
        lines.push(format!("echo.>D:\\{}", Scratch::FINISHED));
        lines.push(match self.emulator.kind().boots_dos() {
            true => format!("D:\\{}", freedos::QUIT),
            false => "exit".into(),
        });
        fs::write(scratch.path().join("RUN.BAT"), lines.join("\r\n") + "\r\n")?;
        Ok(programs)
    }

    fn launch(&self, program: &Program, index: usize, scratch: &Scratch) -> Result<Vec<String>> {
        let kind = self.emulator.kind();
        ensure!(
            kind != Kind::DosBox || !program.video,
            "screenshots and video need DOSBox-X, and the emulator in use is DOSBox"
        );
        ensure!(
            kind != Kind::DosBox || program.keys.is_empty(),
            "scripted keys need DOSBox-X, and the emulator in use is DOSBox"
        );
        let launch = Launch {
            program,
            drive_c: &self.folder,
            mirror: self.display != Display::Headless,
            captured: kind == Kind::DosBoxX && (program.video || program.audio),
            dumped: kind.boots_dos() && program.video,
        };
        let dos_folder = Scratch::dos_folder(index);
        let command = launch.write(&scratch.program_folder(index), &dos_folder)?;
        let mut lines = Vec::new();
        if launch.captured {
            let video = if program.video { "/V" } else { "/-V" };
            let audio = if program.audio { "/A" } else { "/-A" };
            // The capture folder is fixed at start-up, so each program's is renamed afterwards.
            let (live, kept) = (Scratch::CAPTURE, Scratch::capture_folder_name(index));
            lines.extend([
                format!("md D:\\{live}"),
                format!("dx-capture {video} {audio} {command}"),
                format!("ren D:\\{live} {kept}"),
            ]);
        } else {
            lines.push(command);
        }
        Ok(lines)
    }
}

/// Returns the command line that loads the copy. The name must suit DOS.
fn copy_to_drive_d(path: &Path, args: &str, scratch: &Scratch) -> Result<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    fs::copy(path, scratch.path().join(&*name))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(format!("D:\\{name} {args}"))
}
