//! The resource manager.

#[cfg(feature = "watch")]
mod eras;
#[cfg(feature = "watch")]
pub(super) mod reload;
#[cfg(feature = "watch")]
mod uses;

use super::files::Files;
use super::loose;
use super::name::{NameOf, Resource};
use super::origin::Origin;
use super::source::{Listed, Source};
use super::store::{Loaded, Store};
use alloc::rc::{Rc, Weak};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::any::Any;
use core::cell::{RefCell, RefMut};
use mode13_audio::Sound;
use mode13_audio::Tune;
use mode13_core::{Error, Result};
use mode13_formats::{manifest::Kind, wire::DAMAGED};
use mode13_gfx::map::Map;
use mode13_gfx::{Font, Image, Palette, Sprite};

// The running game's, for a `Name` to find by itself.
mode13_platform::per_machine!(static CURRENT: Weak<Shared>);

/// What a manifest lists, loose or packed. A resource is read when it is first asked for, and then
/// kept until it is unloaded.
///
/// Names match in any letter case. A handle keeps its resource alive, so it never dangles.
/// An image or sound that does not fit in memory is an error, not a panic.
#[derive(Default)]
pub struct Resources(pub(super) Rc<Shared>);

#[derive(Default)]
pub(super) struct Shared {
    source: Option<Box<dyn Source>>,
    store: RefCell<Store>,
    /// By index, each resource that a `Name` has lent out for good.
    pub pinned: RefCell<Vec<Option<Pinned>>>,
    #[cfg(feature = "watch")]
    watched: reload::Watched,
}

/// A resource's name and handle.
type Pinned = (&'static str, &'static dyn Any);

impl Resources {
    /// Those of the game that is running.
    pub(super) fn current() -> Option<Self> {
        CURRENT
            .with_borrow_mut(|current| current.as_ref()?.upgrade())
            .map(Self)
    }

    /// Reads the list, and the resources that are marked eager.
    pub(crate) fn open(origin: &Origin) -> Result<Self> {
        let resources = Self(Rc::new(Shared {
            source: origin.open()?,
            #[cfg(feature = "watch")]
            watched: reload::Watched::new(origin.is_packed()),
            ..Shared::default()
        }));
        CURRENT.replace(Some(Rc::downgrade(&resources.0)));
        resources.load_those(|entry| entry.is_eager)?;
        #[cfg(feature = "watch")]
        if let Some(watch) = mode13_platform::Watch::current() {
            resources.begin_eras(&watch);
        }
        Ok(resources)
    }

    /// The palette that the game starts with, if its resources have one.
    pub(crate) fn first_palette(&self) -> Result<Option<Rc<Palette>>> {
        let index = self.0.source.as_ref().and_then(|source| source.palette());
        index.map(|index| self.item_at(index)).transpose()
    }

    /// A picture.
    pub fn image(&mut self, name: impl NameOf<Image>) -> Result<Rc<Image>> {
        self.get(name.as_ref(), name.index())
    }

    /// An animation.
    pub fn sprite(&mut self, name: impl NameOf<Sprite>) -> Result<Rc<Sprite>> {
        self.get(name.as_ref(), name.index())
    }

    /// A font.
    pub fn font(&mut self, name: impl NameOf<Font>) -> Result<Rc<Font>> {
        self.get(name.as_ref(), name.index())
    }

    /// A palette file, or the colours of the art that gives this name as its `palette`.
    pub fn palette(&mut self, name: impl NameOf<Palette>) -> Result<Rc<Palette>> {
        self.get(name.as_ref(), name.index())
    }

    /// A sound effect.
    pub fn sound(&mut self, name: impl NameOf<Sound>) -> Result<Rc<Sound>> {
        self.get(name.as_ref(), name.index())
    }

    /// A MOD, HSC or VGM tune.
    pub fn music(&mut self, name: impl NameOf<Tune>) -> Result<Rc<Tune>> {
        self.get(name.as_ref(), name.index())
    }

    /// A Tiled map. Clone it to change it.
    pub fn map(&mut self, name: impl NameOf<Map>) -> Result<Rc<Map>> {
        self.get(name.as_ref(), name.index())
    }

    /// The bytes of any file.
    pub fn data(&mut self, name: impl NameOf<Vec<u8>>) -> Result<Rc<Vec<u8>>> {
        self.get(name.as_ref(), name.index())
    }

