//! One file of the manifest, and how its entry says to read it.

use crate::files::{self, Files};
use crate::import::{Import, Part, aseprite, bmfont, image, music, sound, tiled, xml_font};
use crate::picture::{Picture, Rgb};
use crate::{Error, Result};
use mode13_formats::asset::{Animation, Asset};
use mode13_formats::manifest::{Entry, Kind, Manifest, Source, Sprite};
use std::{ops::RangeInclusive, path::PathBuf};

/// The files of a manifest, as they were found.
pub struct Listing {
    pub manifest: Manifest,
    /// One for each of the manifest's own.
    pub files: Vec<PathBuf>,
}

pub struct Job<'a> {
    listing: &'a Listing,
    /// Its own entry, and then those of the sprites that are cut from it.
    pub entries: Vec<usize>,
    pub path: PathBuf,
}

impl Listing {
    /// Reads a manifest and its SPX files.
    pub fn read(files: &mut Files, path: &std::path::Path) -> Result<Self> {
        let mut found = vec![path.to_owned()];
        let text = files.read(path)?;
        let mut read = |written: &str| {
            found.push(files::find(path, written)?);
            let file = files.read(&found[found.len() - 1]);
            file.map_err(|error| error.to_string())
        };
        // Without a folder in its name, the paths of its SPX files come back as they are written.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let manifest = mode13_formats::manifest::decode(&name, &text, &mut read);
        Ok(Self {
            manifest: manifest.map_err(|mut refusal| {
                let file = files::find(path, &refusal.file).unwrap_or(path.into());
                refusal.file = file.display().to_string();
                Error::new(refusal)
            })?,
            files: found,
        })
    }

    /// A job for each entry that is a file.
    pub fn jobs(&self) -> Vec<Result<Job<'_>>> {
        let entries = &self.manifest.entries;
        let mut sprites = vec![Vec::new(); entries.len()];
        for (index, entry) in entries.iter().enumerate() {
            if let (Kind::Sprite, Source::Entry(sheet)) = (entry.kind, &entry.source) {
                sprites[*sheet].push(index);
            }
        }
        let job = |(index, sprites): (usize, Vec<usize>)| {
            let Source::File(written) = &entries[index].source else {
                return None;
            };
            let path = files::find(&self.files[entries[index].file], written);
            let job = path.map(|path| Job {
                listing: self,
                entries: [index].into_iter().chain(sprites).collect(),
                path,
            });
            Some(job.map_err(|cause| self.error(index, cause)))
        };
        sprites.into_iter().enumerate().filter_map(job).collect()
    }

    /// An error at the line of an entry.
    pub fn error(&self, index: usize, cause: impl std::fmt::Display) -> Error {
        let entry = &self.manifest.entries[index];
        let cause = format!("<{}> \"{}\": {cause}", entry.kind, entry.name);
        Error::at_line(&self.files[entry.file], entry.line, cause)
    }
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
        self.option("remap", "yes or no", mode13_formats::ini::switch)
    }

    pub fn import(&self, files: &mut Files) -> Result<Import> {
        let (entry, path) = (self.entry(), &self.path);
        let in_context = |error: Error| self.error(error);
        let plain = |asset: Asset| Import::new(Vec::new(), |_| Ok(vec![asset.into()]));
        Ok(match entry.kind {
            Kind::Sprite if self.is_animated_file(files)? => {
                self.animations(aseprite::read(files, path).map_err(in_context)?)?
            }
            Kind::Image | Kind::Sprite => self.sheet(self.picture(files)?),
            Kind::Font if bmfont::is_bmfont(&files.read(path).map_err(in_context)?) => {
                bmfont::read(files, path, entry.option("chars")).map_err(in_context)?
            }
            Kind::Font if entry.option("chars").is_some() => {
                return Err(self.error("\"chars\" is only for a BMFont"));
            }
            Kind::Font => xml_font::read(files, path).map_err(in_context)?,
            Kind::Map => tiled::read(files, path).map_err(in_context)?,
            Kind::Sound => {
                let options = sound::Options {
                    rate: self.number("rate", 1000..=48_000, 1)?,
                    bits: self.number("bits", 8..=16, 8)?.map(|it| it as u8),
                    channels: self.number("channels", 1..=2, 1)?.map(|it| it as u8),
                };
                let sound = sound::read(files, path, options).map_err(in_context)?;
                plain(Asset::Sound(sound.into_sound()))
            }
            Kind::Music => {
                let file = files.read(path).map_err(in_context)?;
                music::decode(path, &file).map_err(in_context)?;
                plain(Asset::Music(file))
            }
            Kind::Data | Kind::Palette => plain(Asset::Data(files.read(path).map_err(in_context)?)),
        })
    }

    /// Whether the file has frames of its own, and the entry does not cut it up otherwise.
    fn is_animated_file(&self, files: &mut Files) -> Result<bool> {
        let file = files.read(&self.path).map_err(|error| self.error(error))?;
        let is_cut = self.entry().sprite.as_deref().is_some_and(Sprite::is_cut);
        if is_cut && aseprite::has_several_frames(&file) {
            return Err(
                self.error("the file has frames of its own, so it cannot be cut into others")
            );
        }
        let is_animated = aseprite::is_aseprite(&file) && !is_cut;
        let mut names = ["tag", "slice"].into_iter();
        match names.find(|name| !is_animated && self.entry().option(name).is_some()) {
            Some(name) => Err(self.error(format!(
                "\"{name}\" is only for an Aseprite file that is not cut into frames"
            ))),
            None => Ok(is_animated),
        }
    }

    fn animations(&self, mut file: aseprite::Aseprite) -> Result<Import> {
        let (entry, sprite) = (self.entry(), self.entry().sprite.as_deref());
        if sprite.is_some_and(|sprite| sprite.duration_micros != 0) {
            return Err(self.error("the file times its own frames, so remove \"duration\""));
        }
        let frames = file.frames.into_iter();
        let frames = frames.map(|(picture, ms)| Ok((self.keyed(picture)?, ms)));
        file.frames = frames.collect::<Result<_>>()?;
        let options = aseprite::Options {
            tag: entry.option("tag"),
            slice: entry.option("slice"),
            play: sprite.and_then(|sprite| sprite.play),
        };
        aseprite::sprites(file, options).map_err(|cause| self.error(cause))
    }

    fn picture(&self, files: &mut Files) -> Result<Picture> {
        self.keyed(image::read(files, &self.path).map_err(|error| self.error(error))?)
    }

    fn keyed(&self, picture: Picture) -> Result<Picture> {
        let key = self.option("transparent", "a colour such as #FF00FF", parse_color)?;
        Ok(match key {
            Some(_) => picture.with_transparent(key),
            None => picture,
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

    fn number(&self, name: &str, range: RangeInclusive<u32>, step: u32) -> Result<Option<u32>> {
        let (low, high) = (*range.start(), *range.end());
        let between = if high - low == step { "or" } else { "to" };
        self.option(name, &format!("{low} {between} {high}"), |value| {
            let number = value.parse().ok();
            number.filter(|it| range.contains(it) && it % step == 0)
        })
    }

    fn option<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let read = |value| {
            let refuse = || self.error(format!("{name} is \"{value}\", but must be {expected}"));
            parse(value).ok_or_else(refuse)
        };
        self.entry().option(name).map(read).transpose()
    }
}

fn parse_color(text: &str) -> Option<Rgb> {
    let digits = Some(text.trim_start_matches('#')).filter(|it| it.len() == 6)?;
    let [_, color @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(color)
}
