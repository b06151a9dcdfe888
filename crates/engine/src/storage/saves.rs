//! Numbered saved games.

use super::envelope::{Envelope, write_text};
use super::error::{Error, ErrorKind, Result, or_warn, refuse_newer, short_text};
use super::file::SafeFile;
use alloc::{format, string::String, vec::Vec};

/// A game's saves, each in its own file, such as `SAVE07.SAV`.
#[derive(Clone, Debug)]
pub struct SaveSlots {
    stem: String,
    pub(super) version: u16,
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

    /// A slot to save to, and what `decode` makes of the save that is in it, if there is one.
    ///
    /// If the file cannot be read or `decode` returns `None`, that is logged and is the slot's
    /// [`error`](Slot::error). The slot then never overwrites the file.
    pub fn open<T>(&self, slot: u8, decode: impl FnOnce(Save) -> Option<T>) -> (Slot, Option<T>) {
        let refusal = || ErrorKind::Value.in_file(&self.path(slot), "this game cannot use it");
        let decode = |save| decode(save).ok_or_else(refusal);
        let found = self
            .load(slot)
            .and_then(|save| save.map(decode).transpose());
        let slot = Slot {
            slots: self.clone(),
            number: slot,
            error: found.as_ref().err().cloned(),
        };
        (slot, or_warn(found).flatten())
    }

    /// What is in a slot, or `None` if it is empty.
    pub fn load(&self, slot: u8) -> Result<Option<Save>> {
        let file = self.file(slot)?;
        let decode = |bytes| self.decode(file.path(), bytes);
        file.load()?.map(decode).transpose()
    }

    /// Fills a slot. The title may have up to 255 bytes.
    pub fn save(&self, slot: u8, title: &str, data: &[u8]) -> Result {
        self.write(slot, title, data, false)
    }

    /// Fills a slot with numbers, each as four little-endian bytes, for [`Save::numbers`].
    pub fn save_numbers(&self, slot: u8, title: &str, numbers: &[u32]) -> Result {
        self.save(slot, title, &to_bytes(numbers))
    }

    /// Empties a slot, even if its file is damaged or newer.
    pub fn delete(&self, slot: u8) -> Result {
        self.file(slot)?.delete()
    }

    fn write(&self, slot: u8, title: &str, data: &[u8], keeps_old: bool) -> Result {
        let mut file = self.file(slot)?;
        let path = String::from(file.path());
        let title = short_text(&path, "the title", title)?;
        if data.len() > Self::MAX_BYTES {
            return Err(ErrorKind::Value.in_file(&path, "a save may hold 4 MB at most"));
        }
        if file.current(|bytes| self.decode(&path, bytes))?.is_some() && keeps_old {
            file.keep_damaged()?;
        }
        file.save(&envelope(&path).seal(|bytes| {
            // With room for the fields around them, so that a large save is not copied again.
            bytes.reserve_exact(title.len() + data.len() + 7);
            bytes.extend(self.version.to_le_bytes());
            write_text(bytes, &title);
            bytes.extend(data);
        }))
    }

    pub(super) fn path(&self, slot: u8) -> String {
        format!("{}{slot:02}.SAV", self.stem)
    }

    fn file(&self, slot: u8) -> Result<SafeFile> {
        let path = self.path(slot);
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

/// One saved game, from [`SaveSlots::open`].
#[derive(Debug)]
pub struct Slot {
    pub(super) slots: SaveSlots,
    pub(super) number: u8,
    error: Option<Error>,
}

impl Slot {
    /// Why its file could not be used. The next save keeps that file as `.BAD`, or fails if the
    /// file is newer.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Like [`SaveSlots::save`], but logs a failure, and returns whether it worked.
    pub fn store(&mut self, title: &str, data: &[u8]) -> bool {
        let written = self
            .slots
            .write(self.number, title, data, self.error.is_some());
        let is_saved = or_warn(written).is_some();
        self.error.take_if(|_| is_saved);
        is_saved
    }

    /// Likewise for [`SaveSlots::save_numbers`].
    pub fn store_numbers(&mut self, title: &str, numbers: &[u32]) -> bool {
        self.store(title, &to_bytes(numbers))
    }
}

fn to_bytes(numbers: &[u32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

fn envelope(path: &str) -> Envelope<'_> {
    Envelope {
        path,
        signature: b"M13S",
        what: "a saved game",
        secret: "",
    }
}
