//! Replacing a file so that no failure, and no loss of power, loses what it held.
//!
//! The new text is written in full under another name. The old file then steps aside, the new one
//! takes its name, and only then is the old one deleted.

use alloc::{format, string::String, vec::Vec};
use ia32_dos_rt::fs::{self, File};
use ia32_dos_rt::io::{Error, Result, Write};

const NEW: &str = "$$1";
const OLD: &str = "$$2";

/// The calls of [`fs`], so that tests can make them fail.
pub(crate) trait Disk {
    fn read(&mut self, path: &str) -> Result<Vec<u8>>;
    fn exists(&mut self, path: &str) -> Result<bool>;
    /// Fails if the file is absent or read-only. DOS would rename a read-only file.
    fn check_writable(&mut self, path: &str) -> Result<()>;
    /// Returns once the bytes are on the disk.
    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()>;
    fn rename(&mut self, from: &str, to: &str) -> Result<()>;
    fn remove(&mut self, path: &str) -> Result<()>;
}

pub(crate) struct Dos;

impl Disk for Dos {
    fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        fs::read(path)
    }

    fn exists(&mut self, path: &str) -> Result<bool> {
        fs::exists(path)
    }

    fn check_writable(&mut self, path: &str) -> Result<()> {
        File::edit(path).map(drop)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let mut file = File::create(path)?;
        file.write_all(bytes)?;
        file.flush()?;
        file.close()
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        fs::rename(from, to)
    }

    fn remove(&mut self, path: &str) -> Result<()> {
        fs::remove_file(path)
    }
}

pub(crate) struct Store<D> {
    disk: D,
    path: String,
    /// Where the old file goes for good, if it is not to be deleted.
    keep_as: Option<String>,
}

impl<D: Disk> Store<D> {
    pub fn new(disk: D, path: &str) -> Self {
        Self {
            disk,
            path: path.into(),
            keep_as: None,
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file, if there is one. If a save was cut short, the old file gets its name back first.
    pub fn load(&mut self) -> Result<Option<Vec<u8>>> {
        self.recover()?;
        if_found(self.disk.read(&self.path))
    }

    /// Has the next save keep the old file, under a free name, which is returned.
    pub fn keep_damaged(&mut self) -> Result<&str> {
        for number in 0..100 {
            let name = match number {
                0 => self.beside("BAD"),
                _ => self.beside(&format!("B{number:02}")),
            };
            if !self.disk.exists(&name)? {
                return Ok(self.keep_as.insert(name));
            }
        }
        Err(Error::AlreadyExists)
    }

    pub fn save(&mut self, bytes: &[u8]) -> Result<()> {
        let new = self.beside(NEW);
        let saved = self.replace(&new, bytes);
        if saved.is_err() {
            // The first error is the one to report, and the next load tries this again.
            self.recover().ok();
            self.disk.remove(&new).ok();
        }
        saved
    }

    fn replace(&mut self, new: &str, bytes: &[u8]) -> Result<()> {
        self.recover()?;
        let has_old = if_found(self.disk.check_writable(&self.path))?.is_some();
        self.disk.write(new, bytes)?;
        let old = self.beside(OLD);
        if has_old {
            if_found(self.disk.remove(&old))?;
            let aside = self.keep_as.as_deref().unwrap_or(&old);
            self.disk.rename(&self.path, aside)?;
        }
        self.disk.rename(new, &self.path)?;
        // The settings are saved, whatever becomes of this.
        self.disk.remove(&old).ok();
        Ok(())
    }

    fn recover(&mut self) -> Result<()> {
        let old = self.beside(OLD);
        if !self.disk.exists(&self.path)? && self.disk.exists(&old)? {
            self.disk.rename(&old, &self.path)?;
        }
        Ok(())
    }

    /// The file's path with another extension.
    fn beside(&self, extension: &str) -> String {
        let stem = match self.path.rsplit_once('.') {
            Some((stem, rest)) if !rest.contains(['/', '\\']) => stem,
            _ => &self.path,
        };
        format!("{stem}.{extension}")
    }
}

fn if_found<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::NotFound) => Ok(None),
        result => result.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{collections::BTreeMap, ops::Range};

    /// A disk on which the calls with certain numbers fail. A write that fails leaves half.
    #[derive(Default)]
    struct Faulty {
        files: BTreeMap<String, Vec<u8>>,
        calls: u32,
        failing: Range<u32>,
    }

    impl Faulty {
        fn call(&mut self) -> Result<()> {
            self.calls += 1;
            match self.failing.contains(&self.calls) {
                true => Err(Error::BadDisk),
                false => Ok(()),
            }
        }
    }

    impl Disk for Faulty {
        fn read(&mut self, path: &str) -> Result<Vec<u8>> {
            self.call()?;
            self.files.get(path).cloned().ok_or(Error::NotFound)
        }

        fn exists(&mut self, path: &str) -> Result<bool> {
            Ok(if_found(self.read(path))?.is_some())
        }

        fn check_writable(&mut self, path: &str) -> Result<()> {
            self.read(path).map(drop)
        }

        fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
            self.files
                .insert(path.into(), bytes[..bytes.len() / 2].into());
            self.call()?;
            self.files.insert(path.into(), bytes.into());
            Ok(())
        }

        fn rename(&mut self, from: &str, to: &str) -> Result<()> {
            self.call()?;
            if self.files.contains_key(to) {
                return Err(Error::AlreadyExists);
            }
            let bytes = self.files.remove(from).ok_or(Error::NotFound)?;
            self.files.insert(to.into(), bytes);
            Ok(())
        }

        fn remove(&mut self, path: &str) -> Result<()> {
            self.call()?;
            self.files.remove(path).map(drop).ok_or(Error::NotFound)
        }
    }

    fn store_with(files: &[(&str, &str)]) -> Store<Faulty> {
        let files = files.iter().map(|&(name, text)| (name.into(), text.into()));
        let disk = Faulty {
            files: files.collect(),
            ..Faulty::default()
        };
        Store::new(disk, "CONFIG.INI")
    }

    #[test]
    fn a_fault_or_a_power_cut_at_any_step_loses_nothing() {
        let mut failures = 0;
        for first in 1..10 {
            for failing in [first..first + 1, first..u32::MAX] {
                let mut store = store_with(&[("CONFIG.INI", "old"), ("CONFIG.$$2", "stale")]);
                store.disk.failing = failing;
                let saved = store.save(b"new").is_ok();
                failures += u32::from(!saved);
                store.disk.failing = 0..0;
                let expected = if saved { "new" } else { "old" };
                assert_eq!(store.load().unwrap().unwrap(), expected.as_bytes());
                store.save(b"newer").unwrap();
                assert_eq!(
                    store.disk.files,
                    store_with(&[("CONFIG.INI", "newer")]).disk.files
                );
            }
        }
        assert_eq!(failures, 12);
    }

    #[test]
    fn a_damaged_file_is_kept_beside_those_before_it() {
        let mut store = store_with(&[("CONFIG.INI", "second"), ("CONFIG.BAD", "first")]);
        assert_eq!(store.keep_damaged(), Ok("CONFIG.B01"));
        store.save(b"new").unwrap();
        let expected = [
            ("CONFIG.INI", "new"),
            ("CONFIG.BAD", "first"),
            ("CONFIG.B01", "second"),
        ];
        assert_eq!(store.disk.files, store_with(&expected).disk.files);
    }

    #[test]
    fn a_dot_in_a_folder_is_no_extension() {
        assert_eq!(Store::new(Dos, "..\\GAME").beside(NEW), "..\\GAME.$$1");
    }
}
