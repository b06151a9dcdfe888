//! PNG, still or animated.

use super::frames::{Canvas, Disposal, Outcome, decoding};
use crate::import::aseprite::Animated;
use crate::picture::{Picture, Pixels, Rgba};
use mode13_formats as formats;
use png::{BitDepth, BlendOp, ColorType, DisposeOp, Transformations};
use std::io::Cursor;

/// Deflate cannot shrink anything by more than this.
const BEST_COMPRESSION: usize = 1032;

type Reader<'a, 'file> = png::Reader<&'a mut Cursor<&'file [u8]>>;

pub fn is_png(file: &[u8]) -> bool {
    file.starts_with(b"\x89PNG")
}

pub fn is_animated(file: &[u8]) -> bool {
    let control = |reader: Reader| reader.info().animation_control;
    let control = open(&mut Cursor::new(file)).ok().and_then(control);
    control.is_some_and(|it| it.num_frames > 1)
}

pub fn decode(file: &[u8]) -> formats::Result<Picture> {
    decoding(file, |file| {
        let mut reader = open(file)?;
        let picture = next_frame(&mut reader)?;
        if (picture.width.into(), picture.height.into()) != reader.info().size() {
            return Err("the first frame does not fill the image".into());
        }
        Ok(picture)
    })
}

pub fn frames(file: &[u8]) -> formats::Result<Animated> {
    decoding(file, |file| {
        let mut reader = open(file)?;
        let (width, height) = reader.info().size();
        let control = reader.info().animation_control.ok_or("it has no frames")?;
        let mut canvas = Canvas::new(width, height)?;
        // The still picture need not be one of the frames.
        if reader.info().frame_control.is_none() {
            next_frame(&mut reader)?;
        }
        for _ in 0..control.num_frames {
            let picture = next_frame(&mut reader)?;
            let frame = reader.info().frame_control.ok_or("a frame has no place")?;
            let per_second = if frame.delay_den == 0 {
                100
            } else {
                frame.delay_den
            };
            let disposal = match frame.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Undo,
            };
            let ms = u32::from(frame.delay_num) * 1000 / u32::from(per_second);
            let corner = (frame.x_offset, frame.y_offset);
            canvas.add(
                &picture,
                corner,
                frame.blend_op == BlendOp::Over,
                disposal,
                ms,
            )?;
        }
        Ok(canvas.finish(Some(control.num_plays).filter(|&plays| plays != 0)))
    })
}

fn open<'a, 'file>(file: &'a mut Cursor<&'file [u8]>) -> Outcome<Reader<'a, 'file>> {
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
    Ok(decoder.read_info()?)
}

fn next_frame(reader: &mut Reader) -> Outcome<Picture> {
    let mut rows = vec![
        0;
        reader
            .output_buffer_size()
            .ok_or("the image is too large")?
    ];
    let frame = reader.next_frame(&mut rows)?;
    let (width, height) = Picture::checked_size(frame.width, frame.height)?;
    rows.truncate(frame.buffer_size());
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
