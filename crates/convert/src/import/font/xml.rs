//! The XML fonts that DOS also reads loose.

use crate::files::{self, Files};
use crate::import::{Import, image};
use crate::picture::{Picture, Pixels};
use crate::{Error, Result};
use mode13_formats::asset::{Asset, Glyphs};
use std::path::Path;

pub fn read(files: &mut Files, path: &Path) -> Result<Import> {
    let font = mode13_formats::font::decode(&files.read(path)?);
    let font = font.map_err(|cause| Error::in_file(path, cause))?;
    let sheet = files::find(path, &font.image).map_err(|it| Error::at_line(path, font.line, it))?;
    let sheet = image::read(files, &sheet)?;
    // The ink is painted with the sheet, so that it follows wherever its colour goes.
    let mut ink = Picture::of_color([u8::MAX; 3]);
    if let Pixels::Indexed {
        colors, has_alpha, ..
    } = &sheet.pixels
    {
        ink.pixels = Pixels::Indexed {
            indices: vec![font.replace_color.unwrap_or(0)],
            colors: colors.clone(),
            has_alpha: *has_alpha,
        };
    }
    let has_ink = font.replace_color.is_some();
    let pictures = [sheet].into_iter().chain(has_ink.then_some(ink));
    let path = path.to_owned();
    Ok(Import::new(pictures.collect(), move |bitmaps| {
        let glyphs = Glyphs::cut(&font, bitmaps[0].view());
        let glyphs = Glyphs {
            ink: bitmaps.get(1).map(|ink| ink.pixels[0]),
            ..glyphs.map_err(|cause| Error::in_file(&path, cause))?
        };
        Ok(vec![Asset::Font(glyphs).into()])
    }))
}
