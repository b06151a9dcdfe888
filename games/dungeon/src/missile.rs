//! Whatever flies in a straight line.

use crate::{Game, Tile, hero, monster, quest::MOST_DAGGERS, view};
use mode13::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Shot {
    Dagger,
    Arrow,
    Dart,
    Fire,
}

pub struct Missile {
    shot: Shot,
    at: Point,
    step: Point,
    age: u32,
    /// The last bare ground that it crossed, where a dagger comes to lie.
    landing: Point,
}

impl Missile {
    pub fn new(shot: Shot, at: Point, step: Point) -> Self {
        Self {
            shot,
            at,
            step,
            age: 0,
            landing: at,
        }
    }

    /// Rows are twice as far apart as columns, so it crosses them half as fast.
    fn cells_to_fly(&self) -> u32 {
        let halves = match self.shot {
            Shot::Dagger => 6,
            Shot::Arrow | Shot::Dart | Shot::Fire => 2,
        };
        let halves = if self.step.y == 0 { halves } else { halves / 2 };
        (halves + self.age % 2) / 2
    }

    /// Returns whether it hit somebody.
    fn strike(&self, ctx: &mut Context<Game>) -> bool {
        let (damage, cause) = match self.shot {
            Shot::Dagger => {
                let foe = monster::at(ctx, self.at).filter(|&it| monster::is_flesh(ctx, it));
                return foe.inspect(|&foe| monster::wound(ctx, foe)).is_some();
            }
            _ if self.at != ctx.state.level.hero => return false,
            Shot::Arrow => (1, "an arrow"),
            Shot::Dart => (1, "a dart"),
            Shot::Fire => (2, "the Lich's fire"),
        };
        hero::hurt(ctx, damage, cause);
        true
    }

    /// Returns whether its flight is over.
    fn fly(&mut self, ctx: &mut Context<Game>) -> bool {
        // Somebody may have walked into it.
        if self.strike(ctx) {
            return true;
        }
        for _ in 0..self.cells_to_fly() {
            self.at += self.step;
            let tile = ctx.state.level.tile(self.at);
            if tile == Tile::Ground {
                self.landing = self.at;
            }
            if tile.is_solid() || self.strike(ctx) {
                return true;
            }
        }
        false
    }
}

impl Entity<Game> for Missile {
    fn update(&mut self, ctx: &mut Context<Game>, me: Id) -> Result {
        self.age += 1;
        if self.fly(ctx) {
            ctx.entities.remove(me);
            if self.shot == Shot::Dagger {
                // Two that land together lie side by side.
                let level = &mut ctx.state.level;
                let back = |n| self.landing - Point::new(self.step.x * n, self.step.y * n);
                let mut path = (0..).map(back).take_while(|&at| !level.tile(at).is_solid());
                match path.find(|&at| level.tile(at) == Tile::Ground && at != level.hero) {
                    Some(at) => level.set_tile(at, Tile::Dagger),
                    None => {
                        ctx.state.quest.daggers = (ctx.state.quest.daggers + 1).min(MOST_DAGGERS)
                    }
                }
            }
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        let is_seen = self.shot == Shot::Fire || ctx.state.level.sight.sees(self.at);
        if is_seen && self.age != 0 {
            let (character, ink) = view::missile(self.shot, self.step, self.age);
            cells.put(self.at, character, ink);
        }
        Ok(())
    }
}
