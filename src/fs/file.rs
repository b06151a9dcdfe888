use super::call_with_path;
use crate::dos::{self, Dos};
use crate::io::{Error, Read, Result, Seek, SeekFrom, Write};

/// An open file of up to 2 GB, closed when dropped. Every read and write is a DOS call.
#[derive(Debug)]
#[repr(C)]
pub struct File {
    pub(crate) handle: u16,
    /// Whether DOS may hold changes that its entry in the folder does not show yet.
    is_dirty: bool,
}

#[derive(Clone, Copy)]
enum Origin {
    Start,
    Current,
    End,
}

impl File {
    /// Opens a file for reading.
    pub fn open(path: &str) -> Result<Self> {
        // Shared, or with SHARE loaded a second open of the same file would fail.
        Self::from_call(0x3D40, path)
    }

    /// Opens a file for reading and writing, at its start.
    pub fn edit(path: &str) -> Result<Self> {
        Self::from_call(0x3D02, path)
    }

    /// Creates a file, or empties the one that is there.
    pub fn create(path: &str) -> Result<Self> {
        Self::from_call(0x3C00, path)
    }

    /// Creates a file, unless the name is taken.
    pub fn create_new(path: &str) -> Result<Self> {
        Self::from_call(0x5B00, path)
    }

    /// Opens a file for reading and writing at its end, creating it if need be.
    pub fn append(path: &str) -> Result<Self> {
        let mut file = match Self::edit(path) {
            Err(Error::NotFound) => Self::create_new(path),
            result => result,
        }?;
        file.move_to(Origin::End, 0)?;
        Ok(file)
    }

    /// The length in bytes.
    pub fn size(&mut self) -> Result<u32> {
        let position = self.move_to(Origin::Current, 0)?;
        let size = self.move_to(Origin::End, 0)?;
        self.move_to(Origin::Start, position)?;
        Ok(size)
    }

    /// Closes the file and, unlike dropping it, tells whether the last of it reached the disk.
    pub fn close(self) -> Result<()> {
        core::mem::ManuallyDrop::new(self).release()
    }

    /// Leaves the file open until the program ends.
    pub(crate) fn into_handle(self) -> u16 {
        core::mem::ManuallyDrop::new(self).handle
    }

    pub(crate) fn commit(handle: u16) -> Result<()> {
        write_buffers().and(call_with_handle(0x6800, handle))
    }

    fn release(&self) -> Result<()> {
        let written = if self.is_dirty {
            write_buffers()
        } else {
            Ok(())
        };
        written.and(call_with_handle(0x3E00, self.handle))
    }

    fn from_call(function: u16, path: &str) -> Result<Self> {
        call_with_path(function, path).map(Self::from_handle)
    }

    pub(crate) fn from_handle(handle: u16) -> Self {
        Self {
            handle,
            is_dirty: false,
        }
    }

    /// A second handle for what `handle` leads to, which shares its position.
    #[cfg(side = "protected")]
    pub(crate) fn duplicate(handle: u16) -> Result<Self> {
        Dos::new()?.call(0x4500, handle, 0).map(Self::from_handle)
    }

    /// Writes zeros from the end of the file to the position, if that lies past it. DOS would leave
    /// there whatever the disk held.
    #[cfg(side = "protected")]
    pub(crate) fn fill_gap(&mut self) -> Result<()> {
        self.is_dirty = true;
        let position = self.move_to(Origin::Current, 0)?;
        let mut end = self.move_to(Origin::End, 0)?;
        while let Some(gap @ 1..) = position.checked_sub(end) {
            end += self.write(&[0; 512][..gap.min(512) as usize])? as u32;
        }
        if end != position {
            self.move_to(Origin::Start, position)?;
        }
        Ok(())
    }

    fn move_to(&mut self, origin: Origin, offset: u32) -> Result<u32> {
        let mut dos = Dos::new()?;
        dos.registers.edx = offset & 0xFFFF;
        let low = dos.call(0x4200 | origin as u16, self.handle, (offset >> 16) as u16)?;
        Ok(dos.registers.edx << 16 | u32::from(low))
    }
}

/// Lifts DOS's limit of 20 handles for each program, the first time. `FILES=` still holds.
#[cfg(side = "protected")]
pub(crate) fn allow_more_handles() {
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
    static ASKED: AtomicBool = AtomicBool::new(false);
    if !ASKED.load(Relaxed) {
        ASKED.store(true, Relaxed);
        let _ = call_with_handle(0x6700, 255);
    }
}

/// Comes before whatever writes a file's entry. FreeDOS would write the entry first and the FAT last,
/// and a power cut between the two leaves a file whose clusters are given to the next one too.
fn write_buffers() -> Result<()> {
    call_with_handle(0x0D00, 0)
}

#[inline(never)]
fn call_with_handle(function: u16, handle: u16) -> Result<()> {
    Dos::new()?.call(function, handle, 0).map(drop)
}

impl Drop for File {
    fn drop(&mut self) {
        let _ = self.release();
    }
}

impl embedded_io::ErrorType for File {
    type Error = Error;
}

impl Read for File {
    /// Fills `into`, unless the file ends first.
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        let mut filled = 0;
        while filled < into.len() {
            match dos::read(self.handle, &mut into[filled..])? {
                0 => break,
                count => filled += count,
            }
        }
        Ok(filled)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.is_dirty = true;
        dos::write(self.handle, bytes)
    }

    /// Has DOS write the data and the folder's entry to the disk.
    fn flush(&mut self) -> Result<()> {
        Self::commit(self.handle).inspect(|()| self.is_dirty = false)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        // DOS would accept a place before the start, and fail later.
        let place = match to {
            SeekFrom::End(0) => return self.move_to(Origin::End, 0).map(u64::from),
            SeekFrom::Current(0) => return self.move_to(Origin::Current, 0).map(u64::from),
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(offset) => u64::from(self.size()?).checked_add_signed(offset),
            SeekFrom::Current(offset) => {
                u64::from(self.move_to(Origin::Current, 0)?).checked_add_signed(offset)
            }
        };
        let place = place.and_then(|place| i32::try_from(place).ok());
        self.move_to(Origin::Start, place.ok_or(Error::OutOfRange)? as u32)
            .map(u64::from)
    }
}
