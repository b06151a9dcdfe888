//! What the hero carries from floor to floor.

use crate::{HZ, ink};
use core::fmt::{Arguments, Write};
use mode13::prelude::*;

pub const MOST_LIFE: i32 = 16;
pub const MOST_POTIONS: i32 = 5;
pub const MOST_DAGGERS: i32 = 8;
const POTION_LIFE: i32 = 5;
const SAFE_UPDATES: u8 = 9;
const MESSAGE_UPDATES: u16 = 5 * HZ;
/// A floor pays for each second that is left of these.
const PAR_SECONDS: u32 = 150;

/// One attempt at the dungeon.
pub struct Quest {
    /// The floor, from 0.
    pub depth: usize,
    /// The hero dies at 0.
    pub life: i32,
    /// What healing stops at.
    pub full_life: i32,
    /// Potions carried.
    pub potions: i32,
    /// Daggers carried.
    pub daggers: i32,
    /// The score.
    pub points: u32,
    /// Whether the crown has been taken.
    pub is_won: bool,
    /// Whether the score made the table, once it has been offered.
    pub(crate) is_ranked: Option<bool>,
    pub(crate) kills: u32,
    pub(crate) updates: u32,
    /// While this counts down, nothing hurts.
    pub(crate) safe_updates: u8,
    pub(crate) last_hurt_by: &'static str,
    pub(crate) message: String,
    pub(crate) message_ink: u8,
    pub(crate) message_updates: u16,
}

impl Default for Quest {
    fn default() -> Self {
        Self {
            depth: 0,
            life: 8,
            full_life: 8,
            potions: 1,
            daggers: 4,
            points: 0,
            is_won: false,
            is_ranked: None,
            kills: 0,
            updates: 0,
            safe_updates: 0,
            last_hurt_by: "",
            message: String::with_capacity(80),
            message_ink: ink::BONE,
            message_updates: 0,
        }
    }
}

impl Quest {
    pub(crate) fn pass_time(&mut self) {
        self.updates += 1;
        self.safe_updates = self.safe_updates.saturating_sub(1);
        self.message_updates = self.message_updates.saturating_sub(1);
    }

    pub(crate) fn say(&mut self, ink: u8, text: Arguments) {
        self.message.clear();
        _ = self.message.write_fmt(text);
        (self.message_ink, self.message_updates) = (ink, MESSAGE_UPDATES);
    }

    /// Returns whether the blow landed: after one, the hero is safe for a moment.
    pub fn hurt(&mut self, damage: i32, cause: &'static str) -> bool {
        if self.safe_updates != 0 || self.life == 0 || self.is_won {
            return false;
        }
        self.life = (self.life - damage).max(0);
        (self.safe_updates, self.last_hurt_by) = (SAFE_UPDATES, cause);
        let advice = if self.life <= 3 && self.potions != 0 {
            " Drink a potion!"
        } else {
            ""
        };
        self.say(ink::RED, format_args!("You are hurt by {cause}.{advice}"));
        true
    }

    /// Returns whether a potion was drunk. None is wasted on a hero who is well.
    pub fn drink(&mut self) -> bool {
        let drinks = self.potions != 0 && self.life < self.full_life;
        if drinks {
            self.potions -= 1;
            self.heal(POTION_LIFE);
            self.say(ink::GREEN, format_args!("Warmth runs through you."));
        } else if self.potions == 0 {
            self.say(ink::BONE, format_args!("You have no potion."));
        } else {
            self.say(ink::BONE, format_args!("You are not hurt."));
        }
        drinks
    }

    pub(crate) fn heal(&mut self, life: i32) {
        self.life = (self.life + life).min(self.full_life);
    }

    /// Pays for a floor that took this many updates, and grants a short rest.
    pub(crate) fn finish_floor(&mut self, updates: u32) {
        self.points += 250 + 2 * PAR_SECONDS.saturating_sub(updates / u32::from(HZ));
        self.heal(2);
    }
}
