//! Single pictures: PNG, PCX, BMP, and the first frame of an Aseprite file.

use super::aseprite;
use crate::picture::{Picture, Pixels, Rgba};
use crate::{Error, Result, files::Files};
use mode13_formats::{self as formats, Image, bmp, pcx};
use png::{BitDepth, ColorType, Transformations};
use std::{io::Cursor, path::Path};

/// Deflate cannot shrink anything by more than this.
const BEST_COMPRESSION: usize = 1032;

/// Reads a picture of any kind, whatever its extension says.
pub fn read(files: &mut Files, path: &Path) -> Result<Picture> {
    decode(path, &files.read(path)?, Image::decode)
}

/// Like [`read`], but a CGA or EGA PCX has the bytes of its header for colours, as other programs
/// report it, and not those that it showed.
pub fn read_as_stored(files: &mut Files, path: &Path) -> Result<Picture> {
    decode(path, &files.read(path)?, |file| match pcx::is_pcx(file) {
        true => pcx::decode_as_stored(file),
        false => bmp::decode(file),
    })
}

fn decode(
    path: &Path,
    file: &[u8],
    dos_image: fn(&[u8]) -> formats::Result<Image>,
) -> Result<Picture> {
    let picture = if file.starts_with(b"\x89PNG") {
        png(file)
    } else if aseprite::is_aseprite(file) {
        aseprite::first_frame(file)
    } else if pcx::is_pcx(file) || bmp::is_bmp(file) {
        dos_image(file).map(Picture::from)
    } else {
        return Err(Error::in_file(path, why_unknown(file)));
    };
    picture.map_err(|error| Error::in_file(path, error))
}

fn why_unknown(file: &[u8]) -> String {
    let kind = match file {
        [] => return "the file is empty".into(),
        _ if file.starts_with(b"version https://git-lfs") => {
            return "this is a Git LFS pointer, not the image; run `git lfs pull`".into();
        }
        [0xFF, 0xD8, 0xFF, ..] => "a JPEG image",
        [b'G', b'I', b'F', b'8', ..] => "a GIF image",
        [b'8', b'B', b'P', b'S', ..] => "a Photoshop image",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "a TIFF image",
        _ if file.get(8..12) == Some(b"WEBP") => "a WebP image",
        _ => "not a PNG, PCX, BMP or Aseprite image",
    };
    format!("this is {kind}; save it as PNG")
}

fn png(file: &[u8]) -> formats::Result<Picture> {
    let mut cursor = Cursor::new(file);
    png_from(&mut cursor).map_err(|cause| {
        let offset = cursor.position() as usize;
        match cause.downcast_ref() {
            Some(png::DecodingError::IoError(_)) => {
                formats::Error::at_byte(offset, "the file ends before the last row of pixels")
            }
            _ => formats::Error::at_byte(offset, cause.to_string()),
        }
    })
}

fn png_from(file: &mut Cursor<&[u8]>) -> std::result::Result<Picture, Box<dyn std::error::Error>> {
    let file_bytes = file.get_ref().len();
    let mut decoder = png::Decoder::new(file);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let (width, height) = Picture::checked_size(header.width, header.height)?;
    if header.raw_bytes() / BEST_COMPRESSION > file_bytes {
        return Err(format!("the file is too short to hold {width}x{height} pixels").into());
    }
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info()?;
    let mut rows = vec![
        0;
        reader
            .output_buffer_size()
            .ok_or("the image is too large")?
    ];
    let frame = reader.next_frame(&mut rows)?;
    if (frame.width, frame.height) != (width.into(), height.into()) {
        return Err("the first frame does not fill the image".into());
    }
    let pixels = match frame.color_type {
        ColorType::Rgba => Pixels::Rgba(rows.as_chunks().0.to_vec()),
        ColorType::Rgb => to_rgba(&rows, |[red, green, blue]| [red, green, blue, u8::MAX]),
        ColorType::GrayscaleAlpha => to_rgba(&rows, |[grey, alpha]| [grey, grey, grey, alpha]),
        ColorType::Grayscale => to_rgba(&rows, |[grey]| [grey, grey, grey, u8::MAX]),
        ColorType::Indexed => {
            let info = reader.info();
            let palette = info.palette.as_deref().ok_or("the palette is missing")?;
            let alphas = info.trns.iter().flat_map(|it| it.iter().copied());
            let colors = palette.as_chunks().0.iter().take(256);
            let colors = colors.zip(alphas.chain(std::iter::repeat(u8::MAX)));
            Pixels::Indexed {
                indices: unpack(rows, &frame),
                colors: colors.map(|(&[r, g, b], alpha)| [r, g, b, alpha]).collect(),
                has_alpha: info.trns.is_some(),
            }
        }
    };
    Ok(Picture {
        width,
        height,
        pixels,
    })
}

fn to_rgba<const N: usize>(rows: &[u8], widen: fn([u8; N]) -> Rgba) -> Pixels {
    Pixels::Rgba(rows.as_chunks().0.iter().map(|&it| widen(it)).collect())
}

/// A byte for each index.
fn unpack(rows: Vec<u8>, frame: &png::OutputInfo) -> Vec<u8> {
    if frame.bit_depth == BitDepth::Eight {
        return rows;
    }
    let (bits, width) = (frame.bit_depth as usize, frame.width as usize);
    let mut indices = Vec::with_capacity(width * frame.height as usize);
    for row in rows.chunks(frame.line_size) {
        indices.extend((0..width).map(|x| row[x * bits / 8] << (x * bits % 8) >> (8 - bits)));
    }
    indices
}

#[cfg(test)]
mod tests;
