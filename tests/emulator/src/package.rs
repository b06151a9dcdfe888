//! Building this workspace's DOS programs.

use crate::root;
use cargo_dos::Build;
use std::sync::{Arc, Mutex, OnceLock};
use std::{collections::BTreeMap, path::PathBuf};

/// Builds the package in `examples/NAME`, `games/NAME` or `tests/NAME` and returns its one .EXE.
pub fn build(name: &str) -> PathBuf {
    Package::new(name).build()
}

/// A package to build as a user would in its folder: in release, for the target set there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Package {
    folder: PathBuf,
    release: bool,
    args: Vec<String>,
}

impl Package {
    /// The package in `examples/NAME`, `games/NAME`, `tests/NAME` or `NAME`.
    pub fn new(name: &str) -> Self {
        let folder = ["examples", "games", "tests", ""]
            .map(|parent| root().join(parent).join(name))
            .into_iter()
            .find(|folder| folder.join("Cargo.toml").exists())
            .unwrap_or_else(|| panic!("no package has a folder called {name}"));
        Self {
            folder,
            release: true,
            args: Vec::new(),
        }
    }

    /// Builds with the dev profile.
    pub fn debug(mut self) -> Self {
        self.release = false;
        self
    }

    /// Picks one of several binaries.
    pub fn bin(mut self, name: &str) -> Self {
        self.args.push(format!("--bin={name}"));
        self
    }

    /// Builds for this target, whatever the folder says.
    pub fn target(mut self, name: &str) -> Self {
        self.args.push(format!("--target={name}"));
        self
    }

    /// Builds, once in each test process, and returns the .EXE.
    pub fn build(self) -> PathBuf {
        type Programs = Arc<OnceLock<Result<Vec<PathBuf>, String>>>;
        static BUILT: Mutex<BTreeMap<Package, Programs>> = Mutex::new(BTreeMap::new());
        let programs = Programs::clone(BUILT.lock().unwrap().entry(self.clone()).or_default());
        let programs = programs.get_or_init(|| {
            let release = self.release.then_some("--release");
            let args = self.args.iter().map(String::as_str).chain(release);
            let build = Build::new(&self.folder).args(["--quiet"]).args(args);
            build.run().map_err(|error| format!("{error:#}"))
        });
        match programs.as_deref() {
            Ok([program]) => program.clone(),
            Ok(programs) => panic!("pick one of {programs:?} with `Package::bin`"),
            Err(error) => panic!("{}: {error}", self.folder.display()),
        }
    }
}
