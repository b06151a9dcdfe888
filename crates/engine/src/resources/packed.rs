//! Resources in a pack, which stays open and is read as they are asked for.

use super::Kind;
use super::source::{Listed, Read, Source};
use crate::platform::{Native, Opened, Platform};
use crate::{Error, Result};
use alloc::{format, string::String};
use mode13_formats::{manifest::Names, pack::Index};
use mode13_gfx::Image;

/// The resources that the build has put in the .EXE: `res::PACK`, for
/// [`Setup::assets`](crate::Setup::assets).
#[derive(Clone, Copy)]
pub struct Pack(#[doc(hidden)] pub ia32_dos_rt::Attachment);

/// Declares the module `res`, which `mode13_assets::build` has written from the manifest. It holds
/// [`PACK`](Pack), and a [`Name`](crate::Name) for each resource, such as `res::sprite::HERO`.
#[macro_export]
macro_rules! assets {
    () => {
        /// The resources that the manifest lists.
        #[allow(dead_code)]
        pub mod res {
            use $crate as engine;

            /// All of them, for `Setup::assets`.
            pub const PACK: engine::Pack =
                engine::Pack(engine::attach!(concat!(env!("OUT_DIR"), "/assets.pak")));

            include!(concat!(env!("OUT_DIR"), "/assets.rs"));
        }
    };
}

pub(super) struct Packed {
    file: Opened<<Native as Platform>::Reader>,
    index: Index,
    names: Names,
}

impl Packed {
    /// `None` unless a pack ends the file.
    pub fn new(mut file: Opened<<Native as Platform>::Reader>) -> Result<Option<Self>> {
        let index = Index::read(&mut file.reader, file.end);
        let Some(index) = index.map_err(|cause| Error::in_file(&file.path, cause))? else {
            return Ok(None);
        };
        let mut names = Names::default();
        for (at, entry) in index.entries.iter().enumerate() {
            if !entry.name.is_empty() {
                names.add(entry.kind, &entry.name, at);
            }
        }
        Ok(Some(Self { file, index, names }))
    }
}

impl Source for Packed {
    fn origin(&self) -> &str {
        &self.file.path
    }

    fn count(&self) -> usize {
        self.index.entries.len()
    }

    fn entry(&self, index: usize) -> Listed<'_> {
        let entry = &self.index.entries[index];
        Listed {
            kind: entry.kind,
            name: &entry.name,
            palette: entry.palette,
            needs: &entry.needs,
            is_eager: entry.is_eager,
        }
    }

    fn find(&self, kind: Kind, name: &str) -> Option<usize> {
        let name_at = |at: usize| self.index.entries[at].name.as_str();
        self.names.find(kind, name, name_at)
    }

    fn path(&self, index: usize) -> String {
        self.index.entries[index].path.clone()
    }

    fn palette(&self) -> Option<usize> {
        self.index.palette
    }

    fn read(&mut self, index: usize, _: Option<&Image>) -> Result<Read> {
        let entry = &self.index.entries[index];
        let refuse = |cause| Error::in_file(&self.file.path, format!("{}: {cause}", entry.path));
        Ok(entry.load(&mut self.file.reader).map_err(refuse)?.into())
    }
}
