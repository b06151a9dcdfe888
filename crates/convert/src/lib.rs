//! Converts art and sound for DOS, and packs it. `cargo dos` does this for each game's build.
#![forbid(unsafe_code)]

mod cache;
mod convert;
mod error;
mod files;
mod import;
mod inspect;
mod job;
mod listing;
mod names;
mod options;
mod packer;
mod palette;
mod picture;
mod sniff;
mod store;
mod watch;

pub use error::{Error, Result};
pub use files::find as find_file;
pub use inspect::{Fact, Facts, inspect};
pub use watch::{OUT_DIR_VARIABLE, invalidate_if_changed, manifest_of};

use listing::Listing;
use mode13_formats::pack::Index;
use packer::Packed;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};
use store::Store;

/// Resources, converted and packed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// The pack, which `Setup::manifest` also opens as a file.
    pub bytes: Vec<u8>,
    /// What it holds.
    pub index: Index,
    /// The files of the manifest that were converted, and not taken from a cache.
    pub converted: Vec<PathBuf>,
    /// Every file that it was made from.
    pub sources: Vec<PathBuf>,
}

/// Packs what a manifest lists, or a single asset under the name of its file.
pub fn pack(path: impl AsRef<Path>) -> Result<Pack> {
    pack_cached(path, scratch()?.path(), false)
}

/// Like [`pack`], but keeps the results in the folder `cache`, and converts only what has changed.
/// In a compact pack each resource is also deflated, if that saves an eighth.
pub fn pack_cached(
    path: impl AsRef<Path>,
    cache: impl AsRef<Path>,
    is_compact: bool,
) -> Result<Pack> {
    let mut bytes = Vec::new();
    let made = make(path.as_ref(), cache.as_ref(), is_compact)?;
    made.packed
        .write(&made.store, &mut bytes)
        .map_err(|cause| Error::in_file(cache.as_ref(), cause))?;
    Ok(Pack {
        bytes,
        index: made.packed.index,
        converted: made.converted,
        sources: made.stamps.into_iter().map(|it| it.path.into()).collect(),
    })
}

/// Like [`pack`], into a file, and in memory that does not grow with the pack. Returns its length.
pub fn pack_to(path: &Path, output: &Path) -> Result<usize> {
    make(path, scratch()?.path(), false)?.save(output)
}

/// Does the work of a build script whose `OUT_DIR` is `folder`, and returns what that must print.
pub fn build(manifest: &Path, folder: &Path, is_compact: bool) -> String {
    let built = make(manifest, &folder.join("converted"), is_compact).and_then(|made| {
        made.save(&folder.join("assets.pak"))?;
        let path = folder.join("assets.rs");
        fs::write(&path, names::module(&made.packed))
            .map_err(|cause| Error::in_file(&path, cause))?;
        watch::record(manifest, &made.stamps, folder)
    });
    let tell = |key: &str, text: &str| -> String {
        text.lines()
            .map(|line| format!("cargo::{key}={line}\n"))
            .collect()
    };
    match built {
        Ok(watched) => {
            let watched = watched.into_iter().chain(env::current_exe());
            let lines = watched.map(|path| tell("rerun-if-changed", &path.to_string_lossy()));
            let variable = format!("{OUT_DIR_VARIABLE}={}", folder.display());
            lines.chain([tell("rustc-env", &variable)]).collect()
        }
        Err(error) => tell("error", &error.to_string()),
    }
}

struct Made {
    packed: Packed,
    store: Store,
    stamps: Vec<files::Stamp>,
    converted: Vec<PathBuf>,
}

impl Made {
    fn save(&self, output: &Path) -> Result<usize> {
        let written = fs::File::create(output)
            .map(BufWriter::new)
            .and_then(|mut file| {
                let len = self.packed.write(&self.store, &mut file)?;
                file.flush().map(|()| len)
            });
        written.map_err(|cause| Error::in_file(output, cause))
    }
}

fn scratch() -> Result<tempfile::TempDir> {
    tempfile::tempdir().map_err(|cause| Error::in_file(&env::temp_dir(), cause))
}

fn make(path: &Path, cache: &Path, is_compact: bool) -> Result<Made> {
    files::forget_folders();
    let mut files = files::Files::default();
    let listing = Listing::open(&mut files, path)?;
    let store = Store::open(cache, is_compact)?;
    let converted = convert::convert(&listing, &cache::load(&store), &store, &mut files)?;
    let packed = packer::assemble(&listing, &converted, &store)?;

    let stamps = converted.jobs.iter().flat_map(|it| &it.record.stamps);
    let mut stamps: Vec<_> = stamps.chain(&files.stamps).cloned().collect();
    stamps.sort();
    stamps.dedup();
    let new = converted.jobs.iter().filter(|it| it.is_new);
    let new = new.map(|it| it.job.path.clone()).collect();
    let records = converted.jobs.into_iter();
    let records = records.map(|it| (it.job.key(), it.record)).collect();
    store.keep_only(&packed.body);
    cache::save(&store, records).map_err(|cause| Error::in_file(cache, cause))?;
    Ok(Made {
        packed,
        store,
        stamps,
        converted: new,
    })
}
