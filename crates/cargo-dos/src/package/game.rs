//! The files that players get.

use super::names;
use super::settings::{Extra, Settings};
use crate::files::{Files, read};
use crate::scan;
use anyhow::{Context, Result, bail, ensure};
use std::{collections::BTreeMap, fs, path::Path, path::PathBuf};

pub(super) const SETUP: &str = "SETUP.EXE";
pub(super) const README: &str = "README.TXT";
/// The DOSBox configuration in the ZIP.
pub(super) const CONFIG: &str = "DOSBOX.CFG";
const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;

/// One or more programs, and what ships with them.
pub struct Game {
    pub(super) settings: Settings,
    /// What players start, without `.EXE`.
    pub(super) programs: Vec<String>,
    /// The settings of those that come from packages of their own.
    own_settings: BTreeMap<String, Settings>,
    pub(super) files: Files,
    /// The first source of each file and folder.
    sources: BTreeMap<String, PathBuf>,
    bytes: u64,
}

impl Game {
    /// A game with no files yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            programs: Vec::new(),
            own_settings: BTreeMap::new(),
            files: Files::new(),
            sources: BTreeMap::new(),
            bytes: 0,
        }
    }

    /// Checks a program's opcodes, and adds it as `name.EXE`.
    pub fn add_program(&mut self, name: &str, file: &Path) -> Result<()> {
        let name = names::program_name(name)?;
        scan::check(file)?;
        self.add(file, &format!("{name}.EXE"))?;
        // SETUP is what players start only if there is nothing else.
        self.programs.retain(|it| it != "SETUP");
        if name != "SETUP" || self.programs.is_empty() {
            self.programs.push(name);
        }
        Ok(())
    }

    /// Has the web page describe and run one program by settings of its own.
    pub fn describe_program(&mut self, name: &str, settings: Settings) {
        self.own_settings.insert(name.into(), settings);
    }

    /// Those that were given for a program, if any.
    pub(super) fn own_settings(&self, name: &str) -> Option<&Settings> {
        self.own_settings.get(name)
    }

    /// Adds a file, or a folder with all in it but names that start with a dot.
    pub fn add_extra(&mut self, extra: &Extra) -> Result<()> {
        let own_name = extra.from.file_name().unwrap_or_default().to_string_lossy();
        self.add(&extra.from, extra.to.as_deref().unwrap_or(&own_name))
    }

    /// Whether it has a SETUP.EXE.
    pub fn has_setup(&self) -> bool {
        self.files.contains_key(SETUP)
    }

    fn add(&mut self, from: &Path, to: &str) -> Result<()> {
        let shown = from.display();
        let facts = fs::metadata(from).with_context(|| format!("cannot read {shown}"))?;
        // The game opens its files by name, so a quiet renaming would break it.
        let to = names::dos_path(to).with_context(|| {
            format!(
                "cannot ship {shown} (rename it, or list it in `files` as \
                 {{ from = \"...\", to = \"NAME.EXT\" }})"
            )
        })?;
        if facts.is_dir() {
            let entries = fs::read_dir(from).with_context(|| format!("cannot read {shown}"))?;
            for entry in entries {
                let name = entry?.file_name();
                if !name.as_encoded_bytes().starts_with(b".") {
                    self.add(&from.join(&name), &format!("{to}/{}", name.display()))?;
                }
            }
            return Ok(());
        }
        ensure!(facts.is_file(), "{shown} is neither a file nor a folder");
        self.bytes += facts.len();
        ensure!(
            self.bytes <= MAX_BYTES && self.files.len() < MAX_FILES,
            "with {shown}, the game is over the limit of {} MB or {MAX_FILES} files",
            MAX_BYTES >> 20
        );
        self.claim(from, &to)?;
        self.files.insert(to, read(from)?);
        Ok(())
    }

    fn claim(&mut self, from: &Path, to: &str) -> Result<()> {
        let folders = to.match_indices('/').map(|(at, _)| &to[..at]);
        for path in folders.chain([to]) {
            let is_folder = path != to;
            ensure!(
                !is_folder || ![README, CONFIG].contains(&path),
                "{} cannot be in a folder called {path}",
                from.display()
            );
            match self.sources.get(path) {
                Some(other) if !is_folder || self.files.contains_key(path) => bail!(
                    "{} and {} would both be {path} on DOS: rename one",
                    other.display(),
                    from.display()
                ),
                Some(_) => {}
                None => drop(self.sources.insert(path.into(), from.into())),
            }
        }
        Ok(())
    }
}
