//! Turns files into what the drawing and mixing code takes.

use super::files::Files;
use crate::{Error, Result, Tune};
use alloc::{format, rc::Rc, vec::Vec};
use ia32_dos_rt::cp437;
use mode13_audio::{Channels, Samples, Sound};
use mode13_formats::{self as formats, manifest, manifest::PlayType};
use mode13_gfx::{Font, Frame, Image, Palette, Playback, Point, Rect, Sprite};

/// Something to draw, with the colours that its file holds.
pub(super) struct Colored<T> {
    pub item: Rc<T>,
    pub palette: Rc<Palette>,
}

pub(super) fn image(files: Files, path: &str) -> Result<Colored<Image>> {
    let decoded = files.decode(path, formats::pcx::decode)?;
    let formats::Pixels::Indexed(pixels) = decoded.pixels else {
        let cause = "the image is in true colour; save it with a palette of up to 256 colours";
        return Err(Error::in_file(path, cause));
    };
    let image = Image::new(decoded.width, decoded.height, pixels);
    Ok(Colored {
        item: Rc::new(image.expect("a decoded image has width * height pixels")),
        palette: Rc::new(Palette::new(decoded.palette)),
    })
}

pub(super) fn palette(files: Files, path: &str) -> Result<Palette> {
    files.decode(path, formats::pal::decode).map(Palette::new)
}

pub(super) fn sound(files: Files, path: &str) -> Result<Sound> {
    let decoded = files.decode(path, |bytes| match bytes {
        [b'R', b'I', b'F', b'F', ..] => formats::wav::decode(bytes),
        _ => formats::voc::decode(bytes),
    })?;
    let samples = match decoded.samples {
        formats::Samples::U8(samples) => Samples::U8(samples),
        formats::Samples::I16(samples) => Samples::I16(samples),
    };
    let channels = match decoded.channels {
        1 => Channels::Mono,
        _ => Channels::Stereo,
    };
    Ok(Sound::new(samples, channels, decoded.rate).expect("a decoded sound has a rate"))
}

pub(super) fn music(files: Files, path: &str) -> Result<Tune> {
    Tune::decode(path, &files.read(path)?)
}

pub(super) fn font(files: Files, path: &str) -> Result<Colored<Font>> {
    let font = files.decode(path, formats::font::decode)?;
    let sheet = image(files, &formats::path::join(path, &font.image))?;
    let areas = font.glyphs.iter().map(|glyph| {
        let area = area(glyph.x, glyph.y, glyph.width.into(), font.height.into());
        (area, glyph.line)
    });
    let images = cut(&sheet.item, areas.collect(), path, "char")?;
    let characters = font
        .glyphs
        .iter()
        .map(|glyph| cp437::decode_glyph(glyph.code));
    Ok(Colored {
        item: Rc::new(Font::new(
            characters.zip(images),
            font.height.into(),
            font.padding.into(),
            font.replace_color,
        )),
        palette: sheet.palette,
    })
}

pub(super) fn sprite(
    entry: &manifest::Sprite,
    sheet: &Image,
    manifest_path: &str,
) -> Result<Sprite> {
    let areas = entry.frames.iter().map(|frame| {
        let area = area(frame.x, frame.y, frame.width, frame.height);
        (area, frame.line)
    });
    let images = cut(sheet, areas.collect(), manifest_path, "frame")?;
    // Rounding each frame's start, not its length, keeps the whole as long as it was written.
    let total_ms = u64::from(entry.duration_micros.div_ceil(1000));
    let start_ms = |index: u64| (total_ms * index / entry.frames.len() as u64) as u32;
    let frames = images.into_iter().zip(&entry.frames).zip(0..);
    let frames = frames.map(|((image, frame), index)| Frame {
        image,
        offset: Point::new(frame.offset_x.into(), frame.offset_y.into()),
        duration_ms: start_ms(index + 1) - start_ms(index),
    });
    let playback = match entry.play {
        PlayType::Forward => Playback::Forward,
        PlayType::PingPong => Playback::PingPong,
        PlayType::Once => Playback::Once,
    };
    Ok(Sprite::new(frames.collect(), playback).expect("a decoded sprite has a frame"))
}

fn area(x: u16, y: u16, width: u16, height: u16) -> Rect {
    Rect::new(x.into(), y.into(), width.into(), height.into())
}

/// Copies areas of `sheet`, each given by an `element` on some line of the file at `path`.
fn cut(sheet: &Image, areas: Vec<(Rect, u32)>, path: &str, element: &str) -> Result<Vec<Image>> {
    let mut pixels = 0;
    for &(area, line) in &areas {
        let refuse = |cause| Error::in_file(path, formats::Error::at_line(line, cause));
        if area.right() > sheet.width() || area.bottom() > sheet.height() {
            let Rect {
                x,
                y,
                width,
                height,
            } = area;
            return Err(refuse(format!(
                "<{element}> of {width}x{height} at {x},{y} is outside its {}x{} image",
                sheet.width(),
                sheet.height()
            )));
        }
        pixels += (area.width * area.height) as usize;
        if pixels > formats::MAX_PIXELS {
            return Err(refuse(format!(
                "<{element}> takes the total above the limit of {} pixels",
                formats::MAX_PIXELS
            )));
        }
    }
    // Areas may overlap, so a small file can ask for more than the machine has.
    if Vec::<u8>::new().try_reserve_exact(pixels).is_err() {
        let kilobytes = pixels.div_ceil(1024);
        let cause = format!("not enough memory: its <{element}> elements need {kilobytes} KB");
        return Err(Error::in_file(path, cause));
    }
    Ok(areas
        .iter()
        .filter_map(|&(area, _)| sheet.crop(area))
        .collect())
}
