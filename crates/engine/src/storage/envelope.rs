//! What the binary files share: a signature and a version in front, and a checksum behind.

use super::error::{Error, ErrorKind, Result, refuse_newer};
use alloc::{format, string::String, vec::Vec};

pub static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
const VERSION: u16 = 1;

pub struct Envelope<'a> {
    pub path: &'a str,
    pub signature: &'static [u8; 4],
    /// What the file is, for messages.
    pub what: &'static str,
    /// Goes into the checksum, and not into the file.
    pub secret: &'a str,
}

impl Envelope<'_> {
    pub fn seal(&self, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut file = [&self.signature[..], &VERSION.to_le_bytes()].concat();
        write(&mut file);
        file.extend(self.checksum(&file));
        file
    }

    /// Hands the contents to `read`, which returns `None` if they make no sense.
    pub fn open<T>(&self, file: &[u8], read: impl FnOnce(&mut Reader) -> Option<T>) -> Result<T> {
        if !file.starts_with(self.signature) {
            return Err(self.damaged(&format!("not {}", self.what)));
        }
        // Checked first, so that a damaged version does not pass for a newer one.
        let checked = file
            .split_last_chunk()
            .filter(|(rest, sum)| self.checksum(rest) == **sum);
        let (checked, _) =
            checked.ok_or_else(|| self.damaged("altered or cut short since it was saved"))?;
        let mut reader = Reader(checked.get(self.signature.len()..).unwrap_or_default());
        let version = reader.bytes().map_or(0, u16::from_le_bytes);
        refuse_newer(self.path, "format version", version.into(), VERSION)?;
        let contents = read(&mut reader).filter(|_| version == VERSION);
        contents.ok_or_else(|| self.damaged(&format!("not laid out as {}", self.what)))
    }

    fn checksum(&self, bytes: &[u8]) -> [u8; 4] {
        let mut digest = CRC.digest();
        digest.update(self.secret.as_bytes());
        digest.update(bytes);
        digest.finalize().to_le_bytes()
    }

    fn damaged(&self, cause: &str) -> Error {
        ErrorKind::Damaged.in_file(self.path, cause)
    }
}

/// The bytes that are left to read.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn text(&mut self) -> Option<String> {
        let [length] = self.bytes()?;
        String::from_utf8(self.0.split_off(..usize::from(length))?.into()).ok()
    }
}

/// `text` has passed [`short_text`](super::error::short_text).
pub fn write_text(file: &mut Vec<u8>, text: &str) {
    file.push(text.len() as u8);
    file.extend(text.as_bytes());
}
