//! Replacing a file so that no failure, and no loss of power, loses what it held.
//!
//! The new bytes are written in full under another name. The old file then steps aside, the new
//! one takes its name, and only then is the old one deleted.
//!
//! The spare copies are named for the CRC-32 of the file's name in upper case. Data and FAT are
//! written before the folder's entry, so a cut can at worst leave clusters that belong to no file,
//! which CHKDSK gives back.

use super::envelope::CRC;
use super::error::{Error, ErrorKind, Result};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use ia32_dos_rt::io;
use mode13_formats::config::{self, Config};
use mode13_platform::{Files, Session};

const NEW: &str = "$$N";
const OLD: &str = "$$O";
/// Spare copies whose clusters may be another file's after a power cut, so that to empty or delete one
/// would destroy that file. They were the first release's `NEW` and `OLD`.
const SUSPECT: &str = "$$1";
const SUSPECT_OLD: &str = "$$2";
/// FreeDOS deletes an entry before it frees the clusters only if their part of the FAT fits in its
/// buffers. This much does, even in the smallest clusters.
const DELETED_SAFELY: usize = 1 << 20;

/// A file of any format that is replaced whole or not at all.
#[derive(Clone, Debug)]
pub struct SafeFile {
    path: String,
    /// Where the old file goes for good, if it is not to be deleted.
    keep_as: Option<String>,
}

impl SafeFile {
    /// The file at an 8.3 path, which need not exist.
    pub fn new(path: &str) -> Self {
        Self {
            path: path.into(),
            keep_as: None,
        }
    }

    /// Its path, as given.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The last copy that was saved whole, if there is one.
    pub fn load(&self) -> Result<Option<Vec<u8>>> {
        // For other readers of the file. On a protected disk the old copy is read where it is.
        self.recover().ok();
        let note = |contents: &_| Session::current().note_stored(&self.path, contents);
        self.read_from(&*disk()).inspect(note)
    }

    fn read_from(&self, disk: &dyn Files) -> Result<Option<Vec<u8>>> {
        let copies = [self.path.clone(), self.spare(OLD), self.spare(SUSPECT_OLD)];
        let found = copies
            .iter()
            .find_map(|path| if_found(disk.read(path)).transpose());
        found.transpose().map_err(|cause| self.failed(cause))
    }

    /// Has the next save keep the old file, under a free name, which is returned.
    pub fn keep_damaged(&mut self) -> Result<&str> {
        match free_name(&self.path).map_err(|cause| self.failed(cause))? {
            Some(name) => Ok(self.keep_as.insert(name)),
            None => {
                let cause = "damaged, and the names .BAD to .B99 are taken: delete some";
                Err(ErrorKind::Disk.in_file(&self.path, cause))
            }
        }
    }

    /// Replaces the file. After an error, [`load`](Self::load) gives what it gave before.
    pub fn save(&mut self, bytes: &[u8]) -> Result {
        let new = self.spare(NEW);
        self.replace(&new, bytes).map_err(|cause| {
            // The first error is the one to report, and the next save tries this again.
            self.recover().ok();
            self.remove(&new).ok();
            self.failed(cause)
        })?;
        if let Some(kept) = self.keep_as.take() {
            log::warn!("{} was damaged, and is kept as {kept}", self.path);
        }
        Ok(())
    }

    /// Deletes the file, if there is one.
    pub fn delete(&self) -> Result {
        // An older copy goes first, or a power cut could bring it back.
        let removed = self.tidy().and_then(|()| self.remove(&self.path));
        removed.map_err(|cause| self.failed(cause))
    }

    /// Decodes what a save is about to replace. If that is damaged, the save will keep it.
    pub(super) fn current<T>(
        &mut self,
        decode: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.load()?.map(decode).transpose() {
            Err(error) if error.kind() == ErrorKind::Damaged => self.keep_damaged().map(|_| None),
            result => result,
        }
    }

    fn replace(&self, new: &str, bytes: &[u8]) -> io::Result<()> {
        self.tidy()?;
        let has_old = if_found(disk().check_writable(&self.path))?.is_some();
        disk().write(new, bytes)?;
        let old = self.spare(OLD);
        match &self.keep_as {
            _ if !has_old => disk().rename(new, &self.path),
            Some(kept) => {
                // The new copy stands by, as the damaged one is not to come back.
                disk().rename(new, &old)?;
                disk().rename(&self.path, kept)?;
                disk().rename(&old, &self.path)
            }
            None => {
                disk().rename(&self.path, &old)?;
                disk().rename(new, &self.path)?;
                // The file is saved, whatever becomes of this.
                self.remove(&old).ok();
                Ok(())
            }
        }
    }

    /// Leaves the last good copy under the file's name, and no other copy.
    fn tidy(&self) -> io::Result<()> {
        self.recover()?;
        self.remove(&self.spare(NEW))?;
        self.remove(&self.spare(OLD))
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        match if_found(disk().check_writable(path))? {
            None => Ok(()),
            Some(..=DELETED_SAFELY) => disk().remove(path),
            Some(_) => {
                let suspect = self.spare(SUSPECT);
                disk().rename(path, &suspect)?;
                disk().remove(&suspect)
            }
        }
    }

    fn recover(&self) -> io::Result<()> {
        for old in [OLD, SUSPECT_OLD].map(|extension| self.spare(extension)) {
            if !disk().exists(&self.path)? && disk().exists(&old)? {
                disk().rename(&old, &self.path)?;
            }
        }
        for suspect in [SUSPECT, SUSPECT_OLD].map(|extension| self.spare(extension)) {
            if disk().exists(&suspect)? {
                let kept = free_name(&suspect)?.ok_or(io::Error::AlreadyExists)?;
                // Not every kind of drive has the attribute.
                disk().protect(&suspect).ok();
                disk().rename(&suspect, &kept)?;
                log::warn!("{kept} was left by a power cut: run CHKDSK before deleting it");
            }
        }
        Ok(())
    }

    /// A path in the same folder. It comes from all of the name, since `GAME.INI` and `GAME.TOP`
    /// must not share one.
    fn spare(&self, extension: &str) -> String {
        let name = name(&self.path);
        let folder = &self.path[..self.path.len() - name.len()];
        let hash = CRC.checksum(name.to_ascii_uppercase().as_bytes());
        format!("{folder}{hash:08X}.{extension}")
    }

    fn failed(&self, cause: io::Error) -> Error {
        ErrorKind::Disk.in_file(&self.path, cause)
    }
}

/// The player's settings, which even in a replay are this machine's own.
pub(crate) fn read_config(path: &str) -> mode13_core::Result<Config> {
    let session = Session::current();
    let file = SafeFile::new(&session.beside_program(path));
    let Some(bytes) = file.read_from(&*session.computer.files)? else {
        return Ok(Config::default());
    };
    config::decode(&bytes).map_err(|cause| mode13_core::Error::in_file(&file.path, cause))
}

fn disk() -> Rc<dyn Files> {
    Session::current().stored.clone()
}

fn name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or_default()
}

/// `path` with the first of the extensions `BAD` and `B01` to `B99` that no file has.
fn free_name(path: &str) -> io::Result<Option<String>> {
    let name = name(path);
    let extension = name.rfind('.').map_or(0, |dot| name.len() - dot);
    let stem = &path[..path.len() - extension];
    for number in 0..100 {
        let name = match number {
            0 => format!("{stem}.BAD"),
            _ => format!("{stem}.B{number:02}"),
        };
        if !disk().exists(&name)? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(io::Error::NotFound) => Ok(None),
        result => result.map(Some),
    }
}
