//! Chooses a few colours to stand for many.

use crate::picture::Rgb;
use color_quant::NeuQuant;

const SAMPLES: usize = 30_000;

/// At most `count` colours for `wanted`, in which each has its number of pixels.
pub fn quantize(wanted: &[(Rgb, u32)], count: usize) -> Vec<Rgb> {
    // Flat areas and outlines show any error, so the commonest colours stay as they are.
    let mut by_use = wanted.to_vec();
    by_use.sort_by_key(|&(_, pixels)| std::cmp::Reverse(pixels));
    let total: u64 = wanted.iter().map(|&(_, pixels)| u64::from(pixels)).sum();
    let is_common = |&&(_, pixels): &&(Rgb, u32)| u64::from(pixels) * count as u64 >= total;
    let exact = match count {
        // The network needs some size to learn anything.
        ..16 => count,
        _ => by_use.iter().take(count / 2).take_while(is_common).count(),
    };
    let (common, rest) = by_use.split_at(exact.min(by_use.len()));
    let mut colors: Vec<Rgb> = common.iter().map(|&(color, _)| color).collect();
    if colors.len() < count && !rest.is_empty() {
        let network = NeuQuant::new(1, count - count / 8 - colors.len(), &samples(rest));
        colors.extend(network.color_map_rgb().as_chunks().0);
        add_outliers(&mut colors, rest, count);
    }
    colors
}

/// Fills `colors` up to `count` with those that it serves worst. The network overlooks a rare colour
/// that is like no other, such as a small sprite's beside a photograph.
fn add_outliers(colors: &mut Vec<Rgb>, wanted: &[(Rgb, u32)], count: usize) {
    let (mut errors, mut counted) = (vec![u32::MAX; wanted.len()], 0);
    while colors.len() < count {
        for (error, &(own, pixels)) in errors.iter_mut().zip(wanted) {
            let square = |color: &Rgb, at: usize| u32::from(own[at].abs_diff(color[at])).pow(2);
            let distances = colors[counted..].iter();
            let distances = distances.map(|it| square(it, 0) + square(it, 1) + square(it, 2));
            let weight = 1 + pixels.max(1).ilog2();
            *error = distances.fold(*error, |least, it| least.min(it * weight));
        }
        counted = colors.len();
        match errors.iter().zip(wanted).max() {
            Some((1.., &(color, _))) => colors.push(color),
            _ => break,
        }
    }
}

/// Pixels in proportion to the root of each colour's count, so that a small sprite is not lost
/// beside a large picture.
fn samples(colors: &[(Rgb, u32)]) -> Vec<u8> {
    let weight = |pixels: u32| f64::from(pixels).sqrt();
    let per_weight = SAMPLES as f64 / colors.iter().map(|it| weight(it.1)).sum::<f64>();
    let (mut samples, mut due) = (Vec::with_capacity(SAMPLES * 4), 0.0);
    for &([red, green, blue], pixels) in colors {
        due += weight(pixels) * per_weight;
        while ((samples.len() / 4) as f64) < due {
            samples.extend([red, green, blue, u8::MAX]);
        }
    }
    samples
}
