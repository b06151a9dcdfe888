//! What an entry has done to its picture: a colour key, another size, and dithering.

use crate::import::aseprite::{Animated, MAX_TOTAL_PIXELS};
use crate::picture::{Picture, Pixels, Rgb};
use crate::{Error, Result, options::Options};
use mode13_formats::text;
use rgb::RGBA8;

const MAGENTA: Rgb = [255, 0, 255];

pub struct Retouch {
    key: Option<Rgb>,
    size: Option<Size>,
    is_smooth: Option<bool>,
    pub is_dithered: bool,
    is_backdrop: bool,
}

#[derive(Clone, Copy)]
enum Size {
    /// A side that is not given keeps the proportions.
    Pixels(Option<u16>, Option<u16>),
    Percent(f64),
}

impl Retouch {
    pub fn of(options: &Options, file: &[u8], is_backdrop: bool) -> Result<Self> {
        let size = options.parsed("resize", "such as 320x200, 320x, x200 or 50%", Size::parse)?;
        let filters = [("smooth", true), ("nearest", false)];
        let filter = |_| {
            options.parsed("filter", "smooth or nearest", |word| {
                text::choice(word, &filters)
            })
        };
        Ok(Self {
            key: options.color("transparent")?,
            size,
            is_smooth: size.map(filter).transpose()?.flatten(),
            is_dithered: options.switch("dither")?.unwrap_or(super::is_jpeg(file)),
            is_backdrop,
        })
    }

    pub fn apply(&self, mut picture: Picture) -> Result<Picture> {
        if self.key.is_some() {
            picture = picture.with_transparent(self.key);
        }
        let size = self.size_for(&picture)?;
        if size != (picture.width, picture.height) {
            picture = match self
                .is_smooth
                .unwrap_or_else(|| !is_pixel_art(&picture, size))
            {
                true => smoothed(self.in_true_color(picture), size).map_err(Error::new)?,
                false => nearest(&picture, size),
            };
        }
        Ok(if self.is_dithered {
            self.in_true_color(picture)
        } else {
            picture
        })
    }

    pub fn apply_to_frames(&self, file: &mut Animated) -> Result<()> {
        if self.size.is_some() && !file.slices.is_empty() {
            return Err(Error::new(
                "a file with slices cannot be resized; resize it in Aseprite",
            ));
        }
        let size = self.size_for(&file.frames[0].0)?;
        if usize::from(size.0) * usize::from(size.1) * file.frames.len() > MAX_TOTAL_PIXELS {
            return Err(Error::new(format!(
                "the frames are above the limit of {MAX_TOTAL_PIXELS} pixels in all"
            )));
        }
        // Frames that were filtered differently would flicker.
        let is_smooth = || {
            file.frames
                .iter()
                .any(|(frame, _)| !is_pixel_art(frame, size))
        };
        let is_smooth = self.size.map(|_| self.is_smooth.unwrap_or_else(is_smooth));
        let alike = Self { is_smooth, ..*self };
        let frames = file
            .frames
            .drain(..)
            .map(|(picture, ms)| Ok((alike.apply(picture)?, ms)));
        file.frames = frames.collect::<Result<_>>()?;
        (file.width, file.height) = size;
        Ok(())
    }

    fn size_for(&self, picture: &Picture) -> Result<(u16, u16)> {
        let (width, height) = (f64::from(picture.width), f64::from(picture.height));
        let factor = |wanted: Option<u16>, side: f64| wanted.map(|it| f64::from(it) / side);
        let (across, down) = match self.size {
            None => (None, None),
            Some(Size::Pixels(across, down)) => (factor(across, width), factor(down, height)),
            Some(Size::Percent(percent)) => (Some(percent / 100.0), None),
        };
        let side =
            |side: f64, factor: Option<f64>| (side * factor.unwrap_or(1.0)).round().max(1.0) as u32;
        let size =
            Picture::checked_size(side(width, across.or(down)), side(height, down.or(across)));
        size.map_err(|cause| Error::new(format!("{cause}; make it smaller with \"resize\"")))
    }

    /// Index 0 stays a hole where it would have been one.
    fn in_true_color(&self, mut picture: Picture) -> Picture {
        match &mut picture.pixels {
            Pixels::Rgba(_) => return picture,
            Pixels::Indexed {
                colors,
                has_alpha: false,
                ..
            } => {
                let first = colors
                    .first_mut()
                    .filter(|it| !self.is_backdrop || it[..3] == MAGENTA);
                first.into_iter().for_each(|color| color[3] = 0);
            }
            Pixels::Indexed { .. } => {}
        }
        Picture::from_rgba(picture.width, picture.height, picture.to_rgba())
    }
}

impl Size {
    fn parse(text: &str) -> Option<Self> {
        if let Some(number) = text.strip_suffix('%') {
            let percent = number.trim().replace(',', ".").parse().ok();
            return percent
                .filter(|it| (0.01..=10_000.0).contains(it))
                .map(Self::Percent);
        }
        let side = |text: &str| match text.trim() {
            "" => Some(None),
            digits => digits.parse().ok().filter(|&it| it != 0).map(Some),
        };
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        let (width, height) = (side(width)?, side(height)?);
        width.or(height).map(|_| Self::Pixels(width, height))
    }
}

/// Whether it is enlarged a whole number of times, or was, and is now brought back.
fn is_pixel_art(picture: &Picture, (width, height): (u16, u16)) -> bool {
    let own = (picture.width, picture.height);
    width.is_multiple_of(own.0) && height.is_multiple_of(own.1)
        || own.0.is_multiple_of(width)
            && own.1.is_multiple_of(height)
            && nearest(&nearest(picture, (width, height)), own) == *picture
}

fn nearest(picture: &Picture, size: (u16, u16)) -> Picture {
    let source =
        |at: usize, from: u16, to: u16| (2 * at + 1) * usize::from(from) / (2 * usize::from(to));
    picture.sampled(size, |x, y| {
        (
            source(x, picture.width, size.0),
            source(y, picture.height, size.1),
        )
    })
}

fn smoothed(picture: Picture, (width, height): (u16, u16)) -> resize::Result<Picture> {
    let [from_width, from_height, to_width, to_height] =
        [picture.width, picture.height, width, height].map(usize::from);
    let source: Vec<_> = picture.to_rgba().into_iter().map(RGBA8::from).collect();
    drop(picture);
    let mut target = vec![RGBA8::default(); to_width * to_height];
    let (format, filter) = (resize::Pixel::RGBA8P, resize::Type::Lanczos3);
    resize::new(from_width, from_height, to_width, to_height, format, filter)?
        .resize(&source, &mut target)?;
    Ok(Picture::from_rgba(
        width,
        height,
        target.into_iter().map(Into::into).collect(),
    ))
}
