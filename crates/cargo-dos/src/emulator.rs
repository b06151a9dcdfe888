//! Finding an emulator on this computer.

use crate::doctor::tools::{self, Os, Recipe, search};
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
    /// Bochs, likewise, and without a sound card.
    Bochs,
}

impl Kind {
    /// Whether it boots a real DOS from disk images, and so has no DOS of its own.
    pub fn boots_dos(self) -> bool {
        matches!(self, Self::Qemu | Self::Bochs)
    }

    fn command_name(self) -> &'static str {
        match self {
            Self::DosBoxX => "dosbox-x",
            Self::DosBox => "dosbox",
            Self::Qemu => "qemu-system-i386",
            Self::Bochs => "bochs",
        }
    }

    pub(crate) fn recipe(self) -> Recipe {
        match self {
            Self::DosBoxX => tools::DOSBOX_X,
            Self::DosBox => tools::DOSBOX,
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
        let path = search(kind.command_name().as_ref()).with_context(|| {
            format!(
                "{kind} is not installed. To get it: {}",
                kind.recipe().on(Os::detect())
            )
        })?;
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

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn command(&self) -> Command {
        Command::new(&self.path)
    }
}
