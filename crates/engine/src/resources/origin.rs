//! Where a game has said that its resources are.

use super::{Files, Pack, loose::Loose, packed::Packed, source::Source};
use crate::platform::{Native, Platform, beside_program};
use crate::{Error, Result};
use alloc::{boxed::Box, string::String};
use mode13_formats::wire::DAMAGED;

type Opener = fn(&Origin) -> Result<Box<dyn Source>>;

#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub files: Files,
    path: String,
    pack: Option<Pack>,
    /// A pointer, so that a game with a pack links no XML parser and no decoder of loose files.
    opener: Option<Opener>,
}

impl Origin {
    pub fn set_path(&mut self, path: String) {
        self.path = path;
        self.opener = Some(Self::open_path);
    }

    pub fn set_pack(&mut self, pack: Pack) {
        self.pack = Some(pack);
        self.opener = Some(Self::open_pack);
    }

    pub(super) fn open(&self) -> Result<Option<Box<dyn Source>>> {
        self.opener.map(|open| open(self)).transpose()
    }

    fn open_pack(&self) -> Result<Box<dyn Source>> {
        let file = Native::open_program(self.pack.expect("it is set with its opener").0)?;
        let lost = Error::in_file(&file.path, DAMAGED);
        Ok(Box::new(Packed::new(file)?.ok_or(lost)?))
    }

    fn open_path(&self) -> Result<Box<dyn Source>> {
        let mut path = self.path.clone();
        if let Files::Disk = self.files {
            path = beside_program(&path);
            if let Some(file) = Native::open_file(&path)?
                && let Some(packed) = Packed::new(file)?
            {
                return Ok(Box::new(packed));
            }
        }
        match &*self.files.read(&path)? {
            [b'M', b'Z', ..] => Err(Error::in_file(&path, "it has no packed resources")),
            text => Ok(Box::new(Loose::new(self.files, &path, text)?)),
        }
    }
}
