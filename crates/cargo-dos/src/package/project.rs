//! The cargo package that is being shipped.

use super::{names::program_name_from, settings::Settings};
use crate::cargo;
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// A package, as `cargo metadata` describes it.
pub struct Project {
    package: Value,
    pub(super) workspace: PathBuf,
    pub(super) target_folder: PathBuf,
}

impl Project {
    /// The package of this name in the current workspace, or else the one in the current folder.
    pub fn find(name: Option<&str>) -> Result<Self> {
        let metadata = cargo::metadata(".".as_ref()).context(
            "cannot read a project here: run this in a game's folder, or name .EXE files",
        )?;
        let here = std::env::current_dir()?;
        let packages = metadata["packages"].as_array().into_iter().flatten();
        let package = match name {
            Some(name) => (packages.into_iter().find(|it| it["name"] == name))
                .with_context(|| format!("this workspace has no package called {name}"))?,
            None => (packages.filter(|it| here.starts_with(folder_of(it))))
                .max_by_key(|it| folder_of(it))
                .context("this is a workspace: choose a game with --package")?,
        };
        Ok(Self::new(&metadata, package))
    }

    /// The packages of the current workspace, if there is one.
    pub fn all() -> Vec<Self> {
        let metadata = cargo::metadata(".".as_ref()).unwrap_or_default();
        let packages = metadata["packages"].as_array().into_iter().flatten();
        packages.map(|it| Self::new(&metadata, it)).collect()
    }

    fn new(metadata: &Value, package: &Value) -> Self {
        let path = |key| metadata[key].as_str().unwrap_or_default().into();
        Self {
            package: package.clone(),
            workspace: path("workspace_root"),
            target_folder: path("target_directory"),
        }
    }

    /// Its program of which a finished .EXE with this stem is a build, going by the name.
    pub fn source_of(&self, stem: &str) -> Option<&str> {
        let own_name = self.package["metadata"]["dos"]["name"].as_str();
        let is_same = |name: &str| program_name_from(name) == program_name_from(stem);
        let renamed = || self.game().ok().filter(|_| own_name.is_some_and(is_same));
        self.bins().find(|it| is_same(it)).or_else(renamed)
    }

    /// The package's name.
    pub fn name(&self) -> &str {
        self.package["name"].as_str().unwrap_or_default()
    }

    /// The folder of its `Cargo.toml`.
    pub fn folder(&self) -> &Path {
        folder_of(&self.package)
    }

    /// The program that is the game: `default-run`, or the only one besides its SETUP.
    pub fn game(&self) -> Result<&str> {
        if let Some(name) = self.package["default_run"].as_str() {
            return Ok(name);
        }
        let own_setup = self.own_setup();
        let games: Vec<_> = self.bins().filter(|it| Some(*it) != own_setup).collect();
        match (&games[..], own_setup) {
            (&[only], _) | (&[], Some(only)) => Ok(only),
            ([], None) => bail!(
                "{} has no program: choose one with --package or --example",
                self.name()
            ),
            _ => bail!(
                "there are several programs: choose one of {} with --bin",
                games.join(", ")
            ),
        }
    }

    /// Its program called `setup`, if it has one.
    pub fn own_setup(&self) -> Option<&str> {
        self.bins().find(|it| it.eq_ignore_ascii_case("setup"))
    }

    /// The settings for one of its programs.
    pub fn settings(&self, program: &str) -> Result<Settings> {
        Settings::read(&self.package, self.folder(), program)
            .with_context(|| self.folder().join("Cargo.toml").display().to_string())
    }

    fn bins(&self) -> impl Iterator<Item = &str> {
        let targets = self.package["targets"].as_array().into_iter().flatten();
        let bins = targets.filter(|it| it["kind"][0] == "bin");
        bins.filter_map(|it| it["name"].as_str())
    }
}

fn folder_of(package: &Value) -> &Path {
    let manifest = Path::new(package["manifest_path"].as_str().unwrap_or_default());
    manifest.parent().unwrap_or(manifest)
}