    /// Whether `cargo dos watch` has replaced a resource since this line of the game last asked.
    /// That holds for the rest of the update. In any other build it is false, and costs nothing.
    ///
    /// Ask in every update, and make again whatever was made from the resource.
    ///
    /// ```
    /// # use mode13::prelude::*;
    /// # const NIGHT: mode13::Name<Image> = mode13::Name::new("night", 0);
    /// # fn update(ctx: &mut Context) {
    /// if ctx.resources.changed(NIGHT) {
    ///     ctx.background.draw_opaque(&NIGHT, (0, 0));
    /// }
    /// # }
    /// ```
    #[inline(always)]
    #[cfg_attr(feature = "watch", track_caller)]
    #[allow(unused_variables)]
    pub fn changed<T: Resource>(&self, name: impl NameOf<T>) -> bool {
        #[cfg(feature = "watch")]
        if let Ok(index) = self.index_of(T::KIND, name.as_ref(), name.index()) {
            let place = core::panic::Location::caller();
            return self.0.watched.uses.borrow_mut().ask(index, place);
        }
        false
    }

    /// A sound from any file on the disk. It is not kept.
    pub fn sound_file(&self, path: &str) -> Result<Rc<Sound>> {
        Ok(Rc::new(loose::sound(Files::Disk, path)?))
    }

    /// A tune from any file on the disk. It is not kept.
    pub fn music_file(&self, path: &str) -> Result<Rc<Tune>> {
        Tune::decode(path, &Files::Disk.read(path)?).map(Rc::new)
    }

    /// The bytes of any file on the disk. They are not kept.
    pub fn data_file(&self, path: &str) -> Result<Vec<u8>> {
        Ok(Files::Disk.read(path)?.into_owned())
    }

    /// The names of one kind, in the manifest's order.
    pub fn names(&self, kind: Kind) -> impl ExactSizeIterator<Item = &str> {
        let named = self.entries().filter(|it| it.kind == kind);
        let names = named.map(|it| it.name).filter(|name| !name.is_empty());
        names.collect::<Vec<_>>().into_iter()
    }

    /// The path of the file that a resource comes from, with `/` between its parts.
    pub fn path(&self, kind: Kind, name: impl AsRef<str>) -> Result<String> {
        let (source, index) = self.find(kind, name.as_ref())?;
        Ok(source.path(index))
    }

    /// The colours in which art is meant to be seen: the palette that the manifest or the build
    /// gives it, or else the one in its file.
    pub fn palette_for(&mut self, kind: Kind, name: impl AsRef<str>) -> Result<Rc<Palette>> {
        let name = name.as_ref();
        let (source, index) = self.find(kind, name)?;
        #[cfg(feature = "watch")]
        Self::note_use(kind, name, Some(index));
        let colors = match source.entry(index).palette {
            Some(palette) => return self.item_at(palette),
            None if kind == Kind::Palette => return self.item_at(index),
            None if kind.is_art() => self.loaded_at(index)?.colors.clone(),
            None => None,
        };
        colors.ok_or_else(|| Error::new(format!("{kind} \"{name}\" has no colours")))
    }

    /// Loads a resource now, with those that it needs, so that asking for it later reads no file.
    pub fn load(&mut self, kind: Kind, name: impl AsRef<str>) -> Result {
        let (_, index) = self.find(kind, name.as_ref())?;
        self.loaded_at(index).map(drop)
    }

    /// Loads every resource now.
    pub fn load_all(&mut self) -> Result {
        self.load_those(|entry| !entry.name.is_empty())
    }

    /// Forgets a resource, and those that were loaded only for it. One that another needs goes
    /// when that one does. Memory is freed as the game drops its own handles.
    pub fn unload(&mut self, kind: Kind, name: impl AsRef<str>) -> Result {
        let (_, index) = self.find(kind, name.as_ref())?;
        self.unload_at(index);
        Ok(())
    }

    /// Unloads every resource to which the game has no handle, as suits a change of level.
    pub fn unload_unused(&mut self) {
        let is_unused = |it: &Loaded| it.is_asked_for && Rc::strong_count(&it.item) == 1;
        // A map holds its palette, which is unused only once the map is gone.
        for _ in 0..2 {
            let store = self.0.store.borrow();
            let unused = store.iter().filter(|(_, loaded)| is_unused(loaded));
            let unused: Vec<_> = unused.map(|(index, _)| index).collect();
            drop(store);
            for index in unused {
                self.unload_at(index);
            }
        }
    }

