//! DOS's error numbers.

use super::runtime;
use crate::io::{self, ErrorKind};

pub const NOT_FOUND: u16 = 2;
pub const ACCESS_DENIED: u16 = 5;

pub fn check<T>(result: runtime::Result<T>) -> io::Result<T> {
    result.map_err(|code| io::Error::from_raw_os_error(code.into()))
}

/// DOS returns each error from the call itself.
pub fn errno() -> i32 {
    0
}

/// Trying again after Ctrl+C would wait for another line.
pub fn is_interrupted(_: i32) -> bool {
    false
}

pub fn decode_error_kind(code: i32) -> ErrorKind {
    match code {
        1 | 50 => ErrorKind::Unsupported,
        2 => ErrorKind::NotFound,
        5 => ErrorKind::PermissionDenied,
        8 => ErrorKind::OutOfMemory,
        11 => ErrorKind::InvalidData,
        17 => ErrorKind::CrossesDevices,
        19 => ErrorKind::ReadOnlyFilesystem,
        39 => ErrorKind::StorageFull,
        80 => ErrorKind::AlreadyExists,
        87 => ErrorKind::InvalidInput,
        123 => ErrorKind::InvalidFilename,
        _ => ErrorKind::Uncategorized,
    }
}

pub fn error_string(code: i32) -> String {
    let mut text = String::new();
    runtime::error_text(code as u16, &mut |part| text += part);
    text
}
