//! The lazy resource manager.

mod catalog;
mod files;
mod load;

pub use catalog::Kind;
pub use files::Embedded;
pub(crate) use files::Files;

use crate::{Error, Result, Tune};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use catalog::Catalog;
use load::Colored;
use mode13_audio::Sound;
use mode13_gfx::{Font, Image, Palette, Sprite};

/// What a manifest lists. A file is read when it is first asked for, and then kept.
///
/// Names match in any letter case. A handle keeps its resource alive, so it never dangles.
#[derive(Default)]
pub struct Resources {
    files: Files,
    catalog: Catalog,
    loaded: Loaded,
}

/// By index in the manifest, and only as long as it needs to be.
type Cache<T> = Vec<Option<T>>;

#[derive(Default)]
struct Loaded {
    images: Cache<Colored<Image>>,
    sprites: Cache<Rc<Sprite>>,
    fonts: Cache<Colored<Font>>,
    palettes: Cache<Rc<Palette>>,
    sounds: Cache<Rc<Sound>>,
    music: Cache<Rc<Tune>>,
}

impl Resources {
    pub(crate) fn open(files: Files, path: String) -> Result<Self> {
        let manifest = files.decode(&path, mode13_formats::manifest::decode)?;
        Ok(Self {
            files,
            catalog: Catalog::new(path, manifest),
            loaded: Loaded::default(),
        })
    }

    /// The names of one kind, in the manifest's order.
    pub fn names(&self, kind: Kind) -> impl ExactSizeIterator<Item = &str> {
        (0..self.catalog.count(kind)).map(move |index| self.catalog.name(kind, index))
    }

    /// The path of the file that a resource comes from, with `/` between its parts.
    pub fn path(&self, kind: Kind, name: &str) -> Result<String> {
        Ok(self.catalog.path_of(kind, self.catalog.find(kind, name)?))
    }

    /// A PCX image.
    pub fn image(&mut self, name: &str) -> Result<Rc<Image>> {
        let index = self.catalog.find(Kind::Image, name)?;
        Ok(self.image_at(index)?.item.clone())
    }

    /// An animation. This loads its image too.
    pub fn sprite(&mut self, name: &str) -> Result<Rc<Sprite>> {
        let index = self.catalog.find(Kind::Sprite, name)?;
        if let Some(Some(sprite)) = self.loaded.sprites.get(index) {
            return Ok(sprite.clone());
        }
        let sheet = self.catalog.manifest.sprites[index].image;
        let sheet = self.image_at(sheet)?.item.clone();
        let entry = &self.catalog.manifest.sprites[index];
        let load = || load::sprite(entry, &sheet, &self.catalog.path);
        cached(&mut self.loaded.sprites, index, || load().map(Rc::new)).cloned()
    }

    /// An XML font.
    pub fn font(&mut self, name: &str) -> Result<Rc<Font>> {
        let index = self.catalog.find(Kind::Font, name)?;
        Ok(self.font_at(index)?.item.clone())
    }

    /// A palette file, or the colours of the first image that gives this name as its `palette`.
    pub fn palette(&mut self, name: &str) -> Result<Rc<Palette>> {
        self.palette_at(self.catalog.find(Kind::Palette, name)?)
    }

    /// A VOC or WAV sound.
    pub fn sound(&mut self, name: &str) -> Result<Rc<Sound>> {
        let index = self.catalog.find(Kind::Sound, name)?;
        let load = || load::sound(self.files, &self.catalog.path_of(Kind::Sound, index));
        cached(&mut self.loaded.sounds, index, || load().map(Rc::new)).cloned()
    }

    /// A MOD, HSC or VGM tune.
    pub fn music(&mut self, name: &str) -> Result<Rc<Tune>> {
        let index = self.catalog.find(Kind::Music, name)?;
        let load = || load::music(self.files, &self.catalog.path_of(Kind::Music, index));
        cached(&mut self.loaded.music, index, || load().map(Rc::new)).cloned()
    }

    /// Loads a resource of any kind now, so that asking for it later reads no file.
    pub fn load(&mut self, kind: Kind, name: &str) -> Result {
        match kind {
            Kind::Image => self.image(name).map(drop),
            Kind::Sprite => self.sprite(name).map(drop),
            Kind::Font => self.font(name).map(drop),
            Kind::Palette => self.palette(name).map(drop),
            Kind::Sound => self.sound(name).map(drop),
            Kind::Music => self.music(name).map(drop),
        }
    }

    /// A sound from any file on the disk. It is not kept.
    pub fn sound_file(&self, path: &str) -> Result<Rc<Sound>> {
        load::sound(Files::Disk, path).map(Rc::new)
    }

    /// A tune from any file on the disk. It is not kept.
    pub fn music_file(&self, path: &str) -> Result<Rc<Tune>> {
        load::music(Files::Disk, path).map(Rc::new)
    }

    /// The colours in which an image, sprite or font is meant to be seen: the palette that the
    /// manifest names for its image, or else the one in the image's file.
    pub fn palette_for(&mut self, kind: Kind, name: &str) -> Result<Rc<Palette>> {
        let index = self.catalog.find(kind, name)?;
        let image = match kind {
            Kind::Image => index,
            Kind::Sprite => self.catalog.manifest.sprites[index].image,
            Kind::Font => return Ok(self.font_at(index)?.palette.clone()),
            Kind::Palette => return self.palette_at(index),
            Kind::Sound | Kind::Music => {
                return Err(Error::new(format!("{kind} \"{name}\" has no colours")));
            }
        };
        match self.catalog.manifest.images[image].palette {
            Some(palette) => self.palette_at(palette),
            None => Ok(self.image_at(image)?.palette.clone()),
        }
    }

    /// Forgets all that is loaded. Memory is freed as the game drops its own handles.
    pub fn unload_all(&mut self) {
        self.loaded = Loaded::default();
    }

    fn image_at(&mut self, index: usize) -> Result<&Colored<Image>> {
        cached(&mut self.loaded.images, index, || {
            load::image(self.files, &self.catalog.path_of(Kind::Image, index))
        })
    }

    fn font_at(&mut self, index: usize) -> Result<&Colored<Font>> {
        cached(&mut self.loaded.fonts, index, || {
            load::font(self.files, &self.catalog.path_of(Kind::Font, index))
        })
    }

    fn palette_at(&mut self, index: usize) -> Result<Rc<Palette>> {
        if let Some(image) = self.catalog.manifest.palettes[index].image {
            return Ok(self.image_at(image)?.palette.clone());
        }
        let load = || load::palette(self.files, &self.catalog.path_of(Kind::Palette, index));
        cached(&mut self.loaded.palettes, index, || load().map(Rc::new)).cloned()
    }
}

/// A failure is not kept, so that asking again can succeed once the disk is back.
fn cached<T>(cache: &mut Cache<T>, index: usize, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    if cache.len() <= index {
        cache.resize_with(index + 1, || None);
    }
    match &mut cache[index] {
        Some(item) => Ok(item),
        empty => Ok(empty.insert(load()?)),
    }
}
