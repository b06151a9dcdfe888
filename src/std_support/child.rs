//! Running another program.

use super::{Result, numbered, paths::with_short_path};
use crate::dos::{Dos, SECOND};
use crate::fs::File;
use crate::io::{self, Error};
use crate::{cp437, memory::DosBuffer, sys};
use alloc::vec::Vec;

const MAX_TAIL: usize = 126;
const MAX_ENVIRONMENT: usize = 32 * 1024;
/// Where things lie in the buffer, after the path and the parameters.
const TAIL: usize = SECOND + 16;
const BLANK_FCB: usize = TAIL + 128;

export! {
    /// `vars` has each as `NAME=value` and a zero. `handles` become the child's standard ones.
    fn run(path: &str, tail: &str, vars: &str, handles: [u16; 3]) -> Result<u8> {
        numbered(|| {
            let (tail, vars) = (encode(tail, MAX_TAIL)?, encode(vars, MAX_ENVIRONMENT)?);
            if tail.iter().any(|byte| matches!(byte, 0 | b'\r')) {
                return Err(Error::OutOfRange);
            }
            let mut environment = DosBuffer::new(vars.len() + 2)?;
            environment[..vars.len()].copy_from_slice(&vars);

            let own = [File::duplicate(0)?, File::duplicate(1)?, File::duplicate(2)?];
            let source = |handle: u16| own.get(usize::from(handle)).map_or(handle, |own| own.handle);
            let code = redirect(handles.map(source))
                .and_then(|()| execute(path, &tail, environment.segment()));
            redirect([0, 1, 2].map(source))?;
            code
        })
    }
}

/// Runs a program with this one's environment and handles, and returns its exit code.
pub fn run_child(path: &str, tail: &str) -> io::Result<u8> {
    execute(path, &encode(tail, MAX_TAIL)?, 0)
}

fn encode(text: &str, limit: usize) -> io::Result<Vec<u8>> {
    let bytes: Option<Vec<u8>> = text.chars().map(cp437::encode).collect();
    (bytes.filter(|bytes| bytes.len() <= limit)).ok_or(Error::OutOfRange)
}

fn redirect(sources: [u16; 3]) -> io::Result<()> {
    let mut pairs = sources.into_iter().zip(0..);
    pairs.try_for_each(|(source, handle)| Dos::new()?.call(0x4600, source, handle).map(drop))
}

fn execute(program: &str, tail: &[u8], environment: u16) -> io::Result<u8> {
    let _memory = sys::lend_memory()?;
    let mut dos = with_short_path(program)?;
    let (segment, start) = (dos.registers.ds, dos.registers.edx as u16);
    let at = |offset: usize| start + offset as u16;
    let buffer = dos.buffer();
    let fcb = at(BLANK_FCB);
    let parameters = [environment, at(TAIL), segment, fcb, segment, fcb, segment];
    buffer[SECOND..][..14].copy_from_slice(parameters.map(u16::to_le_bytes).as_flattened());
    buffer[TAIL] = tail.len() as u8;
    buffer[TAIL + 1..][..tail.len()].copy_from_slice(tail);
    buffer[TAIL + 1 + tail.len()] = b'\r';
    buffer[BLANK_FCB..][..16].copy_from_slice(b"\0           \0\0\0\0");
    // Not `call`, which would take a disk error of the child's for its own.
    let result = dos.run(0x4B00, at(SECOND), 0);
    if result.carry() {
        return Err(Error::from_dos(result.eax as u16));
    }
    Ok(Dos::new()?.run(0x4D00, 0, 0).eax as u8)
}
