//! A manifest, indexed by name.

use crate::{Error, Result};
use alloc::{format, string::String, vec::Vec};
use core::{cmp::Ordering, fmt};
use mode13_formats::{manifest::Manifest, path};

/// What a resource is. Each kind has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `<image>`.
    Image,
    /// `<sprite>`.
    Sprite,
    /// `<font>`.
    Font,
    /// `<palette>`, or the `palette` attribute of an image.
    Palette,
    /// `<sound>`.
    Sound,
    /// `<music>`, which is listed but cannot be played.
    Music,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Image,
        Self::Sprite,
        Self::Font,
        Self::Palette,
        Self::Sound,
        Self::Music,
    ];
}

/// The name of its element in a manifest.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["image", "sprite", "font", "palette", "sound", "music"][*self as usize])
    }
}

#[derive(Default)]
pub(super) struct Catalog {
    /// Empty for a game without a manifest.
    pub path: String,
    pub manifest: Manifest,
    /// For each kind, its indices in the order of their names.
    by_name: [Vec<usize>; Kind::ALL.len()],
}

impl Catalog {
    pub fn new(path: String, manifest: Manifest) -> Self {
        let mut catalog = Self {
            path,
            manifest,
            ..Self::default()
        };
        catalog.by_name = Kind::ALL.map(|kind| {
            let mut indices: Vec<usize> = (0..catalog.count(kind)).collect();
            indices
                .sort_unstable_by(|&a, &b| compare(catalog.name(kind, a), catalog.name(kind, b)));
            indices
        });
        catalog
    }

    pub fn count(&self, kind: Kind) -> usize {
        let manifest = &self.manifest;
        match kind {
            Kind::Image => manifest.images.len(),
            Kind::Sprite => manifest.sprites.len(),
            Kind::Font => manifest.fonts.len(),
            Kind::Palette => manifest.palettes.len(),
            Kind::Sound => manifest.sounds.len(),
            Kind::Music => manifest.music.len(),
        }
    }

    pub fn name(&self, kind: Kind, index: usize) -> &str {
        match kind {
            Kind::Sprite => &self.manifest.sprites[index].name,
            _ => &self.file(kind, index).name,
        }
    }

    /// The path of a resource's file, from the current directory.
    pub fn path_of(&self, kind: Kind, index: usize) -> String {
        path::join(&self.path, &self.file(kind, index).path)
    }

    /// Allocates nothing on success, so that a game can look a name up in every frame.
    pub fn find(&self, kind: Kind, name: &str) -> Result<usize> {
        let indices = &self.by_name[kind as usize];
        match indices.binary_search_by(|&index| compare(self.name(kind, index), name)) {
            Ok(place) => Ok(indices[place]),
            Err(_) if self.path.is_empty() => Err(Error::new(format!(
                "no {kind} is named \"{name}\": the game's Setup names no manifest"
            ))),
            Err(_) => Err(Error::in_file(
                &self.path,
                format!("no {kind} is named \"{name}\""),
            )),
        }
    }

    fn file(&self, kind: Kind, index: usize) -> &mode13_formats::manifest::File {
        let manifest = &self.manifest;
        match kind {
            Kind::Image => &manifest.images[index].file,
            Kind::Sprite => &manifest.images[manifest.sprites[index].image].file,
            Kind::Font => &manifest.fonts[index],
            Kind::Palette => &manifest.palettes[index].file,
            Kind::Sound => &manifest.sounds[index],
            Kind::Music => &manifest.music[index],
        }
    }
}

fn compare(a: &str, b: &str) -> Ordering {
    let lower = |byte: u8| byte.to_ascii_lowercase();
    a.bytes().map(lower).cmp(b.bytes().map(lower))
}
