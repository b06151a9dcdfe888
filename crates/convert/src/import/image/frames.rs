//! Puts together the frames of a GIF or PNG, each of which holds only what has changed.

use crate::import::aseprite::{Animated, MAX_TOTAL_PIXELS};
use crate::picture::{Picture, Rgba, over};
use mode13_formats as formats;
use std::io::Cursor;

/// Browsers take a frame that is no longer than this to last [`USUAL_MS`], and artists go by them.
const UNSET_MS: u32 = 10;
const USUAL_MS: u32 = 100;
/// So many passes are meant as endless.
const ENDLESS: u32 = 100;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Gives an error of `decode` the place that it had read to.
pub fn decoding<T>(
    file: &[u8],
    decode: impl FnOnce(&mut Cursor<&[u8]>) -> Outcome<T>,
) -> formats::Result<T> {
    let mut cursor = Cursor::new(file);
    decode(&mut cursor).map_err(|cause| {
        let is_cut_short = matches!(cause.downcast_ref(), Some(png::DecodingError::IoError(_)));
        let cause = match is_cut_short {
            true => "the file ends before the last row of pixels".into(),
            false => cause.to_string(),
        };
        formats::Error::at_byte(cursor.position() as usize, cause)
    })
}

/// What becomes of a frame's area before the next is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Disposal {
    Keep,
    Clear,
    Undo,
}

pub struct Canvas {
    width: u16,
    height: u16,
    pixels: Vec<Rgba>,
    pub frames: Vec<(Picture, u32)>,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Outcome<Self> {
        let (width, height) = Picture::checked_size(width, height)?;
        Ok(Self {
            width,
            height,
            pixels: vec![[0; 4]; usize::from(width) * usize::from(height)],
            frames: Vec::new(),
        })
    }

    pub fn add(
        &mut self,
        part: &Picture,
        (left, top): (u32, u32),
        blends: bool,
        disposal: Disposal,
        ms: u32,
    ) -> Outcome<()> {
        if (self.frames.len() + 1) * self.pixels.len() > MAX_TOTAL_PIXELS {
            return Err(format!(
                "the frames are above the limit of {MAX_TOTAL_PIXELS} pixels in all"
            )
            .into());
        }
        let mut shown = self.pixels.clone();
        for (y, row) in (top as usize..self.height.into()).zip(0..part.height.into()) {
            for (x, column) in (left as usize..self.width.into()).zip(0..part.width.into()) {
                let (at, color) = (y * usize::from(self.width) + x, part.at(column, row));
                shown[at] = match color[3] {
                    0 if blends => shown[at],
                    1..=254 if blends => over(color, shown[at]),
                    _ => color,
                };
                match disposal {
                    Disposal::Keep => self.pixels[at] = shown[at],
                    Disposal::Clear => self.pixels[at] = [0; 4],
                    Disposal::Undo => {}
                }
            }
        }
        let ms = if ms <= UNSET_MS { USUAL_MS } else { ms };
        self.frames
            .push((Picture::from_rgba(self.width, self.height, shown), ms));
        Ok(())
    }

    pub fn finish(self, passes: Option<u32>) -> Animated {
        Animated {
            width: self.width,
            height: self.height,
            bits: 32,
            frames: self.frames,
            tags: Vec::new(),
            slices: Vec::new(),
            passes: passes.filter(|&it| it < ENDLESS).map(|it| it as u16),
        }
    }
}
