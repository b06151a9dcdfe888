//! What the simulated machine takes from a host.

use crate::Result;
use ia32_dos_rt::Attachment;
use mode13_formats::path::join;
use std::{borrow::Cow, fs, io, path::PathBuf, sync::Once};

pub(super) use std::{io::Error as ReadError, thread_local as per_machine};

pub(super) type Folder = PathBuf;

/// Finds the file as DOS would, by either slash and in any letter case.
pub(super) fn read(folder: &Folder, path: &str) -> io::Result<Option<Vec<u8>>> {
    let parts = PathBuf::from(join("", path));
    let found = parts.iter().try_fold(folder.clone(), |folder, part| {
        let exact = folder.join(part);
        if exact.exists() {
            return Some(exact);
        }
        let mut entries = fs::read_dir(folder).ok()?.flatten();
        let entry = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(part))?;
        Some(entry.path())
    });
    found.map(fs::read).transpose()
}

pub(super) fn attached(attachment: Attachment) -> Result<Cow<'static, [u8]>> {
    Ok(attachment.bytes().into())
}

pub(super) fn offer_logger(logger: &'static dyn log::Log) {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        if log::set_logger(logger).is_ok() {
            log::set_max_level(log::LevelFilter::Info);
        }
    });
}
