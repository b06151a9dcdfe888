//! One file of the manifest, and how its entry says to read it.

use crate::import::image::{self, Retouch};
use crate::import::{Import, Part, aseprite, font, map, music, sound};
use crate::{Error, Result, files::Files, listing::Listing, options::Options, picture::Picture};
use mode13_formats::asset::{Animation, Asset};
use mode13_formats::manifest::{Entry, Kind, Sprite};
use std::path::PathBuf;

pub struct Job<'a> {
    pub listing: &'a Listing,
    /// Its own entry, and then those of the sprites that are cut from it.
    pub entries: Vec<usize>,
    pub path: PathBuf,
}

impl Job<'_> {
    pub fn entry(&self) -> &Entry {
        &self.listing.manifest.entries[self.entries[0]]
    }

    /// An error at the line of its entry.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        match self.path == self.listing.files[0] {
            // An asset that is packed alone has no entry to point at.
            true => Error::new(cause),
            false => self.listing.error(self.entries[0], cause),
        }
    }

    /// All that decides its result, apart from what its files hold and the palette.
    pub fn key(&self) -> String {
        let without_lines = |(mut sprite, _): (Sprite, PathBuf)| {
            sprite.line = 0;
            sprite.frames.iter_mut().for_each(|frame| frame.line = 0);
            sprite
        };
        let sprites: Vec<_> = self.sprites().into_iter().map(without_lines).collect();
        let Entry { kind, options, .. } = self.entry();
        format!("{kind} {:?} {options:?} {sprites:?}", self.path)
    }

    /// Whether indexed art is matched to its palette by colour, if the entry says.
    pub fn remap(&self) -> Result<Option<bool>> {
        Options::of(self.entry())
            .switch("remap")
            .map_err(|error| self.error(error))
    }

    /// Whether it is a plain image. A sprite, a sheet or a font is drawn over something else.
    pub fn is_backdrop(&self) -> bool {
        self.entry().kind == Kind::Image && self.entries.len() == 1
    }

    pub fn import(&self, files: &mut Files) -> Result<Import> {
        let options = Options::of(self.entry());
        let import = self.read(files, &options);
        let import = import.and_then(|import| options.refuse_unused().map(|()| import));
        import.map_err(|error| self.error(error))
    }

    fn read(&self, files: &mut Files, options: &Options) -> Result<Import> {
        let path = &self.path;
        let plain = |asset: Asset| Import::new(Vec::new(), |_| Ok(vec![asset.into()]));
        Ok(match self.entry().kind {
            Kind::Image | Kind::Sprite => self.pictures(&files.read(path)?, options)?,
            Kind::Font => font::read(files, path, options)?,
            Kind::Map => map::read(files, path, options)?,
            Kind::Sound => plain(Asset::Sound(
                sound::read(files, path, sound::Form::of(options)?)?.into_sound(),
            )),
            Kind::Music => {
                let manifest = &self.listing.files[self.entry().file];
                plain(Asset::Music(music::read(files, path, options, manifest)?.0))
            }
            Kind::Data | Kind::Palette => plain(Asset::Data(files.read(path)?)),
        })
    }

    fn pictures(&self, file: &[u8], options: &Options) -> Result<Import> {
        let retouch = Retouch::of(options, file, self.is_backdrop())?;
        let sprite = self.entry().sprite.as_deref();
        let animated = sprite
            .map(|_| image::frames(&self.path, file))
            .transpose()?;
        let import = match sprite.zip(animated.flatten()) {
            Some((sprite, mut file)) if !sprite.is_cut() => {
                if sprite.duration_micros != 0 {
                    return Err(Error::new(
                        "the file times its own frames, so remove \"duration\"",
                    ));
                }
                retouch.apply_to_frames(&mut file)?;
                let options = aseprite::Options {
                    tag: options.text("tag"),
                    slice: options.text("slice"),
                    play: sprite.play,
                };
                aseprite::sprites(file, options).map_err(Error::new)?
            }
            Some((_, file)) if file.frames.len() > 1 => {
                return Err(Error::new(
                    "the file has frames of its own, so it cannot be cut into others",
                ));
            }
            _ => self.sheet(retouch.apply(image::decode(&self.path, file)?)?),
        };
        Ok(Import {
            is_dithered: retouch.is_dithered,
            ..import
        })
    }

    /// The image, if the entry is one, and each sprite that is cut from it.
    fn sheet(&self, picture: Picture) -> Import {
        let (is_image, sprites) = (self.entry().kind == Kind::Image, self.sprites());
        Import::new(vec![picture], move |mut bitmaps| {
            let sheet = bitmaps.remove(0);
            let cut = |(sprite, file): &(Sprite, PathBuf)| {
                let cut = Animation::cut(sprite, sheet.view()).map(Asset::Sprite);
                cut.map_err(|cause| Error::in_file(file, cause))
            };
            let sprites = sprites.iter().map(cut).collect::<Result<Vec<_>>>()?;
            let image = is_image.then_some(Asset::Image(sheet));
            Ok(image.into_iter().chain(sprites).map(Part::from).collect())
        })
    }

    /// Each with the file that defines it.
    fn sprites(&self) -> Vec<(Sprite, PathBuf)> {
        let Listing { manifest, files } = self.listing;
        let entries = self.entries.iter().map(|&at| &manifest.entries[at]);
        let sprites = entries.filter_map(|it| Some((*it.sprite.clone()?, files[it.file].clone())));
        sprites.collect()
    }
}
