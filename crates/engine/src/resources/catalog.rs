//! A manifest, indexed by name.

use crate::{Error, Result};
use alloc::{format, string::String, vec::Vec};
use core::fmt;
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
    /// For each kind, the hash of each name with its index, in order.
    by_hash: [Vec<(u32, usize)>; Kind::ALL.len()],
}

impl Catalog {
    pub fn new(path: String, manifest: Manifest) -> Self {
        let mut catalog = Self {
            path,
            manifest,
            ..Self::default()
        };
        catalog.by_hash = Kind::ALL.map(|kind| {
            let hashes =
                (0..catalog.count(kind)).map(|index| (hash(catalog.name(kind, index)), index));
            let mut hashes: Vec<_> = hashes.collect();
            hashes.sort_unstable_by_key(|&(hash, _)| hash);
            hashes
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
        let (hashes, wanted) = (&self.by_hash[kind as usize], hash(name));
        let first = hashes.partition_point(|&(hash, _)| hash < wanted);
        let mut alike = hashes[first..]
            .iter()
            .take_while(|&&(hash, _)| hash == wanted);
        match alike.find(|&&(_, index)| self.name(kind, index).eq_ignore_ascii_case(name)) {
            Some(&(_, index)) => Ok(index),
            None if self.path.is_empty() => Err(Error::new(format!(
                "no {kind} is named \"{name}\": the game's Setup names no manifest"
            ))),
            None => Err(Error::in_file(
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

/// The same in any letter case. Sorting these is several times faster than sorting names.
fn hash(name: &str) -> u32 {
    name.bytes().fold(0, |hash, byte| {
        hash.wrapping_mul(33).wrapping_add((byte | 0x20).into())
    })
}
