//! What a folder's entries tell.

use super::super::error::{NOT_FOUND, check};
use super::super::path::{absolute, text};
use super::super::{runtime, runtime::Entry, time::SystemTime, unsupported};
use super::NOT_A_FOLDER;
use crate::ffi::OsString;
use crate::path::{Path, PathBuf};
use crate::{io, vec};

const READ_ONLY: u16 = 0x01;
const FOLDER: u16 = 0x10;

#[derive(Clone)]
pub struct FileAttr(pub(super) Entry);

impl FileAttr {
    pub fn size(&self) -> u64 {
        self.0.size.into()
    }

    pub fn perm(&self) -> FilePermissions {
        FilePermissions {
            readonly: self.0.attributes & READ_ONLY != 0,
        }
    }

    pub fn file_type(&self) -> FileType {
        FileType {
            is_dir: self.0.attributes & FOLDER != 0,
        }
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::from_seconds(self.0.modified))
    }

    pub fn accessed(&self) -> io::Result<SystemTime> {
        unsupported()
    }

    pub fn created(&self) -> io::Result<SystemTime> {
        unsupported()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePermissions {
    readonly: bool,
}

impl FilePermissions {
    pub(super) const WRITABLE: Self = Self { readonly: false };

    pub fn readonly(&self) -> bool {
        self.readonly
    }

    pub fn set_readonly(&mut self, readonly: bool) {
        self.readonly = readonly;
    }

    /// DOS refuses the bit that makes a folder.
    pub(super) fn apply(&self, attributes: u16) -> u16 {
        attributes & !(READ_ONLY | FOLDER) | u16::from(self.readonly)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileType {
    is_dir: bool,
}

impl FileType {
    pub fn is_dir(&self) -> bool {
        self.is_dir
    }

    pub fn is_file(&self) -> bool {
        !self.is_dir
    }

    pub fn is_symlink(&self) -> bool {
        false
    }
}

/// It is read whole at the start, since DOS loses its place in a folder that changes.
pub struct ReadDir {
    folder: PathBuf,
    entries: vec::IntoIter<(OsString, Entry)>,
}

impl crate::fmt::Debug for ReadDir {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        self.folder.fmt(f)
    }
}

impl Iterator for ReadDir {
    type Item = io::Result<DirEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        let (name, entry) = self.entries.next()?;
        Some(Ok(DirEntry(self.folder.join(name), FileAttr(entry))))
    }
}

pub struct DirEntry(PathBuf, FileAttr);

impl DirEntry {
    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    pub fn file_name(&self) -> OsString {
        self.0.file_name().unwrap_or_default().into()
    }

    pub fn metadata(&self) -> io::Result<FileAttr> {
        Ok(self.1.clone())
    }

    pub fn file_type(&self) -> io::Result<FileType> {
        Ok(self.1.file_type())
    }
}

pub fn readdir(path: &Path) -> io::Result<ReadDir> {
    match stat(path)?.file_type().is_dir() {
        true => find(path, None),
        false => Err(NOT_A_FOLDER),
    }
}

/// The entry with that name, or without one all of them.
pub(super) fn find(folder: &Path, name: Option<&str>) -> io::Result<ReadDir> {
    let mut entries = Vec::new();
    let keep = &mut |name: &str, entry| entries.push((name.into(), entry));
    check(runtime::find(text(folder)?, name, keep))?;
    Ok(ReadDir {
        folder: folder.into(),
        entries: entries.into_iter(),
    })
}

pub fn stat(path: &Path) -> io::Result<FileAttr> {
    if path.as_os_str().is_empty() {
        return check(Err(NOT_FOUND));
    }
    if let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
        let found = find(folder, Some(text(name.as_ref())?))?.entries.next();
        return check(found.map(|(_, entry)| FileAttr(entry)).ok_or(NOT_FOUND));
    }
    let whole = absolute(path)?;
    if whole.parent().is_some() {
        return stat(&whole);
    }
    // A root has no entry.
    find(&whole, Some("NUL"))?;
    Ok(FileAttr(Entry {
        modified: 0,
        size: 0,
        attributes: FOLDER,
    }))
}
