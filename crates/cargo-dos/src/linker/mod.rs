//! Puts the DOS targets' linker beside rust-lld, where rustc looks for it.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

// So that it is formatted and linted.
#[cfg(test)]
#[expect(dead_code)]
mod wrapper;

const SOURCE: &str = include_str!("wrapper.rs");

/// The linker's place in one toolchain.
pub(crate) struct Linker {
    program: PathBuf,
    /// Kept as the record of what was compiled.
    source: PathBuf,
}

impl Linker {
    /// `version` is what `rustc -vV` prints.
    pub fn of(rustlib: &Path, version: &str) -> Self {
        let host = version.lines().find_map(|line| line.strip_prefix("host: "));
        let stem = rustlib.join(host.unwrap_or_default()).join("bin/dos-link");
        Self {
            program: stem.with_extension(env::consts::EXE_EXTENSION),
            source: stem.with_extension("rs"),
        }
    }

    pub fn is_current(&self) -> bool {
        self.program.exists() && fs::read_to_string(&self.source).is_ok_and(|it| it == SOURCE)
    }

    /// Compiles it in `work`, which is on the toolchain's disk.
    pub fn install(&self, work: &Path) -> Result<()> {
        let source = work.join("dos_link.rs");
        // MinGW's linker would add the extension by itself.
        let program = source.with_extension(env::consts::EXE_EXTENSION);
        fs::write(&source, SOURCE)?;
        let tool = crate::cargo::this_tool();
        let status = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args(["--edition=2024", "-O", "-Cstrip=symbols", "-o"])
            .args([&program, &source])
            .env("CARGO_DOS_TOOL", tool.unwrap_or_default())
            .status()
            .context("cannot run rustc")?;
        ensure!(status.success(), "the DOS targets' linker did not build");
        fs::create_dir_all(self.program.with_file_name(""))?;
        fs::rename(program, &self.program)?;
        Ok(fs::rename(source, &self.source)?)
    }

    pub fn remove(&self) -> Result<()> {
        for file in [&self.program, &self.source] {
            if file.exists() {
                let failed = || format!("cannot remove {}", file.display());
                fs::remove_file(file).with_context(failed)?;
            }
        }
        Ok(())
    }
}
