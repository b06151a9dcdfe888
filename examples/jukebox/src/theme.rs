//! The colours.

use core::ops::Range;
use mode13::gfx::{Palette, Rgb};
use mode13::ui::Colors;

pub const WELL: u8 = 1;
pub const WINDOW: u8 = 2;
pub const BAR: u8 = 3;
pub const LINE: u8 = 4;
pub const DIM: u8 = 5;
pub const TEXT: u8 = 6;
pub const ACCENT: u8 = 7;
pub const HEADING: u8 = 8;
pub const WARNING: u8 = 9;

pub const LIST: Colors = Colors {
    panel: WELL,
    face: LINE,
    light: DIM,
    dark: WINDOW,
    text: TEXT,
    disabled: HEADING,
    accent: ACCENT,
    on_accent: WELL,
};

/// From the top down.
pub const SKY: Range<u8> = 32..64;
pub const SUN: Range<u8> = 64..96;
/// From quiet to loud.
pub const LAMPS: Range<u8> = 96..128;
/// From the horizon to the front.
pub const REFLECTION: Range<u8> = 128..160;

pub fn palette() -> Palette {
    let mut palette = Palette::default();
    for (index, color) in [
        (WELL, [12, 8, 28]),
        (WINDOW, [24, 20, 48]),
        (BAR, [48, 36, 92]),
        (LINE, [84, 68, 140]),
        (DIM, [160, 152, 200]),
        (TEXT, [240, 240, 252]),
        (ACCENT, [255, 196, 104]),
        (HEADING, [96, 216, 232]),
        (WARNING, [255, 104, 124]),
    ] {
        palette[index] = color;
    }
    let mut ramp = |range: Range<u8>, [first, middle, last]: [Rgb; 3]| {
        let half = range.start.midpoint(range.end);
        palette.set_gradient(range.start..=half, first, middle);
        palette.set_gradient(half..range.end, middle, last);
    };
    ramp(SKY, [[8, 8, 32], [52, 20, 92], [168, 44, 124]]);
    ramp(SUN, [[255, 236, 140], [255, 140, 92], [216, 52, 124]]);
    ramp(LAMPS, [[48, 120, 255], [80, 232, 240], [248, 255, 255]]);
    ramp(REFLECTION, [[48, 96, 200], [36, 48, 124], [20, 16, 56]]);
    palette
}

/// The colour `step` of `steps` along a ramp.
pub fn along(ramp: Range<u8>, step: i32, steps: i32) -> u8 {
    let length = i32::from(ramp.end - ramp.start);
    ramp.start + (step * length / steps).clamp(0, length - 1) as u8
}
