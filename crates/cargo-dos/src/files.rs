//! Reading, writing and telling apart files on the host.

use anyhow::{Context, Result};
use sha2::{Digest, Sha512};
use std::{collections::BTreeMap, env, fs, path::Path, path::PathBuf};

/// Contents by relative path, with `/` between the parts.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file whole or not at all, making its folder if need be.
pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let attempt = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let work = tempfile::tempdir_in(folder)?;
        let new = work.path().join("new");
        fs::write(&new, contents)?;
        fs::rename(new, path)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn sha512(bytes: &[u8]) -> String {
    format!("{:x}", Sha512::digest(bytes))
}

/// Enough of a hash to tell one version of a file from another.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    sha512(bytes)[..16].into()
}

pub(crate) fn cache_folder() -> Result<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let folder = set("XDG_CACHE_HOME").or_else(|| set("LOCALAPPDATA"));
    let folder = folder.map(PathBuf::from);
    let folder = folder.or_else(|| Some(env::home_dir()?.join(".cache")));
    let folder = folder.context("there is no home folder: set XDG_CACHE_HOME")?;
    Ok(std::path::absolute(folder)?.join("cargo-dos"))
}
