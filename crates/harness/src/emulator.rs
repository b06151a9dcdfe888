//! Finding an emulator on this computer.

use crate::running::Running;
use crate::tools::{self, Os, Recipe, search};
use anyhow::{Context, Result, bail};
use std::{
    env, fmt, fs, io,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const MAX_ANSWER_TIME: Duration = Duration::from_secs(10);

/// The emulators that can be driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// DOSBox-X, which alone records video.
    DosBoxX,
    /// DOSBox 0.74.
    DosBox,
    /// DOSBox Staging, which most systems install as `dosbox`. It records nothing.
    Staging,
    /// QEMU, which boots a real DOS from a [floppy](crate::Boot::floppy), always headless.
    Qemu,
    /// Bochs, likewise, and without a sound card.
    Bochs,
}

impl Kind {
    /// Whether it boots a real DOS from disk images, and so has no DOS of its own.
    pub fn boots_dos(self) -> bool {
        matches!(self, Self::Qemu | Self::Bochs)
    }

    fn command_names(self) -> &'static [&'static str] {
        match self {
            Self::DosBoxX => &["dosbox-x", "dosbox"],
            Self::DosBox => &["dosbox"],
            Self::Staging => &["dosbox-staging", "dosbox"],
            Self::Qemu => &["qemu-system-i386"],
            Self::Bochs => &["bochs"],
        }
    }

    /// The DOSBox that this text, or else this file's name, announces.
    fn of_dosbox(banner: &str, path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (banner, name) = (banner.to_lowercase(), name.to_lowercase());
        let banners = [
            ("dosbox-x version", Self::DosBoxX),
            ("dosbox-staging, version", Self::Staging),
            ("(dosbox-staging), version", Self::Staging),
            ("dosbox staging, version", Self::Staging),
            ("dosbox staging version", Self::Staging),
            ("dosbox version 0.7", Self::DosBox),
        ];
        let names = [("dosbox-x", Self::DosBoxX), ("staging", Self::Staging)];
        let said = banners.iter().find(|(text, _)| banner.contains(text));
        let found = said.or_else(|| names.iter().find(|(text, _)| name.contains(text)));
        found.map_or(Self::DosBox, |&(_, kind)| kind)
    }

    /// How to install it.
    pub fn recipe(self) -> Recipe {
        match self {
            Self::DosBoxX => tools::DOSBOX_X,
            Self::DosBox => tools::DOSBOX,
            Self::Staging => tools::STAGING,
            Self::Qemu => tools::QEMU,
            Self::Bochs => tools::BOCHS,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::DosBoxX => "DOSBox-X",
            Self::DosBox => "DOSBox",
            Self::Staging => "DOSBox Staging",
            Self::Qemu => "QEMU",
            Self::Bochs => "Bochs",
        })
    }
}

/// An installed emulator.
#[derive(Clone, Debug)]
pub struct Emulator {
    kind: Kind,
    path: PathBuf,
}

impl Emulator {
    /// The emulator that `CARGO_DOS_EMULATOR` names, else DOSBox-X, DOSBox or DOSBox Staging.
    pub fn find() -> Result<Self> {
        match env::var_os("CARGO_DOS_EMULATOR").filter(|name| !name.is_empty()) {
            Some(name) => Self::named(name).context("CARGO_DOS_EMULATOR is set"),
            None => Self::of_kind(Kind::DosBoxX)
                .or_else(|error| Self::of_kind(Kind::DosBox).map_err(|_| error))
                .or_else(|error| Self::of_kind(Kind::Staging).map_err(|_| error)),
        }
    }

    /// The installed emulator of one kind.
    pub fn of_kind(kind: Kind) -> Result<Self> {
        let find = |&name: &&str| {
            let path = search(name.as_ref())?;
            // Only this name is shared, and asking takes as long as a short run.
            (name != "dosbox" || identify(&path) == kind).then_some(path)
        };
        let path = kind
            .command_names()
            .iter()
            .find_map(find)
            .with_context(|| {
                format!(
                    "{kind} is not installed. To get it: {}",
                    kind.recipe().on(Os::detect())
                )
            })?;
        Ok(Self { kind, path })
    }

    /// The DOSBox with this command name or path, of the kind that it says it is.
    pub fn named(name: impl AsRef<Path>) -> Result<Self> {
        let name = name.as_ref();
        let path = if name.components().count() > 1 {
            Some(name.to_owned()).filter(|path| path.is_file())
        } else {
            search(name)
        };
        let Some(path) = path else {
            bail!("there is no emulator called {}", name.display());
        };
        let path = path::absolute(path)?;
        let kind = identify(&path);
        Ok(Self { kind, path })
    }

    /// Which emulator this is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its program.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn command(&self) -> Command {
        Command::new(&self.path)
    }
}

fn identify(path: &Path) -> Kind {
    let banner = banner(path).unwrap_or_default();
    Kind::of_dosbox(&String::from_utf8_lossy(&banner), path)
}

/// What the emulator answers to `--version`.
fn banner(path: &Path) -> io::Result<Vec<u8>> {
    // There, the answer would go to a window of its own. The program holds the same words.
    if cfg!(windows) {
        return fs::read(path);
    }
    let answer = tempfile::NamedTempFile::new()?;
    let mut command = Command::new(path);
    command.arg("--version").stdin(Stdio::null());
    command
        .env("SDL_VIDEODRIVER", "dummy")
        .env("SDL_AUDIODRIVER", "dummy");
    command
        .stdout(answer.as_file().try_clone()?)
        .stderr(answer.as_file().try_clone()?);
    let (mut child, began) = (command.spawn()?, Instant::now());
    // A script that drops its arguments starts the emulator itself.
    while child.try_wait()?.is_none() && began.elapsed() < MAX_ANSWER_TIME {
        thread::sleep(Running::POLL_INTERVAL);
    }
    child.kill()?;
    child.wait()?;
    fs::read(answer.path())
}
