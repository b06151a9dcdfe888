//! The bytes of a settings file, in any version of the format.
//!
//! Version 1 is UTF-8. Version 2 is code page 437, which a DOS editor shows and types. A file with no
//! version is the latest. A byte order mark declares UTF-8 in any version.

use super::error::{Error, ErrorKind, Result, refuse_newer};
use super::escape::{encode, escape, is_ambiguous, unescape};
use alloc::{format, string::String, string::ToString, vec::Vec};
use ia32_dos_rt::cp437;
use mode13_formats::ini::{self, Ini};

const VERSION: u16 = 2;
pub const VERSION_SECTION: &str = "Format";
const VERSION_KEY: &str = "Version";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
pub struct Document {
    pub ini: Ini,
    pub is_utf8: bool,
    /// The first fault in the file. `ini` has all that could be read in spite of it.
    pub damage: Option<Error>,
    /// The file in UTF-8, whatever its encoding.
    text: Vec<u8>,
    is_latest: bool,
}

impl Document {
    /// Fails only if the file is newer.
    pub fn read(path: &str, file: &[u8]) -> Result<Self> {
        let Some(file) = file.strip_prefix(BYTE_ORDER_MARK) else {
            // The version is ASCII, so it reads the same in either encoding.
            let (mut document, version) = Self::decode(path, file, false)?;
            document.is_utf8 = matches!(version, Some(..=1));
            return match document.is_utf8 && !file.is_ascii() {
                true => Ok(Self::decode(path, file, true)?.0),
                false => Ok(document),
            };
        };
        Ok(Self::decode(path, file, true)?.0)
    }

    /// `value` has its escapes.
    pub fn set(&mut self, section: &str, key: &str, value: &str) {
        ini::set(&mut self.text, &[section], section, key, value);
    }

    /// Brings it to the latest version, with every value as it was.
    pub fn upgrade(&mut self) {
        if !self.is_latest {
            self.set(VERSION_SECTION, VERSION_KEY, &VERSION.to_string());
        }
        if self.is_utf8 {
            for section in core::mem::take(&mut self.ini.sections) {
                for entry in &section.entries {
                    if is_ambiguous(&entry.value) {
                        self.set(&section.name, &entry.key, &escape(&unescape(&entry.value)));
                    }
                }
            }
        }
    }

    /// The file, once it is [upgraded](Self::upgrade).
    pub fn to_bytes(&self) -> mode13_formats::Result<Vec<u8>> {
        let mut file = Vec::new();
        for chunk in self.text.utf8_chunks() {
            file.extend_from_slice(&encode(chunk.valid()));
            file.extend_from_slice(chunk.invalid());
        }
        // Nothing is saved that could not be loaded, such as a file past the limit.
        ini::decode(cp437::decode_all(&file).as_bytes()).map(|_| file)
    }

    fn decode(path: &str, file: &[u8], is_utf8: bool) -> Result<(Self, Option<u32>)> {
        let damaged = |cause: String| ErrorKind::Damaged.in_file(path, cause);
        let mut text = match is_utf8 {
            true => file.into(),
            false => cp437::decode_all(file).into_bytes(),
        };
        let mut damage = None;
        let ini = ini::decode(&text).or_else(|cause| {
            damage = Some(damaged(cause.to_string()));
            text = ini::comment_out_bad_lines(&text);
            ini::decode(&text).inspect_err(|_| text.clear())
        });
        let ini = ini.unwrap_or_default();

        let entry = ini.get(VERSION_SECTION, VERSION_KEY);
        let version = entry.and_then(|entry| entry.value.parse().ok());
        if let Some(entry) = entry.filter(|entry| version.is_none() && !entry.value.is_empty()) {
            let cause = format!("line {}: {VERSION_KEY} must be a whole number", entry.line);
            damage.get_or_insert(damaged(cause));
        }
        refuse_newer(path, "format version", version.unwrap_or(0), VERSION)?;
        let document = Self {
            ini,
            is_utf8,
            damage,
            text,
            is_latest: version == Some(VERSION.into()),
        };
        Ok((document, version))
    }
}
