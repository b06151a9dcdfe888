//! Describing one start of an emulator, and starting it.

use crate::{Emulator, Kind, Program, Report, Running, launcher::Launch, running::Scratch};
use anyhow::{Context, Result, ensure};
use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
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
        let mut command = self.emulator.command();
        for config in self.write_configs(&scratch)? {
            command.arg("-conf").arg(config);
        }
        self.set_environment(&mut command, &scratch, &programs);
        let log = File::create(scratch.log())?;
        command.current_dir(&self.folder).stdin(Stdio::null());
        command.stdout(log.try_clone()?).stderr(log);
        let kind = self.emulator.kind();
        let child = command
            .spawn()
            .with_context(|| format!("cannot start {kind} in {}", self.folder.display()))?;
        Ok(Running::new(child, scratch, programs, self.deadline))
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
                Step::Resident(path, args) => {
                    let name = Program::new(path).dos_name();
                    fs::copy(path, scratch.path().join(&name))
                        .with_context(|| format!("cannot read {}", path.display()))?;
                    lines.push(format!("D:\\{name} {args}"));
                }
                Step::Program(program) => {
                    lines.extend(self.launch(program, programs.len(), scratch)?);
                    programs.push(program.clone());
                }
            }
        }
        lines.push(format!("echo.>D:\\{}", Scratch::FINISHED));
        lines.push("exit\r\n".into());
        fs::write(scratch.path().join("RUN.BAT"), lines.join("\r\n"))?;
        Ok(programs)
    }

    fn launch(&self, program: &Program, index: usize, scratch: &Scratch) -> Result<Vec<String>> {
        let is_x = self.emulator.kind() == Kind::DosBoxX;
        ensure!(
            is_x || !program.video,
            "screenshots and video need DOSBox-X, and the emulator in use is DOSBox"
        );
        ensure!(
            is_x || program.keys.is_empty(),
            "scripted keys need DOSBox-X, and the emulator in use is DOSBox"
        );
        let launch = Launch {
            program,
            drive_c: &self.folder,
            mirror: self.display != Display::Headless,
            captured: is_x && (program.video || program.audio),
        };
        let dos_folder = format!("D:\\{}", Scratch::program_folder_name(index));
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

    /// Returns the configuration files, the one that wins last.
    fn write_configs(&self, scratch: &Scratch) -> Result<Vec<PathBuf>> {
        let first = scratch.path().join("first.conf");
        let mut defaults = include_str!("default.conf").to_owned();
        defaults += match self.display {
            Display::Window => "[render]\naspect=true\nscaler=normal3x\n",
            // A mixer that tries to fill its prebuffer lowers the pitch.
            _ => "[mixer]\nprebuffer=0\n[render]\naspect=false\nscaler=none\n",
        };
        defaults += "doublescan=false\n";
        if self.steps.iter().any(Step::records) {
            let folder = scratch.path().join(Scratch::CAPTURE);
            defaults += &format!("[dosbox]\ncaptures={}\n", config_path(&folder)?);
        }
        fs::write(&first, defaults)?;

        let mut configs = vec![first];
        for machine in &self.machines {
            let path = machine.canonicalize();
            configs.push(path.with_context(|| format!("cannot read {}", machine.display()))?);
        }

        // The emulator starts in the user's folder, so that folder's name is never parsed.
        let last = scratch.path().join("last.conf");
        let drive_d = config_path(scratch.path())?;
        let autoexec = format!("@mount c . >nul\n@mount d \"{drive_d}\" >nul\n@D:\\RUN.BAT");
        fs::write(&last, format!("{}[autoexec]\n{autoexec}\n", self.settings))?;
        configs.push(last);
        Ok(configs)
    }

    fn set_environment(&self, command: &mut Command, scratch: &Scratch, programs: &[Program]) {
        match &self.display {
            Display::Window => return,
            Display::Headless => command.env("SDL_VIDEODRIVER", "dummy"),
            Display::XServer(name) => command
                .env("SDL_VIDEODRIVER", "x11")
                .env("DISPLAY", name)
                .env("SDL_VIDEO_WINDOW_POS", "0,0")
                .env("SDL_FRAMEBUFFER_ACCELERATION", "0")
                .env("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
                .env("SDL_MOUSE_RELATIVE_MODE_WARP", "1")
                .env("SDL_VIDEO_X11_DGAMOUSE", "0"),
        };
        // The user's own emulator settings must not change a result.
        command
            .env("HOME", scratch.path())
            .env_remove("XDG_CONFIG_HOME");
        if self.emulator.kind() == Kind::DosBox && programs.iter().any(|program| program.audio) {
            // Asked too seldom, the mixer speeds the sound up. Asked too often, it sends silence.
            command.env("SDL_AUDIODRIVER", "disk");
            command.env("SDL_DISKAUDIODELAY", "2");
            command.env("SDL_DISKAUDIOFILE", scratch.raw_audio());
        } else {
            command.env("SDL_AUDIODRIVER", "dummy");
        }
    }
}

/// `path` as text that is safe between quotes on the emulator's command line.
fn config_path(path: &Path) -> Result<&str> {
    let is_plain = |c: char| !c.is_control() && !"\"%<>|".contains(c);
    let text = path.to_str().filter(|text| text.chars().all(is_plain));
    text.with_context(|| {
        format!("the emulator cannot mount {path:?}: set TMPDIR to a folder with a plainer name")
    })
}
