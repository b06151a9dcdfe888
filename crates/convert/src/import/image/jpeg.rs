//! JPEG, turned upright as its camera says.

use super::frames::decoding;
use crate::picture::Picture;
use mode13_formats::{self as formats, MAX_PIXELS};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

/// A photograph may be larger than any other picture, as it is going to be resized.
const MAX_PHOTO_PIXELS: usize = 4 * MAX_PIXELS;

pub fn is_jpeg(file: &[u8]) -> bool {
    file.starts_with(&[0xFF, 0xD8, 0xFF])
}

pub fn decode(file: &[u8]) -> formats::Result<Picture> {
    decoding(file, |file| {
        let options = DecoderOptions::default().set_strict_mode(false);
        let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(file, options);
        decoder.decode_headers()?;
        // Stray bytes among the headers do no harm, but a file that is cut short would end in grey.
        decoder.set_options(options.set_strict_mode(true));
        let (width, height) = decoder
            .info()
            .map(|it| (it.width, it.height))
            .ok_or("it has no size")?;
        if !(1..=MAX_PHOTO_PIXELS).contains(&(usize::from(width) * usize::from(height))) {
            return Err(format!("{width}x{height} is not 1 to {MAX_PHOTO_PIXELS} pixels").into());
        }
        let rgb = decoder.decode()?;
        let pixels = rgb
            .as_chunks()
            .0
            .iter()
            .map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
        let picture = Picture::from_rgba(width, height, pixels.collect());
        if picture.pixel_count() * 3 != rgb.len() {
            return Err("its colours are of an unknown kind; save it as PNG".into());
        }
        Ok(match decoder.exif().and_then(|exif| orientation(exif)) {
            Some(orientation @ 2..=8) => upright(&picture, orientation),
            _ => picture,
        })
    })
}

fn orientation(exif: &[u8]) -> Option<u32> {
    let exif = exif::Reader::new().read_raw(exif.into()).ok()?;
    exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?
        .value
        .get_uint(0)
}

fn upright(stored: &Picture, orientation: u32) -> Picture {
    let (width, height, is_sideways) = (stored.width, stored.height, orientation >= 5);
    let size = if is_sideways {
        (height, width)
    } else {
        (width, height)
    };
    stored.sampled(size, |x, y| {
        let (x, y) = if is_sideways { (y, x) } else { (x, y) };
        let along = |at: usize, side: u16, is_reversed: bool| {
            if is_reversed {
                usize::from(side) - 1 - at
            } else {
                at
            }
        };
        (
            along(x, width, matches!(orientation, 2 | 3 | 7 | 8)),
            along(y, height, matches!(orientation, 3 | 4 | 6 | 7)),
        )
    })
}
