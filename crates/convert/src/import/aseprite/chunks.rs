//! The frames and chunks that a file is made of.

use mode13_formats::{Error, Result};
use std::io::Read;

pub const FILE_MAGIC: u16 = 0xA5E0;
pub const FRAME_MAGIC: u16 = 0xF1FA;
pub const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;

pub const OLD_PALETTE: u16 = 0x0004;
pub const VGA_PALETTE: u16 = 0x0011;
pub const LAYER: u16 = 0x2004;
pub const CEL: u16 = 0x2005;
pub const TAGS: u16 = 0x2018;
pub const PALETTE: u16 = 0x2019;
pub const SLICE: u16 = 0x2022;
pub const TILESET: u16 = 0x2023;

/// A part of the file, and the place that has been reached in it.
pub struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
}

pub struct Frame<'a> {
    pub duration_ms: u16,
    /// The type and the body of each.
    pub chunks: Vec<(u16, Reader<'a>)>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self {
            rest: file,
            offset: 0,
        }
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::at_byte(self.offset, cause)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let left = self.rest.len();
        let bytes = self.rest.split_off(..count).ok_or_else(|| {
            self.error(format!(
                "the file is cut off or damaged: {count} bytes should follow, but {left} do"
            ))
        })?;
        self.offset += count;
        Ok(bytes)
    }

    pub fn part(&mut self, count: usize) -> Result<Self> {
        let offset = self.offset;
        self.bytes(count).map(|rest| Self { rest, offset })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N).map(|bytes| bytes.as_chunks().0[0])
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.word()?.into();
        Ok(String::from_utf8_lossy(self.bytes(length)?).into())
    }

    /// The first `count` bytes of the zlib stream that fills the rest.
    pub fn inflate(&self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut stream = flate2::bufread::ZlibDecoder::new(self.rest).take(count as u64 + 1);
        match stream.read_to_end(&mut bytes) {
            Ok(length) if length >= count => {
                bytes.truncate(count);
                Ok(bytes)
            }
            _ => Err(self.error("the compressed pixels are damaged")),
        }
    }

    pub fn frame(&mut self) -> Result<Frame<'a>> {
        let mut frame = self.sized(FRAME_HEADER_BYTES)?;
        if frame.word()? != FRAME_MAGIC {
            return Err(frame.error("the file is damaged: no frame starts here"));
        }
        let (old_count, duration_ms) = (frame.word()?, frame.word()?);
        frame.bytes(2)?;
        let count = match frame.dword()? {
            0 => old_count.into(),
            count => count,
        };
        let chunks = (0..count).map(|_| {
            let mut chunk = frame.sized(CHUNK_HEADER_BYTES)?;
            Ok((chunk.word()?, chunk))
        });
        Ok(Frame {
            duration_ms,
            chunks: chunks.collect::<Result<_>>()?,
        })
    }

    /// A part that starts with its size, which counts itself.
    fn sized(&mut self, least: usize) -> Result<Self> {
        let size = self.dword()? as usize;
        self.part(size.max(least) - size_of::<u32>())
    }
}
