//! How the game grows harder, and what it pays.

use super::{ROW, STAR, Stack};
use mode13::math::Random;

/// Clearing this level wins the game.
pub const LAST_LEVEL: u32 = 12;

/// The ticks that a stack takes to fall one row. It eases at the level that adds a colour.
const TICKS_PER_ROW: [i32; LAST_LEVEL as usize] = [44, 35, 28, 22, 24, 19, 16, 13, 11, 9, 7, 6];
const SIX_COLORS_FROM: u32 = 5;
const STAR_EVERY: u32 = 28;

/// The altitude lost in a tick.
pub fn speed(level: u32) -> i32 {
    ROW / TICKS_PER_ROW[level as usize - 1]
}

/// The gems to clear.
pub fn quota(level: u32) -> u32 {
    20 + 4 * level
}

/// The points for the `chain`th match of a turn. Each gem past the third counts double.
pub fn points(level: u32, gems: u32, chain: u32) -> u32 {
    10 * (2 * gems - 3) * chain * level
}

/// The `number`th stack of a game.
pub fn stack(level: u32, number: u32, random: &mut Random) -> Stack {
    if number.is_multiple_of(STAR_EVERY) {
        return [STAR; 3];
    }
    let colors = if level < SIX_COLORS_FROM { 5 } else { 6 };
    core::array::from_fn(|_| random.below(colors) as u8)
}
