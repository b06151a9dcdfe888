//! Aseprite's blend modes, as `asefile` works them out.

use super::chunks::{CEL, LAYER, words, write_file};
use crate::picture::Rgba;

pub const NORMAL: u16 = 0;
/// The most pixels that [`blend`] takes.
pub const BATCH: usize = u16::MAX as usize;

/// Each of `above` over its pixel of `below`; `None` if the mode is unknown. The library blends
/// only layers, so it gets a file of two, each one row high.
pub fn blend(below: &[Rgba], above: &[Rgba], mode: u16, opacity: u8) -> Option<Vec<Rgba>> {
    const VISIBLE: u16 = 1;
    let width = below.len() as u16;
    let layer = |mode, opacity: u8| words(&[VISIBLE, 0, 0, 0, 0, mode, opacity.into(), 0, 0]);
    let cel = |layer, pixels: &[Rgba]| {
        let header = words(&[layer, 0, 0, u8::MAX.into(), 0, 0, 0, 0, width, 1]);
        [&header, pixels.as_flattened()].concat()
    };
    let chunks = [
        (LAYER, layer(NORMAL, u8::MAX)),
        (LAYER, layer(mode, opacity)),
        (CEL, cel(0, below)),
        (CEL, cel(1, above)),
    ];
    let file = write_file(width, 1, 32, &chunks);
    let flatten = || {
        Some(
            asefile::AsepriteFile::read(&file[..])
                .ok()?
                .frame(0)
                .image(),
        )
    };
    let image = std::panic::catch_unwind(flatten).ok()??;
    Some(image.as_raw().as_chunks().0.to_vec())
}
