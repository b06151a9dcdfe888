//! The disk calls of DOS.

use super::Dos;
use crate::platform::{Disk, Rehearsal};
use alloc::vec::Vec;
use core::cell::Cell;
use critical_section::Mutex;
use ia32_dos_rt::fs::{self, File};
use ia32_dos_rt::io::{Result, Write};

static REHEARSAL: Mutex<Cell<Rehearsal>> = Mutex::new(Cell::new(Rehearsal::new()));

impl Disk for Dos {
    fn read(path: &str) -> Result<Vec<u8>> {
        fs::read(path)
    }

    fn exists(path: &str) -> Result<bool> {
        fs::exists(path)
    }

    fn check_writable(path: &str) -> Result<()> {
        File::edit(path).map(drop)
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

    fn with_rehearsal<R>(action: impl FnOnce(&mut Rehearsal) -> R) -> R {
        // Taken out, so that interrupts stay on while a file is copied.
        let mut files = critical_section::with(|cs| REHEARSAL.borrow(cs).take());
        let result = action(&mut files);
        critical_section::with(|cs| REHEARSAL.borrow(cs).set(files));
        result
    }
}
