//! Floyd and Steinberg's error diffusion, for photographs.

use super::Scheme;
use crate::picture::{MIN_ALPHA, Picture};
use mode13_formats::asset::Bitmap;

/// A colour that the palette cannot come near would otherwise smear across the picture.
const MAX_ERROR: i32 = 48;

/// A bitmap for each picture.
pub fn dither(pictures: &[Picture], scheme: &Scheme) -> Vec<Bitmap> {
    // By the 18 bits that a VGA shows. No colour has index 0, so that stands for unknown.
    let mut nearest = vec![0; 1 << 18];
    let dither = |picture: &Picture| {
        let width = usize::from(picture.width);
        // In sixteenths, with a spare column at each side.
        let mut below = vec![[0_i32; 3]; width + 2];
        let mut pixels = Vec::with_capacity(picture.pixel_count());
        for row in picture.to_rgba().chunks(width) {
            let mut errors = std::mem::replace(&mut below, vec![[0; 3]; width + 2]);
            for (x, color) in row.iter().enumerate() {
                if color[3] < MIN_ALPHA {
                    pixels.push(0);
                    continue;
                }
                let wanted = [0, 1, 2]
                    .map(|at| (i32::from(color[at]) + errors[x + 1][at] / 16).clamp(0, 255) as u8);
                let index = &mut nearest[wanted
                    .iter()
                    .fold(0, |key, &it| key << 6 | usize::from(it >> 2))];
                if *index == 0 {
                    *index = scheme.index_of(wanted.map(|it| it & !3 | 2));
                }
                pixels.push(*index);
                for (at, shown) in scheme.colors[usize::from(*index)].into_iter().enumerate() {
                    let error =
                        (i32::from(wanted[at]) - i32::from(shown)).clamp(-MAX_ERROR, MAX_ERROR);
                    errors[x + 2][at] += 7 * error;
                    below[x][at] += 3 * error;
                    below[x + 1][at] += 5 * error;
                    below[x + 2][at] += error;
                }
            }
        }
        Bitmap {
            width: picture.width,
            height: picture.height,
            pixels,
        }
    };
    pictures.iter().map(dither).collect()
}
