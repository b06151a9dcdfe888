//! What art asks of a palette, and its pixels once it has one.

use super::{Scheme, scheme::differ};
use crate::picture::{MIN_ALPHA, Picture, Pixels, Rgb, Rgba, color_at};
use mode13_formats::{asset::Bitmap, wire};
use std::collections::HashMap;

/// The colours of one piece of art.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The palette in its file, if it keeps its indices.
    pub declared: Vec<Rgb>,
    /// The indices that it would keep, and how many pixels have each. 0 is among them if the
    /// empty screen is to show that colour through it.
    pub kept: Vec<(u8, u32)>,
    /// The colours that need an index, as first met, and how many pixels have each.
    pub colors: Vec<(Rgb, u32)>,
}

wire!(struct Usage { declared, kept, colors });

/// What becomes of a pixel.
#[derive(Clone, Copy)]
enum Fate {
    Clear,
    Kept(u8),
    Mapped(Rgb),
}

impl Usage {
    /// With `remap`, indexed art is taken by its colours as well.
    pub fn of(pictures: &[Picture], remap: bool) -> Self {
        let mut usage = Self::default();
        let (mut kept, mut places) = ([0_u32; 256], HashMap::new());
        let mut note = |fate, count: u32| match fate {
            Fate::Clear => {}
            Fate::Kept(index) => {
                let total = &mut kept[usize::from(index)];
                *total = total.saturating_add(count);
            }
            Fate::Mapped(color) => {
                let place = *places.entry(key(color)).or_insert(usage.colors.len());
                if place == usage.colors.len() {
                    usage.colors.push((color, 0));
                }
                usage.colors[place].1 = usage.colors[place].1.saturating_add(count);
            }
        };
        let declared = declared(pictures, remap);
        for picture in pictures {
            match &picture.pixels {
                // Art asks in this way for its background or its ink, which may fill the screen.
                Pixels::Rgba(only) if only.len() == 1 => note(fate(only[0]), 320 * 200),
                Pixels::Rgba(pixels) => runs(pixels, |color, len| note(fate(color), len as u32)),
                Pixels::Indexed { indices, .. } => {
                    let counts = counts(indices);
                    let fates = fates(picture, &counts, declared);
                    let used = fates.into_iter().zip(counts).filter(|it| it.1 != 0);
                    used.for_each(|(fate, count)| note(fate, count));
                }
            }
        }
        usage.declared = declared.iter().map(|&it| rgb(it)).collect();
        usage.kept = (0..=255)
            .zip(kept)
            .filter(|&(_, count)| count != 0)
            .collect();
        usage
    }

    /// Takes index 0 for a mere hole, unless it `may_show` and is not the usual key, magenta.
    pub fn with_background(mut self, may_show: bool) -> Self {
        if !may_show || !differ(self.declared_at(0), [255, 0, 255]) {
            self.kept.retain(|&(index, _)| index != 0);
        }
        self
    }

    /// Takes near colours together if there are very many, so that a photograph's survey is small.
    pub fn condensed(mut self) -> Self {
        const MAX_COLORS: usize = 2048;
        let mut dropped_bits = 0;
        while self.colors.len() > MAX_COLORS {
            dropped_bits += 1;
            self.colors
                .sort_unstable_by_key(|&(color, _)| (color.map(|it| it >> dropped_bits), color));
            let groups = self.colors.chunk_by(|a, b| {
                a.0.map(|it| it >> dropped_bits) == b.0.map(|it| it >> dropped_bits)
            });
            let merged = groups.map(|group| {
                let sum = |of: &dyn Fn(Rgb) -> u8| -> u64 {
                    group
                        .iter()
                        .map(|&(color, count)| u64::from(of(color)) * u64::from(count))
                        .sum()
                };
                let total = sum(&|_| 1);
                let mean =
                    [0, 1, 2].map(|at| ((sum(&|color| color[at]) + total / 2) / total) as u8);
                (mean, total.try_into().unwrap_or(u32::MAX))
            });
            self.colors = merged.collect();
        }
        self.colors.shrink_to_fit();
        self
    }

    /// The colours of the indices that it would keep, and how many pixels have each.
    pub fn kept_colors(&self) -> impl Iterator<Item = (Rgb, u32)> {
        (self.kept.iter()).map(|&(index, count)| (self.declared_at(index), count))
    }

