//! Finding an emulator on this computer.

use anyhow::{Context, Result, bail};
use std::{
    env, fmt,
    path::{self, Path, PathBuf},
    process::Command,
};

/// The emulators that can be driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// DOSBox-X, which alone records video.
    DosBoxX,
    /// DOSBox 0.74.
    DosBox,
    /// QEMU, which boots a real DOS from a [floppy](crate::Boot::floppy), always headless.
    Qemu,
}

impl Kind {
    fn command_name(self) -> &'static str {
        match self {
            Self::DosBoxX => "dosbox-x",
            Self::DosBox => "dosbox",
            Self::Qemu => "qemu-system-i386",
        }
    }

    fn install_hint(self) -> String {
        let name = self.command_name();
        match (env::consts::OS, self) {
            (_, Self::Qemu) => format!("install the package that has `{name}`"),
            ("macos", _) => format!("run `brew install {name}`"),
            ("windows", Self::DosBoxX) => "run `winget install DOSBox-X`".into(),
            ("windows", Self::DosBox) => "run `winget install DOSBox.DOSBox`".into(),
            _ => format!("install the package `{name}`, or run `make setup` in mode13's folder"),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::DosBoxX => "DOSBox-X",
            Self::DosBox => "DOSBox",
            Self::Qemu => "QEMU",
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
    /// The emulator that `CARGO_DOS_EMULATOR` names, else DOSBox-X, else DOSBox.
    pub fn find() -> Result<Self> {
        match env::var_os("CARGO_DOS_EMULATOR").filter(|name| !name.is_empty()) {
            Some(name) => Self::named(name).context("CARGO_DOS_EMULATOR is set"),
            None => Self::of_kind(Kind::DosBoxX)
                .or_else(|error| Self::of_kind(Kind::DosBox).map_err(|_| error)),
        }
    }

    /// The installed emulator of one kind.
    pub fn of_kind(kind: Kind) -> Result<Self> {
        let path = search(kind.command_name().as_ref())
            .with_context(|| format!("{kind} is not installed: {}", kind.install_hint()))?;
        Ok(Self { kind, path })
    }

    /// The emulator with this command name or path. It is DOSBox-X if its file name says so.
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
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_x = file_name.to_lowercase().contains("dosbox-x");
        let kind = if is_x { Kind::DosBoxX } else { Kind::DosBox };
        let path = path::absolute(path)?;
        Ok(Self { kind, path })
    }

    /// Which emulator this is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub(crate) fn command(&self) -> Command {
        Command::new(&self.path)
    }
}

/// Looks along `PATH`, then in the folder where `scripts/get-dosbox-x` puts its copy.
fn search(name: &Path) -> Option<PathBuf> {
    let data_home = env::var_os("XDG_DATA_HOME")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".local/share")));
    let mut file_name = name.as_os_str().to_owned();
    if name.extension().is_none() {
        file_name.push(env::consts::EXE_SUFFIX);
    }
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(data_home.map(|folder| folder.join("cargo-dos/dosbox-x")))
        .map(|folder| folder.join(&file_name))
        .find(|path| path.is_file())
        .and_then(|path| path::absolute(path).ok())
}
