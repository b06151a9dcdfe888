//! The scenery of each level, and the colours that move.

use crate::res::{image, palette};
use crate::{Ctx, rules::LAST_LEVEL};
use core::ops::Range;
use mode13::{Name, prelude::*};

const RAINBOW: Range<u8> = 64..72;
const STARLIGHT: Range<u8> = 152..160;

pub struct Look {
    pub name: &'static str,
    pub backdrop: Name<Image>,
    pub palette: Name<Palette>,
}

impl Look {
    pub fn of_level(level: u32) -> Self {
        let (name, backdrop, palette) = match (level - 1) % (LAST_LEVEL / 2) {
            0 => ("Amethyst Peaks", image::PEAKS, palette::DUSK),
            1 => ("Topaz Sands", image::DUNES, palette::DUNES),
            2 => ("Sapphire Bay", image::SEA, palette::SEA),
            3 => ("Emerald Night", image::PEAKS, palette::AURORA),
            4 => ("Ruby Desert", image::DUNES, palette::EMBER),
            _ => ("Diamond Dawn", image::SEA, palette::DAWN),
        };
        Self {
            name,
            backdrop,
            palette,
        }
    }

    /// Makes it the background and the colours.
    pub fn show(&self, ctx: &mut Ctx) {
        ctx.background.draw_opaque(&self.backdrop, (0, 0));
        ctx.set_palette(&self.palette);
    }
}

/// Makes the star gem glow and the sky twinkle, without drawing a pixel.
pub fn shimmer(ctx: &mut Ctx) {
    if ctx.time.tick.is_multiple_of(5) {
        ctx.palette_mut().cycle(RAINBOW, 1);
    }
    if ctx.time.tick.is_multiple_of(15) {
        ctx.palette_mut().cycle(STARLIGHT, 1);
    }
}
