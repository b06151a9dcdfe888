//! Pictures as their files hold them, before they have a palette.

use mode13_formats::{self as formats, MAX_PIXELS};
use mode13_gfx::Rect;

pub type Rgb = [u8; 3];
pub type Rgba = [u8; 4];

/// A pixel with less alpha than this is transparent, and any other is opaque.
pub const MIN_ALPHA: u8 = 128;

/// `width * height` pixels, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u16,
    pub height: u16,
    pub pixels: Pixels,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    Rgba(Vec<Rgba>),
    Indexed {
        indices: Vec<u8>,
        /// As many as the file has, up to 256. An index past them is opaque black.
        colors: Vec<Rgba>,
        /// Whether alpha says what is transparent. Otherwise index 0 is, as on DOS.
        has_alpha: bool,
    },
}

impl Picture {
    /// A size that a file claims, if it is within the limits. The error is a cause.
    pub fn checked_size(width: u32, height: u32) -> Result<(u16, u16), String> {
        let size = u16::try_from(width).ok().zip(u16::try_from(height).ok());
        size.filter(|_| (1..=MAX_PIXELS as u64).contains(&(u64::from(width) * u64::from(height))))
            .ok_or_else(|| {
                format!(
                    "{width}x{height} is not 1 to {MAX_PIXELS} pixels, with at most 65535 a side"
                )
            })
    }

    /// One opaque pixel, by which art asks for a colour's index.
    pub fn of_color([red, green, blue]: Rgb) -> Self {
        Self {
            width: 1,
            height: 1,
            pixels: Pixels::Rgba(vec![[red, green, blue, u8::MAX]]),
        }
    }

    pub fn from_rgba(width: u16, height: u16, pixels: Vec<Rgba>) -> Self {
        let pixels = Pixels::Rgba(pixels);
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn pixel_count(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The stored colour of a pixel. Outside the picture it is transparent.
    pub fn at(&self, x: i32, y: i32) -> Rgba {
        if !Rect::new(0, 0, self.width.into(), self.height.into()).contains((x, y)) {
            return [0; 4];
        }
        let at = y as usize * usize::from(self.width) + x as usize;
        match &self.pixels {
            Pixels::Rgba(pixels) => pixels[at],
            Pixels::Indexed {
                indices, colors, ..
            } => color_at(colors, indices[at]),
        }
    }

    /// A picture of this size, each pixel of which is the one of this that `source` names.
    pub fn sampled(
        &self,
        (width, height): (u16, u16),
        source: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let places = (0..height.into()).flat_map(|y| (0..width.into()).map(move |x| (x, y)));
        let places = places
            .map(|(x, y)| source(x, y))
            .map(|(x, y)| y * usize::from(self.width) + x);
        let pixels = match &self.pixels {
            Pixels::Rgba(pixels) => Pixels::Rgba(places.map(|at| pixels[at]).collect()),
            Pixels::Indexed {
                indices,
                colors,
                has_alpha,
            } => Pixels::Indexed {
                indices: places.map(|at| indices[at]).collect(),
                colors: colors.clone(),
                has_alpha: *has_alpha,
            },
        };
        Self {
            width,
            height,
            pixels,
        }
    }

    /// The stored colour of every pixel, transparent or not.
    pub fn to_rgba(&self) -> Vec<Rgba> {
        match &self.pixels {
            Pixels::Rgba(pixels) => pixels.clone(),
            Pixels::Indexed {
                indices, colors, ..
            } => indices.iter().map(|&it| color_at(colors, it)).collect(),
        }
    }

    /// A copy of `area`; `None` unless all of it is inside.
    pub fn crop(&self, area: Rect) -> Option<Self> {
        let whole = Rect::new(0, 0, self.width.into(), self.height.into());
        let size = (area.width.try_into().ok()?, area.height.try_into().ok()?);
        let is_inside = area.x >= 0
            && area.y >= 0
            && area.right() <= whole.width
            && area.bottom() <= whole.height;
        is_inside.then(|| self.sampled(size, |x, y| (area.x as usize + x, area.y as usize + y)))
    }

    /// Makes `key` transparent. From then on alpha alone says what is, so index 0 may be opaque.
    pub fn with_transparent(mut self, key: Option<Rgb>) -> Self {
        let colors = match &mut self.pixels {
            Pixels::Rgba(pixels) => pixels,
            Pixels::Indexed {
                colors, has_alpha, ..
            } => {
                *has_alpha = true;
                colors
            }
        };
        if let Some(key) = key {
            let keyed = colors.iter_mut().filter(|color| color[..3] == key);
            keyed.for_each(|color| color[3] = 0);
        }
        self
    }
}

/// What shows when one colour is laid over another.
pub fn over(top: Rgba, bottom: Rgba) -> Rgba {
    let own = u32::from(top[3]) * 255;
    let rest = u32::from(bottom[3]) * u32::from(255 - top[3]);
    let total = (own + rest).max(1);
    let mix = |at: usize| {
        ((u32::from(top[at]) * own + u32::from(bottom[at]) * rest + total / 2) / total) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}

pub fn color_at(colors: &[Rgba], index: u8) -> Rgba {
    *colors
        .get(usize::from(index))
        .unwrap_or(&[0, 0, 0, u8::MAX])
}

impl From<formats::Image> for Picture {
    fn from(image: formats::Image) -> Self {
        let opaque = |&[red, green, blue]: &Rgb| [red, green, blue, u8::MAX];
        Self {
            width: image.width,
            height: image.height,
            pixels: match image.pixels {
                formats::Pixels::Rgb(pixels) => Pixels::Rgba(pixels.iter().map(opaque).collect()),
                formats::Pixels::Rgba(pixels) => Pixels::Rgba(pixels),
                formats::Pixels::Indexed(indices) => Pixels::Indexed {
                    indices,
                    colors: image.palette.iter().map(opaque).collect(),
                    has_alpha: false,
                },
            },
        }
    }
}
