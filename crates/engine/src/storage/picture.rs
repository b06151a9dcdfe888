//! Screenshots.

use super::error::{ErrorKind, Result};
use super::file::SafeFile;
use alloc::{format, string::String, string::ToString, vec::Vec};
use ia32_dos_rt::cp437;
use mode13_formats::{bmp, pcx};
use mode13_gfx::{Palette, Surface};
use mode13_platform::{Canvas, Session};

/// Saves a surface as BMP if the path ends in `.BMP`, and otherwise as PCX.
pub fn save_picture(path: &str, surface: &Surface, palette: &Palette) -> Result {
    let is_bmp = path.to_ascii_uppercase().ends_with(".BMP");
    let encode = if is_bmp { bmp::encode } else { pcx::encode };
    save_with(encode, path, surface, palette)
}

type Encoder = fn(u16, u16, &[u8], &mode13_formats::Palette) -> Vec<u8>;

fn save_with(encode: Encoder, path: &str, surface: &Surface, palette: &Palette) -> Result {
    if surface.bounds().is_empty() {
        return Err(ErrorKind::Value.in_file(path, "the picture is empty"));
    }
    let (width, height) = (surface.width() as u16, surface.height() as u16);
    SafeFile::new(path).save(&encode(width, height, surface.pixels(), palette.colors()))
}

/// Returns the name that it chose.
pub(crate) fn save_screenshot(canvas: &Canvas, palette: &Palette) -> Result<String> {
    let is_text = matches!(canvas, Canvas::Cells(..));
    let extension = if is_text { "TXT" } else { "PCX" };
    let mut names = (1..=9999).map(|number| format!("SHOT{number:04}.{extension}"));
    let path = names.find(|name| Session::current().stored.exists(name) != Ok(true));
    let path = path.ok_or_else(|| ErrorKind::Disk.in_file("SHOT9999", "every name is taken"))?;
    match canvas {
        Canvas::Pixels(surface, _) => save_with(pcx::encode, &path, surface, palette)?,
        Canvas::Cells(cells, _) => {
            let text = cells.to_string().replace('\n', "\r\n");
            let bytes = text
                .chars()
                .map(|character| cp437::encode(character).unwrap_or(b'?'));
            SafeFile::new(&path).save(&bytes.collect::<Vec<_>>())?;
        }
    }
    Ok(path)
}
