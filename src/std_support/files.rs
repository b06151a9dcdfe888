//! The calls on an open file.

use super::{Result, numbered, paths::Entry};
use crate::dos::Dos;
use crate::fs::File;
use crate::io::{Error, Seek, SeekFrom, Write};
use crate::{thread, time::DateTime};

export! {
    fn duplicate(file: &File) -> Result<File> {
        numbered(|| File::duplicate(file.handle))
    }

    fn close(file: File) {
        drop(file);
    }

    /// Gives `keep` up to `most` bytes.
    ///
    /// # Safety
    /// `keep` must not call DOS, whose buffer they lie in.
    unsafe fn read_file(file: &File, most: usize, keep: &mut dyn FnMut(&[u8])) -> Result {
        thread::yield_now();
        numbered(|| Dos::new()?.read(file.handle, most).map(keep))
    }

    /// `has_moved` says that the position may lie past the end.
    fn write_file(file: &mut File, bytes: &[u8], has_moved: bool) -> Result<usize> {
        numbered(|| {
            if has_moved && !bytes.is_empty() {
                file.fill_gap()?;
            }
            file.write(bytes)
        })
    }

    fn commit(file: &mut File) -> Result {
        numbered(|| file.flush())
    }

    fn seek(file: &mut File, from: u8, offset: i64) -> Result<u64> {
        numbered(|| {
            file.seek(match from {
                0 => SeekFrom::Start(offset.cast_unsigned()),
                1 => SeekFrom::Current(offset),
                _ => SeekFrom::End(offset),
            })
        })
    }

    fn set_len(file: &mut File, len: u64) -> Result {
        numbered(|| {
            let position = file.stream_position()?;
            file.seek(SeekFrom::Start(len))?;
            file.fill_gap()?;
            // Writing nothing ends the file here.
            Dos::new()?.call(0x4000, file.handle, 0)?;
            file.seek(SeekFrom::Start(position)).map(drop)
        })
    }

    fn file_entry(file: &mut File) -> Result<Entry> {
        numbered(|| {
            let size = file.size()?;
            let mut dos = Dos::new()?;
            dos.call(0x5700, file.handle, 0)?;
            Ok(Entry::new(dos.registers.edx as u16, dos.registers.ecx as u16, size, 0))
        })
    }

    fn set_modified(file: &mut File, time: u64) -> Result {
        numbered(|| {
            let (date, time) = DateTime::to_fat(time).ok_or(Error::OutOfRange)?;
            let mut dos = Dos::new()?;
            dos.registers.edx = date.into();
            dos.call(0x5701, file.handle, time)?;
            file.flush()
        })
    }
}
