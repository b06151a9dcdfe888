//! Installs the DOS targets into the Rust toolchain, laid out as rustup lays out its own.

mod libraries;
mod overlay;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, ffi::OsStr, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use ia32_dos_rt::target::{PROTECTED, REAL, Target};

use crate::linker::Linker;
use libraries::Builder;

const TARGETS: [Target; 2] = [PROTECTED, REAL];

/// The file, beside a target's libraries, that records what they were built from.
const STAMP: &str = "built-from.txt";

/// The folder, in that of `i386-dos`, with a sysroot whose libraries unwind.
const UNWINDING: &str = "unwinding";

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
    let builder = |target| Builder::new(&toolchain, target, work.path());
    // Each build keeps only one core busy for much of its time.
    thread::scope(|scope| {
        let builds = wanted
            .iter()
            .map(|target| scope.spawn(|| builder(target).build()));
        let builds: Vec<_> = builds.collect();
        builds
            .into_iter()
            .try_for_each(|build| build.join().expect("a build panicked"))
    })?;
    toolchain.linker().install(work.path())?;
    for target in &wanted {
        let staged = builder(target).staged();
        fs::write(staged.join(STAMP), toolchain.stamp(target, &staged)?)?;
        toolchain.remove(target)?;
        fs::rename(staged, toolchain.folder(target))?;
    }
    Ok(Outcome::Installed)
}

/// If the toolchain's release of Rust gets no `std`, says so and what to do.
pub fn lack_of_std() -> Result<Option<String>> {
    let toolchain = Toolchain::find()?;
    Ok((!toolchain.has_std(&PROTECTED)).then(|| {
        format!(
            "this cargo-dos has `std` for Rust {}, and the toolchain is {}. Programs get only `core` \
             and `alloc`. For `std`, name one of those releases in rust-toolchain.toml and run \
             `cargo dos setup` again, or install a newer cargo-dos.",
            overlay::RELEASES.join(" and "),
            toolchain.release()
        )
    }))
}

/// Removes the targets from the toolchain, if they are there.
pub fn uninstall() -> Result<()> {
    let toolchain = Toolchain::find()?;
    toolchain.linker().remove()?;
    TARGETS
        .iter()
        .try_for_each(|target| toolchain.remove(target))
}

/// The sysroot that has `rustc` build for `i386-dos` with unwinding, if it has one.
pub(crate) fn unwinding_sysroot(rustc: &OsStr) -> Option<PathBuf> {
    let sysroot = ask(rustc, "--print=sysroot").ok()?;
    Some(folder_in(sysroot.as_ref(), &PROTECTED).join(UNWINDING)).filter(|path| path.exists())
}

fn folder_in(sysroot: &Path, target: &Target) -> PathBuf {
    sysroot.join("lib").join("rustlib").join(target.name)
}

struct Toolchain {
    sysroot: PathBuf,
    version: String,
}

impl Toolchain {
    fn find() -> Result<Self> {
        let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
        Ok(Self {
            sysroot: ask(&rustc, "--print=sysroot")?.into(),
            version: ask(&rustc, "-vV")?,
        })
    }

    fn rustlib(&self) -> PathBuf {
        self.sysroot.join("lib").join("rustlib")
    }

    fn linker(&self) -> Linker {
        Linker::of(&self.rustlib(), &self.version)
    }

    fn folder(&self, target: &Target) -> PathBuf {
        folder_in(&self.sysroot, target)
    }

    /// The standard library's source.
    fn library(&self) -> PathBuf {
        self.rustlib().join("src").join("rust").join("library")
    }

    fn has_std(&self, target: &Target) -> bool {
        let is_ours = |release| self.version.starts_with(&format!("rustc {release}."));
        target.name == PROTECTED.name && overlay::RELEASES.into_iter().any(is_ours)
    }

    /// Without our changes to `core`, a 386 has no compare-and-swap.
    fn spec(&self, target: &Target) -> String {
        if self.has_std(target) {
            return target.spec.into();
        }
        (target
            .spec
            .replace(r#""atomic-cas": true"#, r#""atomic-cas": false"#))
        .replace(r#""max-atomic-width": 64"#, r#""max-atomic-width": 32"#)
    }

    /// Everything that a target's libraries depend on, and the files that `folder` holds.
    fn stamp(&self, target: &Target, folder: &Path) -> Result<String> {
        let mut files = Vec::new();
        let unwinding = fs::read_dir(folder_in(&folder.join(UNWINDING), target).join("lib"));
        for entry in fs::read_dir(folder.join("lib"))?.chain(unwinding.into_iter().flatten()) {
            let entry = entry?;
            files.push(format!(
                "{} {}",
                entry.file_name().display(),
                entry.metadata()?.len()
            ));
        }
        files.sort();
        ensure!(
            fs::read_to_string(folder.join("target.json"))? == self.spec(target),
            "changed"
        );
        Ok([
            &*self.version,
            &libraries::recipe(self.has_std(target)),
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
        let source = self.library().join("core");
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

fn ask(rustc: &OsStr, question: &str) -> Result<String> {
    let output = Command::new(rustc)
        .arg(question)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run rustc; install Rust with rustup")?;
    if !output.status.success() {
        bail!("`rustc {question}` failed");
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
