//! Building DOS programs with cargo.

use crate::{scan, symbols};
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

    /// Builds, [scans](scan) each .EXE file, and returns them.
    pub fn run(&self) -> Result<Vec<PathBuf>> {
        let mut programs = Vec::new();
        for artifact in executables(self.cargo("build")?.args(&self.args))? {
            let path = path_of(&artifact);
            // A program without symbols still runs, and whatever needs them says so.
            symbols::keep_beside(&path).ok();
            let findings = scan::scan_file(&path)?;
            ensure!(findings.is_empty(), scan::describe(&path, &findings));
            programs.push(path);
        }
        Ok(programs)
    }

    /// The folder that cargo builds in.
    pub fn target_folder(&self) -> Result<PathBuf> {
        let metadata = self.ask(&["metadata", "--no-deps", "--format-version=1"])?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        Ok(metadata["target_directory"]
            .as_str()
            .unwrap_or_default()
            .into())
    }

    /// The name of the package in this folder, unless one is `chosen`.
    pub fn package_name(&self, chosen: Option<&str>) -> Result<String> {
        if let Some(name) = chosen {
            return Ok(name.into());
        }
        let tree = self.ask(&["tree", "--depth=0", "--prefix=none"])?;
        Ok(tree.split(' ').next().unwrap_or_default().into())
    }

    fn ask(&self, args: &[&str]) -> Result<String> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        let output = cargo.args(args).current_dir(&self.folder).output();
        let output = output.context("cannot run cargo")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{}",
            complaint.trim().trim_start_matches("error: ")
        );
        Ok(String::from_utf8(output.stdout)?)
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
        cargo.args([subcommand, "--message-format=json-render-diagnostics"]);
        Ok(cargo)
    }
}

/// Runs cargo, and returns its message about each executable.
fn executables(cargo: &mut Command) -> Result<Vec<Value>> {
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.context("cannot run cargo")?;
    ensure!(output.status.success(), "the build failed");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let mut messages: Vec<Value> = messages.collect::<Result<_, _>>()?;
    messages.retain(|message| message["executable"].is_string());
    Ok(messages)
}

fn path_of(artifact: &Value) -> PathBuf {
    artifact["executable"].as_str().unwrap_or_default().into()
}