    /// Forgets all that is loaded. Memory is freed as the game drops its own handles.
    pub fn unload_all(&mut self) {
        self.0.store.take();
    }

    /// About how many bytes a resource takes, with those that it needs; 0 unless it is loaded.
    /// [Generated code](crate::gfx::code_memory) and flipped copies are not counted.
    pub fn memory_use(&self, kind: Kind, name: impl AsRef<str>) -> Result<usize> {
        let (source, index) = self.find(kind, name.as_ref())?;
        let store = self.0.store.borrow();
        let Some(own) = store.get(index) else {
            return Ok(0);
        };
        let needs = source.entry(index).needs.iter();
        let needed = needs.filter_map(|&need| store.get(need));
        Ok(own.bytes + needed.map(|it| it.bytes).sum::<usize>())
    }

    /// Likewise for all that is loaded, each counted once.
    pub fn total_memory_use(&self) -> usize {
        self.0.store.borrow().iter().map(|(_, it)| it.bytes).sum()
    }

    /// The kind and name of each resource that is loaded with this one. The tiles and pictures of
    /// a map have no names, and are left out.
    pub fn dependencies(&self, kind: Kind, name: impl AsRef<str>) -> Result<Vec<(Kind, &str)>> {
        let (source, index) = self.find(kind, name.as_ref())?;
        let needs = source.entry(index).needs.iter();
        let named = needs.map(|&need| source.entry(need));
        let named = named.filter(|it| !it.name.is_empty());
        Ok(named.map(|it| (it.kind, it.name)).collect())
    }

    fn entries(&self) -> impl Iterator<Item = Listed<'_>> {
        let sources = self.0.source.iter();
        sources.flat_map(|source| (0..source.count()).map(|index| source.entry(index)))
    }

    fn load_those(&self, is_wanted: fn(&Listed) -> bool) -> Result {
        let wanted = self.entries().enumerate().filter(|(_, it)| is_wanted(it));
        let wanted: Vec<_> = wanted.map(|(index, _)| index).collect();
        (wanted.into_iter()).try_for_each(|index| self.loaded_at(index).map(drop))
    }

    /// Allocates nothing once it is loaded, so that a game can ask in every frame.
    pub(super) fn get<T: Resource>(&self, name: &str, likely: Option<usize>) -> Result<Rc<T>> {
        #[cfg(feature = "watch")]
        Self::note_use(T::KIND, name, likely);
        self.item_at(self.index_of(T::KIND, name, likely)?)
    }

    fn index_of(&self, kind: Kind, name: &str, likely: Option<usize>) -> Result<usize> {
        let is_there = |&index: &usize| {
            let source = self.0.source.as_ref().filter(|it| index < it.count());
            let entry = source.map(|source| source.entry(index));
            entry.is_some_and(|it| it.kind == kind && it.name == name)
        };
        match likely.filter(is_there) {
            Some(index) => Ok(index),
            None => Ok(self.find(kind, name)?.1),
        }
    }

    fn item_at<T: 'static>(&self, index: usize) -> Result<Rc<T>> {
        let item = self.loaded_at(index)?.item.clone().downcast();
        item.map_err(|_| Error::new(DAMAGED))
    }

    fn loaded_at(&self, index: usize) -> Result<RefMut<'_, Loaded>> {
        let source = self.0.source.as_deref().expect("an index has a source");
        let mut store = self.0.store.borrow_mut();
        store.ask_for(source, index)?;
        Ok(RefMut::map(store, |store| store.loaded(index)))
    }

    fn unload_at(&self, index: usize) {
        if let Some(source) = self.0.source.as_deref() {
            self.0.store.borrow_mut().unload(source, index);
        }
    }

    fn find(&self, kind: Kind, name: &str) -> Result<(&dyn Source, usize)> {
        let cause = || format!("no {kind} is named \"{name}\"");
        let Some(source) = self.0.source.as_deref() else {
            let cause = format!("{}: the game's Setup names no manifest", cause());
            return Err(Error::new(cause));
        };
        match source.find(kind, name) {
            Some(index) => Ok((source, index)),
            None => Err(Error::in_file(source.origin(), cause())),
        }
    }
}
