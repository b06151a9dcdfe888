//! The shapes of the built-in font. Most accented letters are a drawn letter and a mark.
//!
//! `built_in.txt` is the drawing, eight cells to a band: printable ASCII, [`DRAWN`], and the marks.

use core::ops::Range;

pub const CELL: usize = 8;
/// A byte for each row, with the leftmost pixel in bit 0.
pub type Shape = [u8; CELL];

const ASCII: usize = 95;
/// The signs in the order of their codes, and then the letters that are not composed.
const DRAWN: &str = "¡¢£¥ª«°±²µ·º»¿–—‘’‚“”„…‹›€ÄÅÆÇÑÖ×ÜÞßæìíîïðñ÷þďĥĲĳĸłŉŊŋŒœſ";
const SIGN_COUNT: usize = 26;
/// How many signs come before [`LETTERS`].
const LOW_SIGNS: usize = 14;
/// The letters of Latin-1 and Latin Extended-A.
const LETTERS: Range<u16> = 0xC0..0x180;

/// For each mark of the drawing, the letters that have it and what they are made from.
const COMPOSED: [(&str, &str); 23] = [
    ("ı", "i"),
    ("ÀÈÌÒÙàèòù", "AEIOUaeou"),
    ("ÁÉÍÓÚÝĆĹŃŔŚŹáéóúýćģĺńŕśź", "AEIOUYCLÑRSZaeouycglnrsz"),
    ("ÂÊÎÔÛĈĜĤĴŜŴŶâêôûĉĝĵŝŵŷ", "AEIOUCGHJSWYaeoucgjswy"),
    ("ÃÕĨŨãõĩũ", "AOIUaoíu"),
    ("ËÏŸäëöüÿ", "EIYaeouy"),
    ("ĀĒĪŌŪāēīōū", "AEIOUaeiou"),
    ("ĂĔĞĬŎŬăĕğĭŏŭ", "AEGIOUaegíou"),
    ("ĊĖĠİŻċėġż", "CEGIZcegz"),
    ("Ůåů", "Uau"),
    ("ČĎĚŇŘŠŤŽčěňřšž", "CDEÑRSTZcenrsz"),
    ("ŐŰőű", "OUou"),
    ("", ""),
    ("ĢĶĻŅŖŞŢçķļņŗşţ", "GKLNRSTcklnrst"),
    ("ĄĘĮŲąęįų", "AEIUaeiu"),
    ("Ľľť", "Llt"),
    ("ÐĐ", "DD"),
    ("Ħħ", "Hh"),
    ("đ", "d"),
    ("Ŧŧ", "Tt"),
    ("Ł", "L"),
    ("Ŀŀ", "Ll"),
    ("Øø", "Oo"),
];
/// This mark is blank. Those before it take the top two rows, and the rest lie over the letter.
const NO_MARK: u8 = 12;

const DRAWN_CODES: [u16; 57] = codes(DRAWN);
const FIRST_MARK: usize = ASCII + DRAWN_CODES.len();

static SIGNS: [u16; SIGN_COUNT] = *DRAWN_CODES.first_chunk().unwrap();

pub static CELLS: [Shape; FIRST_MARK + COMPOSED.len()] = {
    const PER_BAND: usize = 8;
    // A blank follows each cell, and an empty line each band.
    const LINE: usize = PER_BAND * (CELL + 1);
    const BAND: usize = CELL * LINE + 1;
    let drawing = include_bytes!("built_in.txt");
    let mut cells = [[0; CELL]; _];
    let mut pixel = 0;
    while pixel < cells.len() * CELL * CELL {
        let (cell, y, x) = (pixel / (CELL * CELL), pixel / CELL % CELL, pixel % CELL);
        if drawing[cell / PER_BAND * BAND + y * LINE + cell % PER_BAND * (CELL + 1) + x] == b'#' {
            cells[cell][y] |= 1 << x;
        }
        pixel += 1;
    }
    cells
};

/// The cell and the mark of each of [`LETTERS`].
static RECIPES: [(u8, u8); (LETTERS.end - LETTERS.start) as usize] = {
    let mut recipes = [(0, NO_MARK); _];
    let mut index = SIGN_COUNT;
    while index < DRAWN_CODES.len() {
        recipes[(DRAWN_CODES[index] - LETTERS.start) as usize].0 = (ASCII + index) as u8;
        index += 1;
    }
    let mut mark = 0;
    while mark < COMPOSED.len() {
        let (letters, bases) = (codes::<32>(COMPOSED[mark].0), codes::<32>(COMPOSED[mark].1));
        let mut index = 0;
        while letters[index] != 0 {
            let cell = match bases[index].checked_sub(LETTERS.start) {
                Some(letter) => recipes[letter as usize].0,
                None => bases[index] as u8 - b' ',
            };
            recipes[(letters[index] - LETTERS.start) as usize] = (cell, mark as u8);
            index += 1;
        }
        mark += 1;
    }
    recipes
};

/// The characters of `text`, and then zeros. `chars` cannot run at compile time.
const fn codes<const N: usize>(text: &str) -> [u16; N] {
    let (mut codes, mut count, mut rest) = ([0; N], 0, text.as_bytes());
    while let [byte, later @ ..] = rest {
        let bits = (*byte & 0x7F >> byte.leading_ones()) as u16;
        count += (byte.leading_ones() != 1) as usize;
        (codes[count - 1], rest) = (codes[count - 1] << 6 | bits, later);
    }
    codes
}

pub const COUNT: usize = ASCII + SIGN_COUNT + RECIPES.len();

/// Calls `visit` with each run of codes that have glyphs, in the order of the glyphs.
#[inline]
pub fn for_each_run(mut visit: impl FnMut(Range<u16>)) {
    visit(0x20..0x7F);
    for (index, &sign) in SIGNS.iter().enumerate() {
        if index == LOW_SIGNS {
            visit(LETTERS);
        }
        visit(sign..sign + 1);
    }
}

/// The shape of a glyph.
pub fn shape(glyph: usize) -> Shape {
    let (cell, mark) = match glyph.checked_sub(ASCII + LOW_SIGNS) {
        None => (glyph as u8, NO_MARK),
        Some(letter) if letter < RECIPES.len() => RECIPES[letter],
        Some(_) => ((glyph - RECIPES.len()) as u8, NO_MARK),
    };
    let mut rows = CELLS[usize::from(cell)];
    if mark < NO_MARK {
        // A capital gives up its third and fifth rows to make room.
        if (cell + b' ').is_ascii_uppercase() {
            [rows[2], rows[3], rows[4]] = [rows[0], rows[1], rows[3]];
        }
        [rows[0], rows[1]] = [0, 0];
    }
    let mark = CELLS[FIRST_MARK + usize::from(mark)];
    (u64::from_ne_bytes(rows) | u64::from_ne_bytes(mark)).to_ne_bytes()
}
