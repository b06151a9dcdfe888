//! How the game looks and sounds.

mod effects;
mod hero;
pub mod hud;
mod scene;

pub use scene::Scene;

use crate::res;
use mode13::ui::{Colors, Theme};

/// Entries of `caverns.gpl`. Each ramp has eight, from dark to bright.
pub mod ink {
    pub const BLACK: u8 = 1;
    pub const WHITE: u8 = 2;
    pub const GREYS: u8 = 8;
    pub const GOLDS: u8 = 16;
    pub const REDS: u8 = 24;
    pub const BLUES: u8 = 32;
    pub const WOODS: u8 = 56;
    pub const PALE: u8 = GREYS + 5;
    pub const GOLD: u8 = GOLDS + 6;
}

pub fn theme() -> Theme {
    let colors = Colors {
        panel: ink::GREYS,
        face: ink::WOODS + 2,
        light: ink::WOODS + 4,
        dark: ink::BLACK,
        text: ink::WOODS + 7,
        disabled: ink::GREYS + 3,
        accent: ink::GOLDS + 3,
        on_accent: ink::WHITE,
    };
    Theme {
        font: res::font::SMALL.load(),
        colors: Some(colors),
    }
}
