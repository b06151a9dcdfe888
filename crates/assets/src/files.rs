//! Finds files as their authors meant them, and notes which were read.

use crate::{Error, Result};
use mode13_formats::wire;
use std::path::{Component, Path, PathBuf};
use std::{fs, time::UNIX_EPOCH};

/// The largest file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file as it was when it was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub path: String,
    len: u64,
    modified_ns: u64,
}

wire!(struct Stamp { path, len, modified_ns });

impl Stamp {
    pub fn of(path: &Path) -> std::io::Result<Self> {
        let metadata = fs::metadata(path)?;
        let age = metadata.modified()?.duration_since(UNIX_EPOCH);
        Ok(Self {
            path: path.to_string_lossy().into(),
            len: metadata.len(),
            modified_ns: age.map_or(0, |age| age.as_nanos() as u64),
        })
    }

    pub fn is_current(&self) -> bool {
        Self::of(self.path.as_ref()).is_ok_and(|now| now == *self)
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
        let stamp = Stamp::of(path).map_err(refuse)?;
        if !path.is_file() {
            return Err(Error::in_file(path, "this is not a file"));
        }
        if stamp.len > MAX_FILE_BYTES {
            let cause = "the file is larger than the limit of 256 MB";
            return Err(Error::in_file(path, cause));
        }
        self.stamps.push(stamp);
        fs::read(path).map_err(refuse)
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

fn in_any_case(folder: &Path, name: &str) -> std::result::Result<PathBuf, String> {
    let listed = Path::new(".").join(folder);
    let wanted = name.to_lowercase();
    let entries = fs::read_dir(&listed).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut alike: Vec<_> = names.filter(|it| it.to_lowercase() == wanted).collect();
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
