//! Finding other programs on this computer, and saying how to get them.

use std::env;
use std::path::{self, Path, PathBuf};

/// A system, by how programs are installed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Os {
    /// Linux, with whichever of the next three
    Linux,
    /// Debian and Ubuntu, with apt
    #[cfg_attr(feature = "clap", value(aliases = ["ubuntu", "apt"]))]
    Debian,
    /// Fedora, with dnf
    #[cfg_attr(feature = "clap", value(alias = "dnf"))]
    Fedora,
    /// Arch, with pacman
    #[cfg_attr(feature = "clap", value(alias = "pacman"))]
    Arch,
    /// macOS, with Homebrew
    #[cfg_attr(feature = "clap", value(alias = "mac"))]
    Macos,
    /// Windows, with winget
    Windows,
}

impl Os {
    /// The one that this is.
    pub fn detect() -> Self {
        let has = |name: &str| search(name.as_ref()).is_some();
        match env::consts::OS {
            "macos" => Self::Macos,
            "windows" => Self::Windows,
            _ if has("apt-get") => Self::Debian,
            _ if has("dnf") => Self::Fedora,
            _ if has("pacman") => Self::Arch,
            _ => Self::Linux,
        }
    }
}

/// How to install something on each system.
#[expect(missing_docs, reason = "each field is named after its `Os`")]
pub struct Recipe {
    pub debian: &'static str,
    pub fedora: &'static str,
    pub arch: &'static str,
    pub macos: &'static str,
    pub windows: &'static str,
}

impl Recipe {
    /// What to tell a user of `os`.
    pub fn on(&self, os: Os) -> String {
        match os {
            Os::Linux => format!(
                "Debian: {}\nFedora: {}\nArch: {}",
                self.debian, self.fedora, self.arch
            ),
            Os::Debian => self.debian.into(),
            Os::Fedora => self.fedora.into(),
            Os::Arch => self.arch.into(),
            Os::Macos => self.macos.into(),
            Os::Windows => self.windows.into(),
        }
    }
}

pub(crate) const DOSBOX_X: Recipe = Recipe {
    debian: "sudo apt install dosbox-x (on Debian 12, `make setup` in mode13's folder)",
    fedora: "sudo dnf copr enable rob72/DOSBox-X && sudo dnf install dosbox-x",
    arch: "git clone https://aur.archlinux.org/dosbox-x-sdl2.git && cd dosbox-x-sdl2 && makepkg -si",
    macos: "brew install dosbox-x",
    windows: "winget install joncampbell123.DOSBox-X",
};

pub(crate) const DOSBOX: Recipe = Recipe {
    debian: "sudo apt install dosbox",
    fedora: "build DOSBox 0.74 from https://www.dosbox.com",
    arch: "sudo pacman -S dosbox",
    macos: "get DOSBox 0.74 from https://www.dosbox.com",
    windows: "winget install DOSBox.DOSBox",
};

pub(crate) const BOCHS: Recipe = Recipe {
    debian: "sudo apt install bochs bochs-sdl",
    fedora: "sudo dnf install bochs",
    arch: "git clone https://aur.archlinux.org/bochs.git && cd bochs && makepkg -si",
    macos: "brew install bochs",
    windows: "download it from https://bochs.sourceforge.io",
};

pub(crate) const STAGING: Recipe = Recipe {
    debian: "get it from https://www.dosbox-staging.org",
    fedora: "sudo dnf install dosbox-staging",
    arch: "get it from https://www.dosbox-staging.org",
    macos: "brew install dosbox-staging",
    windows: "get it from https://www.dosbox-staging.org",
};

pub(crate) const QEMU: Recipe = Recipe {
    debian: "sudo apt install qemu-system-x86",
    fedora: "sudo dnf install qemu-system-x86",
    arch: "sudo pacman -S qemu-desktop",
    macos: "brew install qemu",
    windows: "winget install SoftwareFreedomConservancy.QEMU",
};

/// Where installers put the emulators without adding them to `PATH`: a variable, and a folder in it.
const HIDING_PLACES: [(&str, &str); 9] = [
    ("XDG_DATA_HOME", "cargo-dos/dosbox-x"),
    ("HOME", ".local/share/cargo-dos/dosbox-x"),
    ("HOME", "Applications/dosbox-x.app/Contents/MacOS"),
    ("", "/Applications/dosbox-x.app/Contents/MacOS"),
    ("", "/Applications/dosbox.app/Contents/MacOS"),
    ("SystemDrive", "/DOSBox-X"),
    ("ProgramFiles", "DOSBox-X"),
    ("ProgramFiles(x86)", "DOSBox-0.74-3"),
    ("ProgramFiles", "qemu"),
];

/// Looks for a command along `PATH`, and then in the usual other places.
pub fn search(name: &Path) -> Option<PathBuf> {
    let mut file_name = name.as_os_str().to_owned();
    if name.extension().is_none() {
        file_name.push(env::consts::EXE_SUFFIX);
    }
    let others = HIDING_PLACES.iter().filter_map(|&(variable, folder)| {
        if variable.is_empty() {
            return Some(folder.into());
        }
        let base = env::var_os(variable).filter(|base| !base.is_empty())?;
        Some(PathBuf::from(base).join(folder))
    });
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(others)
        .map(|folder| folder.join(&file_name))
        .find(|path| path.is_file())
        .and_then(|path| path::absolute(path).ok())
}
