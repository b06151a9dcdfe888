//! A manifest, with its files as they were found.

use crate::files::{self, Files};
use crate::sniff::{Sort, sort_of};
use crate::{Error, Result, job::Job};
use mode13_formats::manifest::{Kind, Manifest, Source};
use std::path::{Path, PathBuf};

/// The files of a manifest, as they were found.
pub struct Listing {
    pub manifest: Manifest,
    /// One for each of the manifest's own.
    pub files: Vec<PathBuf>,
}

impl Listing {
    /// Reads a manifest, or makes one for a single asset.
    pub fn open(files: &mut Files, path: &Path) -> Result<Self> {
        let path =
            &files::find("".as_ref(), &path.to_string_lossy()).unwrap_or_else(|_| path.into());
        match sort_of(path, &files.read(path)?)? {
            Sort::Manifest => Self::read(files, path),
            Sort::Asset(kind) => {
                let [name, file] = [path.file_stem(), path.file_name()]
                    .map(|it| it.unwrap_or_default().to_string_lossy());
                Ok(Self {
                    manifest: Manifest::of_file(kind, &name, &file),
                    files: vec![path.into()],
                })
            }
            Sort::Packed(_) | Sort::Program => {
                Err(Error::in_file(path, "this is not a manifest or an asset"))
            }
        }
    }

    /// Reads a manifest and its SPX files.
    fn read(files: &mut Files, path: &Path) -> Result<Self> {
        let mut found = vec![path.to_owned()];
        let text = files.read(path)?;
        let mut read = |written: &str| {
            found.push(files::find(path, written)?);
            let file = files.read(&found[found.len() - 1]);
            file.map_err(|error| error.to_string())
        };
        // Without a folder in its name, the paths of its SPX files come back as they are written.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let manifest = mode13_formats::manifest::decode(&name, &text, &mut read);
        Ok(Self {
            manifest: manifest.map_err(|mut refusal| {
                let file = files::find(path, &refusal.file).unwrap_or(path.into());
                refusal.file = file.display().to_string();
                Error::new(refusal)
            })?,
            files: found,
        })
    }

    /// A job for each entry that is a file.
    pub fn jobs(&self) -> Vec<Result<Job<'_>>> {
        let entries = &self.manifest.entries;
        let mut sprites = vec![Vec::new(); entries.len()];
        for (index, entry) in entries.iter().enumerate() {
            if let (Kind::Sprite, Source::Entry(sheet)) = (entry.kind, &entry.source) {
                sprites[*sheet].push(index);
            }
        }
        let job = |(index, sprites): (usize, Vec<usize>)| {
            let Source::File(written) = &entries[index].source else {
                return None;
            };
            let path = files::find(&self.files[entries[index].file], written);
            let job = path.map(|path| Job {
                listing: self,
                entries: [index].into_iter().chain(sprites).collect(),
                path,
            });
            Some(job.map_err(|cause| self.error(index, cause)))
        };
        sprites.into_iter().enumerate().filter_map(job).collect()
    }

    /// An error at the line of an entry.
    pub fn error(&self, index: usize, cause: impl std::fmt::Display) -> Error {
        let entry = &self.manifest.entries[index];
        let cause = format!("<{}> \"{}\": {cause}", entry.kind, entry.name);
        Error::at_line(&self.files[entry.file], entry.line, cause)
    }
}
