//! Aseprite files: frames with their layers flattened, and tags and slices as animations.
//!
//! No library is used. `asefile` refuses chunks that Aseprite writes, trusts their sizes, and loses
//! indices, z-order and flipped tiles. `aseprite-loader` misreads layers' flags and tiles' flips.

mod blend;
mod cel;
mod chunks;
mod document;
mod palette;
mod slices;
mod sprites;
mod tags;

use crate::picture::Picture;
use crate::{Error, Result, files::Files};
use document::Document;
use mode13_formats as formats;
use std::path::Path;
pub use {
    slices::Slice,
    sprites::{Options, sprites},
    tags::Tag,
};

/// What an Aseprite file shows.
#[derive(Debug)]
pub struct Aseprite {
    pub width: u16,
    pub height: u16,
    /// Of one pixel: 8 for indexed, 16 for grey and 32 for RGBA.
    pub bits: u16,
    /// Each as large as the canvas, with its time in milliseconds. There is at least one.
    pub frames: Vec<(Picture, u32)>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

pub fn is_aseprite(file: &[u8]) -> bool {
    file.get(4..6) == Some(&chunks::FILE_MAGIC.to_le_bytes())
}

pub fn has_several_frames(file: &[u8]) -> bool {
    is_aseprite(file) && !matches!(file.get(6..8), None | Some([0 | 1, 0]))
}

pub fn read(files: &mut Files, path: &Path) -> Result<Aseprite> {
    Document::read(&files.read(path)?, u16::MAX).map_err(|error| Error::in_file(path, error))
}

pub(super) fn first_frame(file: &[u8]) -> formats::Result<Picture> {
    Document::read(file, 1).map(|mut it| it.frames.swap_remove(0).0)
}

#[cfg(test)]
mod tests;
