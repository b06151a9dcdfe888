//! Where a game has said that its resources are.

use super::packed::{Pack, Packed};
use super::{files::Files, loose::Loose, source::Source};
use alloc::{boxed::Box, string::String};
use mode13_core::{Error, Result};
use mode13_formats::pack::Anything;
use mode13_platform::{Session, unreadable};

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

    #[cfg(feature = "watch")]
    pub(super) fn is_packed(&self) -> bool {
        self.pack.is_some() && self.path.is_empty()
    }

    pub(super) fn open(&self) -> Result<Option<Box<dyn Source>>> {
        self.opener.map(|open| open(self)).transpose()
    }

    fn open_pack(&self) -> Result<Box<dyn Source>> {
        #[cfg(feature = "watch")]
        if let Some(watch) = mode13_platform::Watch::current().filter(|it| it.orders.pack != 0) {
            return super::manager::reload::open_pack(&watch, watch.orders.pack);
        }
        self.pack.expect("it is set with its opener").open()
    }

    fn open_path(&self) -> Result<Box<dyn Source>> {
        let mut path = self.path.clone();
        if let Files::Disk = self.files {
            let session = Session::current();
            path = session.beside_program(&path);
            #[cfg(feature = "watch")]
            self.files.report(&path);
            let file = session.computer.files.open(&path);
            let file = file.map_err(|cause| unreadable(&path, cause))?;
            if let Some(packed) = Packed::<Anything>::open(file)? {
                return Ok(packed);
            }
        }
        match &*self.files.read(&path)? {
            [b'M', b'Z', ..] => Err(Error::in_file(&path, "it has no packed resources")),
            text => Ok(Box::new(Loose::new(self.files, &path, text)?)),
        }
    }
}
