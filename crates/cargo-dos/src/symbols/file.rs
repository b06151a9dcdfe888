//! Finding the symbol file of a program, and making sure that it is that program's.

use crate::files::read;
use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection};
use std::path::{Path, PathBuf};
use std::{cmp::Reverse, fs};
use walkdir::{DirEntry, WalkDir};

const EXTENSION: &str = "sym";
/// The linker also writes the file as `NAME.exe.dwp`, which cargo keeps beside the .EXE.
const CARGO_EXTENSION: &str = "dwp";
/// The sections that the .EXE holds too, in the same order. The first is its header.
const IN_EXE: [&str; 7] = [
    ".mz",
    ".stub",
    ".coff",
    ".text",
    ".rodata",
    ".data",
    ".attached",
];
const MAX_DEPTH: usize = 6;

/// The ELF file that the linker writes with each .EXE.
pub struct SymbolFile {
    /// Where it is.
    pub path: PathBuf,
    bytes: Vec<u8>,
}

/// Puts the symbols beside `exe`, where a build that cargo reused may have left those of another.
pub(crate) fn keep_beside(exe: &Path) -> Result<()> {
    let (found, beside) = (SymbolFile::of(exe)?, exe.with_extension(EXTENSION));
    if found.path.file_name() != beside.file_name() {
        // It may be a hard link to the other build's file.
        fs::remove_file(&beside).ok();
        fs::write(beside, found.bytes)?;
    }
    Ok(())
}

impl SymbolFile {
    /// Reads a symbol file.
    pub fn open(path: &Path) -> Result<Self> {
        let file = Self {
            bytes: read(path)?,
            path: path.into(),
        };
        let is_ours = file
            .elf()
            .is_ok_and(|it| it.section_by_name(".mz").is_some());
        ensure!(is_ours, "{} is not a whole symbol file", path.display());
        Ok(file)
    }

    /// Finds the file, in the folder of `exe`, that holds the very same bytes.
    pub fn of(exe: &Path) -> Result<Self> {
        let image = read(exe)?;
        let exe = dunce::canonicalize(exe)?;
        let mut paths = vec![
            exe.with_extension(EXTENSION),
            exe.with_added_extension(CARGO_EXTENSION),
        ];
        paths.extend(newest_first(&exe.with_file_name(""), 0));
        let mut files = paths.iter().flat_map(|path| Self::open(path));
        files.find(|it| it.describes(&image)).with_context(|| {
            format!(
                "no .sym file beside {} is of that build: copy its own there, or run \
                 `cargo dos setup` and build it again",
                exe.display()
            )
        })
    }

    /// Finds the file with this build id anywhere in `folder`.
    pub fn with_id(folder: &Path, id: u32) -> Option<Self> {
        let paths = newest_first(folder, MAX_DEPTH);
        let mut files = paths.iter().flat_map(|path| Self::open(path));
        files.find(|it| it.build_id() == Some(id))
    }

    /// What the program's crash reports call the build. A real-mode program has none.
    pub fn build_id(&self) -> Option<u32> {
        let elf = self.elf().ok()?;
        let constants = elf.section_by_name(".rodata")?.data().ok()?;
        constants.windows(17).find_map(|text| {
            let digits = str::from_utf8(text.strip_prefix(b"build id ")?).ok()?;
            u32::from_str_radix(digits, 16).ok()
        })
    }

    pub(crate) fn elf(&self) -> Result<object::File<'_>> {
        Ok(object::File::parse(&self.bytes[..])?)
    }

    fn describes(&self, image: &[u8]) -> bool {
        let Ok(elf) = self.elf() else { return false };
        let sections = IN_EXE.iter().flat_map(|name| elf.section_by_name(name));
        let mut start = None;
        sections.filter(|it| it.size() != 0).all(|section| {
            let offset = section
                .address()
                .wrapping_sub(*start.get_or_insert(section.address()));
            let bytes = image.get(offset as usize..).zip(section.data().ok());
            bytes.is_some_and(|(in_exe, here)| in_exe.starts_with(here))
        })
    }
}

/// The files with a symbol file's extension, to `depth` folders below `folder`.
fn newest_first(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).max_depth(depth + 1).into_iter();
    let mut paths: Vec<_> = entries.flatten().map(DirEntry::into_path).collect();
    paths.retain(|path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        extension == EXTENSION || extension == CARGO_EXTENSION
    });
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths
}
