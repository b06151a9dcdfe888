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
use document::Document;
use mode13_formats as formats;
pub use {
    cel::MAX_TOTAL_PIXELS,
    slices::Slice,
    sprites::{Options, sprites},
    tags::Tag,
};

/// What an Aseprite file shows, or an animated GIF or PNG.
#[derive(Debug)]
pub struct Animated {
    pub width: u16,
    pub height: u16,
    /// Of one pixel: 8 for indexed, 16 for grey and 32 for RGBA.
    pub bits: u16,
    /// Each as large as the canvas, with its time in milliseconds. There is at least one.
    pub frames: Vec<(Picture, u32)>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// How often all the frames play, unless that is for ever.
    pub passes: Option<u16>,
}

pub fn is_aseprite(file: &[u8]) -> bool {
    file.get(4..6) == Some(&chunks::FILE_MAGIC.to_le_bytes())
}

/// Reads at most `max_frames`.
pub fn decode(file: &[u8], max_frames: u16) -> formats::Result<Animated> {
    Document::read(file, max_frames)
}

#[cfg(test)]
mod tests;
