//! True-colour pictures that are saved with a palette of the colours they use.

use std::{collections::HashMap, io};

/// `0xRRGGBB`.
pub type Color = u32;

#[derive(Clone)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    /// The colour of index 0, which stands for transparent pixels.
    pub backdrop: Color,
    pixels: Vec<Option<Color>>,
}

impl Picture {
    pub fn from_fn(width: i32, height: i32, color: impl Fn(i32, i32) -> Option<Color>) -> Self {
        let pixels = (0..width * height).map(|at| color(at % width, at / width));
        Self {
            width,
            height,
            backdrop: 0,
            pixels: pixels.collect(),
        }
    }

    /// Reads the format that `art/sprites.txt` describes.
    pub fn from_text(text: &str) -> Self {
        let mut colors = HashMap::new();
        let mut backdrop = None;
        let mut rows: Vec<Vec<Option<Color>>> = Vec::new();
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let refuse = |cause: &str| -> ! { panic!("art/sprites.txt: line {number}: {cause}") };
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if let Some((name, hex)) = line.split_once('=') {
                let name = name.trim().parse::<char>();
                let (Ok(name), Ok(color)) = (name, Color::from_str_radix(hex.trim(), 16)) else {
                    refuse("expected \"c = rrggbb\"")
                };
                colors.insert(name, backdrop.map(|_| color));
                backdrop.get_or_insert(color);
                continue;
            }
            let row = line.chars().filter(|it| !it.is_whitespace());
            let row: Option<Vec<_>> = row.map(|name| colors.get(&name).copied()).collect();
            rows.push(row.unwrap_or_else(|| refuse("a character has no colour")));
            if rows[rows.len() - 1].len() != rows[0].len() {
                refuse("the row is not as long as the first");
            }
        }
        let (width, height) = (rows[0].len() as i32, rows.len() as i32);
        Self {
            backdrop: backdrop.unwrap_or(0),
            ..Self::from_fn(width, height, |x, y| rows[y as usize][x as usize])
        }
    }

    /// `None` where the picture is transparent, and outside it.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        self.pixels[self.offset(x, y)?]
    }

    pub fn set(&mut self, x: i32, y: i32, color: Color) {
        if let Some(offset) = self.offset(x, y) {
            self.pixels[offset] = Some(color);
        }
    }

    /// Sets each pixel for which `color` has one.
    pub fn paint(&mut self, color: impl Fn(i32, i32) -> Option<Color>) {
        *self = Self::from_fn(self.width, self.height, |x, y| {
            color(x, y).or(self.get(x, y))
        });
    }

    pub fn stamp(&mut self, other: &Self, left: i32, top: i32) {
        self.paint(|x, y| other.get(x - left, y - top));
    }

    /// Twice the size, with the steps of diagonal edges rounded off.
    pub fn doubled(&self) -> Self {
        Self::from_fn(self.width * 2, self.height * 2, |x, y| {
            let (dx, dy, x, y) = (x % 2 * 2 - 1, y % 2 * 2 - 1, x / 2, y / 2);
            let (beside, above) = (self.get(x + dx, y), self.get(x, y + dy));
            let is_corner =
                beside == above && self.get(x - dx, y) != above && self.get(x, y - dy) != beside;
            if is_corner { beside } else { self.get(x, y) }
        })
    }

    /// Recoloured by row, inside an outline that also casts a shadow `depth` pixels down.
    pub fn embossed(&self, fill: impl Fn(i32) -> Color, outline: Color, depth: i32) -> Self {
        Self::from_fn(self.width + 2, self.height + 2 + depth, |x, y| {
            let (x, y) = (x - 1, y - 1);
            let near = |dy| (-1..=1).any(|dx| self.get(x + dx, y + dy).is_some());
            let edge = (-1 - depth..=1).any(near).then_some(outline);
            self.get(x, y).map(|_| fill(y)).or(edge)
        })
    }

    pub fn to_pcx(&self) -> io::Result<Vec<u8>> {
        let mut palette = [&self.pixels[..], &[None]].concat();
        palette.sort_unstable();
        palette.dedup();
        assert!(
            palette.len() <= 256,
            "a picture has {} colours",
            palette.len()
        );
        let index = |color| palette.iter().position(|own| own == color).unwrap_or(0) as u8;

        let mut file = Vec::new();
        let size = (self.width as u16, self.height as u16);
        let mut writer = pcx::WriterPaletted::new(&mut file, size, (72, 72))?;
        for row in self.pixels.chunks(self.width as usize) {
            writer.write_row(&row.iter().map(index).collect::<Vec<_>>())?;
        }
        let rgb = palette
            .iter()
            .flat_map(|color| channels(color.unwrap_or(self.backdrop)));
        writer.write_palette(&rgb.collect::<Vec<_>>())?;
        Ok(file)
    }

    fn offset(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }
}

fn channels(color: Color) -> [u8; 3] {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

/// The colour at `place`, from 0 to 1, along evenly spaced stops.
pub fn gradient(stops: &[Color], place: f64) -> Color {
    let place = place.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let (from, to) = (stops[place.floor() as usize], stops[place.ceil() as usize]);
    let mixed = channels(from)
        .into_iter()
        .zip(channels(to))
        .map(|(from, to)| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * place.fract()).round() as Color
        });
    mixed.fold(0, |color, channel| color << 8 | channel)
}

/// A gradient in only `steps` colours, with an ordered dither between them.
pub fn dithered(stops: &[Color], steps: i32, place: f64, x: i32, y: i32) -> Color {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let threshold = f64::from(BAYER[y as usize % 4][x as usize % 4]) / 16.0;
    let last = f64::from(steps - 1);
    gradient(stops, (place * last + threshold).floor() / last)
}

/// A number from 0 to 1 that looks random, and is always the same for one seed.
pub fn noise(seed: i32) -> f64 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9E37_79B1);
    f64::from(stir(stir(stir(seed as u32 ^ 0x5BD1_E995))) >> 8) / f64::from(1 << 24)
}
