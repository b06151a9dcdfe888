//! Finds files as their authors meant them, and notes which were read.

use crate::{Error, Result};
use mode13_formats::wire;
use std::path::{Component, Path, PathBuf};
use std::{cell::RefCell, collections::HashMap, fs};

/// The largest file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file as it was when it was read. Its date is no guide, as copying and unpacking keep dates.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stamp {
    pub path: String,
    len: u64,
    crc: u32,
}

wire!(struct Stamp { path, len, crc });

impl Stamp {
    fn new(path: &str, contents: &[u8]) -> Self {
        Self {
            path: path.into(),
            len: contents.len() as u64,
            crc: crc32fast::hash(contents),
        }
    }

    /// Whether the file is still the same. A relative path starts from `folder`.
    pub fn is_current(&self, folder: &Path) -> bool {
        let path = folder.join(&self.path);
        path.metadata().is_ok_and(|now| now.len() == self.len)
            && fs::read(path).is_ok_and(|contents| Self::new(&self.path, &contents) == *self)
    }
}

/// Every file is read through this, so that a change to any of them is noticed.
#[derive(Default)]
pub struct Files {
    pub stamps: Vec<Stamp>,
}

impl Files {
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let refuse = |cause| Error::in_file(path, cause);
        let metadata = fs::metadata(path).map_err(refuse)?;
        if !metadata.is_file() {
            return Err(Error::in_file(path, "this is not a file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            let cause = "the file is larger than the limit of 256 MB";
            return Err(Error::in_file(path, cause));
        }
        let contents = fs::read(path).map_err(refuse)?;
        self.stamps
            .push(Stamp::new(&path.to_string_lossy(), &contents));
        Ok(contents)
    }
}

/// The file that `beside` means by `written`, which may have either slash and any letter case.
/// The error is a cause, for the caller to give its file and line.
pub fn find(beside: &Path, written: &str) -> std::result::Result<PathBuf, String> {
    let mut found = beside.parent().unwrap_or(beside).to_owned();
    for part in Path::new(&written.trim().replace('\\', "/")).components() {
        let exact = found.join(part);
        found = match part {
            Component::CurDir => continue,
            Component::Normal(name) if !exact.exists() => {
                in_any_case(&found, &name.to_string_lossy())
                    .map_err(|cause| format!("\"{written}\": {cause}"))?
            }
            _ => exact,
        };
    }
    Ok(found)
}

/// The names in a folder, by their lower case.
type Folder = HashMap<String, Vec<String>>;

thread_local! {
    /// Each is listed once, or finding all its files would take the square of their number.
    static FOLDERS: RefCell<HashMap<PathBuf, Folder>> = RefCell::default();
}

/// Makes [`find`] notice the files that came or went since this thread last used it.
pub fn forget_folders() {
    FOLDERS.take();
}

fn list(folder: &Path) -> Folder {
    let mut names = Folder::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        names.entry(name.to_lowercase()).or_default().push(name);
    }
    names
}

fn in_any_case(folder: &Path, name: &str) -> std::result::Result<PathBuf, String> {
    let listed = Path::new(".").join(folder);
    let mut alike = FOLDERS.with_borrow_mut(|folders| {
        let names = folders
            .entry(listed.clone())
            .or_insert_with(|| list(&listed));
        names.get(&name.to_lowercase()).cloned().unwrap_or_default()
    });
    alike.sort();
    match &alike[..] {
        [] => Err(format!(
            "file not found: there is no \"{name}\" in {}",
            listed.display()
        )),
        [only] => Ok(folder.join(only)),
        [first, second, ..] => Err(format!(
            "it could be \"{first}\" or \"{second}\"; write it in the letter case of one"
        )),
    }
}

/// A path's extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}
