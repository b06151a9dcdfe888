//! Decoded pictures.

use alloc::vec::Vec;
use core::slice::ChunksExact;

/// The most pixels that an image may have: 4096 by 4096.
pub const MAX_PIXELS: usize = 1 << 24;

/// 256 colours as red, green and blue, 8 bits each. Entries that a file lacks are black.
pub type Palette = [[u8; 3]; 256];

/// `width * height` pixels, row by row from the top, with no padding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// Indices into the image's palette.
    Indexed(Vec<u8>),
    /// Red, green and blue, 8 bits each.
    Rgb(Vec<[u8; 3]>),
    /// The same with alpha, which is 0 where the picture is transparent.
    Rgba(Vec<[u8; 4]>),
}

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Width in pixels, at least 1.
    pub width: u16,
    /// Height in pixels, at least 1.
    pub height: u16,
    /// The picture itself.
    pub pixels: Pixels,
    /// The colours of [`Pixels::Indexed`]; all black for true colour.
    pub palette: Palette,
}

/// The rows of a picture that is to be saved.
pub(crate) fn rows(width: u16, height: u16, pixels: &[u8]) -> ChunksExact<'_, u8> {
    let count = usize::from(width) * usize::from(height);
    assert!(
        count != 0 && count == pixels.len(),
        "an image needs width * height pixels, and at least one"
    );
    pixels.chunks_exact(width.into())
}
