use super::path;
use crate::cp437;
use crate::dos::{Dos, SECOND};
use crate::io::{Error, Result};
use crate::time::DateTime;
use alloc::string::String;

const HIDDEN_AND_SYSTEM: u8 = 0x06;
const FOLDER: u8 = 0x10;
const NO_MORE_FILES: u32 = 18;

/// What DOS keeps of a search between calls, ending with the entry that it found.
type Search = [u8; 43];
/// Where that entry's name starts.
const NAME: usize = 30;

/// A file or folder that [`read_dir`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirEntry {
    /// The name alone, in upper case.
    pub name: String,
    /// The length of a file in bytes, or 0 for a folder.
    pub size: u32,
    /// Whether it is a folder.
    pub is_dir: bool,
    /// When it was last written, to two seconds.
    pub modified: DateTime,
}

/// The entries of a folder in the disk's order, without `.` and `..`.
#[derive(Debug)]
pub struct ReadDir {
    next: Result<Option<Search>>,
}

/// Lists a folder. The empty path is the current one.
pub fn read_dir(path: &str) -> Result<ReadDir> {
    let folder = with_slash(path);
    path::encode(&folder, Dos::new()?.buffer())?;
    start(&(folder + "*.*"))
}

/// The entries that match `pattern`, each with its attributes.
#[cfg(side = "protected")]
pub(crate) fn search(pattern: &str) -> Result<impl Iterator<Item = Result<(DirEntry, u8)>>> {
    start(pattern).map(|mut entries| core::iter::from_fn(move || entries.next_with_attributes()))
}

/// The entry at `path`, likewise. A search would go on through the rest of the folder.
#[cfg(side = "protected")]
pub(crate) fn look_up(path: &str) -> Result<Option<(DirEntry, u8)>> {
    Ok(find(Some(path), [0; _])?.as_ref().map(entry_of))
}

/// `folder`, ready for a name to follow.
pub(crate) fn with_slash(folder: &str) -> String {
    let needs_slash = !folder.is_empty() && !folder.ends_with(['/', '\\', ':']);
    [folder, if needs_slash { "\\" } else { "" }].concat()
}

fn start(pattern: &str) -> Result<ReadDir> {
    let next = Ok(find(Some(pattern), [0; _])?);
    Ok(ReadDir { next })
}

/// Starts a search for `pattern`, or without one continues `search`.
fn find(pattern: Option<&str>, mut search: Search) -> Result<Option<Search>> {
    let mut set_address = Dos::new()?;
    set_address.registers.edx += SECOND as u32;
    set_address.run(0x1A00, 0, 0);

    let mut dos = Dos::new()?;
    let place = SECOND..SECOND + search.len();
    dos.buffer()[place.clone()].copy_from_slice(&search);
    path::encode_pattern(pattern.unwrap_or_default(), dos.buffer())?;
    let function = if pattern.is_some() { 0x4E00 } else { 0x4F00 };
    match dos.call(function, 0, (HIDDEN_AND_SYSTEM | FOLDER).into()) {
        Ok(_) => {
            search.copy_from_slice(&dos.buffer()[place]);
            Ok(Some(search))
        }
        Err(Error::NotFound) if dos.registers.eax & 0xFFFF == NO_MORE_FILES => Ok(None),
        Err(error) => Err(error),
    }
}

impl Iterator for ReadDir {
    type Item = Result<DirEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_with_attributes()?.map(|(entry, _)| entry))
    }
}

impl ReadDir {
    fn next_with_attributes(&mut self) -> Option<Result<(DirEntry, u8)>> {
        loop {
            let search = match core::mem::replace(&mut self.next, Ok(None)) {
                Ok(search) => search?,
                Err(error) => return Some(Err(error)),
            };
            self.next = find(None, search);
            if search[NAME] != b'.' {
                return Some(Ok(entry_of(&search)));
            }
        }
    }
}

fn entry_of(search: &Search) -> (DirEntry, u8) {
    let word = |at: usize| u16::from_le_bytes([search[at], search[at + 1]]);
    let is_dir = search[21] & FOLDER != 0;
    let size = u32::from(word(28)) << 16 | u32::from(word(26));
    let entry = DirEntry {
        name: cp437::decode_name(&search[NAME..]),
        size: if is_dir { 0 } else { size },
        is_dir,
        modified: DateTime::from_fat(word(24), word(22)),
    };
    (entry, search[21])
}
