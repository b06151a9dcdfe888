//! Converts a game's art and sound at build time, and packs it into the .EXE.
//!
//! A game's `build.rs` names its manifest:
//!
//! ```no_run
//! mode13_assets::build("assets/RES.XML");
//! ```
//!
//! The game then says `mode13::assets!();`, and starts with `Setup::new().assets(res::PACK)`.
#![forbid(unsafe_code)]

mod cache;
mod compact;
mod convert;
mod error;
mod files;
mod import;
mod inspect;
mod job;
mod names;
mod packer;
mod palette;
mod picture;
mod sniff;
mod watch;

pub use error::{Error, Result};
pub use inspect::{Fact, Facts, inspect};
pub use watch::{OUT_DIR_VARIABLE, invalidate_if_changed};

use files::{Files, Stamp};
use job::Listing;
use mode13_formats::{manifest::Manifest, pack::Index};
use sniff::Sort;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Resources, converted and packed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack {
    /// The pack, which `Setup::manifest` also opens as a file.
    pub bytes: Vec<u8>,
    /// What it holds.
    pub index: Index,
    /// Every file that it was made from.
    pub sources: BTreeSet<PathBuf>,
    /// The files of the manifest that were converted, and not taken from a cache.
    pub converted: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

/// From a build script, packs what a manifest lists for `mode13::assets!`. The path starts from the
/// package's folder. Any error fails the build.
pub fn build(manifest: impl AsRef<Path>) {
    build_with(manifest.as_ref(), |pack| pack);
}

/// Like [`build`], with the pack [compacted](Pack::compacted): smaller, and slower to load.
pub fn build_compact(manifest: impl AsRef<Path>) {
    build_with(manifest.as_ref(), Pack::compacted);
}

fn build_with(manifest: &Path, finish: fn(Pack) -> Pack) {
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("this is called by a build script"));
    let write = |name: &str, contents: &[u8]| {
        let path = folder.join(name);
        fs::write(&path, contents).map_err(|cause| Error::in_file(&path, cause))
    };
    let built = pack_cached(manifest, folder.join("assets.cache")).and_then(|pack| {
        let pack = finish(pack);
        write("assets.pak", &pack.bytes)?;
        write(
            "assets.rs",
            names::module(&pack.index, &pack.bytes).as_bytes(),
        )?;
        watch::record(&pack.stamps, &folder)
    });
    let tell = |key: &str, text: &str| text.lines().for_each(|it| println!("cargo::{key}={it}"));
    match built {
        Ok(watched) => {
            for path in watched {
                tell("rerun-if-changed", &path.to_string_lossy());
            }
            tell(
                "rustc-env",
                &format!("{OUT_DIR_VARIABLE}={}", folder.display()),
            );
        }
        Err(error) => tell("error", &error.to_string()),
    }
}

/// Packs what a manifest lists, or a single asset under the name of its file.
pub fn pack(path: impl AsRef<Path>) -> Result<Pack> {
    make(path.as_ref(), None)
}

/// Like [`pack`], but keeps the results in the file `cache`, and converts only what has changed.
pub fn pack_cached(path: impl AsRef<Path>, cache: impl AsRef<Path>) -> Result<Pack> {
    make(path.as_ref(), Some(cache.as_ref()))
}

fn make(path: &Path, cache_file: Option<&Path>) -> Result<Pack> {
    files::forget_folders();
    let mut files = Files::default();
    let found = files::find("".as_ref(), &path.to_string_lossy());
    let path = &found.unwrap_or_else(|_| path.into());
    let listing = match sniff::sort_of(path, &files.read(path)?)? {
        Sort::Manifest => Listing::read(&mut files, path)?,
        Sort::Asset(kind) => {
            let [name, file] = [path.file_stem(), path.file_name()]
                .map(|it| it.unwrap_or_default().to_string_lossy());
            Listing {
                manifest: Manifest::of_file(kind, &name, &file),
                files: vec![path.into()],
            }
        }
        Sort::Packed(_) | Sort::Program => {
            return Err(Error::in_file(path, "this is not a manifest or an asset"));
        }
    };
    let cached = cache_file.map(cache::load).unwrap_or_default();
    let converted = convert::convert(&listing, &cached, &mut files)?;
    let (bytes, index) = packer::assemble(&listing, &converted)?;

    let stamps = converted.jobs.iter().flat_map(|it| &it.record.stamps);
    let mut stamps: Vec<_> = stamps.chain(&files.stamps).cloned().collect();
    stamps.sort();
    stamps.dedup();
    let new = converted.jobs.iter().filter(|it| it.is_new);
    let pack = Pack {
        bytes,
        index,
        sources: stamps.iter().map(|stamp| (&stamp.path).into()).collect(),
        stamps,
        converted: new.map(|it| it.job.path.clone()).collect(),
    };
    if let Some(path) = cache_file {
        let records = converted.jobs.into_iter();
        let records = records.map(|it| (it.job.key(), it.record)).collect();
        cache::save(path, records).map_err(|cause| Error::in_file(path, cause))?;
    }
    Ok(pack)
}
