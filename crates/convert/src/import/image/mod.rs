//! Pictures: PNG, GIF, JPEG, PCX, BMP and Aseprite.

mod frames;
mod gif;
mod jpeg;
mod png;
mod retouch;

pub use jpeg::is_jpeg;
pub use retouch::Retouch;

use super::aseprite::{self, Animated};
use crate::{Error, Result, files::Files, picture::Picture, sniff};
use mode13_formats::{Image, bmp, manifest::Kind, pcx};
use std::path::Path;

pub fn is_picture(file: &[u8]) -> bool {
    let tests = [
        png::is_png,
        gif::is_gif,
        is_jpeg,
        aseprite::is_aseprite,
        bmp::is_bmp,
    ];
    tests.iter().any(|is_it| is_it(file))
}

/// Whether it is a GIF or PNG of several frames.
pub fn is_animated(file: &[u8]) -> bool {
    gif::is_animated(file) || png::is_animated(file)
}

/// Reads a picture of any kind, whatever its extension says. Of several frames it takes the first.
pub fn read(files: &mut Files, path: &Path) -> Result<Picture> {
    decode(path, &files.read(path)?)
}

/// Like [`decode`], but a CGA or EGA PCX has the bytes of its header for colours, as other programs
/// report it, and not those that it showed.
pub fn decode_as_stored(path: &Path, file: &[u8]) -> Result<Picture> {
    match pcx::is_pcx(file) {
        true => {
            (pcx::decode_as_stored(file).map(Picture::from)).map_err(|it| Error::in_file(path, it))
        }
        false => decode(path, file),
    }
}

pub fn decode(path: &Path, file: &[u8]) -> Result<Picture> {
    let picture = if png::is_png(file) {
        png::decode(file)
    } else if gif::is_gif(file) {
        gif::first_frame(file)
    } else if is_jpeg(file) {
        jpeg::decode(file)
    } else if aseprite::is_aseprite(file) {
        aseprite::decode(file, 1).map(|mut it| it.frames.swap_remove(0).0)
    } else if pcx::is_pcx(file) || bmp::is_bmp(file) {
        Image::decode(file).map(Picture::from)
    } else {
        return Err(sniff::unreadable(path, file, Some(Kind::Image)));
    };
    picture.map_err(|error| Error::in_file(path, error))
}

/// The frames of a file that times its own; `None` for a still picture.
pub fn frames(path: &Path, file: &[u8]) -> Result<Option<Animated>> {
    let frames = if aseprite::is_aseprite(file) {
        aseprite::decode(file, u16::MAX)
    } else if gif::is_animated(file) {
        gif::frames(file)
    } else if png::is_animated(file) {
        png::frames(file)
    } else {
        return Ok(None);
    };
    frames
        .map(Some)
        .map_err(|error| Error::in_file(path, error))
}

#[cfg(test)]
mod tests;
