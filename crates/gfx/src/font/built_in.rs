//! The font that needs no file.

use super::built_in_shapes::{self as shapes, CELL, CELLS, COUNT, Shape};
use super::glyphs::{Font, Glyph};
use crate::image::{Image, TRANSPARENT};
use alloc::{vec, vec::Vec};
use core::ops::Range;

const INK: u8 = 15;
const SPACE_WIDTH: u8 = 3;

/// The width of each ASCII character without its margins.
static WIDTHS: [u8; 128] = {
    let mut widths = [0; _];
    let mut code = 0;
    while code < widths.len() {
        widths[code] = trim(CELLS[ascii_glyph(code as u8) as usize]).1;
        code += 1;
    }
    widths
};

impl Font {
    /// Printable ASCII, the letters of Latin-1 and Latin Extended-A, typographic quotes and dashes
    /// and a few signs, in cells of 8x8 pixels. It is quick to make, since each glyph is made when
    /// it is first used.
    pub fn built_in() -> Self {
        build::<false>()
    }

    /// The glyphs of [`Font::built_in`] without their margins, which fits more text on a line.
    pub fn built_in_proportional() -> Self {
        build::<true>()
    }
}

const fn ascii_glyph(code: u8) -> u8 {
    match code {
        b' '..=b'~' => code - b' ',
        b'\t'..=b'\r' => 0,
        _ => b'?' - b' ',
    }
}

/// The first column and the width of a shape without its margins.
const fn trim([a, b, c, d, e, f, g, h]: Shape) -> (u8, u8) {
    match a | b | c | d | e | f | g | h {
        0 => (0, SPACE_WIDTH),
        inked => {
            let left = inked.trailing_zeros();
            (left as u8, (inked.ilog2() + 1 - left) as u8)
        }
    }
}

fn build<const IS_TRIMMED: bool>() -> Font {
    let mut font = Font::empty(CELL as i32, IS_TRIMMED.into(), Some(INK));
    (font.widest, font.tallest) = (CELL as i32, CELL as i32);
    font.make_image = image::<IS_TRIMMED>;
    font.glyphs.reserve_exact(COUNT);
    shapes::for_each_run(|codes| list(&mut font.glyphs, codes));
    for code in 0..128 {
        let width = if IS_TRIMMED {
            WIDTHS[usize::from(code)]
        } else {
            CELL as u8
        };
        font.ascii[usize::from(code)] = Some(ascii_glyph(code));
        font.advances[usize::from(code)] = i32::from(width) + font.spacing;
    }
    font
}

#[inline(never)]
fn list(glyphs: &mut Vec<Glyph>, codes: Range<u16>) {
    // All are this low, and saying so spares a test for surrogates.
    let character = |code: u16| char::from_u32(u32::from(code) & 0x7FFF).unwrap_or_default();
    glyphs.extend(codes.map(character).map(Glyph::new));
}

fn image<const IS_TRIMMED: bool>(glyph: usize) -> Image {
    let shape = shapes::shape(glyph);
    let (left, width) = if IS_TRIMMED {
        trim(shape)
    } else {
        (0, CELL as u8)
    };
    let mut pixels = vec![TRANSPARENT; usize::from(width) * CELL];
    let mut bits = u64::from_le_bytes(shape) >> left;
    while bits != 0 {
        let bit = bits.trailing_zeros() as usize;
        pixels[bit / CELL * usize::from(width) + bit % CELL] = INK;
        bits &= bits - 1;
    }
    Image::new(width.into(), CELL as u16, pixels).expect("it has that many pixels")
}
