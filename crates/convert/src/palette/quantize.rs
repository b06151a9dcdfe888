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
        let network = NeuQuant::new(1, count - colors.len(), &samples(rest));
        colors.extend(network.color_map_rgb().as_chunks().0);
    }
    colors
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
