//! Building DOS programs with cargo.

use crate::scan::{self, Finding};
use anyhow::{Context, Result, bail, ensure};
use ia32_dos_rt::target::PROTECTED;
use serde_json::Value;
use std::{
    env,
    ffi::OsString,
    fs,
    path::{self, Path, PathBuf},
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
            let findings = scan::scan_file(&path)?;
            if !findings.is_empty() {
                // The findings count even if their functions cannot be named.
                let named = self.scan_with_names(&artifact).unwrap_or(findings);
                bail!(scan::describe(&path, &named));
            }
            programs.push(path);
        }
        Ok(programs)
    }

    /// An .EXE has no symbols, so this links it again with a map.
    fn scan_with_names(&self, artifact: &Value) -> Result<Vec<Finding>> {
        let field = |pointer| {
            let text = artifact.pointer(pointer).and_then(Value::as_str);
            text.context("cargo's message is incomplete")
        };
        let path = path_of(artifact);
        // TARGET_DIR/TARGET/PROFILE/NAME.exe, with one more folder for an example.
        let kind = field("/target/kind/0")?;
        let mut folders = path.ancestors().skip(1 + usize::from(kind == "example"));
        let mut next_name = || folders.next().and_then(Path::file_name);
        let (profile, target) = next_name().zip(next_name()).context("no target folder")?;
        let profile = if profile == "debug" {
            "dev".as_ref()
        } else {
            profile
        };
        let features = artifact["features"].as_array().into_iter().flatten();
        let features: Vec<_> = features.filter_map(Value::as_str).collect();

        let work = tempfile::tempdir()?;
        let map = work.path().join("map");
        let mut cargo = self.cargo("rustc")?;
        cargo.args(["--quiet", "--manifest-path", field("/manifest_path")?]);
        cargo.args([&format!("--{kind}"), field("/target/name")?]);
        cargo.args(["--no-default-features", "--features", &features.join(",")]);
        cargo
            .arg("--profile")
            .arg(profile)
            .arg("--target")
            .arg(target);
        cargo.arg("--target-dir").args(folders.next());
        cargo.args(["--", "-Clink-arg=--no-demangle"]);
        cargo.arg(format!("-Clink-arg=-Map={}", map.display()));
        let relinked = executables(&mut cargo)?;
        let mut findings = scan::scan_file(&path_of(relinked.first().context("no .EXE")?))?;
        ensure!(!findings.is_empty(), "the second build differs");
        scan::name_functions(&mut findings, &fs::read_to_string(map)?);
        Ok(findings)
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
