//! How the game looks and sounds.

pub mod hud;
mod scene;
mod sound;

pub use scene::Scene;
pub use sound::Sounds;

use crate::res;
use mode13::ui::{Colors, Theme};

/// Entries of `vault.gpl`. Each ramp has 16, from dark to bright.
pub mod ink {
    pub const BLACK: u8 = 1;
    pub const WHITE: u8 = 15;
    pub const STONES: u8 = 16;
    pub const BLUES: u8 = 96;
    pub const GOLDS: u8 = 112;
    pub const REDS: u8 = 144;
    /// This ramp and the next shine in the dark.
    pub const FIRES: u8 = 224;
    pub const SPARKS: u8 = 240;
    pub const PALE: u8 = STONES + 13;
    pub const GOLD: u8 = GOLDS + 13;
}

pub const COLORS: Colors = Colors {
    panel: ink::BLUES + 2,
    face: ink::BLUES + 6,
    light: ink::BLUES + 10,
    dark: ink::BLACK,
    text: ink::STONES + 15,
    disabled: 8,
    accent: ink::GOLDS + 9,
    on_accent: ink::WHITE,
};

pub fn theme() -> Theme {
    let (font, colors) = (res::font::SMALL.load(), Some(COLORS));
    Theme { font, colors }
}

/// Turns the whole screen that much towards red.
pub fn redden(ctx: &mut crate::Ctx, amount: u8) {
    ctx.set_palette(&res::palette::VAULT.faded([150, 0, 0], amount));
}
