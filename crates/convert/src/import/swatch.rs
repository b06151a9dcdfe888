//! Palettes: palette files, and pictures that stand for one.

use super::image;
use crate::picture::{Pixels, Rgb};
use crate::{Error, Result, files, files::Files, palette::Usage};
use std::path::Path;

/// 1 to 256 colours. A true-colour picture gives its own in the order that they are met.
pub fn read(files: &mut Files, path: &Path) -> Result<Vec<Rgb>> {
    if !["png", "gif", "jpg", "jpeg", "pcx", "bmp", "ase", "aseprite"]
        .contains(&files::extension(path).as_str())
    {
        let colors = mode13_formats::pal::colors(&files.read(path)?);
        return colors.map_err(|cause| Error::in_file(path, cause));
    }
    let picture = image::read(files, path)?;
    if let Pixels::Indexed { colors, .. } = &picture.pixels {
        let mut palette: Vec<_> = colors.iter().map(|&[color @ .., _]| color).collect();
        // Entry 0 fills the empty screen, which is no place for a colour key.
        if let [[.., 0], ..] = colors[..] {
            palette[0] = [0; 3];
        }
        return Ok(palette);
    }
    let usage = Usage::of(&[picture], false);
    match usage.colors.len() {
        1..=256 => Ok(usage.colors.iter().map(|&(color, _)| color).collect()),
        count => Err(Error::in_file(
            path,
            format!("it has {count} colours, and a palette has 1 to 256"),
        )),
    }
}
