//! The calls that take a path. They use long names where DOS has them, as under DOSLFN or Windows.

use super::{Result, Text, numbered};
use crate::dos::{Dos, SECOND};
use crate::fs::{self, File, path};
use crate::io::{self, Error};
use crate::{cp437, time::DateTime};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const LONG: u16 = 0x7100;
/// Hidden and system files, and folders, as well as plain files.
const EVERYTHING: u16 = 0x16;

#[repr(C)]
pub struct Entry {
    modified: u64,
    size: u32,
    attributes: u16,
}

impl Entry {
    pub fn new(date: u16, time: u16, size: u32, attributes: u16) -> Self {
        Self {
            modified: DateTime::from_fat(date, time).seconds_since_1970(),
            size,
            attributes,
        }
    }
}

fn has_long_names() -> bool {
    const YES: u8 = 1;
    static ANSWER: AtomicU8 = AtomicU8::new(0);
    if ANSWER.load(Relaxed) == 0
        && let Ok(mut dos) = Dos::new()
    {
        // A DOS without them leaves the carry flag as it was, and clears AL.
        dos.registers.edx = 0;
        let answer = dos.run(LONG | 0x47, 0, 0);
        let is_refused = answer.eax as u16 == LONG || answer.carry() && answer.eax as u16 == 1;
        ANSWER.store(YES + u8::from(is_refused), Relaxed);
    }
    ANSWER.load(Relaxed) == YES
}

fn encode(path: &str, into: &mut [u8]) -> io::Result<usize> {
    match has_long_names() {
        true => path::encode_long(path, into),
        false => path::encode(path, into),
    }
}

/// DOS, with `path` in its buffer.
fn with_path(path: &str) -> io::Result<Dos> {
    // It uses the buffer the first time.
    has_long_names();
    let mut dos = Dos::new()?;
    encode(path, dos.buffer())?;
    Ok(dos)
}

/// Likewise, in 8.3 names, for a function that has no twin for long ones.
pub(super) fn with_short_path(path: &str) -> io::Result<Dos> {
    /// The short name, on the same drive even if SUBST made that.
    const SHORTEN: u16 = 0x8001;
    let mut dos = with_path(path)?;
    if !has_long_names() {
        return Ok(dos);
    }
    dos.call(LONG | 0x60, 0, SHORTEN)?;
    dos.buffer().copy_within(SECOND..2 * SECOND, 0);
    Dos::new()
}

/// Calls a function by its short number, or its twin for long names, which takes AL in BL.
fn call(dos: &mut Dos, function: u16, cx: u16) -> io::Result<u16> {
    match has_long_names() {
        true => dos.call(LONG | function >> 8, function & 0xFF, cx),
        false => dos.call(function, 0, cx),
    }
}

/// `action` says what to do if the file exists, and if not.
fn open_long(path: &str, mode: u16, action: u32) -> io::Result<File> {
    let mut dos = with_path(path)?;
    dos.registers.edx = action;
    dos.call(LONG | 0x6C, mode, 0).map(File::from_handle)
}

/// With `is_one`, it stops at the first entry.
fn find_long(pattern: &str, is_one: bool, found: &mut dyn FnMut(&str, Entry)) -> io::Result<()> {
    let search = |function, handle| {
        let mut dos = Dos::new()?;
        path::encode_pattern(pattern, dos.buffer())?;
        // Times as DOS has them.
        dos.registers.esi = 1;
        let handle = dos.call(function, handle, EVERYTHING)?;
        let record = &dos.buffer()[SECOND..];
        let word = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let size = u32::from(word(34)) << 16 | u32::from(word(32));
        let entry = Entry::new(word(22), word(20), size, word(0));
        Ok((handle, cp437::decode_name(&record[44..]), entry))
    };
    let (handle, mut name, mut entry) = match search(LONG | 0x4E, 0) {
        Err(Error::NotFound) => return Ok(()),
        first => first?,
    };
    let end = loop {
        if name != "." && name != ".." {
            found(&name, entry);
        }
        if is_one {
            break Ok(());
        }
        match search(LONG | 0x4F, handle) {
            Ok(next) => (_, name, entry) = next,
            Err(Error::NotFound) => break Ok(()),
            Err(error) => break Err(error),
        }
    };
    Dos::new()?.run(LONG | 0xA1, handle, 0);
    end
}

