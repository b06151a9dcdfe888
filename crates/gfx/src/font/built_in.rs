//! The font that needs no file. `built_in.txt` is its drawing, eight glyphs to a band.

use super::glyphs::{Font, Glyph};
use crate::image::{Image, TRANSPARENT};
use alloc::vec;

const CELL: usize = 8;
/// What follows printable ASCII in the drawing.
const MORE: &str = "¡¢£¥ª«°±²µ·º»¿ÄÅÆÇÉÑÖÜßàáâäåæçèéêëìíîïñòóôö÷ùúûüÿ";
const COUNT: usize = 144;
const INK: u8 = 15;
const SPACE_WIDTH: u8 = 3;

/// A byte for each row of each glyph, with the leftmost pixel in bit 0.
static GLYPHS: [[u8; CELL]; COUNT] = {
    const PER_BAND: usize = 8;
    // A blank follows each cell, and an empty line each band.
    const LINE: usize = PER_BAND * (CELL + 1);
    const BAND: usize = CELL * LINE + 1;
    let drawing = include_bytes!("built_in.txt");
    let mut glyphs = [[0; CELL]; COUNT];
    let mut pixel = 0;
    while pixel < COUNT * CELL * CELL {
        let (glyph, y, x) = (pixel / (CELL * CELL), pixel / CELL % CELL, pixel % CELL);
        if drawing[glyph / PER_BAND * BAND + y * LINE + glyph % PER_BAND * (CELL + 1) + x] == b'#' {
            glyphs[glyph][y] |= 1 << x;
        }
        pixel += 1;
    }
    glyphs
};

/// The first column and the width of each glyph without its margins.
static TRIMMED: [(u8, u8); COUNT] = {
    let mut trimmed = [(0, SPACE_WIDTH); COUNT];
    let mut glyph = 1;
    while glyph < COUNT {
        let [a, b, c, d, e, f, g, h] = GLYPHS[glyph];
        let inked = a | b | c | d | e | f | g | h;
        let left = inked.trailing_zeros();
        trimmed[glyph] = (left as u8, (inked.ilog2() + 1 - left) as u8);
        glyph += 1;
    }
    trimmed
};

impl Font {
    /// Printable ASCII, the accented letters of code page 437 and a few of its signs, in cells of
    /// 8x8 pixels. It is quick to make, since each glyph is made when it is first used.
    pub fn built_in() -> Self {
        build::<false>()
    }

    /// The glyphs of [`Font::built_in`] without their margins, which fits more text on a line.
    pub fn built_in_proportional() -> Self {
        build::<true>()
    }
}

fn columns<const IS_TRIMMED: bool>(glyph: usize) -> (u8, u8) {
    if IS_TRIMMED {
        TRIMMED[glyph]
    } else {
        (0, CELL as u8)
    }
}

fn build<const IS_TRIMMED: bool>() -> Font {
    let mut font = Font::empty(CELL as i32, IS_TRIMMED.into(), Some(INK));
    (font.widest, font.tallest) = (CELL as i32, CELL as i32);
    font.make_image = image::<IS_TRIMMED>;
    font.glyphs.reserve_exact(COUNT);
    let characters = (b' '..0x7F).map(char::from).chain(MORE.chars());
    font.glyphs.extend(characters.map(|character| Glyph {
        character,
        ..Glyph::default()
    }));
    for code in 0..128 {
        let glyph = match code {
            b' '..=b'~' => code - b' ',
            b'\t'..=b'\r' => 0,
            _ => b'?' - b' ',
        };
        let width = columns::<IS_TRIMMED>(glyph.into()).1;
        font.ascii[usize::from(code)] = Some(glyph);
        font.advances[usize::from(code)] = i32::from(width) + font.spacing;
    }
    font
}

fn image<const IS_TRIMMED: bool>(glyph: usize) -> Image {
    let (left, width) = columns::<IS_TRIMMED>(glyph);
    let mut pixels = vec![TRANSPARENT; usize::from(width) * CELL];
    for (row, &bits) in pixels.chunks_mut(width.into()).zip(&GLYPHS[glyph]) {
        let mut bits = bits >> left;
        while bits != 0 {
            row[bits.trailing_zeros() as usize] = INK;
            bits &= bits - 1;
        }
    }
    Image::new(width.into(), CELL as u16, pixels).expect("it has that many pixels")
}
