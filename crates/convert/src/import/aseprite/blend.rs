//! Aseprite's blend modes: those of the W3C's "Compositing and Blending" and three more, with
//! Aseprite's rounding.

use crate::picture::Rgba;
use std::array::from_fn;

pub const NORMAL: u16 = 0;

/// `above` drawn over `below`; `None` if the mode is unknown.
pub fn blend(below: Rgba, above: Rgba, mode: u16, opacity: u8) -> Option<Rgba> {
    let [red, green, blue] = mix(rgb(below), rgb(above), mode)?.map(|channel| channel as u8);
    let plain = over(below, above, opacity);
    if mode == NORMAL || below[3] == 0 {
        return Some(plain);
    }
    // The mode counts only as far as there is something to mix with.
    let mixed = over(below, [red, green, blue, above[3]], opacity);
    let overlap = multiply(below[3], multiply(above[3], opacity));
    Some(towards(towards(plain, mixed, below[3]), mixed, overlap))
}

/// The product of two numbers of 255ths.
pub fn multiply(first: u8, second: u8) -> u8 {
    times(first.into(), second.into()) as u8
}

fn times(first: i32, second: i32) -> i32 {
    let product = first * second + 128;
    ((product >> 8) + product) >> 8
}

fn rgb([color @ .., _]: Rgba) -> [i32; 3] {
    color.map(i32::from)
}

fn over(below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    let (own, covered) = (multiply(above[3], opacity), below[3]);
    if covered == 0 {
        return [above[0], above[1], above[2], own];
    }
    let (alpha, from, to) = (
        covered - multiply(covered, own) + own,
        rgb(below),
        rgb(above),
    );
    let channel =
        |at: usize| (from[at] + (to[at] - from[at]) * i32::from(own) / i32::from(alpha)) as u8;
    [channel(0), channel(1), channel(2), alpha]
}

fn towards(from: Rgba, to: Rgba, amount: u8) -> Rgba {
    let (from, to) = (from.map(i32::from), to.map(i32::from));
    from_fn(|at| (from[at] + times(to[at] - from[at], amount.into())) as u8)
}

/// The colour that a mode makes of two opaque ones, by its number in the file.
fn mix(below: [i32; 3], above: [i32; 3], mode: u16) -> Option<[i32; 3]> {
    let channel: fn(i32, i32) -> i32 = match mode {
        NORMAL => |_, above| above,
        1 => times,
        2 => screen,
        3 => |below, above| hard_light(above, below),
        4 => i32::min,
        5 => i32::max,
        6 => |below, above| divide(below, 255 - above),
        7 => |below, above| 255 - divide(255 - below, above),
        8 => hard_light,
        9 => soft_light,
        10 => |below, above| (below - above).abs(),
        11 => |below, above| below + above - 2 * times(below, above),
        12 => return Some(recolored(above, below, below)),
        13 => return Some(recolored(below, above, below)),
        14 => return Some(recolored(above, above, below)),
        15 => return Some(recolored(below, below, above)),
        16 => |below, above| (below + above).min(255),
        17 => |below, above| (below - above).max(0),
        18 => divide,
        _ => return None,
    };
    Some(from_fn(|at| channel(below[at], above[at])))
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - times(below, above)
}

fn divide(part: i32, whole: i32) -> i32 {
    match part {
        0 => 0,
        _ if part >= whole => 255,
        _ => (part * 255 + whole / 2) / whole,
    }
}

fn hard_light(below: i32, above: i32) -> i32 {
    match above {
        ..128 => times(below, 2 * above),
        _ => screen(below, 2 * above - 255),
    }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, strength) = (f64::from(below) / 255.0, f64::from(2 * above - 255) / 255.0);
    let reach = match below {
        _ if strength < 0.0 => below * (1.0 - below),
        ..=0.25 => ((16.0 * below - 12.0) * below + 3.0) * below,
        _ => below.sqrt() - below,
    };
    ((below + strength * reach) * 255.0).round() as i32
}

/// The hue of the first colour, the saturation of the second and the luminosity of the third.
fn recolored(hue: [i32; 3], saturation: [i32; 3], luminosity: [i32; 3]) -> [i32; 3] {
    let luma = |[red, green, blue]: [f64; 3]| 0.3 * red + 0.59 * green + 0.11 * blue;
    let ends = |[red, green, blue]: [f64; 3]| (red.min(green).min(blue), red.max(green).max(blue));
    let (hue, light) = (hue.map(f64::from), luma(luminosity.map(f64::from)));
    let ((low, high), (least, most)) = (ends(hue), ends(saturation.map(f64::from)));
    let color = hue.map(|channel| (channel - low) * (most - least) / (high - low).max(1.0));
    let chroma = color.map(|channel| channel - luma(color));
    // A colour that would leave the range loses saturation, not luminosity.
    let (low, high) = ends(chroma);
    let scale = (light / low.abs())
        .min((255.0 - light) / high.abs())
        .min(1.0);
    chroma.map(|channel| (light + channel * scale + 1e-9) as i32)
}
