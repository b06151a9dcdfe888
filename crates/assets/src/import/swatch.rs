//! Palettes: palette files, and pictures that stand for one.

use super::image;
use crate::picture::{Pixels, Rgb};
use crate::{Error, Result, files, files::Files, palette::Usage};
use std::path::Path;

/// 1 to 256 colours. A true-colour picture gives its own in the order that they are met.
pub fn read(files: &mut Files, path: &Path) -> Result<Vec<Rgb>> {
    if !["png", "pcx", "bmp", "ase", "aseprite"].contains(&files::extension(path).as_str()) {
        let colors = mode13_formats::pal::colors(&files.read(path)?);
        return colors.map_err(|cause| Error::in_file(path, cause));
    }
    let picture = image::read(files, path)?;
    let is_indexed = matches!(picture.pixels, Pixels::Indexed { .. });
    let usage = Usage::of(&[picture], false);
    match usage.colors.len() {
        _ if is_indexed => Ok(usage.declared),
        1..=256 => Ok(usage.colors.iter().map(|&(color, _)| color).collect()),
        count => Err(Error::in_file(
            path,
            format!("it has {count} colours, and a palette has 1 to 256"),
        )),
    }
}
