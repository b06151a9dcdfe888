//! Building DOS programs with cargo.

use crate::{cargo, scan, symbols};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{ffi::OsString, fmt};

/// A run of `cargo build` for DOS.
#[derive(Clone, Debug)]
pub struct Build {
    folder: PathBuf,
    args: Vec<OsString>,
    toolchain: Option<String>,
}

impl Build {
    /// A build in `folder`, for the target that cargo is configured with there, else `i386-dos`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            args: Vec::new(),
            toolchain: None,
        }
    }

    /// Adds arguments for `cargo build`.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Builds with this one of rustup's toolchains.
    pub(crate) fn toolchain(mut self, name: Option<String>) -> Self {
        self.toolchain = name;
        self
    }

    /// Builds, [scans](scan) each .EXE file, and returns them.
    pub fn run(&self) -> Result<Vec<PathBuf>> {
        Ok(self.run_as("--message-format=json-render-diagnostics")?.0)
    }

    /// The one program of a build. The error says how to choose one.
    pub fn only(programs: &[PathBuf]) -> Result<PathBuf> {
        match programs {
            [only] => Ok(only.clone()),
            [] => bail!("this package has no program: choose one with --package or --example"),
            several => {
                let names = several.iter().filter_map(|it| it.file_stem()?.to_str());
                let names = names.collect::<Vec<_>>().join(", ");
                bail!("there are several programs: choose one of {names} with --bin")
            }
        }
    }

    /// Like [`run`](Self::run), with cargo's messages too.
    pub(crate) fn run_as(&self, format: &str) -> Result<(Vec<PathBuf>, Vec<Value>)> {
        let mut cargo = self.cargo("build", &cargo::config(&self.folder)?)?;
        let messages = build_afresh(cargo.arg(format))?;
        let paths = messages
            .iter()
            .flat_map(|message| message["executable"].as_str());
        let programs: Vec<_> = paths.map(PathBuf::from).collect();
        for path in &programs {
            // A program without symbols still runs, and whatever needs them says so.
            symbols::keep_beside(path).ok();
            scan::check(path)?;
        }
        Ok((programs, messages))
    }

    /// Builds the tests, and returns the `cargo test` that runs them.
    pub fn tests(&self) -> Result<Command> {
        let config = cargo::config(&self.folder)?;
        let mut first = self.cargo("test", &config)?;
        if !self.args.contains(&"--no-run".into()) {
            first.arg("--no-run");
        }
        // The second command shows the warnings.
        build_afresh(first.arg(with_diagnostics()))?;
        self.cargo("test", &config)
    }

    /// The folders that cargo builds in: the target folder, and `build.build-dir` if that differs.
    pub fn folders(&self) -> Result<Vec<PathBuf>> {
        let metadata = cargo::metadata(&self.folder)?;
        let paths = ["target_directory", "build_directory"].map(|key| metadata[key].as_str());
        let mut folders: Vec<_> = paths.into_iter().flatten().map(PathBuf::from).collect();
        folders.dedup();
        Ok(folders)
    }

    fn cargo(&self, subcommand: &str, config: &Value) -> Result<Command> {
        let mut cargo = cargo::command(&self.folder);
        if let Some(name) = &self.toolchain {
            cargo = Command::new("rustup");
            cargo.args(["run", name, "cargo"]).current_dir(&self.folder);
        }
        cargo::prepare_for_dos(&mut cargo, config, subcommand == "test")?;
        cargo.arg(subcommand).args(&self.args);
        Ok(cargo)
    }
}

/// The option with which cargo leaves the compiler's messages to us.
pub(crate) fn with_diagnostics() -> &'static str {
    match io::stderr().is_terminal() {
        true => "--message-format=json-diagnostic-rendered-ansi",
        false => "--message-format=json",
    }
}

/// The folder of each package that has a build script, and that script's `OUT_DIR`.
pub(crate) fn scripts(messages: &[Value]) -> impl Iterator<Item = (&Path, &Path)> {
    messages.iter().filter_map(|script| {
        let out_dir = script["out_dir"].as_str()?;
        let own = messages.iter();
        let mut own = own.filter(|other| other["package_id"] == script["package_id"]);
        let manifest = own.find_map(|other| other["manifest_path"].as_str())?;
        Some((Path::new(manifest).parent()?, out_dir.as_ref()))
    })
}

/// The error of a build that cargo has explained already, with its messages.
#[derive(Debug)]
pub(crate) struct Failed(pub Vec<Value>);

impl fmt::Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the build failed")
    }
}

/// Runs cargo, and again if it has missed a change of an asset. Returns its messages.
fn build_afresh(cargo: &mut Command) -> Result<Vec<Value>> {
    let messages = messages_of(cargo)?;
    let mut is_stale = false;
    for (package, out_dir) in scripts(&messages) {
        is_stale |= mode13_convert::invalidate_if_changed(package, out_dir)?.is_some();
    }
    if is_stale {
        messages_of(cargo)
    } else {
        Ok(messages)
    }
}

/// Runs cargo, and shows the errors that it leaves to us.
pub(crate) fn messages_of(cargo: &mut Command) -> Result<Vec<Value>> {
    let mut child = cargo
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot run cargo")?;
    let lines = BufReader::new(child.stdout.take().context("cargo has no output")?).lines();
    let mut messages = Vec::new();
    for line in lines.map_while(Result::ok) {
        let Ok(message) = serde_json::from_str::<Value>(&line) else {
            // A macro's own output, or that of `--help`.
            eprintln!("{line}");
            continue;
        };
        let diagnostic = &message["message"];
        if diagnostic["level"]
            .as_str()
            .is_some_and(|level| level != "warning")
        {
            eprint!("{}", diagnostic["rendered"].as_str().unwrap_or_default());
        }
        messages.push(message);
    }
    if !child.wait()?.success() {
        bail!(Failed(messages));
    }
    Ok(messages)
}
