//! Finding out what this computer lacks.

use super::check::{Check, Need};
use super::project;
use crate::cargo::{answer, rust_tool};
use crate::setup::{self, Status};
use anyhow::{Context, Result, ensure};
use mode13_harness::tools::{Os, Recipe, search};
use mode13_harness::{Emulator, Kind};
use std::{env, fs, path::Path};

const RUST_VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

const HOST_LINKER: Recipe = Recipe {
    debian: "sudo apt install build-essential",
    fedora: "sudo dnf install gcc",
    arch: "sudo pacman -S base-devel",
    macos: "xcode-select --install",
    windows: "winget install Microsoft.VisualStudio.2022.BuildTools, with \"Desktop development with C++\"",
};

const GDB: Recipe = Recipe {
    debian: "sudo apt install gdb",
    fedora: "sudo dnf install gdb",
    arch: "sudo pacman -S gdb",
    macos: "brew install i386-elf-gdb, and pass --gdb i386-elf-gdb",
    windows: "winget install MSYS2.MSYS2, and in it: pacman -S mingw-w64-ucrt-x86_64-gdb-multiarch",
};

const NPM: Recipe = Recipe {
    debian: "sudo apt install npm",
    fedora: "sudo dnf install npm",
    arch: "sudo pacman -S npm",
    macos: "brew install node",
    windows: "winget install OpenJS.NodeJS.LTS",
};

/// Looks at this computer and the project in the current folder. The remedies are for `os`.
pub fn examine(os: Os) -> Vec<Check> {
    let mut checks = toolchain(os);
    checks.extend(project::checks());
    checks.extend(emulators(os));
    checks.extend(extras(os));
    checks
}

fn toolchain(os: Os) -> Vec<Check> {
    let targets = match setup::status() {
        Ok(Status::Current) => Ok("up to date".into()),
        Ok(Status::Stale) => Err("out of date"),
        Ok(Status::Missing) | Err(_) => Err("not installed"),
    };
    let source = answer(rust_tool("rustc").arg("--print=sysroot")).ok();
    let source = source.filter(|it| Path::new(it).join("lib/rustlib/src/rust/library").exists());
    let rustup = match os {
        Os::Windows => "winget install Rustlang.Rustup",
        _ => "install rustup from https://rustup.rs",
    };
    vec![
        Check::new(
            "Rust",
            Need::Always,
            rust_version(),
            format!("{rustup}, then: rustup default {RUST_VERSION}"),
        ),
        Check::new(
            "rust-src",
            Need::For("`cargo dos setup`"),
            source.map(|_| "installed".into()).ok_or("not installed"),
            "rustup component add rust-src",
        ),
        Check::new(
            "host linker",
            Need::Always,
            link_for_host().map_err(|_| "rustc cannot link a build script"),
            HOST_LINKER.on(os),
        ),
        Check::new("DOS targets", Need::Always, targets, "cargo dos setup"),
    ]
}

fn rust_version() -> Result<String> {
    let text = answer(rust_tool("rustc").arg("-V")).context("rustc does not run")?;
    let version = text.split(' ').nth(1).unwrap_or_default();
    let numbers =
        |text: &str| -> Vec<u32> { text.split(['.', '-']).flat_map(str::parse).collect() };
    ensure!(
        numbers(version) >= numbers(RUST_VERSION),
        "{version} is older than {RUST_VERSION}"
    );
    Ok(version.into())
}

/// Only trying tells, since each system finds its linker in its own way.
fn link_for_host() -> Result<String> {
    let work = tempfile::tempdir()?;
    let source = work.path().join("main.rs");
    fs::write(&source, "fn main() {}")?;
    let mut rustc = rust_tool("rustc");
    rustc.arg("-Cprefer-dynamic").arg(source);
    answer(rustc.arg("--out-dir").arg(work.path()))?;
    Ok("works".into())
}

fn emulators(os: Os) -> Vec<Check> {
    let chosen = Emulator::find();
    let place = |emulator: &Emulator| emulator.path().display().to_string();
    let locate = |kind| {
        let chosen = chosen.as_ref().ok().filter(|it| it.kind() == kind).cloned();
        let found = chosen.or_else(|| Emulator::of_kind(kind).ok());
        found.as_ref().map(place).ok_or("not found")
    };
    let named = env::var_os("CARGO_DOS_EMULATOR").filter(|it| !it.is_empty());
    let need = match chosen {
        Err(_) if named.is_none() => Need::Always,
        _ => Need::For("recording, scripted keys and quick tests"),
    };
    let named = named.map(|_| {
        let found = chosen.as_ref().map(place);
        Check::new(
            "CARGO_DOS_EMULATOR",
            Need::Always,
            found.map_err(|error| error.root_cause()),
            "unset it, or set it to an emulator's name or path",
        )
    });
    let known = [
        ("DOSBox-X", Kind::DosBoxX, need),
        ("DOSBox", Kind::DosBox, Need::For("a second opinion")),
        ("QEMU", Kind::Qemu, Need::For("`cargo dos debug`")),
    ];
    let known =
        known.map(|(name, kind, need)| Check::new(name, need, locate(kind), kind.recipe().on(os)));
    // Nothing needs Staging, so it is listed only where it is found.
    let staging = locate(Kind::Staging).ok().map(|path| {
        let need = Need::For("running, in place of DOSBox");
        Check::new("DOSBox Staging", need, Ok::<_, &str>(path), "")
    });
    named.into_iter().chain(known).chain(staging).collect()
}

fn extras(os: Os) -> Vec<Check> {
    let any_of = |names: &[&str]| {
        let found = names.iter().find_map(|name| search(name.as_ref()));
        found.map(|it| it.display().to_string()).ok_or("not found")
    };
    let image = match env::var("CARGO_DOS_IMAGE") {
        Ok(path) if Path::new(&path).is_file() => Ok(path),
        Ok(path) => Err(format!("{path} is not a file")),
        Err(_) => Err("CARGO_DOS_IMAGE is not set".into()),
    };
    vec![
        Check::new(
            "gdb",
            Need::For("`cargo dos debug`"),
            any_of(&["gdb", "gdb-multiarch", "i386-elf-gdb"]),
            GDB.on(os),
        ),
        Check::new(
            "DOS image",
            Need::For("`cargo dos debug`"),
            image,
            "get a FreeDOS boot floppy from https://www.freedos.org, and set CARGO_DOS_IMAGE or pass --image",
        ),
        Check::new(
            "npm",
            Need::For("the web page of `cargo dos package`"),
            any_of(&["npm", "npm.cmd"]),
            NPM.on(os),
        ),
    ]
}
