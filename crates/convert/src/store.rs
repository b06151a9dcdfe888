//! Finished resources wait in files until they are packed, so that memory holds few at a time.

use crate::{Error, Result};
use flate2::{Compression, write::DeflateEncoder};
use mode13_audio::MusicFormat;
use mode13_formats::pack::{Coding, Stored};
use mode13_formats::{asset::Asset, wire};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{collections::HashSet, fs};

/// A resource that would shrink by less than this part is not worth the time to inflate.
const LEAST_GAIN: usize = 8;
const EXTENSION: &str = "bin";

pub struct Store {
    pub folder: PathBuf,
    pub is_compact: bool,
}

/// A resource in the store.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kept {
    /// Of its bytes. It names their file.
    hash: u64,
    pub coding: Coding,
    /// The optional parts of the engine that it takes, by their place in `names::PARTS`.
    pub parts: u32,
    /// The bit of its format, if it is a tune with a signature.
    pub music: Option<u32>,
}

wire!(struct Kept { hash, coding, parts, music });

impl Store {
    pub fn open(folder: &Path, is_compact: bool) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|cause| Error::in_file(folder, cause))?;
        let folder = folder.into();
        Ok(Self { folder, is_compact })
    }

    pub fn put(&self, asset: &Asset) -> Result<Kept> {
        let Stored {
            mut bytes,
            mut coding,
        } = Stored::new(asset);
        let len = bytes.len();
        if let Some(deflated) = (self.is_compact && !coding.is_streamed()).then(|| deflate(&bytes))
            && deflated.len() < len - len / LEAST_GAIN
        {
            (coding.stored_len, coding.inflated_len) = (deflated.len(), Some(len));
            bytes = deflated;
        }
        let kept = Kept {
            hash: hash(&bytes),
            coding,
            parts: crate::names::parts_for(asset),
            music: match asset {
                Asset::Music(file) => MusicFormat::of_signature(file).map(|it| 1 << it as u32),
                _ => None,
            },
        };
        let path = self.path(&kept);
        fs::write(&path, bytes).map_err(|cause| Error::in_file(&path, cause))?;
        Ok(kept)
    }

    pub fn get(&self, kept: &Kept) -> io::Result<Vec<u8>> {
        fs::read(self.path(kept))
    }

    /// Whether an earlier build has left it here, unharmed.
    pub fn has(&self, kept: &Kept) -> bool {
        self.get(kept).is_ok_and(|bytes| hash(&bytes) == kept.hash)
    }

    pub fn keep_only(&self, wanted: &[Kept]) {
        let wanted: HashSet<_> = wanted.iter().map(|kept| self.path(kept)).collect();
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        for path in paths.map(|entry| entry.path()) {
            if path.extension() == Some(EXTENSION.as_ref()) && !wanted.contains(&path) {
                // One that stays only takes room.
                let _ = fs::remove_file(path);
            }
        }
    }

    fn path(&self, kept: &Kept) -> PathBuf {
        self.folder.join(format!("{:016x}.{EXTENSION}", kept.hash))
    }
}

fn hash(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish());
    deflated.expect("writing to memory does not fail")
}
