//! Fonts. Characters are Unicode. White is the ink, and a font of one colour becomes white.

mod bmfont;
mod chars;
mod glyph;
mod grid;
mod kerning;
mod outline;
mod scalable;
mod xml;

pub use scalable::{describe, is_scalable};

use super::{Import, image};
use crate::{Error, Result, files::Files, options::Options, picture::Picture, sniff};
use chars::Chars;
use glyph::{CLEAR, Cell, Glyph, Layout, WHITE};
use mode13_formats::asset::{Asset, Glyphs, Placements};
use mode13_formats::{MAX_PIXELS, manifest::Kind, pcx, text};
use std::{collections::BTreeMap, path::Path};

/// A font as its file has it.
struct Typeface {
    glyphs: Vec<Glyph>,
    line_height: u16,
    kerning: BTreeMap<(char, char), i16>,
}

pub fn read(files: &mut Files, path: &Path, options: &Options) -> Result<Import> {
    let file = files.read(path)?;
    let in_file = |cause| Error::in_file(path, cause);
    let is_picture = image::is_picture(&file) && !bmfont::is_bmfont(&file) || pcx::is_pcx(&file);
    if !is_picture && !is_scalable(&file) && !bmfont::is_bmfont(&file) {
        return match text::decode_any_size(&file).is_ok_and(|it| it.trim_start().starts_with('<')) {
            true => xml::read(files, path),
            false => Err(sniff::unreadable(path, &file, Some(Kind::Font))),
        };
    }
    let chars = Chars::of(options)?;
    let mut font = if is_scalable(&file) {
        scalable::read(&file, options.number("size", 4..=255, 1)?, &chars).map_err(in_file)?
    } else if bmfont::is_bmfont(&file) {
        bmfont::read(files, path, &file, &chars)?
    } else {
        grid::read(image::decode(path, &file)?, options, &chars)?
    };
    font.glyphs.sort_by_key(|glyph| glyph.character);
    chars
        .check(&font.glyphs)
        .and_then(|()| import(font))
        .map_err(in_file)
}

/// The error is a cause.
fn import(font: Typeface) -> std::result::Result<Import, String> {
    let Typeface {
        mut glyphs,
        line_height,
        kerning,
    } = font;
    let has_ink = whiten(&mut glyphs);
    let layout = Layout::of(&glyphs);
    let cells: Option<Vec<_>> = glyphs.iter().map(|glyph| glyph.cell(&layout)).collect();
    let cells = cells
        .filter(|cells| cells.iter().map(|it| it.pixel_count()).sum::<usize>() <= MAX_PIXELS)
        .ok_or_else(too_large)?;
    let placements = place(&cells, &kerning, layout.spacing);
    let mut pictures: Vec<_> = glyphs.into_iter().filter_map(Glyph::into_picture).collect();
    pictures.extend(has_ink.then(|| Picture::of_color([u8::MAX; 3])));
    Ok(Import::new(pictures, move |bitmaps| {
        let mut bitmaps = bitmaps.into_iter();
        let glyphs = cells.iter().map(|cell| {
            let visible = (cell.visible.width != 0).then(|| bitmaps.next());
            (cell.character, cell.fill(visible.flatten()))
        });
        let glyphs = Glyphs {
            height: line_height,
            spacing: layout.spacing,
            glyphs: glyphs.collect(),
            ink: bitmaps.next().map(|white| white.pixels[0]),
            is_cp437: false,
            placements,
        };
        Ok(vec![Asset::Font(glyphs).into()])
    }))
}

/// Keeps the kerning between the characters that the font has.
fn place(cells: &[Cell], kerning: &BTreeMap<(char, char), i16>, spacing: i16) -> Placements {
    let placements = cells.iter().filter_map(|cell| {
        let pairs = kerning.range((cell.character, char::MIN)..=(cell.character, char::MAX));
        let pairs = pairs.map(|(&(_, second), &amount)| (second, amount));
        let has = |character| {
            cells
                .binary_search_by_key(&character, |it| it.character)
                .is_ok()
        };
        let pairs = pairs.filter(|&(second, amount)| amount != 0 && has(second));
        Some((cell.character, cell.placement(spacing, pairs.collect())?))
    });
    Placements::new(placements.collect())
}

fn too_large() -> String {
    format!("the glyphs are above the limit of {MAX_PIXELS} pixels in all; choose some with chars")
}

/// Makes a font of one colour white, which is the ink. Returns whether any of the font is.
fn whiten(glyphs: &mut [Glyph]) -> bool {
    let pixels = glyphs.iter().flat_map(|glyph| &glyph.pixels);
    let mut visible = pixels.filter(|&&pixel| pixel != CLEAR);
    let first = visible.clone().next();
    if visible.clone().any(|pixel| Some(pixel) != first) {
        return visible.any(|&pixel| pixel == WHITE);
    }
    let pixels = glyphs.iter_mut().flat_map(|glyph| &mut glyph.pixels);
    pixels.filter(|it| **it != CLEAR).for_each(|it| *it = WHITE);
    true
}
