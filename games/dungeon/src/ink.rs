//! The 16 colours, in the order of `assets/dungeon.gpl`.

use mode13::{gfx::Rgb, prelude::*};

pub const BLACK: u8 = 0;
pub const NIGHT: u8 = 1;
pub const SLATE: u8 = 2;
/// Stone, from barely lit to fully lit. Each floor tints these four.
pub const STONE: [u8; 4] = [3, 4, 5, 6];
pub const BONE: u8 = 7;
pub const BLOOD: u8 = 8;
pub const RED: u8 = 9;
pub const FLAME: u8 = 10;
pub const GOLD: u8 = 11;
pub const GREEN: u8 = 12;
pub const ICE: u8 = 13;
pub const VIOLET: u8 = 14;
pub const WHITE: u8 = 15;

/// The ink and paper of a menu's selected row.
pub const BAR: (u8, u8) = (GOLD, BLOOD);

/// Shades the stone from a purple shadow up to `lit`.
pub fn tint_stone(palette: &mut Palette, lit: Rgb) {
    const SHADOW: Rgb = [22, 10, 26];
    for (ink, eighths) in STONE.into_iter().zip([1, 2, 5, 8]) {
        palette[ink] = core::array::from_fn(|part| {
            ((u16::from(lit[part]) * eighths + u16::from(SHADOW[part]) * (8 - eighths)) / 8) as u8
        });
    }
}
