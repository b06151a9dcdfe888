//! The host's side of drive D.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{fs, sync::Arc};
use tempfile::TempDir;

/// The temporary folder that is drive D, with a numbered folder for each program.
#[derive(Clone, Debug)]
pub(crate) struct Scratch(Arc<TempDir>);

impl Scratch {
    pub const BOOTED: &str = "BOOTED";
    pub const FINISHED: &str = "FINISHED";
    pub const CAPTURE: &str = "CAPTURE";

    pub fn new() -> Result<Self> {
        let folder = TempDir::with_prefix("cargo-dos").context("cannot make a temporary folder")?;
        Ok(Self(Arc::new(folder)))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Of one length, so that each program's environment takes the same memory.
    pub fn program_folder_name(index: usize) -> String {
        format!("{index:04}")
    }

    pub fn dos_folder(index: usize) -> String {
        format!("D:\\{}", Self::program_folder_name(index))
    }

    pub fn capture_folder_name(index: usize) -> String {
        Self::program_folder_name(index) + ".CAP"
    }

    pub fn program_folder(&self, index: usize) -> PathBuf {
        self.path().join(Self::program_folder_name(index))
    }

    /// Copies in a file whose name suits DOS, and returns the command line that loads it.
    pub fn add_file(&self, path: &Path, args: &str) -> Result<String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        fs::copy(path, self.path().join(&*name))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Ok(format!("D:\\{name} {args}"))
    }

    pub fn log(&self) -> PathBuf {
        self.path().join("emulator.log")
    }

    pub fn screen_dumps(&self) -> PathBuf {
        self.path().join("screens.raw")
    }

    pub fn raw_audio(&self) -> PathBuf {
        self.path().join("audio.raw")
    }
}
