//! A child's standard streams. Its piped output goes through a temporary file.

use super::super::{fs::free_name, unsupported};
use crate::fs::{self, File};
use crate::io::{self, BorrowedCursor, Cursor, IoSlice, IoSliceMut, Read, Seek, Write};
use crate::path::PathBuf;
use crate::sync::{PoisonError, poison::Mutex};
use crate::sys::AsInner;

#[derive(Debug)]
pub enum Stdio {
    Inherit,
    Null,
    MakePipe,
    Handle(u16),
    File(crate::sys::fs::File),
    Output(ChildPipe),
}

/// A stream while the child runs.
pub(super) struct Stream {
    pub handle: u16,
    file: Option<File>,
    temporary: Option<PathBuf>,
    is_piped: bool,
}

impl Stdio {
    pub(super) fn open(&self, own_handle: u16) -> io::Result<Stream> {
        let mut stream = Stream {
            handle: own_handle,
            file: None,
            temporary: None,
            is_piped: matches!(self, Self::MakePipe),
        };
        let mut options = File::options();
        options.read(true).write(true);
        match self {
            Self::Inherit => {}
            Self::Handle(handle) => stream.handle = *handle,
            Self::File(file) => stream.handle = file.handle(),
            Self::Null => stream.file = Some(options.open("NUL")?),
            // Nothing could be written to it until the child had ended.
            Self::MakePipe if own_handle == 0 => return unsupported(),
            Self::MakePipe | Self::Output(_) => {
                let path = free_name(&crate::env::temp_dir())?;
                let file = stream.file.insert(options.create_new(true).open(&path)?);
                stream.temporary = Some(path);
                if let Self::Output(pipe) = self {
                    pipe.with(|bytes| file.write_all(bytes.split().1))?;
                    file.rewind()?;
                }
            }
        }
        if let Some(file) = &stream.file {
            stream.handle = file.as_inner().handle();
        }
        Ok(stream)
    }
}

impl Stream {
    pub fn into_pipe(mut self) -> io::Result<Option<ChildPipe>> {
        let Some(file) = self.file.as_mut().filter(|_| self.is_piped) else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(Some(ChildPipe(Mutex::new(Cursor::new(bytes)))))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.file = None;
        self.temporary.take().map(fs::remove_file);
    }
}

impl From<ChildPipe> for Stdio {
    fn from(pipe: ChildPipe) -> Self {
        Self::Output(pipe)
    }
}

impl From<crate::sys::pipe::Pipe> for Stdio {
    fn from(pipe: crate::sys::pipe::Pipe) -> Self {
        pipe.diverge()
    }
}

impl From<crate::sys::fs::File> for Stdio {
    fn from(file: crate::sys::fs::File) -> Self {
        Self::File(file)
    }
}

impl From<io::Stdout> for Stdio {
    fn from(_: io::Stdout) -> Self {
        Self::Handle(1)
    }
}

impl From<io::Stderr> for Stdio {
    fn from(_: io::Stderr) -> Self {
        Self::Handle(2)
    }
}

/// All that a child wrote.
#[derive(Debug)]
pub struct ChildPipe(Mutex<Cursor<Vec<u8>>>);

impl ChildPipe {
    fn with<T>(&self, call: impl FnOnce(&mut Cursor<Vec<u8>>) -> T) -> T {
        call(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.with(|bytes| crate::mem::take(bytes.get_mut()))
    }

    pub fn read(&self, into: &mut [u8]) -> io::Result<usize> {
        self.with(|bytes| bytes.read(into))
    }

    pub fn read_buf(&self, cursor: BorrowedCursor<'_>) -> io::Result<()> {
        self.with(|bytes| bytes.read_buf(cursor))
    }

    pub fn read_vectored(&self, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        self.with(|bytes| bytes.read_vectored(buffers))
    }

    pub fn is_read_vectored(&self) -> bool {
        true
    }

    pub fn read_to_end(&self, into: &mut Vec<u8>) -> io::Result<usize> {
        self.with(|bytes| bytes.read_to_end(into))
    }

    pub fn write(&self, _: &[u8]) -> io::Result<usize> {
        unsupported()
    }

    pub fn write_vectored(&self, _: &[IoSlice<'_>]) -> io::Result<usize> {
        unsupported()
    }

    pub fn is_write_vectored(&self) -> bool {
        false
    }
}

pub fn read_output(
    out: ChildPipe,
    stdout: &mut Vec<u8>,
    err: ChildPipe,
    stderr: &mut Vec<u8>,
) -> io::Result<()> {
    out.read_to_end(stdout)?;
    err.read_to_end(stderr).map(drop)
}
