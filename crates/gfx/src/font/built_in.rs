//! The font that needs no file. `built_in.txt` is its drawing, eight glyphs to a band.

use crate::{Font, Image, TRANSPARENT};

const CELL: usize = 8;
/// What follows printable ASCII in the drawing.
const MORE: &str = "¡¢£¥ª«°±²µ·º»¿ÄÅÆÇÉÑÖÜßàáâäåæçèéêëìíîïñòóôö÷ùúûüÿ";
const COUNT: usize = 144;
const INK: u8 = 15;
const SPACE_WIDTH: u32 = 3;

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

impl Font {
    /// Printable ASCII, the accented letters of code page 437 and a few of its signs, in cells of
    /// 8x8 pixels.
    pub fn built_in() -> Self {
        build(0, |_| (0, CELL as u32))
    }

    /// The glyphs of [`Font::built_in`] without their margins, which fits more text on a line.
    pub fn built_in_proportional() -> Self {
        build(1, |used| match used {
            0 => (0, SPACE_WIDTH),
            _ => (
                used.trailing_zeros(),
                used.ilog2() + 1 - used.trailing_zeros(),
            ),
        })
    }
}

/// `columns` picks a glyph's first column and its width, given the columns that have ink.
fn build(spacing: i32, columns: impl Fn(u8) -> (u32, u32)) -> Font {
    let characters = (' '..='~').chain(MORE.chars());
    let glyphs = GLYPHS.iter().zip(characters).map(|(rows, character)| {
        let (left, width) = columns(rows.iter().fold(0, |used, row| used | row));
        let image = Image::from_fn(width as u16, CELL as u16, |at| {
            match rows[at.y as usize] >> left >> at.x & 1 {
                0 => TRANSPARENT,
                _ => INK,
            }
        });
        (character, image)
    });
    Font::new(glyphs, CELL as i32, spacing, Some(INK))
}
