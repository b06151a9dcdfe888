//! BMP run-length coding, of 4 or 8 bits.

use super::{Header, truncated};
use crate::error::Result;
use crate::memory::reserve;
use alloc::vec::Vec;

const END_OF_ROW: u8 = 0;
const END_OF_IMAGE: u8 = 1;
const SKIP: u8 = 2;

/// The pixels. What lies past the right edge is dropped, as some programs code the padding too.
pub fn expand(header: &Header, file: &[u8]) -> Result<Vec<u8>> {
    let Header { width, height, .. } = *header;
    let mut data = file.get(header.pixels_at..).unwrap_or(&[]);
    let mut take = |count| data.split_off(..count).ok_or_else(|| truncated(file));
    let mut pixels = reserve(width * height)?;
    pixels.resize(width * height, 0);
    let (mut x, mut y) = (0, 0);
    // The codes that follow the last pixel are not needed, and some files lack them.
    while y < height && (x, y) != (width, height - 1) {
        let code = take(2)?;
        let (count, bytes) = match (code[0], code[1]) {
            (0, END_OF_ROW) => {
                (x, y) = (0, y + 1);
                continue;
            }
            (0, END_OF_IMAGE) => break,
            (0, SKIP) => {
                let by = take(2)?;
                (x, y) = (width.min(x + usize::from(by[0])), y + usize::from(by[1]));
                continue;
            }
            (0, count) => {
                let length = (usize::from(count) * header.bits).div_ceil(8);
                (count, take(length.next_multiple_of(2))?)
            }
            (count, _) => (count, &code[1..]),
        };
        let end = width.min(x + usize::from(count));
        let out = &mut pixels[header.flipped(y) * width..][x..end];
        match (header.bits, bytes) {
            (8, &[value]) => out.fill(value),
            (8, _) => out.copy_from_slice(&bytes[..out.len()]),
            _ => {
                let halves = bytes.iter().cycle().flat_map(|byte| [byte >> 4, byte & 15]);
                out.iter_mut().zip(halves).for_each(|(to, it)| *to = it);
            }
        }
        x = end;
    }
    Ok(pixels)
}
