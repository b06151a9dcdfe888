//! What all monsters share: waking, biting, moving and dying. `tactics` tells them apart.

use crate::{Game, Tile, hero, ink, sound, tactics, view};
use mode13::{Spark, prelude::*};

/// A breed of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Follows the hero's scent.
    Rat,
    /// Flits about, over water too.
    Bat,
    /// Keeps its distance and shoots.
    Archer,
    /// Drifts through walls, and daggers pass through it.
    Ghost,
    /// Charges along a row or column.
    Ogre,
    /// Casts fire, summons and vanishes.
    Lich,
}

pub(crate) struct Breed {
    pub name: &'static str,
    pub life: i32,
    damage: i32,
    /// Updates between moves, and those of warning before a blow.
    pub pace: u8,
    warning: u8,
    points: u32,
}

impl Kind {
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            'r' => Self::Rat,
            'v' => Self::Bat,
            's' => Self::Archer,
            'g' => Self::Ghost,
            'O' => Self::Ogre,
            'L' => Self::Lich,
            _ => return None,
        })
    }

    pub(crate) fn breed(self) -> Breed {
        let (name, life, damage, pace, warning, points) = match self {
            Self::Rat => ("a rat", 1, 1, 1, 3, 15),
            Self::Bat => ("a bat", 1, 1, 1, 2, 20),
            Self::Archer => ("a skeleton", 2, 1, 3, 4, 40),
            Self::Ghost => ("a ghost", 2, 1, 2, 3, 50),
            Self::Ogre => ("an ogre", 4, 2, 3, 6, 100),
            Self::Lich => ("the Lich", 24, 2, 6, 7, 1000),
        };
        Breed {
            name,
            life,
            damage,
            pace,
            warning,
            points,
        }
    }
}

/// What a monster will do when its wait is over. It shows a warning before an attack.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Plan {
    Sleep,
    Think,
    Bite,
    Shoot(Point),
    Charge(Point),
    Cast,
    Vanish,
}

/// An entity that wants the hero dead.
pub struct Monster {
    /// Its breed.
    pub kind: Kind,
    /// Where it is.
    pub at: Point,
    pub(crate) life: i32,
    pub(crate) plan: Plan,
    pub(crate) wait: u8,
    /// How often it has thought.
    pub(crate) turns: u32,
    /// Counts down after a wound.
    pub(crate) flinch: u8,
}

impl Monster {
    pub(crate) fn new(kind: Kind, at: Point) -> Self {
        Self {
            kind,
            at,
            life: kind.breed().life,
            plan: Plan::Sleep,
            wait: 0,
            turns: 0,
            flinch: 0,
        }
    }

    pub(crate) fn intend(&mut self, plan: Plan, wait: u8) {
        (self.plan, self.wait) = (plan, wait);
    }

    pub(crate) fn can_enter(&self, ctx: &Context<Game>, to: Point) -> bool {
        let level = &ctx.state.level;
        let is_open = match self.kind {
            Kind::Ghost => crate::floor::MAP.contains(to),
            Kind::Bat => !level.tile(to).is_solid(),
            _ => level.tile(to).is_walkable() && level.tile(to) != Tile::Stairs,
        };
        is_open && to != level.hero && at(ctx, to).is_none()
    }

    /// Returns whether it could.
    pub(crate) fn step(&mut self, ctx: &Context<Game>, step: Point) -> bool {
        let can = self.can_enter(ctx, self.at + step);
        if can {
            self.at += step;
        }
        can
    }

    pub(crate) fn strike(&self, ctx: &mut Context<Game>) {
        let breed = self.kind.breed();
        hero::hurt(ctx, breed.damage, breed.name)
    }
}

impl Entity<Game> for Monster {
    fn update(&mut self, ctx: &mut Context<Game>, _: Id) -> Result {
        self.flinch = self.flinch.saturating_sub(1);
        if self.wait != 0 {
            self.wait -= 1;
            return Ok(());
        }
        let (level, breed) = (&ctx.state.level, self.kind.breed());
        let gap = level.hero - self.at;
        let distance = gap.x.abs() + gap.y.abs();
        let plan = self.plan;
        self.intend(Plan::Think, breed.pace);
        match plan {
            Plan::Sleep if level.sight.sees(self.at) => {}
            Plan::Sleep if self.kind == Kind::Ghost && distance < 10 => {}
            Plan::Sleep => self.intend(Plan::Sleep, 2),
            Plan::Think if distance == 1 => self.intend(Plan::Bite, breed.warning),
            Plan::Think => tactics::think(self, ctx),
            Plan::Bite if distance == 1 => self.strike(ctx),
            Plan::Bite => {}
            Plan::Shoot(step) => tactics::shoot(self, ctx, step),
            Plan::Charge(step) => tactics::charge(self, ctx, step),
            Plan::Cast => tactics::cast(self, ctx),
            Plan::Vanish => tactics::vanish(self, ctx),
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        view::draw_monster(cells, &ctx.state.level, self);
        Ok(())
    }
}

/// The monster in a cell.
pub(crate) fn at(ctx: &Context<Game>, place: Point) -> Option<Handle<Monster>> {
    Some(
        ctx.entities
            .iter::<Monster>()
            .find(|(_, it)| it.at == place)?
            .0,
    )
}

pub(crate) fn is_flesh(ctx: &Context<Game>, foe: Handle<Monster>) -> bool {
    ctx.entities
        .get(foe)
        .is_some_and(|it| it.kind != Kind::Ghost)
}

/// Takes one life from a monster.
pub(crate) fn wound(ctx: &mut Context<Game>, foe: Handle<Monster>) {
    let Some(monster) = ctx.entities.get_mut(foe) else {
        return;
    };
    monster.life -= 1;
    monster.flinch = 3;
    let Monster { kind, at, life, .. } = *monster;
    if kind == Kind::Lich && life % 3 == 0 {
        monster.intend(Plan::Vanish, 0);
    } else if monster.plan == Plan::Sleep {
        monster.intend(Plan::Think, 0);
    }
    if life > 0 {
        return sound::HIT.play(ctx);
    }
    ctx.entities.remove(foe);
    Spark::new(at, view::DUST).burst(ctx.entities);
    let (Game { quest, level, .. }, breed) = (&mut *ctx.state, kind.breed());
    quest.kills += 1;
    // What the Lich summons must not be an endless source of points.
    let is_worth_points = kind == Kind::Lich || level.floor.monsters.iter().any(|it| it.0 == kind);
    if is_worth_points && quest.is_ranked.is_none() {
        quest.points += breed.points;
    }
    if kind != Kind::Lich {
        quest.say(ink::BONE, format_args!("You slay {}.", breed.name));
        return sound::KILL.play(ctx);
    }
    quest.say(
        ink::GOLD,
        format_args!("The Lich falls to dust. Take the crown!"),
    );
    level.set_tile(at, Tile::Crown);
    Spark::new(at, view::MAGIC).burst(ctx.entities);
    sound::CRASH.play(ctx)
}
