//! Files and folders.
//!
//! Paths take either slash and any letter case, up to 127 characters. DOS silently cuts a name down
//! to 8.3, so every call refuses a longer one rather than hit the wrong file.
//! A disk error is an [`Error`], never "Abort, Retry, Fail".

mod dir;
mod file;
pub(crate) mod path;

pub use dir::{DirEntry, ReadDir, read_dir};
pub use file::File;
#[cfg(side = "protected")]
pub(crate) use {dir::look_up, dir::search, dir::with_slash, file::allow_more_handles};

use crate::dos::{Dos, SECOND};
use crate::io::{Error, Result, Write};
use alloc::vec::Vec;

/// The whole of a file.
pub fn read(path: &str) -> Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let size = file.size()? as usize;
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(size)
        .map_err(|_| Error::OutOfMemory)?;
    while bytes.len() < size {
        match Dos::new()?.read(file.handle, size - bytes.len())? {
            [] => break,
            part => bytes.extend_from_slice(part),
        }
    }
    Ok(bytes)
}

/// Creates or replaces a file.
pub fn write(path: &str, bytes: &[u8]) -> Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.close()
}

/// Whether there is a file or folder at `path`.
pub fn exists(path: &str) -> Result<bool> {
    match call_with_path(0x4300, path) {
        Ok(_) => Ok(true),
        Err(Error::NotFound) => Ok(false),
        Err(error) => Err(error),
    }
}

/// Makes a file read-only, which also stops it from being deleted, or makes it writable again.
pub fn set_read_only(path: &str, read_only: bool) -> Result<()> {
    const READ_ONLY: u16 = 1;
    let mut dos = Dos::new()?;
    path::encode(path, dos.buffer())?;
    dos.call(0x4300, 0, 0)?;
    let attributes = dos.registers.ecx as u16 & !READ_ONLY | u16::from(read_only);

    let mut dos = Dos::new()?;
    path::encode(path, dos.buffer())?;
    dos.call(0x4301, 0, attributes).map(drop)
}

/// Deletes a file.
pub fn remove_file(path: &str) -> Result<()> {
    call_with_path(0x4100, path).map(drop)
}

/// Renames a file or folder, or moves a file within its drive. `to` must not exist.
pub fn rename(from: &str, to: &str) -> Result<()> {
    let mut dos = Dos::new()?;
    path::encode(from, dos.buffer())?;
    path::encode(to, &mut dos.buffer()[SECOND..])?;
    let result = dos.call(0x5600, 0, 0);
    explain_taken(result, to)
}

/// Creates a folder inside one that exists.
pub fn create_dir(path: &str) -> Result<()> {
    explain_taken(call_with_path(0x3900, path), path)
}

/// Deletes an empty folder.
pub fn remove_dir(path: &str) -> Result<()> {
    call_with_path(0x3A00, path).map(drop)
}

fn call_with_path(function: u16, path: &str) -> Result<u16> {
    let mut dos = Dos::new()?;
    path::encode(path, dos.buffer())?;
    dos.call(function, 0, 0)
}

/// DOS reports a name that is taken as denied access.
fn explain_taken(result: Result<u16>, path: &str) -> Result<()> {
    match result {
        Err(Error::AccessDenied) if exists(path) == Ok(true) => Err(Error::AlreadyExists),
        result => result.map(drop),
    }
}
