//! What each event sounds like.

use crate::Ctx;
use crate::res::{music, sound};
use crate::rules::{Event, Game, Phase, ROWS, STAR};
use mode13::prelude::*;

/// Each link of a chain sounds a step further up a pentatonic scale.
const CHAIN_PITCHES: [u16; 8] = [1000, 1189, 1335, 1498, 1782, 2000, 2378, 2670];
const HEARTBEAT_TICKS: u32 = 70;

pub fn play(ctx: &mut Ctx, game: &Game) {
    for &event in &game.events {
        let mut options = PlayOptions::default();
        let name = match event {
            Event::Shifted => sound::MOVE,
            Event::Cycled => sound::CYCLE,
            Event::Landed(piece, was_dropped) => {
                options = options.pan(piece.column as i8 * 20 - 50);
                match (piece.stack[0], was_dropped) {
                    (STAR, _) => sound::MAGIC,
                    (_, true) => sound::DROP,
                    (_, false) => sound::LAND,
                }
            }
            Event::Matched(..) => {
                let link = (game.chain as usize).min(CHAIN_PITCHES.len());
                options = options.pitch(CHAIN_PITCHES[link - 1]);
                sound::MATCH
            }
            Event::Shattered(_) => sound::SHATTER,
            Event::LevelUp => sound::LEVEL,
            Event::Ended => {
                let tune = match game.phase {
                    Phase::Won => music::VICTORY,
                    _ => music::OVER,
                };
                ctx.audio.play_music_once(&tune);
                sound::SHATTER
            }
        };
        ctx.audio.play_with(&name, options);
    }
    let is_in_danger = game.board.peak() > ROWS - 3 && !game.is_over();
    if is_in_danger && ctx.time.tick.is_multiple_of(HEARTBEAT_TICKS) {
        ctx.audio.play(&sound::DANGER);
    }
}
