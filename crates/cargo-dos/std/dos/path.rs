//! Paths have drives and either slash, as on Windows, whose parser of prefixes serves here too.

use super::os::current_dir_of;
use crate::io;
use crate::path::{Component, Path, PathBuf, Prefix};

pub const HAS_PREFIXES: bool = true;
pub const MAIN_SEP_STR: &str = "\\";
pub const MAIN_SEP: char = '\\';

#[inline]
pub fn is_sep_byte(byte: u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

#[inline]
pub fn is_verbatim_sep(byte: u8) -> bool {
    byte == b'\\'
}

pub fn is_absolute(path: &Path) -> bool {
    path.has_root() && path.prefix().is_some()
}

/// DOS has no links, so `..` can be taken out.
pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    let mut whole = match path.prefix() {
        Some(Prefix::Disk(drive)) if !path.has_root() => current_dir_of(Some(drive))?,
        Some(_) => path.components().take(1).collect(),
        None => current_dir_of(None)?,
    };
    for part in path.components() {
        match part {
            Component::Prefix(_) | Component::CurDir => {}
            Component::ParentDir => drop(whole.pop()),
            _ => whole.push(part),
        }
    }
    Ok(whole)
}

/// A path to the same file that does not depend on the current folder, with less work than [`absolute`].
pub fn anchored(path: &Path) -> io::Result<PathBuf> {
    let name = text(path)?;
    if let [b'/' | b'\\', ..] | [_, b':', ..] = name.as_bytes() {
        return absolute(path);
    }
    let mut whole = current_dir_of(None)?.into_os_string();
    if !whole.as_encoded_bytes().ends_with(b"\\") {
        whole.push(MAIN_SEP_STR);
    }
    whole.push(name);
    Ok(whole.into())
}

/// The path as the runtime takes it.
pub fn text(path: &Path) -> io::Result<&str> {
    let cause = io::const_error!(io::ErrorKind::InvalidFilename, "the path is not UTF-8");
    path.to_str().ok_or(cause)
}
