//! The standard streams. A terminal gets code page 437 and CR LF, and a file gets the bytes as they are.

use super::{error::check, runtime};
use crate::collections::VecDeque;
use crate::sys::AsInner;
use crate::{fs, io};

pub const STDIN_BUF_SIZE: usize = crate::sys::io::DEFAULT_BUF_SIZE;

pub struct Stdin {
    /// What is left of the last line from the keyboard.
    line: VecDeque<u8>,
}

impl Stdin {
    pub const fn new() -> Self {
        Self {
            line: VecDeque::new(),
        }
    }
}

impl io::Read for Stdin {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if !runtime::is_terminal(0) {
            return check(runtime::read(0, into));
        }
        if self.line.is_empty() && !into.is_empty() {
            let keep = &mut |line: &str| self.line.extend(line.bytes().chain([b'\n']));
            check(runtime::read_line(keep))?;
        }
        self.line.read(into)
    }
}

pub type Stdout = Output<1>;
pub type Stderr = Output<2>;

pub struct Output<const HANDLE: u16>(State);

struct State {
    /// Asking takes as long as writing does.
    is_terminal: Option<bool>,
    /// The first bytes of a character, whose last are still to be written.
    bytes: [u8; 4],
    len: usize,
}

impl<const HANDLE: u16> Output<HANDLE> {
    pub const fn new() -> Self {
        Self(State {
            is_terminal: None,
            bytes: [0; 4],
            len: 0,
        })
    }
}

impl<const HANDLE: u16> io::Write for Output<HANDLE> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check(write(HANDLE, &mut self.0, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write(handle: u16, state: &mut State, bytes: &[u8]) -> runtime::Result<usize> {
    let is_terminal = *(state.is_terminal).get_or_insert_with(|| runtime::is_terminal(handle));
    let Some(&first) = bytes.first().filter(|_| is_terminal) else {
        return runtime::write(handle, bytes);
    };
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if state.len == 0 && !text.is_empty() {
        runtime::print(handle, text);
        return Ok(text.len());
    }
    state.bytes[state.len & 3] = first;
    state.len += 1;
    let start = &state.bytes[..state.len.min(4)];
    match str::from_utf8(start) {
        Ok(character) => runtime::print(handle, character),
        Err(error) if error.error_len().is_none() => return Ok(1),
        // Bytes that are not UTF-8 are shown as they are.
        Err(_) => drop(runtime::write(handle, start)?),
    }
    state.len = 0;
    Ok(1)
}

pub fn is_ebadf(error: &io::Error) -> bool {
    error.raw_os_error() == Some(6)
}

/// Adds to the report that the runtime prints once the screen is back in text mode.
pub struct Report;

impl io::Write for Report {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for chunk in bytes.utf8_chunks() {
            runtime::report(chunk.valid());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn panic_output() -> Option<impl io::Write> {
    // A panic that unwinds need not end the program.
    cfg_select! {
        panic = "unwind" => { Some(Stderr::new()) }
        _ => { Some(Report) }
    }
}

pub trait AsHandle {
    fn as_handle(&self) -> u16;
}

macro_rules! standard_handles {
    ($($stream:ty = $handle:literal),*) => {$(
        impl AsHandle for $stream {
            fn as_handle(&self) -> u16 {
                $handle
            }
        }
    )*};
}

standard_handles!(
    io::Stdin = 0,
    io::StdinLock<'_> = 0,
    io::Stdout = 1,
    io::StdoutLock<'_> = 1,
    io::Stderr = 2,
    io::StderrLock<'_> = 2
);

impl AsHandle for fs::File {
    fn as_handle(&self) -> u16 {
        self.as_inner().handle()
    }
}

pub fn is_terminal(stream: &impl AsHandle) -> bool {
    runtime::is_terminal(stream.as_handle())
}
