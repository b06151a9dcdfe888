//! Resources that a manifest lists, each in a file of its own.

use super::files::Files;
use super::item::{self, Maker};
use super::source::{Listed, Read, Source};
use alloc::{boxed::Box, format, string::String};
use mode13_audio::Sound;
use mode13_core::{Error, Result};
use mode13_formats::asset::{Animation, Asset, Bitmap, Glyphs};
use mode13_formats::manifest::{self, Kind, Manifest};
use mode13_formats::{self as formats, Palette, path};
use mode13_gfx::Image;

const NEEDS_BUILD: &str = "this kind of file is converted at build time: use Setup::assets";

pub(super) struct Loose {
    files: Files,
    manifest: Manifest,
}

impl Loose {
    pub fn new(files: Files, path: &str, text: &[u8]) -> Result<Self> {
        let mut read = |path: &str| match files.read(path) {
            Ok(file) => Ok(file.into_owned()),
            Err(error) => Err(error.message().into()),
        };
        let manifest = manifest::decode(path, text, &mut read);
        Ok(Self {
            files,
            manifest: manifest.map_err(|mut refusal| {
                refusal.file = refusal.file.replace('/', "\\");
                Error::new(refusal)
            })?,
        })
    }

    fn picture(&self, path: &str) -> Result<(Bitmap, Box<Palette>)> {
        let file = self.files.read(path)?;
        if let [0x89, b'P', b'N', b'G', ..] | [_, _, _, _, 0xE0, 0xA5, ..] = *file {
            return Err(Error::in_file(path, NEEDS_BUILD));
        }
        let image = formats::Image::decode(&file).map_err(|cause| Error::in_file(path, cause))?;
        let formats::Pixels::Indexed(pixels) = image.pixels else {
            let cause = "the image is in true colour; save it with a palette of up to 256 colours";
            return Err(Error::in_file(path, cause));
        };
        let bitmap = Bitmap {
            width: image.width,
            height: image.height,
            pixels,
        };
        Ok((bitmap, Box::new(image.palette)))
    }

    fn sprite(&self, entry: &manifest::Entry, sheet: Bitmap<&[u8]>) -> Result<Asset> {
        let sprite = entry.sprite.as_ref().expect("the entry is a sprite");
        let cut = Animation::cut(sprite, sheet).map(Asset::Sprite);
        cut.map_err(|cause| Error::in_file(&self.manifest.files[entry.file], cause))
    }
}

impl formats::pack::Contents for Loose {
    const KINDS: u32 = !Kind::Map.bit();
}

impl Source for Loose {
    fn origin(&self) -> &str {
        &self.manifest.files[0]
    }

    fn count(&self) -> usize {
        self.manifest.entries.len()
    }

    fn entry(&self, index: usize) -> Listed<'_> {
        let entry = &self.manifest.entries[index];
        Listed {
            kind: entry.kind,
            name: &entry.name,
            palette: entry.palette,
            needs: match &entry.source {
                manifest::Source::File(_) => &[],
                manifest::Source::Entry(other) => core::slice::from_ref(other),
            },
            is_eager: entry.is_eager,
        }
    }

    fn find(&self, kind: Kind, name: &str) -> Option<usize> {
        self.manifest.find(kind, name)
    }

    fn path(&self, index: usize) -> String {
        self.manifest.path_of(index)
    }

    fn palette(&self) -> Option<usize> {
        self.manifest.palette
    }

    fn maker(&self) -> Maker {
        item::make::<Self>
    }

    fn read(&self, index: usize, sheet: Option<&Image>) -> Result<Read> {
        let (entry, path, files) = (&self.manifest.entries[index], &self.path(index), self.files);
        if let Some(name) = entry.conversion() {
            let cause = format!("\"{name}\" is applied at build time: use Setup::assets");
            let error = formats::Error::at_line(entry.line, cause);
            return Err(Error::in_file(&self.manifest.files[entry.file], error));
        }
        let colored = |asset, colors| Read {
            asset: Some(asset),
            colors: Some(colors),
            tune: None,
        };
        Ok(match (entry.kind, sheet) {
            (Kind::Image, _) => {
                let (bitmap, colors) = self.picture(path)?;
                colored(Asset::Image(bitmap), colors)
            }
            (Kind::Sprite, Some(sheet)) => {
                let sheet = Bitmap {
                    width: sheet.width() as u16,
                    height: sheet.height() as u16,
                    pixels: sheet.pixels(),
                };
                self.sprite(entry, sheet)?.into()
            }
            (Kind::Sprite, None) => {
                let (sheet, colors) = self.picture(path)?;
                colored(self.sprite(entry, sheet.view())?, colors)
            }
            (Kind::Font, _) => {
                let font = files.decode(path, formats::font::decode)?;
                let (sheet, colors) = self.picture(&path::join(path, &font.image))?;
                let glyphs = Glyphs::cut(&font, sheet.view());
                let glyphs = glyphs.map_err(|cause| Error::in_file(path, cause))?;
                colored(Asset::Font(glyphs), colors)
            }
            (Kind::Palette, _) if matches!(entry.source, manifest::Source::Entry(_)) => {
                Read::default()
            }
            (Kind::Palette, _) => {
                Asset::Palette(Box::new(files.decode(path, formats::pal::decode)?)).into()
            }
            (Kind::Sound, _) => Asset::Sound(sound(files, path)?).into(),
            (Kind::Music, _) => Asset::Music(files.read(path)?.into_owned()).into(),
            (Kind::Data, _) => Asset::Data(files.read(path)?.into_owned()).into(),
            (Kind::Map, _) => return Err(Error::in_file(path, NEEDS_BUILD)),
        })
    }
}

pub(super) fn sound(files: Files, path: &str) -> Result<Sound> {
    Ok(files.decode(path, formats::Pcm::decode)?.into_sound())
}
