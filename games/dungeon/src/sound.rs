//! The effects, each with a tone for a machine that has no card.

use crate::{Game, res::sound};
use mode13::{Name, prelude::*};

/// A sound, and its tone's hertz and milliseconds.
#[derive(Clone, Copy)]
pub struct Effect(Name<Sound>, u16, u16);

pub const COIN: Effect = Effect(sound::COIN, 1568, 40);
pub const FIND: Effect = Effect(sound::FIND, 1047, 140);
pub const DOOR: Effect = Effect(sound::DOOR, 147, 90);
pub const HIT: Effect = Effect(sound::HIT, 330, 30);
pub const KILL: Effect = Effect(sound::KILL, 220, 90);
pub const HURT: Effect = Effect(sound::HURT, 98, 160);
pub const THROW: Effect = Effect(sound::THROW, 880, 25);
pub const DRINK: Effect = Effect(sound::DRINK, 659, 160);
pub const SPELL: Effect = Effect(sound::SPELL, 494, 110);
pub const CRASH: Effect = Effect(sound::CRASH, 65, 200);
pub const STAIRS: Effect = Effect(sound::STAIRS, 392, 250);

impl Effect {
    pub fn play(self, ctx: &mut Context<Game>) {
        ctx.audio.play_or_tone(&self.0, self.1, self.2);
    }
}