    /// What each index becomes: itself, or if the art `is_moved`, that of its colour in `scheme`.
    pub fn moves(&self, is_moved: bool, scheme: &Scheme) -> [u8; 256] {
        let mut moves = std::array::from_fn(|index| index as u8);
        for &(index, _) in self.kept.iter().filter(|_| is_moved) {
            let color = self.declared_at(index);
            if differ(color, scheme.colors[usize::from(index)]) {
                moves[usize::from(index)] = scheme.index_of(color);
            }
        }
        moves
    }

    /// The colour that its file gives an index.
    pub fn declared_at(&self, index: u8) -> Rgb {
        *self.declared.get(usize::from(index)).unwrap_or(&[0; 3])
    }
}

/// A bitmap for each picture.
pub fn paint(pictures: &[Picture], remap: bool, moves: &[u8; 256], scheme: &Scheme) -> Vec<Bitmap> {
    let mut known = HashMap::new();
    let mut index_of = |fate| match fate {
        Fate::Clear => 0,
        Fate::Kept(index) => moves[usize::from(index)],
        Fate::Mapped(color) => *(known.entry(key(color))).or_insert_with(|| scheme.index_of(color)),
    };
    let declared = declared(pictures, remap);
    let paint = |picture: &Picture| Bitmap {
        width: picture.width,
        height: picture.height,
        pixels: match &picture.pixels {
            Pixels::Rgba(colors) => {
                let mut pixels = Vec::with_capacity(colors.len());
                runs(colors, |color, len| match index_of(fate(color)) {
                    index if len == 1 => pixels.push(index),
                    index => pixels.resize(pixels.len() + len, index),
                });
                pixels
            }
            Pixels::Indexed { indices, .. } => {
                let table = fates(picture, &counts(indices), declared).map(&mut index_of);
                indices.iter().map(|&it| table[it as usize]).collect()
            }
        },
    };
    pictures.iter().map(paint).collect()
}

/// The palette of the first indexed picture, which the others must agree with to keep theirs.
fn declared(pictures: &[Picture], remap: bool) -> &[Rgba] {
    let first = pictures.iter().find_map(|picture| match &picture.pixels {
        Pixels::Indexed { colors, .. } if !remap => Some(&colors[..]),
        _ => None,
    });
    first.unwrap_or_default()
}

/// The fate of each index of an indexed picture.
fn fates(picture: &Picture, counts: &[u32; 256], declared: &[Rgba]) -> [Fate; 256] {
    let mut fates = [Fate::Clear; 256];
    let Pixels::Indexed {
        colors, has_alpha, ..
    } = &picture.pixels
    else {
        return fates;
    };
    let used = (0..=255).filter(|&index| counts[usize::from(index)] != 0);
    let shown = used.filter(|&index| color_at(colors, index)[3] >= MIN_ALPHA);
    let agrees = |index| rgb(color_at(colors, index)) == rgb(color_at(declared, index));
    let keeps = !declared.is_empty() && shown.clone().all(agrees);
    for index in shown {
        fates[usize::from(index)] = match (index, has_alpha, keeps) {
            // 0 would be a hole, and the file says that this is none.
            (0, true, _) | (1.., _, false) => Fate::Mapped(rgb(color_at(colors, index))),
            (0, false, false) => Fate::Clear,
            (_, _, true) => Fate::Kept(index),
        };
    }
    fates
}

fn fate(color: Rgba) -> Fate {
    match color[3] {
        MIN_ALPHA.. => Fate::Mapped(rgb(color)),
        _ => Fate::Clear,
    }
}

fn counts(indices: &[u8]) -> [u32; 256] {
    let mut counts = [0; 256];
    for &index in indices {
        counts[index as usize] += 1;
    }
    counts
}

/// Visits each run of equal pixels.
fn runs(pixels: &[Rgba], mut visit: impl FnMut(Rgba, usize)) {
    pixels
        .chunk_by(Rgba::eq)
        .for_each(|run| visit(run[0], run.len()));
}

fn rgb([red, green, blue, _]: Rgba) -> Rgb {
    [red, green, blue]
}

fn key([red, green, blue]: Rgb) -> u32 {
    u32::from_le_bytes([red, green, blue, 0])
}
