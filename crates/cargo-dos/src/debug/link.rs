//! One end of gdb's remote protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;

/// What gdb sends, outside any packet, for Ctrl+C.
pub(super) const INTERRUPT: u8 = 3;

pub(super) enum Message {
    Packet(Vec<u8>),
    Interrupt,
}

pub(super) struct Link(BufReader<UnixStream>);

impl Link {
    pub fn new(stream: UnixStream) -> Self {
        Self(BufReader::new(stream))
    }

    pub fn writer(&self) -> io::Result<UnixStream> {
        self.0.get_ref().try_clone()
    }

    /// A socket loses nothing, so checksums and acknowledgements are not looked at.
    pub fn receive(&mut self) -> io::Result<Message> {
        let mut byte = [0];
        while byte != *b"$" {
            self.0.read_exact(&mut byte)?;
            if byte == [INTERRUPT] {
                return Ok(Message::Interrupt);
            }
        }
        let mut packet = Vec::new();
        self.0.read_until(b'#', &mut packet)?;
        packet.pop();
        self.0.read_exact(&mut [0; 2])?;
        // The other end may have gone after its last words.
        self.0.get_mut().write_all(b"+").ok();
        Ok(Message::Packet(packet))
    }

    /// Sends a packet, and returns the answer.
    pub fn ask(&mut self, packet: impl AsRef<[u8]>) -> io::Result<Vec<u8>> {
        send(self.0.get_ref(), packet.as_ref())?;
        loop {
            if let Message::Packet(answer) = self.receive()? {
                return Ok(answer);
            }
        }
    }
}

pub(super) fn send(mut stream: &UnixStream, packet: &[u8]) -> io::Result<()> {
    let sum = packet.iter().fold(0u8, |sum, &it| sum.wrapping_add(it));
    stream.write_all(&[b"$", packet, format!("#{sum:02x}").as_bytes()].concat())
}
