//! The folder that the outputs go to, which may hold other people's files too.

use super::game::{CONFIG, Game};
use super::{archive, floppy, texts, web};
use crate::files::{Files, fingerprint, read, write};
use anyhow::{Context, Result, ensure};
use std::path::{Component, Path, PathBuf};
use std::{collections::BTreeMap, fs};

/// Lists what was written here, with a hash of each.
const RECORD: &str = ".cargo-dos.json";

/// A form in which a game ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// NAME.ZIP, for DOS and DOSBox
    Zip,
    /// NAME.IMG, a 1.44 MB floppy
    Floppy,
    /// NAME-web/ and NAME-web.zip, a page that plays the game
    Web,
}

impl Format {
    /// Its files and folders.
    fn outputs(self, name: &str) -> Vec<String> {
        match self {
            Self::Zip => vec![format!("{name}.ZIP")],
            Self::Floppy => vec![format!("{name}.IMG")],
            Self::Web => vec![format!("{name}-web.zip"), format!("{name}-web/")],
        }
    }

    fn make(self, game: &Game, outputs: &[String]) -> Result<Files> {
        let mut files = Files::new();
        let main = match self {
            Self::Zip => {
                let mut contents = texts::with_readme(game);
                let config = contents.entry(CONFIG.into());
                config.or_insert_with(|| texts::desktop_config(game));
                archive::zip(&contents)?
            }
            Self::Floppy => floppy::image(&game.settings.name, &texts::with_readme(game))?,
            Self::Web => {
                let site = web::site(game)?;
                let zip = archive::zip(&site)?;
                let site = site.into_iter();
                files.extend(site.map(|(path, it)| (format!("{}{path}", outputs[1]), it)));
                zip
            }
        };
        files.insert(outputs[0].clone(), main);
        Ok(files)
    }
}

/// A folder in which a file is replaced or deleted only if it is as this tool left it.
pub struct OutFolder {
    path: PathBuf,
    record: BTreeMap<String, String>,
}

impl OutFolder {
    /// The folder need not exist.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        let file = path.join(RECORD);
        let mut record: BTreeMap<String, _> = match file.exists() {
            true => serde_json::from_slice(&read(&file)?)
                .with_context(|| format!("{} is damaged: delete it", file.display()))?,
            false => BTreeMap::new(),
        };
        let is_plain = |part: Component| matches!(part, Component::Normal(_));
        record.retain(|name, _| Path::new(name).components().all(is_plain));
        Ok(Self { path, record })
    }

    /// Writes the game in one format, and returns the files and folders.
    ///
    /// If it cannot be made, the last one is deleted, so that it does not ship as the new release.
    pub fn write(&mut self, game: &Game, format: Format) -> Result<Vec<PathBuf>> {
        ensure!(!game.programs.is_empty(), "there is no program to package");
        let outputs = format.outputs(&game.settings.name);
        let made = format.make(game, &outputs);
        self.replace(&outputs, made.as_ref().unwrap_or(&Files::new()))?;
        made?;
        Ok(outputs.iter().map(|it| self.path.join(it)).collect())
    }

    /// Keeps a copy of a file at a relative path, and returns the copy.
    pub fn keep(&mut self, name: &str, file: &Path) -> Result<PathBuf> {
        self.replace(&[], &Files::from([(name.into(), read(file)?)]))?;
        Ok(self.path.join(name))
    }

    fn replace(&mut self, outputs: &[String], files: &Files) -> Result<()> {
        for (name, new) in files {
            let path = self.path.join(name);
            ensure!(
                path.symlink_metadata().is_err()
                    || self.is_ours(name)
                    || fs::read(&path).is_ok_and(|old| old == *new),
                "{} is in the way, and is not as `cargo dos package` wrote it: move it, or choose \
                 another folder with --out",
                path.display()
            );
        }
        let names = self.record.keys();
        let stale = names.filter(|name| outputs.iter().any(|it| name.starts_with(it)));
        let stale: Vec<_> = stale
            .filter(|it| !files.contains_key(*it))
            .cloned()
            .collect();
        for name in stale {
            if self.is_ours(&name) {
                let path = self.path.join(&name);
                fs::remove_file(&path)
                    .with_context(|| format!("cannot delete {}", path.display()))?;
            }
            self.record.remove(&name);
        }
        for (name, contents) in files {
            write(&self.path.join(name), contents)?;
            self.record.insert(name.clone(), fingerprint(contents));
            let record = serde_json::to_vec_pretty(&self.record)?;
            write(&self.path.join(RECORD), &record)?;
        }
        Ok(())
    }

    fn is_ours(&self, name: &str) -> bool {
        let contents = fs::read(self.path.join(name));
        contents.is_ok_and(|it| self.record.get(name) == Some(&fingerprint(&it)))
    }
}
