//! AngelCode's BMFont format: text, XML or binary, with its pages.
//!
//! Ids are Unicode. White is the ink; a font of one colour becomes white.

mod descriptor;
mod glyph;

use super::{Import, image};
use crate::files::{self, Files};
use crate::{Error, Result, picture::Picture};
use descriptor::Descriptor;
pub use descriptor::is_bmfont;
use glyph::{CLEAR, Cell, Glyph, Layout, Page, WHITE};
use mode13_formats::asset::{Asset, Glyphs, Placements};
use mode13_formats::{self as formats, MAX_PIXELS, Place};
use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

/// Reads a font, or of it only `chars`, which are like `32-126,160-255`.
pub fn read(files: &mut Files, path: &Path, chars: Option<&str>) -> Result<Import> {
    let wanted = ranges(chars.unwrap_or("0-0x10FFFF")).map_err(|it| Error::in_file(path, it))?;
    let font = Descriptor::read(&files.read(path)?).map_err(|it| Error::in_file(path, it))?;
    let mut glyphs = cut(files, path, &font, &wanted)?;
    if glyphs.is_empty() {
        let among = chars.map_or(String::new(), |chars| format!(" among \"{chars}\""));
        let cause = format!("the font has no characters{among}");
        return Err(Error::in_file(path, cause));
    }
    let has_ink = whiten(&mut glyphs);
    let layout = Layout::of(&glyphs);
    let cells: Option<Vec<_>> = glyphs.iter().map(|glyph| glyph.cell(&layout)).collect();
    let cells = cells
        .filter(|cells| cells.iter().map(|it| it.pixel_count()).sum::<usize>() <= MAX_PIXELS)
        .ok_or_else(|| Error::in_file(path, too_large()))?;
    let placements = place(&cells, &font, layout.spacing);
    let mut pictures: Vec<_> = glyphs.into_iter().filter_map(Glyph::into_picture).collect();
    pictures.extend(has_ink.then(|| Picture::of_color([u8::MAX; 3])));
    Ok(Import::new(pictures, move |bitmaps| {
        let mut bitmaps = bitmaps.into_iter();
        let glyphs = cells.iter().map(|cell| {
            let visible = (cell.visible.width != 0).then(|| bitmaps.next());
            (cell.character, cell.fill(visible.flatten()))
        });
        let glyphs = Glyphs {
            height: font.line_height,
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
fn place(cells: &[Cell], font: &Descriptor, spacing: i16) -> Placements {
    let id = |cell: &Cell| i64::from(u32::from(cell.character));
    let placements = cells.iter().filter_map(|cell| {
        let pairs = font.kerning.range((id(cell), 0)..(id(cell) + 1, 0));
        let kerning = pairs.filter_map(|(&(_, second), &amount)| {
            let second = cells.binary_search_by_key(&second, id).ok()?;
            (amount != 0).then_some((cells[second].character, amount))
        });
        Some((cell.character, cell.placement(spacing, kerning.collect())?))
    });
    Placements::new(placements.collect())
}

fn too_large() -> String {
    format!("the glyphs are above the limit of {MAX_PIXELS} pixels in all; choose some with chars")
}

/// The glyphs in the order of their characters. Only the pages that they are on are read.
fn cut(
    files: &mut Files,
    path: &Path,
    font: &Descriptor,
    wanted: &[RangeInclusive<u32>],
) -> Result<Vec<Glyph>> {
    let refuse = |place, cause| match place {
        Place::Line(_) => Error::in_file(path, formats::Error { place, cause }),
        Place::Byte(_) => Error::in_file(path, cause),
    };
    let mut chosen = BTreeMap::new();
    for (entry, place) in &font.chars {
        let character = char::from_u32(entry.id);
        let character = character.filter(|_| wanted.iter().any(|it| it.contains(&entry.id)));
        chosen.extend(character.map(|character| (character, (entry, *place))));
    }
    let mut chosen: Vec<_> = chosen.into_iter().collect();
    let areas = chosen.iter().map(|(_, (it, _))| [it.width, it.height]);
    if areas.map(|[w, h]| u64::from(w) * u64::from(h)).sum::<u64>() > MAX_PIXELS as u64 {
        return Err(Error::in_file(path, too_large()));
    }
    chosen.sort_by_key(|(_, (entry, _))| entry.page);
    let mut glyphs = Vec::new();
    for on_page in chosen.chunk_by(|(_, (a, _)), (_, (b, _))| a.page == b.page) {
        let (_, (first, place)) = on_page[0];
        let (name, place) = font.pages.get(&first.page).ok_or_else(|| {
            let (id, page) = (first.id, first.page);
            refuse(
                place,
                format!("char {id} is on page {page}, which is not listed"),
            )
        })?;
        let found = files::find(path, name).or_else(|cause| {
            // People rename a font and its one page, and leave the old name inside.
            let own = path.with_extension("png");
            let own = own.file_name().filter(|_| font.pages.len() == 1);
            own.and_then(|own| files::find(path, &own.to_string_lossy()).ok())
                .ok_or_else(|| refuse(*place, cause))
        })?;
        let page = Page::new(&image::read(files, &found)?);
        for &(character, (it, place)) in on_page {
            glyphs.push(page.cut(character, it, font.packed).ok_or_else(|| {
                let cause = format!(
                    "char {} of {}x{} at {},{} is outside its {}x{} page",
                    it.id, it.width, it.height, it.x, it.y, page.width, page.height
                );
                refuse(place, cause)
            })?);
        }
    }
    glyphs.sort_by_key(|glyph| glyph.character);
    Ok(glyphs)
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

/// The error is a cause.
fn ranges(chars: &str) -> std::result::Result<Vec<RangeInclusive<u32>>, String> {
    let code = |text: &str| {
        let text = text.trim().to_ascii_lowercase();
        match text.strip_prefix("0x").or(text.strip_prefix("u+")) {
            Some(hex) => u32::from_str_radix(hex, 16).ok(),
            None => text.parse().ok(),
        }
    };
    let parts = chars.split(',').map(str::trim).filter(|it| !it.is_empty());
    let ranges = parts.map(|part| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range = code(first)
            .zip(code(last))
            .map(|(first, last)| first..=last);
        range.filter(|range| !range.is_empty()).ok_or_else(|| {
            format!("chars has \"{part}\", but takes codes and rising ranges, like 32-126,169")
        })
    });
    ranges.collect()
}

#[cfg(test)]
mod tests;
