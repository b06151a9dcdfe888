//! Files and folders, by path. DOS reports most failures as denied access, so these find out more.

mod file;
mod metadata;

pub use crate::sys::fs::common::{Dir, copy, exists, remove_dir_all};
pub use file::{File, FileTimes, OpenOptions};
pub use metadata::{DirEntry, FileAttr, FilePermissions, FileType, ReadDir, readdir, stat};
pub use stat as lstat;

use super::error::{ACCESS_DENIED, NOT_FOUND, check};
use super::path::{absolute, text};
use super::{runtime, unsupported};
use crate::io::{self, ErrorKind};
use crate::path::{Path, PathBuf};

const IS_A_FOLDER: io::Error = io::const_error!(ErrorKind::IsADirectory, "it is a folder");
const NOT_A_FOLDER: io::Error = io::const_error!(ErrorKind::NotADirectory, "it is not a folder");
const NOT_EMPTY: io::Error =
    io::const_error!(ErrorKind::DirectoryNotEmpty, "the folder is not empty");
const TAKEN: io::Error = io::const_error!(ErrorKind::AlreadyExists, "the name is taken");

#[derive(Debug)]
pub struct DirBuilder;

impl DirBuilder {
    pub fn new() -> Self {
        Self
    }

    pub fn mkdir(&self, path: &Path) -> io::Result<()> {
        match runtime::create_dir(text(path)?) {
            Err(_) if path.exists() => Err(TAKEN),
            result => check(result),
        }
    }
}

/// Like the other systems, it deletes a read-only file too.
pub fn unlink(path: &Path) -> io::Result<()> {
    match runtime::remove_file(text(path)?) {
        Err(_) if path.is_dir() => Err(IS_A_FOLDER),
        Err(ACCESS_DENIED) if stat(path)?.perm().readonly() => {
            set_perm(path, FilePermissions::WRITABLE)?;
            check(runtime::remove_file(text(path)?))
        }
        result => check(result),
    }
}

pub fn rmdir(path: &Path) -> io::Result<()> {
    match runtime::remove_dir(text(path)?) {
        Err(_) if readdir(path)?.next().is_some() => Err(NOT_EMPTY),
        result => check(result),
    }
}

/// DOS cannot rename over a file. That one steps aside first, so that a failure loses nothing.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let rename = |from, to| check(runtime::rename(text(from)?, text(to)?));
    let moved = stat(from)?.file_type();
    let Ok(replaced) = stat(to).map(|found| found.file_type()) else {
        return rename(from, to);
    };
    if canonicalize(from)? == canonicalize(to)? {
        // Only a long name has a letter case to change.
        return rename(from, to).or(Ok(()));
    }
    match (moved.is_dir(), replaced.is_dir()) {
        (false, true) => return Err(IS_A_FOLDER),
        (true, false) => return Err(NOT_A_FOLDER),
        (true, true) if readdir(to)?.next().is_some() => return Err(NOT_EMPTY),
        _ => {}
    }
    let aside = free_name(to.parent().unwrap_or(to))?;
    rename(to, &aside)?;
    rename(from, to).inspect_err(|_| drop(rename(&aside, to)))?;
    if replaced.is_dir() {
        rmdir(&aside)
    } else {
        unlink(&aside)
    }
}

/// A name for a temporary file in `folder`.
pub fn free_name(folder: &Path) -> io::Result<PathBuf> {
    let mut names = (0..1000).map(|number| folder.join(format!("RUST{number}.$$$")));
    names.find(|path| !path.exists()).ok_or(TAKEN)
}

/// The whole path, with each name spelt as the disk has it.
pub fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    let path = absolute(path)?;
    stat(&path)?;
    let mut parts = path.iter();
    let root: PathBuf = parts.by_ref().take(2).collect();
    let root = PathBuf::from(root.as_os_str().to_ascii_uppercase());
    parts.try_fold(root, |folder, name| {
        let entry = metadata::find(&folder, Some(text(name.as_ref())?))?.next();
        entry
            .unwrap_or(check(Err(NOT_FOUND)))
            .map(|entry| entry.path())
    })
}

pub fn set_perm(path: &Path, permissions: FilePermissions) -> io::Result<()> {
    let path = text(path)?;
    let attributes = check(runtime::attributes(path))?;
    check(runtime::set_attributes(path, permissions.apply(attributes)))
}

pub fn set_times(path: &Path, times: FileTimes) -> io::Result<()> {
    // DOS sets a time only through an open file.
    if path.is_dir() {
        return super::unsupported();
    }
    crate::fs::File::options()
        .write(true)
        .open(path)
        .and_then(|file| crate::sys::AsInner::as_inner(&file).set_times(times))
}

pub use set_times as set_times_nofollow;

pub fn readlink(_: &Path) -> io::Result<PathBuf> {
    unsupported()
}

pub fn link(_: &Path, _: &Path) -> io::Result<()> {
    unsupported()
}

pub use link as symlink;
