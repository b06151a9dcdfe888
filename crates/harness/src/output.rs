//! Following a program's output in the files that the launcher writes.

use crate::launcher::{STDERR, STDOUT};
use ia32_dos_rt::cp437;
use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

/// Which handle a program wrote to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output.
    Stdout,
    /// Standard error.
    Stderr,
}

/// How much of the two files has been passed on.
#[derive(Default)]
pub(crate) struct Follower {
    stdout_done: u64,
    stderr_done: u64,
    /// A carriage return that waits to see whether a line feed follows, for each stream.
    held_return: [bool; 2],
}

impl Follower {
    /// Passes new text to `sink` in the order in which it was written.
    pub fn read(&mut self, folder: &Path, sink: &mut dyn FnMut(Stream, &str)) -> io::Result<()> {
        // Standard output first: any error record that belongs inside it is then on disk.
        let stdout = read_from(&folder.join(STDOUT), self.stdout_done)?;
        let stderr = read_from(&folder.join(STDERR), self.stderr_done)?;
        let (mut stdout, mut stderr) = (&stdout[..], &stderr[..]);
        while let Some((&[a, b, c, d, low, high], rest)) = stderr.split_first_chunk() {
            let position = u64::from(u32::from_le_bytes([a, b, c, d]));
            let earlier = position.saturating_sub(self.stdout_done) as usize;
            let length = usize::from(u16::from_le_bytes([low, high]));
            if earlier > stdout.len() || length > rest.len() {
                stdout = &stdout[..earlier.min(stdout.len())];
                break;
            }
            self.emit(Stream::Stdout, &stdout[..earlier], sink);
            self.emit(Stream::Stderr, &rest[..length], sink);
            self.stdout_done += earlier as u64;
            self.stderr_done += (stderr.len() - rest.len() + length) as u64;
            (stdout, stderr) = (&stdout[earlier..], &rest[length..]);
        }
        self.emit(Stream::Stdout, stdout, sink);
        self.stdout_done += stdout.len() as u64;
        Ok(())
    }

    /// Turns code page 437 and CR LF into UTF-8 and LF.
    fn emit(&mut self, stream: Stream, bytes: &[u8], sink: &mut dyn FnMut(Stream, &str)) {
        let held_return = &mut self.held_return[stream as usize];
        let mut text = String::new();
        for &byte in bytes {
            if *held_return && byte != b'\n' {
                text.push('\r');
            }
            *held_return = byte == b'\r';
            if !*held_return {
                text.push(cp437::decode(byte));
            }
        }
        if !text.is_empty() {
            sink(stream, &text);
        }
    }
}

fn read_from(path: &Path, offset: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Ok(mut file) => {
            file.seek(SeekFrom::Start(offset))?;
            file.read_to_end(&mut bytes)?;
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn order_survives_files_that_grow_a_byte_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let (stdout, stderr) = (b"a\r\nc\x82\r\n", b"\x03\0\0\0\x03\0b\r\n");
        let lengths = (0..=3).map(|n| (n, 0));
        let lengths = lengths.chain((0..=9).map(|n| (3, n)));
        let mut follower = Follower::default();
        let mut seen = String::new();
        for (out, err) in lengths.chain((3..=7).map(|n| (n, 9))) {
            fs::write(folder.path().join(STDOUT), &stdout[..out]).unwrap();
            fs::write(folder.path().join(STDERR), &stderr[..err]).unwrap();
            follower
                .read(folder.path(), &mut |_, text| seen += text)
                .unwrap();
        }
        assert_eq!(seen, "a\nb\ncé\n");
    }
}
