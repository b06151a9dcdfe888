//! True-colour BMP pixels, in which masks say where each channel is.

use super::{ALPHA_BITFIELDS, Header, MASKS, PLAIN, dword};
use crate::error::{Error, Result};
use crate::image::Pixels;
use crate::memory::reserve;
use alloc::vec::Vec;
use core::array::from_fn;

/// The size of the first Windows header with a mask for alpha.
const HEADER_WITH_ALPHA: usize = 56;
/// Longer than that, but with other fields there.
const OS2_LONG_HEADER: usize = 64;

/// Takes one channel out of a pixel, and widens it to 8 bits.
struct Channel {
    shift: u32,
    most: u32,
    widened: [u8; 256],
}

impl Channel {
    fn new(mask: u32) -> Self {
        // Only the top 8 bits of a wider one count.
        let shift = (mask.trailing_zeros() % 32).max(24u32.saturating_sub(mask.leading_zeros()));
        let most = mask >> shift;
        let widened = from_fn(|value| (value as u32 * 255 / most.max(1)) as u8);
        Self {
            shift,
            most,
            widened,
        }
    }

    fn of(&self, pixel: u32) -> u8 {
        self.widened[usize::from((pixel >> self.shift & self.most) as u8)]
    }
}

pub fn true_colour(header: &Header, file: &[u8]) -> Result<Pixels> {
    let stored: [u32; 4] = from_fn(|index| dword(file, MASKS + 4 * index));
    let has_alpha_mask = header.compression == ALPHA_BITFIELDS
        || header.size >= HEADER_WITH_ALPHA && header.size != OS2_LONG_HEADER;
    let colour_masks = match (header.compression, header.bits) {
        (PLAIN, 16) => [0x7C00, 0x3E0, 0x1F],
        (PLAIN, _) => [0xFF_0000, 0xFF00, 0xFF],
        _ => [stored[0], stored[1], stored[2]],
    };
    let colour_bits = colour_masks.iter().fold(0, |all, mask| all | mask);
    if colour_bits == 0 {
        return Err(Error::at_byte(MASKS, "the masks of all colours are empty"));
    }
    let [red, green, blue] = colour_masks.map(Channel::new);
    if has_alpha_mask && stored[3] != 0 && stored[3] & colour_bits == 0 {
        let alpha = Channel::new(stored[3]);
        let rgba = |it| [red.of(it), green.of(it), blue.of(it), alpha.of(it)];
        let pixels = convert(header, file, rgba)?;
        // Some programs announce alpha and then leave it 0.
        if pixels.iter().any(|pixel| pixel[3] != 0) {
            return Ok(Pixels::Rgba(pixels));
        }
    }
    convert(header, file, |it| [red.of(it), green.of(it), blue.of(it)]).map(Pixels::Rgb)
}

fn convert<P>(header: &Header, file: &[u8], split: impl Fn(u32) -> P) -> Result<Vec<P>> {
    let rows = header.rows(file)?;
    let mut pixels = reserve(header.width * header.height)?;
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |all, &it| all << 8 | u32::from(it));
    for row in rows {
        pixels.extend(row.chunks_exact(header.bits / 8).map(number).map(&split));
    }
    Ok(pixels)
}
