//! Numbered saved games.

use super::envelope::{Envelope, write_text};
use super::{ErrorKind, Result, SafeFile, refuse_newer, short_text};
use alloc::{format, string::String, vec::Vec};

/// A game's saves, each in its own file, such as `SAVE07.SAV`.
#[derive(Clone, Debug)]
pub struct SaveSlots {
    stem: String,
    version: u16,
}

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    /// The game's version when it saved: the present one, or an older one to migrate from.
    pub version: u16,
    /// What a list of saves shows.
    pub title: String,
    /// The game's own bytes.
    pub data: Vec<u8>,
}

impl Save {
    /// What [`SaveSlots::save_numbers`] stored, or `None` unless the data is exactly `N` numbers.
    pub fn numbers<const N: usize>(&self) -> Option<[u32; N]> {
        let (numbers, rest) = self.data.as_chunks();
        let numbers: [[u8; 4]; N] = numbers.try_into().ok()?;
        rest.is_empty().then(|| numbers.map(u32::from_le_bytes))
    }
}

impl SaveSlots {
    /// Slots are numbered from 0 to one less than this.
    pub const COUNT: u8 = 100;
    /// The most data in one save.
    pub const MAX_BYTES: usize = 4 << 20;

    /// `stem` starts each file's path, with up to six characters of its name. Raise `version`
    /// whenever the layout of the game's data changes.
    pub fn new(stem: &str, version: u16) -> Self {
        Self {
            stem: stem.into(),
            version,
        }
    }

    /// What is in a slot, or `None` if it is empty.
    pub fn load(&self, slot: u8) -> Result<Option<Save>> {
        let file = self.file(slot)?;
        let decode = |bytes| self.decode(file.path(), bytes);
        file.load()?.map(decode).transpose()
    }

    /// Fills a slot. The title may have up to 255 bytes.
    pub fn save(&self, slot: u8, title: &str, data: &[u8]) -> Result {
        let mut file = self.file(slot)?;
        let path = String::from(file.path());
        let title = short_text(&path, "the title", title)?;
        if data.len() > Self::MAX_BYTES {
            return Err(ErrorKind::Value.in_file(&path, "a save may hold 4 MB at most"));
        }
        file.current(|bytes| self.decode(&path, bytes))?;
        file.save(&envelope(&path).seal(|bytes| {
            // With room for the fields around them, so that a large save is not copied again.
            bytes.reserve_exact(title.len() + data.len() + 7);
            bytes.extend(self.version.to_le_bytes());
            write_text(bytes, &title);
            bytes.extend(data);
        }))
    }

    /// Fills a slot with numbers, each as four little-endian bytes, for [`Save::numbers`].
    pub fn save_numbers(&self, slot: u8, title: &str, numbers: &[u32]) -> Result {
        let data: Vec<u8> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        self.save(slot, title, &data)
    }

    /// Empties a slot, even if its file is damaged or newer.
    pub fn delete(&self, slot: u8) -> Result {
        self.file(slot)?.delete()
    }

    fn file(&self, slot: u8) -> Result<SafeFile> {
        let path = format!("{}{slot:02}.SAV", self.stem);
        match slot < Self::COUNT {
            true => Ok(SafeFile::new(&path)),
            false => Err(ErrorKind::Value.in_file(&path, "slots go from 0 to 99")),
        }
    }

    fn decode(&self, path: &str, mut data: Vec<u8>) -> Result<Save> {
        let (version, title, length) = envelope(path).open(&data, |reader| {
            Some((
                u16::from_le_bytes(reader.bytes()?),
                reader.text()?,
                reader.0.len(),
            ))
        })?;
        refuse_newer(path, "save version", version.into(), self.version)?;
        data.truncate(data.len() - size_of::<u32>());
        data.drain(..data.len() - length);
        Ok(Save {
            version,
            title,
            data,
        })
    }
}

fn envelope(path: &str) -> Envelope<'_> {
    Envelope {
        path,
        signature: b"M13S",
        what: "a saved game",
        secret: "",
    }
}
