//! Paths that one file gives for another.

use alloc::{string::String, vec::Vec};

const SLASHES: [char; 2] = ['/', '\\'];

/// Resolves `path` against the folder of `file`.
///
/// Either slash is read. The result has `/`, which DOS and every host accept, and no `.` or
/// avoidable `..`. A `path` with a drive or a leading slash does not depend on the folder.
///
/// ```
/// use mode13_formats::path::join;
/// assert_eq!(join(r"C:\GAME\DATA\RES.XML", "../ART/HERO.PCX"), "C:/GAME/ART/HERO.PCX");
/// ```
pub fn join(file: &str, path: &str) -> String {
    let (file_drive, file) = split_drive(file);
    let (drive, path) = split_drive(path);
    let folder = if drive.is_empty() && !path.starts_with(SLASHES) {
        file.trim_end_matches(|character| !SLASHES.contains(&character))
    } else {
        ""
    };
    let from_root = folder.starts_with(SLASHES) || path.starts_with(SLASHES);

    let mut parts = Vec::new();
    for part in folder.split(SLASHES).chain(path.split(SLASHES)) {
        match (part, parts.last()) {
            ("" | ".", _) => {}
            ("..", None) if from_root => {}
            ("..", Some(&last)) if last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let drive = if drive.is_empty() { file_drive } else { drive };
    [drive, if from_root { "/" } else { "" }, &parts.join("/")].concat()
}

fn split_drive(path: &str) -> (&str, &str) {
    match path.as_bytes() {
        [letter, b':', ..] if letter.is_ascii_alphabetic() => path.split_at(2),
        _ => ("", path),
    }
}
