//! Building SETUP.EXE for a game that has none of its own.

use super::{project::Project, settings::Settings, texts::on_dos};
use crate::files::{cache_folder, fingerprint, write};
use crate::setup::{self, Status};
use crate::{build::Build, cargo, origin::Origin};
use anyhow::{Context, Result, ensure};
use ia32_dos_rt::target::PROTECTED;
use std::path::{Path, PathBuf};
use std::{fs, process::Command};

/// Builds SETUP under the game's title, and returns its file.
///
/// The build shares the game's target folder, versions and release profile, so cargo compiles the
/// engine once for both, and does nothing the next time.
pub fn build_setup(settings: &Settings, project: Option<&Project>) -> Result<PathBuf> {
    let target_folder = match project {
        Some(project) => project.target_folder.clone(),
        None => cache_folder()?.join("target"),
    };
    let name = format!("setup-for-{}", settings.name.to_lowercase());
    let origin = Origin::find()?;
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[workspace]\n\n\
         [dependencies]\n{}\n{}\n\n{}{}",
        origin.dependency("mode13"),
        origin.dependency("mode13-setup"),
        release_profile(project),
        origin.patches(),
    );
    let main = format!(
        "#![no_std]\n#![no_main]\n\nmode13::entry!(main);\n\n\
         fn main() -> mode13::Result {{\n    mode13_setup::run({:?}, {:?})\n}}\n",
        on_dos(&settings.title),
        settings.config_file,
    );
    let workspace = match (project, &origin) {
        (Some(project), _) => Some(&project.workspace),
        (None, Origin::Checkout(root)) => Some(root),
        _ => None,
    };
    let lock = workspace.and_then(|folder| fs::read(folder.join("Cargo.lock")).ok());

    // Cargo goes by the files' times, so they are written once for each content.
    let content = [manifest.as_bytes(), main.as_bytes()].concat();
    let id = fingerprint(&[content, lock.clone().unwrap_or_default()].concat());
    let folder = target_folder.join("dos-setup").join(&name);
    if fs::read(folder.join("id")).ok().as_deref() != Some(id.as_bytes()) {
        write(&folder.join("src/main.rs"), main.as_bytes())?;
        write(&folder.join("Cargo.toml"), manifest.as_bytes())?;
        if let Some(lock) = lock {
            write(&folder.join("Cargo.lock"), &lock)?;
        }
        write(&folder.join("id"), id.as_bytes())?;
    }
    let programs = Build::new(project.map_or(".".as_ref(), Project::folder))
        .toolchain(if project.is_some() {
            None
        } else {
            toolchain_with_targets()?
        })
        .args(["--release", "--target", PROTECTED.name, "--manifest-path"])
        .args([folder.join("Cargo.toml")])
        .args(["--target-dir".into(), target_folder])
        .run();
    programs?.pop().context("cargo built no program")
}

/// Outside a project nothing pins the toolchain, and the targets may be only in the games' own.
fn toolchain_with_targets() -> Result<Option<String>> {
    if setup::status()? != Status::Missing {
        return Ok(None);
    }
    let name = format!("{}.0", env!("CARGO_PKG_RUST_VERSION"));
    let mut rustc = Command::new("rustup");
    rustc.args(["run", &name, "rustc", "--print=sysroot"]);
    let sysroot = cargo::answer(&mut rustc).unwrap_or_default();
    let libraries = Path::new(&sysroot).join("lib/rustlib").join(PROTECTED.name);
    ensure!(
        libraries.exists(),
        "the DOS targets are not installed: run `cargo dos setup`"
    );
    Ok(Some(name))
}

fn release_profile(project: Option<&Project>) -> String {
    let manifest = project.and_then(|it| fs::read_to_string(it.workspace.join("Cargo.toml")).ok());
    let table = manifest.as_deref().and_then(|it| {
        let (_, rest) = it.split_once("\n[profile.release]")?;
        rest.split("\n[").next()
    });
    let table = table.unwrap_or("\nlto = true\ncodegen-units = 1");
    format!("[profile.release]{table}\n")
}
