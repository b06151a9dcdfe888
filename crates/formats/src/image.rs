//! Decoded pictures.

use alloc::vec::Vec;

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
