//! Installs the DOS targets into the Rust toolchain, laid out as rustup lays out its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use ia32_dos_rt::target::{PROTECTED, REAL, Target};
use serde_json::Value;

use crate::{build::messages_of, cargo, linker::Linker};

const TARGETS: [Target; 2] = [PROTECTED, REAL];

/// The file, beside a target's libraries, that records what they were built from.
const STAMP: &str = "built-from.txt";

/// The files of our `test` crate.
const HARNESS: [(&str, &str); 2] = [
    ("lib.rs", include_str!("../harness/lib.rs")),
    ("heading.txt", include_str!("../harness/heading.txt")),
];

/// That crate's manifest. Cargo builds the standard library for it.
///
/// `no-asm` keeps `compiler_builtins` from taking the `cfg`s in [`RUSTFLAGS`] at their word.
const MANIFEST: &str = r#"
cargo-features = ["profile-rustflags"]

[package]
name = "sysroot-shell"
edition = "2024"

[lib]
name = "test"
path = "lib.rs"

[workspace]

[profile.release]
debug = "line-tables-only"

[profile.release.build-override]
rustflags = ["--cfg", 'feature="no-asm"']
"#;

/// Without SSE, the standard library parses and rounds floats with x87 instructions. The two `cfg`s
/// select its portable code instead, and enable no instruction.
const RUSTFLAGS: [&str; 6] = [
    "-Zunstable-options",
    "-Zforce-unstable-if-unmarked",
    "-Cembed-bitcode=yes",
    "-Aexplicit_builtin_cfgs_in_flags",
    "--cfg=target_feature=\"sse\"",
    "--cfg=target_feature=\"sse2\"",
];

/// Whether the targets are ready for use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Installed, for this compiler and this version of the tool.
    Current,
    /// Installed for another compiler or version of the tool, or damaged.
    Stale,
    /// Not installed.
    Missing,
}

/// What [`install`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The targets were built and installed.
    Installed,
    /// Nothing needed doing.
    AlreadyCurrent,
}

/// Reports on the toolchain that `rustc` names in the current folder.
pub fn status() -> Result<Status> {
    let toolchain = Toolchain::find()?;
    let worst = TARGETS.iter().map(|target| toolchain.status(target)).max();
    Ok(worst.unwrap_or(Status::Current))
}

/// Installs each target that is missing or stale, or with `force` all of them.
pub fn install(force: bool) -> Result<Outcome> {
    let toolchain = Toolchain::find()?;
    let mut wanted = TARGETS.to_vec();
    wanted.retain(|target| force || toolchain.status(target) != Status::Current);
    if wanted.is_empty() {
        return Ok(Outcome::AlreadyCurrent);
    }
    toolchain.require_source()?;

    // On the toolchain's own disk, so that a finished target is moved into place in one step.
    let rustlib = toolchain.rustlib();
    let work = tempfile::Builder::new()
        .prefix(".cargo-dos")
        .tempdir_in(&rustlib)
        .with_context(|| format!("cannot write to the toolchain at {}", rustlib.display()))?;
    let built = toolchain.build_libraries(work.path(), &wanted)?;
    toolchain.linker().install(work.path())?;
    for target in &wanted {
        let staged = toolchain.stage(work.path(), target, &built)?;
        toolchain.remove(target)?;
        fs::rename(staged, toolchain.folder(target))?;
    }
    Ok(Outcome::Installed)
}

/// Removes the targets from the toolchain, if they are there.
pub fn uninstall() -> Result<()> {
    let toolchain = Toolchain::find()?;
    toolchain.linker().remove()?;
    TARGETS
        .iter()
        .try_for_each(|target| toolchain.remove(target))
}

struct Toolchain {
    sysroot: PathBuf,
    version: String,
}

impl Toolchain {
    fn find() -> Result<Self> {
        Ok(Self {
            sysroot: ask_rustc("--print=sysroot")?.into(),
            version: ask_rustc("-vV")?,
        })
    }

    fn rustlib(&self) -> PathBuf {
        self.sysroot.join("lib").join("rustlib")
    }

    fn linker(&self) -> Linker {
        Linker::of(&self.rustlib(), &self.version)
    }

    fn folder(&self, target: &Target) -> PathBuf {
        self.rustlib().join(target.name)
    }

