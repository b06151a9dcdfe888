//! Splits art that has translucent pixels into an opaque part and a part that is blended.

use crate::picture::{Picture, Rgba};
use color_quant::NeuQuant;
use mode13_formats::asset::Bitmap;
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

/// Beyond these, the VGA's six bits a channel show next to nothing of a mix.
pub const TRANSLUCENT: RangeInclusive<u8> = 4..=251;
/// Index 0 is for the pixels that are not translucent.
const MAX_COLORS: usize = 255;

pub struct Translucency {
    /// Those that the parts' indices stand for, from 1.
    pub colors: Vec<Rgba>,
    /// The translucent part of each picture. It has no pixels if the picture has no such part.
    pub parts: Vec<Bitmap>,
}

impl Translucency {
    pub fn of(pictures: &[Picture]) -> Self {
        let is_translucent = |color: &Rgba| TRANSLUCENT.contains(&color[3]);
        let pixels = pictures.iter().flat_map(Picture::to_rgba);
        let found: BTreeSet<_> = pixels.filter(is_translucent).collect();
        let (colors, indices) = reduced(found.into_iter().collect());
        let part = |picture: &Picture| {
            let pixels = picture.to_rgba();
            if !pixels.iter().any(is_translucent) {
                return Bitmap::default();
            }
            let index = |color| indices.get(color).map_or(0, |&index| index as u8 + 1);
            Bitmap {
                width: picture.width,
                height: picture.height,
                pixels: pixels.iter().map(index).collect(),
            }
        };
        Self {
            colors,
            parts: pictures.iter().map(part).collect(),
        }
    }

    pub fn is_in(&self, picture: usize) -> bool {
        !self.parts[picture].pixels.is_empty()
    }

    /// The bitmap of each picture, without its translucent part.
    pub fn opaque_parts(&self, bitmaps: &[Bitmap]) -> Vec<Bitmap> {
        let mut bitmaps = bitmaps.to_vec();
        for (bitmap, part) in bitmaps.iter_mut().zip(&self.parts) {
            let pairs = bitmap.pixels.iter_mut().zip(&part.pixels);
            pairs
                .filter(|&(_, &index)| index != 0)
                .for_each(|(pixel, _)| *pixel = 0);
        }
        bitmaps
    }
}

/// Few enough colours, and the index among them of each that was found.
fn reduced(found: Vec<Rgba>) -> (Vec<Rgba>, HashMap<Rgba, usize>) {
    const SAMPLES: usize = 30_000;
    if found.len() <= MAX_COLORS {
        return (found.clone(), found.into_iter().zip(0..).collect());
    }
    let samples = (0..SAMPLES)
        .flat_map(|at| found[(at as u64 * found.len() as u64 / SAMPLES as u64) as usize]);
    let network = NeuQuant::new(1, MAX_COLORS, &samples.collect::<Vec<_>>());
    let indices = found.iter().map(|color| (*color, network.index_of(color)));
    (
        network.color_map_rgba().as_chunks().0.into(),
        indices.collect(),
    )
}
