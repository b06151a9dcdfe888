use super::{Error, Result};
use crate::{cp437, dos, sys};
use alloc::{string::String, vec::Vec};
use core::{cell::Cell, sync::atomic::Ordering::Relaxed};
use critical_section::Mutex;

const STDIN: u16 = 0;
const END_OF_TEXT: u8 = 0x1A;

/// What was read past the end of the last line.
static AHEAD: Mutex<Cell<Vec<u8>>> = Mutex::new(Cell::new(Vec::new()));

/// The next line of standard input without its line end, or `None` at the end or at Ctrl+Z.
///
/// At the keyboard, DOS echoes the line and lets the user edit it.
pub fn read_line() -> Result<Option<String>> {
    let mut ahead = critical_section::with(|cs| AHEAD.borrow(cs).take());
    let line = take_line(&mut ahead, read_more);
    critical_section::with(|cs| AHEAD.borrow(cs).set(ahead));
    line
}

fn read_more(into: &mut [u8]) -> Result<usize> {
    let resident = sys::resident();
    let presses = resident.presses.load(Relaxed);
    resident.reading.store(true, Relaxed);
    let count = dos::read(STDIN, into);
    resident.reading.store(false, Relaxed);
    if resident.presses.load(Relaxed) != presses {
        return Err(Error::Interrupted);
    }
    count
}

fn take_line(
    ahead: &mut Vec<u8>,
    mut read: impl FnMut(&mut [u8]) -> Result<usize>,
) -> Result<Option<String>> {
    let mut searched = 0;
    let end = loop {
        let is_end = |byte: &u8| matches!(*byte, b'\n' | END_OF_TEXT);
        if let Some(index) = ahead[searched..].iter().position(is_end) {
            break searched + index;
        }
        searched = ahead.len();
        let mut chunk = [0; 256];
        match read(&mut chunk)? {
            0 => break searched,
            count => ahead.extend_from_slice(&chunk[..count]),
        }
    };
    let is_whole = ahead.get(end) == Some(&b'\n');
    let line = &ahead[..end];
    let line = cp437::decode_all(line.strip_suffix(b"\r").unwrap_or(line));
    ahead.drain(..end + usize::from(is_whole));
    Ok((is_whole || end > 0).then_some(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(input: &[u8], chunk_size: usize) -> Vec<String> {
        let (mut ahead, mut chunks) = (Vec::new(), input.chunks(chunk_size));
        let mut read = |into: &mut [u8]| {
            let chunk = chunks.next().unwrap_or_default();
            into[..chunk.len()].copy_from_slice(chunk);
            Ok(chunk.len())
        };
        core::iter::from_fn(|| take_line(&mut ahead, &mut read).unwrap()).collect()
    }

    #[test]
    fn lines_end_as_dos_and_unix_end_them() {
        for chunk_size in [1, 3, 256] {
            assert_eq!(lines(b"a\r\n\r\n\x82\nb", chunk_size), ["a", "", "é", "b"]);
            assert_eq!(lines(b"a\r\nb\x1Ac\r\n", chunk_size), ["a", "b"]);
            assert!(lines(b"", chunk_size).is_empty());
        }
    }
}