    /// Everything that a target's libraries depend on, and the files that `folder` holds.
    fn stamp(&self, target: &Target, folder: &Path) -> Result<String> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder.join("lib"))? {
            let entry = entry?;
            files.push(format!(
                "{} {}",
                entry.file_name().display(),
                entry.metadata()?.len()
            ));
        }
        files.sort();
        ensure!(
            fs::read_to_string(folder.join("target.json"))? == target.spec,
            "changed"
        );
        Ok([
            &self.version,
            MANIFEST,
            &HARNESS.map(|(_, text)| text).concat(),
            &RUSTFLAGS.join(" "),
            &files.join("\n"),
        ]
        .join("\n"))
    }

    fn status(&self, target: &Target) -> Status {
        let folder = self.folder(target);
        match (
            self.stamp(target, &folder),
            fs::read_to_string(folder.join(STAMP)),
        ) {
            (Ok(expected), Ok(found)) if expected == found && self.linker().is_current() => {
                Status::Current
            }
            _ if folder.exists() => Status::Stale,
            _ => Status::Missing,
        }
    }

    fn require_source(&self) -> Result<()> {
        let source = self.rustlib().join("src/rust/library/core");
        if !source.exists() {
            // Whether rustup is there or not, the check below gives the verdict.
            let _ = Command::new("rustup")
                .args(["component", "add", "rust-src"])
                .status();
        }
        ensure!(
            source.exists(),
            "the standard library's source is missing from {}\n\
             Install it with `rustup component add rust-src`, or your system's rust-src package.",
            self.sysroot.display()
        );
        Ok(())
    }

    /// Returns cargo's messages.
    fn build_libraries(&self, work: &Path, targets: &[Target]) -> Result<Vec<Value>> {
        fs::write(work.join("Cargo.toml"), MANIFEST)?;
        for (name, text) in HARNESS {
            fs::write(work.join(name), text)?;
        }
        let mut cargo = cargo::command(".".as_ref());
        cargo.args([
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
            "-Zbuild-std=core,alloc",
            "-Zbuild-std-features=",
        ]);
        cargo.arg("--manifest-path").arg(work.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(work.join("target"));
        for target in targets {
            // Found by name, because a path would put a hash in the name that the libraries record.
            fs::write(work.join(target.name).with_extension("json"), target.spec)?;
            cargo.args(["--target", target.name]);
        }
        cargo
            // A `build.build-dir` may be on another disk, and would keep what is built there.
            .env("CARGO_BUILD_BUILD_DIR", work.join("target"))
            .env("RUSTC_WRAPPER", "")
            .env("RUST_TARGET_PATH", work)
            .env("RUSTC_BOOTSTRAP", "1");
        // Panic messages would otherwise carry this machine's paths into every program.
        let source = self.rustlib().join("src").join("rust");
        let commit = self
            .version
            .lines()
            .find_map(|line| line.strip_prefix("commit-hash: "));
        let remap = format!(
            "{}=/rustc/{}",
            source.display(),
            commit.unwrap_or("unknown")
        );
        let flags = [&RUSTFLAGS[..], &["--remap-path-prefix", &remap]].concat();
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        messages_of(&mut cargo)
            .with_context(|| format!("the standard library did not build with {}", self.release()))
    }

    /// Gathers the libraries that cargo has `built` for a target in a folder of their own.
    fn stage(&self, work: &Path, target: &Target, built: &[Value]) -> Result<PathBuf> {
        let staged = work.join("staged").join(target.name);
        fs::create_dir_all(staged.join("lib"))?;
        let folder = work.join("target").join(target.name);
        let mut count = 0;
        for files in built
            .iter()
            .flat_map(|message| message["filenames"].as_array())
        {
            let files = files.iter().flat_map(Value::as_str).map(Path::new);
            let files: Vec<_> = files.filter(|file| file.starts_with(&folder)).collect();
            // rustc pairs an .rlib with its .rmeta by name, and cargo may drop the hash of one.
            let names = files.iter().flat_map(|file| file.file_stem());
            let name = names.max_by_key(|name| name.len()).unwrap_or_default();
            for file in &files {
                let extension = file.extension().unwrap_or_default();
                fs::rename(
                    file,
                    staged.join("lib").join(name).with_extension(extension),
                )?;
                count += 1;
            }
        }
        ensure!(count > 0, "cargo reported no library for {}", target.name);
        fs::write(staged.join("target.json"), target.spec)?;
        fs::write(staged.join(STAMP), self.stamp(target, &staged)?)?;
        Ok(staged)
    }

    fn remove(&self, target: &Target) -> Result<()> {
        let folder = self.folder(target);
        if folder.exists() {
            fs::remove_dir_all(&folder)
                .with_context(|| format!("cannot remove {}", folder.display()))?;
        }
        Ok(())
    }

    fn release(&self) -> &str {
        self.version.lines().next().unwrap_or_default()
    }
}

fn ask_rustc(question: &str) -> Result<String> {
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .arg(question)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run rustc; install Rust with rustup")?;
    if !output.status.success() {
        bail!("`rustc {question}` failed");
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
