//! Files as DOS finds them, by either slash and in any letter case, on a disk that can fail.

use crate::memory::{Listing, Memory};
use crate::seam::{Files, Opened};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::cell::{Cell, RefCell};
use ia32_dos_rt::io::{Error, Result};
use mode13_formats::path::join;

/// What goes wrong with a game's saves. A step is one byte written, or one file
/// created, closed, renamed or deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskFault {
    /// The disk is write-protected.
    ReadOnly,
    /// The disk is full once this many more bytes are written.
    FullAfter(usize),
    /// The step after this many fails, and the rest work.
    ErrorAfter(usize),
    /// Nothing reaches the disk after this many steps.
    PowerCutAfter(usize),
}

/// Files in memory, over those of a real folder.
#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    pub files: Listing,
    pub folder: Option<Folder>,
}

impl Contents {
    pub fn open(self) -> Memory {
        let folder = self.folder;
        Memory {
            files: RefCell::new(self.files),
            below: Box::new(move |path| read(folder.as_ref().ok_or(Error::NotFound)?, path)),
        }
    }
}

#[cfg(target_os = "none")]
pub(super) type Folder = String;
#[cfg(not(target_os = "none"))]
pub(super) type Folder = std::path::PathBuf;

#[cfg(target_os = "none")]
fn read(folder: &Folder, path: &str) -> Result<Vec<u8>> {
    ia32_dos_rt::fs::read(&join(&alloc::format!("{folder}/"), path))
}

#[cfg(not(target_os = "none"))]
fn read(folder: &Folder, path: &str) -> Result<Vec<u8>> {
    let parts = Folder::from(join("", path));
    let found = parts.iter().try_fold(folder.clone(), |folder, part| {
        let exact = folder.join(part);
        if exact.exists() {
            return Some(exact);
        }
        let mut entries = std::fs::read_dir(folder).ok()?.flatten();
        let entry = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(part))?;
        Some(entry.path())
    });
    std::fs::read(found.ok_or(Error::NotFound)?).map_err(|_| Error::AccessDenied)
}

pub(crate) struct Disk {
    pub(super) memory: Memory,
    pub(super) steps: Cell<usize>,
    pub(super) files_read: RefCell<Vec<String>>,
    fault: Option<DiskFault>,
    bytes_written: Cell<usize>,
}

impl Disk {
    pub(super) fn new(contents: Contents, fault: Option<DiskFault>) -> Self {
        Self {
            memory: contents.open(),
            steps: Cell::new(0),
            files_read: RefCell::default(),
            fault,
            bytes_written: Cell::new(0),
        }
    }

    #[cfg(not(target_os = "none"))]
    pub fn protected() -> Self {
        Self::new(Contents::default(), Some(DiskFault::ReadOnly))
    }

    fn step(&self) -> Result<()> {
        let done = self.steps.replace(self.steps.get() + 1);
        match self.fault {
            Some(DiskFault::ReadOnly) => Err(Error::WriteProtected),
            Some(DiskFault::ErrorAfter(steps)) if done == steps => Err(Error::BadDisk),
            Some(DiskFault::PowerCutAfter(steps)) if done >= steps => Err(Error::NotReady),
            _ => Ok(()),
        }
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let contents = self.memory.read(path)?;
        self.files_read.borrow_mut().push(path.into());
        Ok(contents)
    }

    fn open(&self, path: &str) -> Result<Opened> {
        self.memory.open(path)
    }

    fn exists(&self, path: &str) -> Result<bool> {
        self.memory.exists(path)
    }

    fn check_writable(&self, path: &str) -> Result<usize> {
        self.memory.check_writable(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.step()?;
        self.memory.write(path, &[])?;
        self.append(path, bytes, true)
    }

    fn append(&self, path: &str, bytes: &[u8], is_last: bool) -> Result<()> {
        let before = self.bytes_written.get();
        let written = bytes.iter().try_for_each(|_| {
            if self.fault == Some(DiskFault::FullAfter(self.bytes_written.get())) {
                return Err(Error::DiskFull);
            }
            self.step()?;
            self.bytes_written.update(|count| count + 1);
            Ok(())
        });
        let count = self.bytes_written.get() - before;
        self.memory.append(path, &bytes[..count], is_last)?;
        written.and_then(|()| if is_last { self.step() } else { Ok(()) })
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        self.step()?;
        self.memory.rename(from, to)
    }

    fn remove(&self, path: &str) -> Result<()> {
        self.step()?;
        self.memory.remove(path)
    }
}