export! {
    fn open(path: &str, can_write: bool) -> Result<File> {
        numbered(|| {
            // Others may open it too, as on the systems that programs are written for.
            let mode = 0x40 | u16::from(can_write) << 1;
            crate::fs::allow_more_handles();
            match has_long_names() {
                true => open_long(path, mode, 0x01),
                false => with_path(path)?.call(0x3D00 | mode, 0, 0).map(File::from_handle),
            }
        })
    }

    fn create(path: &str, must_be_new: bool) -> Result<File> {
        crate::fs::allow_more_handles();
        numbered(|| match (has_long_names(), must_be_new) {
            (true, true) => open_long(path, 0x42, 0x10),
            (true, false) => open_long(path, 0x42, 0x12),
            (false, true) => File::create_new(path),
            (false, false) => File::create(path),
        })
    }

    fn attributes(path: &str) -> Result<u16> {
        numbered(|| {
            let mut dos = with_path(path)?;
            call(&mut dos, 0x4300, 0)?;
            Ok(dos.registers.ecx as u16)
        })
    }

    fn set_attributes(path: &str, attributes: u16) -> Result {
        numbered(|| call(&mut with_path(path)?, 0x4301, attributes).map(drop))
    }

    /// Gives the entry of `folder` with that name, or without one every entry.
    fn find(folder: &str, name: Option<&str>, found: &mut dyn FnMut(&str, Entry)) -> Result {
        numbered(|| {
            let path = fs::with_slash(folder) + name.unwrap_or_default();
            // This refuses wildcards.
            with_path(&path)?;
            if has_long_names() {
                return find_long(&(path + name.map_or("*", |_| "")), name.is_some(), found);
            }
            let mut give = |(entry, attributes): (fs::DirEntry, u8)| {
                let details = Entry {
                    modified: entry.modified.seconds_since_1970(),
                    size: entry.size,
                    attributes: attributes.into(),
                };
                found(&entry.name, details);
            };
            if name.is_some() {
                return fs::look_up(&path).map(|entry| entry.into_iter().for_each(give));
            }
            for entry in fs::search(&(path + "*.*"))? {
                give(entry?);
            }
            Ok(())
        })
    }

    fn remove_file(path: &str) -> Result {
        numbered(|| {
            let mut dos = with_path(path)?;
            // No wildcards.
            dos.registers.esi = 0;
            call(&mut dos, 0x4100, 0).map(drop)
        })
    }

    fn rename(from: &str, to: &str) -> Result {
        numbered(|| {
            let mut dos = with_path(from)?;
            encode(to, &mut dos.buffer()[SECOND..])?;
            call(&mut dos, 0x5600, 0).map(drop)
        })
    }

    fn create_dir(path: &str) -> Result {
        numbered(|| call(&mut with_path(path)?, 0x3900, 0).map(drop))
    }

    fn remove_dir(path: &str) -> Result {
        numbered(|| call(&mut with_path(path)?, 0x3A00, 0).map(drop))
    }

    fn set_current_dir(path: &str) -> Result {
        numbered(|| {
            call(&mut with_path(path)?, 0x3B00, 0)?;
            if let [drive, b':', ..] = path.as_bytes() {
                let mut dos = Dos::new()?;
                dos.registers.edx = drive_number(*drive) - 1;
                dos.run(0x0E00, 0, 0);
            }
            Ok(())
        })
    }

    fn current_dir(drive: Option<u8>, path: Text) -> Result {
        numbered(|| {
            let mut dos = with_path("")?;
            let drive = drive.unwrap_or_else(|| b'A' + dos.run(0x1900, 0, 0).eax as u8);
            dos.registers.edx = drive_number(drive);
            // DOS leaves out the drive and the root.
            dos.registers.esi += 3;
            call(&mut dos, 0x4700, 0)?;
            dos.buffer()[..3].copy_from_slice(&[drive, b':', b'\\']);
            let whole = cp437::decode_name(dos.buffer());
            path(&whole);
            Ok(())
        })
    }
}

/// From 1 for `A`.
fn drive_number(letter: u8) -> u32 {
    (letter & 0x1F).into()
}
