//! Where a game has said that its resources are.

use super::{Files, Pack, loose::Loose, packed::Packed, source::Source};
use crate::platform::{Native, Platform, beside_program};
use crate::{Error, Result};
use alloc::{boxed::Box, string::String};
use mode13_formats::pack::Anything;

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
        self.pack.expect("it is set with its opener").open()
    }

    fn open_path(&self) -> Result<Box<dyn Source>> {
        let mut path = self.path.clone();
        if let Files::Disk = self.files {
            path = beside_program(&path);
            if let Some(file) = Native::open_file(&path)?
                && let Some(packed) = Packed::<Anything>::open(file)?
            {
                return Ok(packed);
            }
        }
        match &*self.files.read(&path)? {
            [b'M', b'Z', ..] => Err(Error::in_file(&path, "it has no packed resources")),
            text => Ok(Box::new(Loose::new(self.files, &path, text)?)),
        }
    }
}
