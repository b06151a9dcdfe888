//! Files as DOS finds them, by either slash and in any letter case, on a disk that can fail.

use super::base::{self, Folder, ReadError};
use super::side::{Side, with_disk};
use crate::platform::{self, Platform, Rehearsal};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use ia32_dos_rt::io::{Error, Result};
use mode13_formats::path::join;

/// What goes wrong with a game's [saves](crate::storage). A step is one byte written, or one file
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

#[derive(Clone, Debug, Default)]
pub(super) struct Disk {
    pub folder: Option<Folder>,
    pub fault: Option<DiskFault>,
    pub steps: usize,
    bytes_written: usize,
    /// `None` hides a file of the folder that the game has deleted.
    in_memory: BTreeMap<String, Option<Vec<u8>>>,
    rehearsal: Rehearsal,
}

impl Disk {
    pub fn add(&mut self, path: &str, contents: Vec<u8>) {
        self.in_memory.insert(key(path), Some(contents));
    }

    pub fn append(&mut self, path: &str, bytes: &[u8]) {
        let file = self.in_memory.entry(key(path)).or_default();
        file.get_or_insert_default().extend(bytes);
    }

    pub fn read(&self, path: &str) -> core::result::Result<Option<Vec<u8>>, ReadError> {
        match (self.in_memory.get(&key(path)), &self.folder) {
            (None, Some(folder)) => base::read(folder, path),
            (contents, _) => Ok(contents.cloned().flatten()),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let present = self.in_memory.iter().filter(|(_, file)| file.is_some());
        present.map(|(name, _)| name.as_str())
    }

    /// The same files, in a machine that has just been switched on.
    pub fn restarted(&self) -> Self {
        Self {
            folder: self.folder.clone(),
            in_memory: self.in_memory.clone(),
            ..Self::default()
        }
    }

    fn contents(&self, path: &str) -> Result<Vec<u8>> {
        self.read(path)
            .map_err(|_| Error::AccessDenied)?
            .ok_or(Error::NotFound)
    }

    fn step(&mut self) -> Result<()> {
        let done = self.steps;
        self.steps += 1;
        match self.fault {
            Some(DiskFault::ReadOnly) => Err(Error::WriteProtected),
            Some(DiskFault::ErrorAfter(steps)) if done == steps => Err(Error::BadDisk),
            Some(DiskFault::PowerCutAfter(steps)) if done >= steps => Err(Error::NotReady),
            _ => Ok(()),
        }
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.step()?;
        let mut file = Vec::new();
        let written = bytes.iter().try_for_each(|&byte| {
            if self.fault == Some(DiskFault::FullAfter(self.bytes_written)) {
                return Err(Error::DiskFull);
            }
            self.step()?;
            self.bytes_written += 1;
            file.push(byte);
            Ok(())
        });
        self.add(path, file);
        written.and_then(|()| self.step())
    }

    fn take(&mut self, path: &str) -> Result<Vec<u8>> {
        let contents = self.contents(path)?;
        self.step()?;
        self.in_memory.insert(key(path), None);
        Ok(contents)
    }
}

fn key(path: &str) -> String {
    join("", path).to_ascii_uppercase()
}

impl platform::Disk for Side {
    fn read(path: &str) -> Result<Vec<u8>> {
        Self::read_file(path)
            .map_err(|_| Error::AccessDenied)?
            .ok_or(Error::NotFound)
    }

    fn exists(path: &str) -> Result<bool> {
        Ok(Self::check_writable(path) != Err(Error::NotFound))
    }

    fn check_writable(path: &str) -> Result<usize> {
        with_disk(|disk| disk.contents(path)).map(|contents| contents.len())
    }

    fn write(path: &str, bytes: &[u8]) -> Result<()> {
        with_disk(|disk| disk.write(path, bytes))
    }

    fn rename(from: &str, to: &str) -> Result<()> {
        if Self::exists(to)? {
            return Err(Error::AlreadyExists);
        }
        with_disk(|disk| disk.take(from).map(|contents| disk.add(to, contents)))
    }

    fn remove(path: &str) -> Result<()> {
        with_disk(|disk| disk.take(path).map(drop))
    }

    /// Only a player could tell, and this disk has none.
    fn protect(_: &str) -> Result<()> {
        Ok(())
    }

    fn with_rehearsal<R>(action: impl FnOnce(&mut Rehearsal) -> R) -> R {
        with_disk(|disk| action(&mut disk.rehearsal))
    }
}
