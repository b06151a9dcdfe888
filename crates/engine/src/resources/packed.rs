//! Resources in a pack, which stays open and is read as they are asked for.

use super::item::{self, Maker};
use super::source::{Listed, Read, Source};
use alloc::{boxed::Box, format, rc::Rc, string::String};
use core::{cell::RefCell, fmt::Display, marker::PhantomData};
use ia32_dos_rt::Attachment;
use mode13_audio::{MusicFormat, Tune};
use mode13_core::{Error, Result};
use mode13_formats::manifest::Kind;
use mode13_formats::{manifest::Names, pack::Contents, pack::Index, pack::Medium, wire::DAMAGED};
use mode13_gfx::Image;
use mode13_platform::{Opened, Session};

/// The resources that the build has put in the .EXE: `res::PACK`, for
/// [`Setup::assets`](crate::Setup::assets).
#[derive(Clone, Copy)]
pub struct Pack {
    attachment: Attachment,
    open: fn(Attachment) -> Result<Box<dyn Source>>,
    pub(crate) has_sound: bool,
}

impl Pack {
    #[doc(hidden)]
    pub const VERSION: u8 = mode13_formats::pack::VERSION;

    #[doc(hidden)]
    pub const fn new<C: Contents>(attachment: Attachment) -> Self {
        let open = |attachment| {
            let file = Session::current().open_program(attachment)?;
            let lost = Error::in_file(&file.path, DAMAGED);
            Packed::<C>::open(file)?.ok_or(lost)
        };
        Self {
            attachment,
            open,
            has_sound: C::KINDS & (Kind::Sound.bit() | Kind::Music.bit()) != 0,
        }
    }

    pub(super) fn open(self) -> Result<Box<dyn Source>> {
        (self.open)(self.attachment)
    }
}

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
            pub const PACK: engine::Pack = engine::Pack::new::<Contents>(engine::attach!(concat!(
                env!("OUT_DIR"),
                "/assets.pak"
            )));

            include!(concat!(env!("OUT_DIR"), "/assets.rs"));
        }
    };
}

pub(super) struct Packed<C> {
    path: String,
    /// A recording that is playing reads through it too.
    reader: Rc<RefCell<Box<dyn Medium>>>,
    index: Index,
    names: Names,
    contents: PhantomData<C>,
}

impl<C: Contents> Packed<C> {
    /// `None` unless a pack ends the file.
    pub fn open(mut file: Opened) -> Result<Option<Box<dyn Source>>> {
        let index = Index::read(&mut *file.reader, file.end);
        let Some(index) = index.map_err(|cause| Error::in_file(&file.path, cause))? else {
            return Ok(None);
        };
        let mut names = Names::default();
        for (at, entry) in index.entries.iter().enumerate() {
            if !entry.name.is_empty() {
                names.add(entry.kind, &entry.name, at);
            }
        }
        Ok(Some(Box::new(Self {
            path: file.path,
            reader: Rc::new(RefCell::new(file.reader)),
            index,
            names,
            contents: PhantomData,
        })))
    }
}

impl<C: Contents> Source for Packed<C> {
    fn origin(&self) -> &str {
        &self.path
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

    fn read(&self, index: usize, _: Option<&Image>) -> Result<Read> {
        let entry = &self.index.entries[index];
        let refuse =
            |cause: &dyn Display| Error::in_file(&self.path, format!("{}: {cause}", entry.path));
        if C::has(Kind::Music) && C::MUSIC >> MusicFormat::Recording as u32 & 1 != 0 {
            // A level may take longer to load than the music has been read ahead.
            crate::audio::feed_all();
            if entry.coding.is_streamed() {
                let (reader, start) = (self.reader.clone(), entry.offset);
                let read =
                    move |at, into: &mut [u8]| Ok(reader.borrow_mut().read_at(start + at, into)?);
                let tune = Tune::stream(Rc::new(read), entry.coding.stored_len)
                    .map_err(|it| refuse(&it))?;
                return Ok(Read {
                    tune: Some((Rc::new(tune), size_of::<Tune>())),
                    ..Read::default()
                });
            }
        }
        let asset = entry.load_among::<C>(&mut **self.reader.borrow_mut());
        Ok(asset.map_err(|it| refuse(&it))?.into())
    }

    fn maker(&self) -> Maker {
        item::make::<C>
    }
}
