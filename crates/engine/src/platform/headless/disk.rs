//! Files as DOS finds them: by either slash, and in any letter case.

use mode13_formats::path::join;
use std::{collections::BTreeMap, fs, io, path::PathBuf};

#[derive(Clone, Debug, Default)]
pub(super) struct Disk {
    pub folder: Option<PathBuf>,
    in_memory: BTreeMap<String, Vec<u8>>,
}

impl Disk {
    pub fn add(&mut self, path: &str, contents: Vec<u8>) {
        self.in_memory.insert(key(path), contents);
    }

    pub fn append(&mut self, path: &str, bytes: &[u8]) {
        self.in_memory.entry(key(path)).or_default().extend(bytes);
    }

    pub fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        match self.in_memory.get(&key(path)) {
            Some(contents) => Ok(Some(contents.clone())),
            None => self.locate(path).map(fs::read).transpose(),
        }
    }

    fn locate(&self, path: &str) -> Option<PathBuf> {
        let parts = PathBuf::from(join("", path));
        parts.iter().try_fold(self.folder.clone()?, |folder, part| {
            let exact = folder.join(part);
            if exact.exists() {
                return Some(exact);
            }
            let mut entries = fs::read_dir(folder).ok()?.flatten();
            let entry = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(part))?;
            Some(entry.path())
        })
    }
}

fn key(path: &str) -> String {
    join("", path).to_ascii_uppercase()
}
