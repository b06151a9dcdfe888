//! Having cargo convert the assets again whenever one has changed.
//!
//! Cargo looks only for files that are newer than the last build. A replaced file may be older, so
//! its folder is watched too, and `cargo dos` compares the contents.

use crate::{Error, Result, files::Stamp};
use mode13_formats::wire::Wire;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

/// The variable that tells a program's runner the `OUT_DIR` of its assets.
pub const OUT_DIR_VARIABLE: &str = "MODE13_ASSETS_OUT_DIR";
/// The stamps of the last build. Cargo runs the build script if this file is missing.
const RECORD: &str = "assets.sources";
/// The path of its manifest.
const MANIFEST: &str = "assets.manifest";
/// A date in 2001. Were the record newer than the build, the script would run every time.
const RECORD_DATE: Duration = Duration::from_secs(1_000_000_000);

/// From a build script, records what the assets were made from. Returns what cargo should watch.
pub(crate) fn record(
    manifest: &Path,
    stamps: &[Stamp],
    out_dir: &Path,
) -> Result<BTreeSet<PathBuf>> {
    let note = out_dir.join(MANIFEST);
    fs::write(&note, &*manifest.to_string_lossy()).map_err(|cause| Error::in_file(&note, cause))?;
    // What the script itself has just made would have it run in every build.
    let is_source = |stamp: &&Stamp| !Path::new(&stamp.path).starts_with(out_dir);
    let stamps: Vec<_> = stamps.iter().filter(is_source).cloned().collect();
    let record = out_dir.join(RECORD);
    fs::write(&record, stamps.to_bytes())
        .and_then(|()| File::options().write(true).open(&record))
        .and_then(|file| file.set_modified(UNIX_EPOCH + RECORD_DATE))
        .map_err(|cause| Error::in_file(&record, cause))?;

    // Cargo watches all that a folder holds, so it must hold neither the package nor the build.
    let busy =
        [".".as_ref(), out_dir].map(|folder: &Path| folder.canonicalize().unwrap_or_default());
    let is_quiet = |folder: &&Path| {
        let real = folder.canonicalize();
        real.is_ok_and(|real| busy.iter().all(|other| !other.starts_with(&real)))
    };
    let files = stamps.iter().map(|stamp| Path::new(&stamp.path));
    let folders: BTreeSet<_> = files.clone().flat_map(Path::parent).collect();
    let watched = files.chain(folders.into_iter().filter(is_quiet));
    Ok(watched.map(PathBuf::from).chain([record]).collect())
}

/// Returns an asset of the `package` folder that is no longer as it was when the build script
/// packed it into `out_dir`, if there is one. Cargo's next build then runs that script again.
pub fn invalidate_if_changed(package: &Path, out_dir: &Path) -> Result<Option<PathBuf>> {
    let record = out_dir.join(RECORD);
    let stamps = Vec::<Stamp>::from_bytes(fs::read(&record).unwrap_or_default());
    // Cargo notices a missing file by itself.
    let has_changed =
        |stamp: &Stamp| !stamp.is_current(package) && package.join(&stamp.path).exists();
    let Some(changed) = stamps.into_iter().flatten().find(has_changed) else {
        return Ok(None);
    };
    fs::remove_file(&record).map_err(|cause| Error::in_file(&record, cause))?;
    Ok(Some(changed.path.into()))
}

/// The manifest that the build script of the `package` folder packed into `out_dir`, if it did.
pub fn manifest_of(package: &Path, out_dir: &Path) -> Option<PathBuf> {
    Some(package.join(fs::read_to_string(out_dir.join(MANIFEST)).ok()?))
}
