//! ZIP files.

use crate::files::Files;
use anyhow::Result;
use std::io::{Cursor, Write};
use zip::{CompressionMethod, DateTime, ZipWriter, write::SimpleFileOptions};

/// The same files always give the same bytes.
pub(super) fn zip(files: &Files) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let deflated = options.compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut previous = "";
    for (path, contents) in files {
        // js-dos makes no folder that lacks an entry of its own.
        let folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
        for folder in folders.filter(|it| !previous.starts_with(it)) {
            zip.add_directory(folder, options)?;
        }
        zip.start_file(path, deflated)?;
        zip.write_all(contents)?;
        previous = path;
    }
    Ok(zip.finish()?.into_inner())
}
