//! The disk calls of DOS.

use super::Dos;
use crate::platform::{Disk, Opened, Rehearsal};
use alloc::{string::String, string::ToString, vec::Vec};
use core::cell::Cell;
use critical_section::Mutex;
use ia32_dos_rt::fs::{self, File};
use ia32_dos_rt::io::{Read, Result, Seek, SeekFrom, Write};
use mode13_formats::pack::{CUT_SHORT, Medium};

static REHEARSAL: Mutex<Cell<Rehearsal>> = Mutex::new(Cell::new(Rehearsal(Vec::new())));

pub(crate) struct Reader(File);

pub(super) fn open(path: &str) -> Result<Opened<Reader>> {
    let mut file = File::open(path)?;
    Ok(Opened {
        path: path.into(),
        end: file.size()? as usize,
        reader: Reader(file),
    })
}

impl Medium for Reader {
    fn read_at(&mut self, offset: usize, into: &mut [u8]) -> core::result::Result<(), String> {
        let sought = self.0.seek(SeekFrom::Start(offset as u64));
        match sought.and_then(|_| self.0.read(into)) {
            Ok(count) if count == into.len() => Ok(()),
            Ok(_) => Err(CUT_SHORT.into()),
            Err(cause) => Err(cause.to_string()),
        }
    }
}

impl Disk for Dos {
    fn read(path: &str) -> Result<Vec<u8>> {
        fs::read(path)
    }

    fn exists(path: &str) -> Result<bool> {
        fs::exists(path)
    }

    fn check_writable(path: &str) -> Result<usize> {
        Ok(File::edit(path)?.size()? as usize)
    }

    fn write(path: &str, bytes: &[u8]) -> Result<()> {
        let mut file = File::create(path)?;
        file.write_all(bytes)?;
        file.flush()?;
        file.close()
    }

    fn rename(from: &str, to: &str) -> Result<()> {
        fs::rename(from, to)
    }

    fn remove(path: &str) -> Result<()> {
        fs::remove_file(path)
    }

    fn protect(path: &str) -> Result<()> {
        fs::set_read_only(path, true)
    }

    fn with_rehearsal<R>(action: impl FnOnce(&mut Rehearsal) -> R) -> R {
        // Taken out, so that interrupts stay on while a file is copied.
        let mut files = critical_section::with(|cs| REHEARSAL.borrow(cs).take());
        let result = action(&mut files);
        critical_section::with(|cs| REHEARSAL.borrow(cs).set(files));
        result
    }
}
