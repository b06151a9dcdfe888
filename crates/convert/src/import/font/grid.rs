//! Fonts that are drawn as a grid of letters in a picture.

use super::glyph::{CLEAR, Glyph};
use super::{Typeface, chars::Chars};
use crate::picture::{MIN_ALPHA, Picture, Rgba};
use crate::{Error, Result, options::Options};
use ia32_dos_rt::cp437;
use mode13_formats::manifest::Grid;
use mode13_gfx::Rect;
use std::collections::{BTreeMap, HashMap};

pub fn read(picture: Picture, options: &Options, chars: &Chars) -> Result<Typeface> {
    let side = |name| options.number(name, 1..=1024, 1);
    let (Some(width), Some(height)) = (side("width")?, side("height")?) else {
        return Err(Error::new(
            "a grid of letters needs the \"width\" and \"height\" of a cell",
        ));
    };
    let grid = Grid {
        margin: options.number("margin", 0..=1024, 1)?,
        spacing: options.number("spacing", 0..=1024, 1)?,
        ..Grid::default()
    };
    let sheet = [picture.width, picture.height];
    let pixels = ink(picture, options)?;
    let cut = |area: Rect| {
        area.copy_from(&pixels, sheet[0].into(), sheet[1].into())
            .unwrap_or_default()
    };
    // Only the padding can be empty: a blank cell is a character too.
    let is_padding = |area: Rect| {
        (area.width, area.height) != (width.into(), height.into())
            && cut(area).iter().all(|&it| it == CLEAR)
    };
    let cells = grid.cut([Some(width), Some(height)], sheet, &is_padding);
    let cells = cells.map_err(|cause| Error::new(format!("the grid {cause}")))?;

    let is_blank = |at: usize| cut(cells[at]).iter().all(|&it| it == CLEAR);
    let order: Vec<_> = match (chars.is_given(), cells.len()) {
        (true, count) => chars.in_order().take(count + 1).collect(),
        // A whole table has the space in its place, and any other grid starts with it.
        (false, 128 | 256) if is_blank(32) && !is_blank(33) => {
            (0..=255).map(cp437::decode_glyph).collect()
        }
        (false, _) if is_blank(0) => (32..=255).map(cp437::decode_glyph).collect(),
        (false, _) => {
            return Err(Error::new(
                "the first cell is not a space, so give the order of the characters, as in letters=\"ABC\"",
            ));
        }
    };
    let drawn = (0..cells.len())
        .rfind(|&at| !is_blank(at))
        .map_or(0, |last| last + 1);
    if chars.is_given() && order.len() > cells.len() {
        return Err(Error::new(format!(
            "more characters are named than the grid's {} cells",
            cells.len()
        )));
    }
    if drawn > order.len() {
        let named = order.len();
        return Err(Error::new(format!(
            "{drawn} cells are drawn, but {named} characters named; in \"letters\", a space skips a cell"
        )));
    }
    let cell = Rect::new(0, 0, width.into(), height.into());
    let mut glyphs = BTreeMap::from([(' ', Glyph::new(' ', width as i16, Rect::default(), &[]))]);
    for (&character, &area) in order.iter().zip(&cells) {
        let glyph = Glyph::new(character, width as i16, cell, &cut(area));
        let is_wanted = character != ' ' && (chars.is_given() || !glyph.pixels.is_empty());
        if is_wanted && glyphs.insert(character, glyph).is_some() {
            return Err(Error::new(format!("\"{character}\" is named twice")));
        }
    }
    if options.switch("proportional")? == Some(true) {
        let (gap, space) = (height.div_ceil(12) as i16, width.div_ceil(2) as i16);
        glyphs
            .values_mut()
            .for_each(|glyph| glyph.tighten(gap, space));
    }
    Ok(Typeface {
        glyphs: glyphs.into_values().collect(),
        line_height: height,
        kerning: BTreeMap::new(),
    })
}

/// Each pixel, opaque or [`CLEAR`]. If none is transparent, the commonest colour is the paper.
fn ink(picture: Picture, options: &Options) -> Result<Vec<Rgba>> {
    let mut pixels = picture
        .with_transparent(options.color("transparent")?)
        .to_rgba();
    let mut counts = HashMap::new();
    pixels
        .iter()
        .for_each(|&pixel| *counts.entry(pixel).or_insert(0) += 1);
    let is_opaque = counts.keys().all(|color: &Rgba| color[3] >= MIN_ALPHA);
    let paper = counts
        .into_iter()
        .max_by_key(|&(color, count)| (count, color));
    let paper = paper.filter(|_| is_opaque).map(|(color, _)| color);
    for pixel in &mut pixels {
        let is_clear = pixel[3] < MIN_ALPHA || Some(*pixel) == paper;
        *pixel = if is_clear {
            CLEAR
        } else {
            [pixel[0], pixel[1], pixel[2], u8::MAX]
        };
    }
    Ok(pixels)
}
