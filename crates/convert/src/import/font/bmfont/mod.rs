//! AngelCode's BMFont format: text, XML or binary, with its pages.

mod descriptor;

use super::chars::Chars;
use super::glyph::{CLEAR, Glyph, WHITE};
use super::{Typeface, too_large};
use crate::files::{self, Files};
use crate::picture::{MIN_ALPHA, Picture, Rgba};
use crate::{Error, Result, import::image};
use bmfont_rs::{Char, Chnl};
use descriptor::Descriptor;
pub use descriptor::is_bmfont;
use mode13_formats::{self as formats, MAX_PIXELS, Place};
use mode13_gfx::Rect;
use std::{collections::BTreeMap, path::Path};

pub fn read(files: &mut Files, path: &Path, file: &[u8], wanted: &Chars) -> Result<Typeface> {
    let font = Descriptor::read(file).map_err(|it| Error::in_file(path, it))?;
    let character = |id: i64| char::from_u32(id.try_into().ok()?);
    let pairs = font.kerning.iter();
    let pairs = pairs.filter_map(|(&(first, second), &amount)| {
        Some(((character(first)?, character(second)?), amount))
    });
    Ok(Typeface {
        glyphs: cut(files, path, &font, wanted)?,
        line_height: font.line_height,
        kerning: pairs.collect(),
    })
}

/// Only the pages that the glyphs are on are read.
fn cut(files: &mut Files, path: &Path, font: &Descriptor, wanted: &Chars) -> Result<Vec<Glyph>> {
    let refuse = |place, cause| match place {
        Place::Line(_) => Error::in_file(path, formats::Error { place, cause }),
        Place::Byte(_) => Error::in_file(path, cause),
    };
    let mut chosen = BTreeMap::new();
    for (entry, place) in &font.chars {
        let character = char::from_u32(entry.id);
        let character = character.filter(|&it| wanted.allows(it));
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
    Ok(glyphs)
}

struct Page {
    width: u16,
    height: u16,
    pixels: Vec<Rgba>,
    has_alpha: bool,
}

impl Page {
    fn new(picture: &Picture) -> Self {
        let pixels = picture.to_rgba();
        Self {
            width: picture.width,
            height: picture.height,
            has_alpha: pixels.iter().any(|pixel| pixel[3] < MIN_ALPHA),
            pixels,
        }
    }

    /// `None` if the glyph is not inside the page.
    fn cut(&self, character: char, entry: &Char, packed: bool) -> Option<Glyph> {
        let area = match entry.width.min(entry.height) {
            0 => Rect::default(),
            _ => Rect::new(
                entry.x.into(),
                entry.y.into(),
                entry.width.into(),
                entry.height.into(),
            ),
        };
        let mut pixels = area.copy_from(&self.pixels, self.width.into(), self.height.into())?;
        let channels = [Chnl::RED, Chnl::GREEN, Chnl::BLUE, Chnl::ALPHA];
        let channel = channels.iter().position(|&it| packed && it == entry.chnl);
        for pixel in &mut pixels {
            let [red, green, blue, alpha] = *pixel;
            let (coverage, color) = match channel {
                Some(channel) => (pixel[channel], WHITE),
                None if self.has_alpha => (alpha, [red, green, blue, u8::MAX]),
                None => (red.max(green).max(blue), WHITE),
            };
            *pixel = if coverage < MIN_ALPHA { CLEAR } else { color };
        }
        let placed = Rect::new(
            entry.xoffset.into(),
            entry.yoffset.into(),
            area.width,
            area.height,
        );
        Some(Glyph::new(character, entry.xadvance, placed, &pixels))
    }
}

#[cfg(test)]
mod tests;
