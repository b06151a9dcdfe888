//! A disk whose changes stay in memory.

use crate::seam::{Files, Opened};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::cell::RefCell;
use ia32_dos_rt::io::{Error, Result};
use mode13_formats::path;

/// Files by their paths in upper case. `None` is one that is known to be absent.
///
/// They are few, and a `BTreeMap` would add kilobytes to every game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing(pub Vec<(String, Option<Vec<u8>>)>);

impl Listing {
    pub fn get(&mut self, path: &str) -> Option<&mut Option<Vec<u8>>> {
        let key = key(path);
        let (_, contents) = self.0.iter_mut().find(|(own, _)| *own == key)?;
        Some(contents)
    }

    pub fn set(&mut self, path: &str, contents: Option<Vec<u8>>) {
        match self.get(path) {
            Some(old) => *old = contents,
            None => self.0.push((key(path), contents)),
        }
    }
}

fn key(path: &str) -> String {
    path::join("", path).to_ascii_uppercase()
}

type Reader = Box<dyn Fn(&str) -> Result<Vec<u8>>>;

pub(crate) struct Memory {
    pub files: RefCell<Listing>,
    /// Reads those that are not listed.
    pub below: Reader,
}

impl Files for Memory {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        match self.files.borrow_mut().get(path) {
            Some(contents) => contents.clone().ok_or(Error::NotFound),
            None => (self.below)(path),
        }
    }

    fn open(&self, path: &str) -> Result<Opened> {
        Ok(Opened::of(path, self.read(path)?))
    }

    fn exists(&self, path: &str) -> Result<bool> {
        Ok(self.check_writable(path) != Err(Error::NotFound))
    }

    fn check_writable(&self, path: &str) -> Result<usize> {
        Ok(self.read(path)?.len())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.files.borrow_mut().set(path, Some(bytes.into()));
        Ok(())
    }

    fn append(&self, path: &str, bytes: &[u8], _: bool) -> Result<()> {
        let mut files = self.files.borrow_mut();
        let file = files.get(path).and_then(Option::as_mut);
        file.ok_or(Error::NotFound)?.extend_from_slice(bytes);
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> Result<()> {
        if self.exists(to)? {
            return Err(Error::AlreadyExists);
        }
        self.write(to, &self.read(from)?)?;
        self.remove(from)
    }

    fn remove(&self, path: &str) -> Result<()> {
        self.check_writable(path)?;
        self.files.borrow_mut().set(path, None);
        Ok(())
    }
}
