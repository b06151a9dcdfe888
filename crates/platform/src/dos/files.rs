//! The disk calls of DOS.

use crate::seam::{Files, Opened};
use alloc::{boxed::Box, string::String, string::ToString, vec::Vec};
use core::cell::Cell;
use ia32_dos_rt::fs::{self, File};
use ia32_dos_rt::io::{Read, Result, Seek, SeekFrom, Write};
use mode13_formats::pack::{CUT_SHORT, Medium};

#[derive(Default)]
pub struct Disk {
    /// A recording grows at each update, and opening it each time would take too long.
    growing: Cell<Option<(String, File)>>,
}

struct Reader(File);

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

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        fs::read(path)
    }

    fn open(&self, path: &str) -> Result<Opened> {
        let mut file = File::open(path)?;
        Ok(Opened {
            path: path.into(),
            end: file.size()? as usize,
            reader: Box::new(Reader(file)),
        })
    }

    fn exists(&self, path: &str) -> Result<bool> {
        fs::exists(path)
    }

    fn check_writable(&self, path: &str) -> Result<usize> {
        Ok(File::edit(path)?.size()? as usize)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        finish(File::create(path)?, bytes)
    }

    fn append(&self, path: &str, bytes: &[u8], is_last: bool) -> Result<()> {
        let (path, mut file) = match self.growing.take().filter(|(open, _)| open == path) {
            Some(open) => open,
            None => (path.into(), File::append(path)?),
        };
        if is_last {
            return finish(file, bytes);
        }
        file.write_all(bytes)?;
        self.growing.set(Some((path, file)));
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &str) -> Result<()> {
        fs::remove_file(path)
    }

    fn protect(&self, path: &str) -> Result<()> {
        fs::set_read_only(path, true)
    }
}

fn finish(mut file: File, bytes: &[u8]) -> Result<()> {
    file.write_all(bytes)?;
    file.flush()?;
    file.close()
}
