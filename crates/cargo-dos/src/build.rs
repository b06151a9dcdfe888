//! Building DOS programs with cargo.

use anyhow::{Context, Result, ensure};
use ia32_dos_rt::target::PROTECTED;
use serde_json::Value;
use std::{
    env,
    ffi::OsString,
    path::{self, PathBuf},
    process::{Command, Stdio},
};

/// A run of `cargo build` for DOS.
#[derive(Clone, Debug)]
pub struct Build {
    folder: PathBuf,
    args: Vec<OsString>,
}

impl Build {
    /// A build in `folder`, for the target that cargo is configured with there, else `i386-dos`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            args: Vec::new(),
        }
    }

    /// Adds arguments for `cargo build`.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Builds, and returns the .EXE files.
    pub fn run(&self) -> Result<Vec<PathBuf>> {
        let output = self
            .cargo("build")?
            .arg("--message-format=json-render-diagnostics")
            .args(&self.args)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(output.status.success(), "the build failed");
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let mut programs = Vec::new();
        for message in messages {
            programs.extend(message?["executable"].as_str().map(PathBuf::from));
        }
        Ok(programs)
    }

    fn cargo(&self, subcommand: &str) -> Result<Command> {
        let cargo = || {
            let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
            cargo.current_dir(&self.folder);
            cargo
        };
        let configured = cargo()
            .args(["-Zunstable-options", "config", "get", "build.target"])
            .env("RUSTC_BOOTSTRAP", "1")
            .output()
            .context("cannot run cargo")?;
        let mut cargo = cargo();
        if !configured.status.success() {
            cargo.env("CARGO_BUILD_TARGET", PROTECTED.name);
        }
        if let Some(folder) = env::var_os("CARGO_TARGET_DIR") {
            cargo.env("CARGO_TARGET_DIR", path::absolute(folder)?);
        }
        cargo.arg(subcommand);
        Ok(cargo)
    }
}
