//! Open files.

use super::super::error::{ACCESS_DENIED, NOT_FOUND, check};
use super::super::path::{anchored, text};
use super::super::{runtime, time::SystemTime, unsupported};
use super::{FileAttr, FilePermissions, IS_A_FOLDER, TAKEN};
use crate::fs::TryLockError;
use crate::io::{self, BorrowedCursor, IoSlice, IoSliceMut, SeekFrom};
use crate::mem::ManuallyDrop;
use crate::path::{Path, PathBuf};
use crate::sync::atomic::{AtomicU32, Ordering::Relaxed};
use crate::sync::{PoisonError, poison::Mutex};

#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    read: bool,
    write: bool,
    append: bool,
    truncate: bool,
    create: bool,
    create_new: bool,
}

macro_rules! setters {
    ($($option:ident),*) => {$(
        pub fn $option(&mut self, $option: bool) {
            self.$option = $option;
        }
    )*};
}

impl OpenOptions {
    pub fn new() -> Self {
        Self::default()
    }

    setters!(read, write, append, truncate, create, create_new);

    fn can_write(&self) -> bool {
        self.write || self.append
    }

    fn open(&self, path: &str) -> runtime::Result<runtime::File> {
        if self.create_new || self.create && self.truncate {
            return runtime::create(path, self.create_new);
        }
        match runtime::open(path, self.can_write()) {
            Err(NOT_FOUND) if self.create => runtime::create(path, true),
            result => result,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FileTimes {
    modified: Option<SystemTime>,
}

impl FileTimes {
    /// DOS keeps only the other.
    pub fn set_accessed(&mut self, _: SystemTime) {}

    pub fn set_modified(&mut self, time: SystemTime) {
        self.modified = Some(time);
    }
}

/// Counts the seeks and the changes of length. Handles may share a position or a file, so after any
/// of them any position may lie past its file's end.
static MOVES: AtomicU32 = AtomicU32::new(0);

pub struct File {
    file: Mutex<ManuallyDrop<runtime::File>>,
    /// DOS has attributes only by path.
    path: PathBuf,
    options: OpenOptions,
    /// What [`MOVES`] was when the position was last known to lie within the file.
    checked_at: AtomicU32,
}

impl File {
    pub fn open(path: &Path, options: &OpenOptions) -> io::Result<Self> {
        let changes = options.truncate || options.create || options.create_new;
        let is_at_odds = options.append && options.truncate && !options.create_new;
        if is_at_odds || changes && !options.can_write() {
            return Err(io::const_error!(
                io::ErrorKind::InvalidInput,
                "creating or truncating a file requires write or append access"
            ));
        }
        if !options.read && !options.can_write() {
            return Err(io::const_error!(
                io::ErrorKind::InvalidInput,
                "must specify at least one of read, write, or append access"
            ));
        }
        MOVES.fetch_add(options.truncate.into(), Relaxed);
        let file = match options.open(text(path)?) {
            Err(_) if options.create_new && path.exists() => return Err(TAKEN),
            Err(_) if path.is_dir() => return Err(IS_A_FOLDER),
            result => Self::new(check(result)?, anchored(path).unwrap_or_default(), options),
        };
        if options.truncate && !options.create && !options.create_new {
            file.truncate(0)?;
        }
        Ok(file)
    }

    fn new(file: runtime::File, path: PathBuf, options: &OpenOptions) -> Self {
        Self {
            file: Mutex::new(ManuallyDrop::new(file)),
            path,
            options: options.clone(),
            checked_at: AtomicU32::new(MOVES.load(Relaxed)),
        }
    }

    fn with<T>(
        &self,
        call: impl FnOnce(&mut runtime::File) -> runtime::Result<T>,
    ) -> io::Result<T> {
        check(call(
            &mut self.file.lock().unwrap_or_else(PoisonError::into_inner),
        ))
    }

    /// DOS opens a file for both if it is to be written.
    fn allow(is_allowed: bool) -> io::Result<()> {
        check(is_allowed.then_some(()).ok_or(ACCESS_DENIED))
    }

    pub fn handle(&self) -> u16 {
        self.with(|file| Ok(file.handle)).unwrap_or_default()
    }

    pub fn duplicate(&self) -> io::Result<Self> {
        let file = self.with(|file| runtime::duplicate(file))?;
        let copy = Self::new(file, self.path.clone(), &self.options);
        MOVES.fetch_add(1, Relaxed);
        Ok(copy)
    }

    pub fn read(&self, into: &mut [u8]) -> io::Result<usize> {
        Self::allow(self.options.read)?;
        self.with(|file| runtime::read(file.handle, into))
    }

    pub fn read_buf(&self, mut cursor: BorrowedCursor<'_>) -> io::Result<()> {
        Self::allow(self.options.read)?;
        let most = cursor.capacity();
        // SAFETY: appending only copies.
        self.with(|file| unsafe { runtime::read_file(file, most, &mut |part| cursor.append(part)) })
    }

    pub fn read_vectored(&self, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        io::default_read_vectored(|into| self.read(into), buffers)
    }

    pub fn is_read_vectored(&self) -> bool {
        false
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        Self::allow(self.options.can_write())?;
        self.with(|file| {
            // Before the checks, which another thread could make stale.
            runtime::yield_now();
            let moves = MOVES.load(Relaxed);
            let has_moved = !self.options.append && self.checked_at.load(Relaxed) != moves;
            if self.options.append {
                runtime::seek(file, 2, 0)?;
            }
            let written = runtime::write_file(file, bytes, has_moved)?;
            if written > 0 {
                self.checked_at.store(moves, Relaxed);
            }
            Ok(written)
        })
    }

    pub fn write_vectored(&self, buffers: &[IoSlice<'_>]) -> io::Result<usize> {
        io::default_write_vectored(|bytes| self.write(bytes), buffers)
    }

    pub fn is_write_vectored(&self) -> bool {
        false
    }

    pub fn flush(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn fsync(&self) -> io::Result<()> {
        self.with(|file| runtime::commit(file))
    }

    pub fn datasync(&self) -> io::Result<()> {
        self.fsync()
    }

    pub fn seek(&self, to: SeekFrom) -> io::Result<u64> {
        let (from, offset) = match to {
            SeekFrom::Start(place) => (0, place.cast_signed()),
            SeekFrom::Current(offset) => (1, offset),
            SeekFrom::End(offset) => (2, offset),
        };
        self.with(|file| {
            MOVES.fetch_add((offset != 0).into(), Relaxed);
            runtime::seek(file, from, offset)
        })
    }

    pub fn tell(&self) -> io::Result<u64> {
        self.seek(SeekFrom::Current(0))
    }

    pub fn size(&self) -> Option<io::Result<u64>> {
        None
    }

    pub fn truncate(&self, len: u64) -> io::Result<()> {
        Self::allow(self.options.can_write())?;
        self.with(|file| {
            MOVES.fetch_add(1, Relaxed);
            runtime::set_len(file, len)
        })
    }

    pub fn file_attr(&self) -> io::Result<FileAttr> {
        let mut entry = self.with(|file| runtime::file_entry(file))?;
        entry.attributes = runtime::attributes(text(&self.path)?).unwrap_or(0);
        Ok(FileAttr(entry))
    }

    pub fn set_permissions(&self, permissions: FilePermissions) -> io::Result<()> {
        // Closing a file that has changed writes its entry again, with the old attributes.
        self.fsync()?;
        super::set_perm(&self.path, permissions)
    }

    pub fn set_times(&self, times: FileTimes) -> io::Result<()> {
        let set = |time: SystemTime| self.with(|file| runtime::set_modified(file, time.seconds()));
        times.modified.map_or(Ok(()), set)
    }

    pub fn lock(&self) -> io::Result<()> {
        unsupported()
    }

    pub fn lock_shared(&self) -> io::Result<()> {
        unsupported()
    }

    pub fn unlock(&self) -> io::Result<()> {
        unsupported()
    }

    pub fn try_lock(&self) -> Result<(), TryLockError> {
        unsupported().map_err(TryLockError::Error)
    }

    pub fn try_lock_shared(&self) -> Result<(), TryLockError> {
        self.try_lock()
    }
}

impl crate::fmt::Debug for File {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        f.debug_struct("File").field("path", &self.path).finish()
    }
}

impl Drop for File {
    fn drop(&mut self) {
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: it is not used again.
        runtime::close(unsafe { ManuallyDrop::take(file) });
    }
}
