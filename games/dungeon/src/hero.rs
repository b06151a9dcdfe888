//! The player's piece: walking, fighting, opening and taking.

use crate::controls::Act;
use crate::missile::{Missile, Shot};
use crate::quest::{MOST_DAGGERS, MOST_LIFE, MOST_POTIONS};
use crate::{Game, Tile, ink, level::Spikes, monster, sound, tile::METALS, view};
use mode13::{Dpad, Spark, prelude::*};

/// Updates in which the hero cannot move after a blow.
const RECOVERY: u8 = 3;

pub struct Hero {
    dpad: Dpad<Act>,
    facing: Point,
    recovery: u8,
}

impl Hero {
    pub fn new() -> Self {
        Self {
            dpad: Dpad::new(Act::Up, Act::Down, Act::Left, Act::Right),
            facing: Point::new(1, 0),
            recovery: 0,
        }
    }

    fn step(&mut self, ctx: &mut Context<Game>, step: Point) {
        self.facing = step;
        let to = ctx.state.level.hero + step;
        if let Some(foe) = monster::at(ctx, to) {
            self.recovery = RECOVERY;
            return monster::wound(ctx, foe);
        }
        let Game { level, quest, .. } = &mut *ctx.state;
        let tile = level.tile(to);
        if tile.is_walkable() {
            level.hero = to;
            return take(ctx, to, tile);
        }
        if !tile.yields_to(level.keys) {
            if let Tile::Lock(metal) = tile {
                let (ink, metal) = (view::metal_ink(metal), METALS[usize::from(metal)]);
                quest.say(ink, format_args!("This door needs the {metal} key."));
            }
            return;
        }
        level.set_tile(to, Tile::Ground);
        if tile != Tile::Cracked {
            return sound::DOOR.play(ctx);
        }
        quest.points += 50;
        quest.say(ink::GOLD, format_args!("The wall crumbles. A secret!"));
        Spark::new(to, view::DUST).burst(ctx.entities);
        sound::CRASH.play(ctx)
    }

    fn throw(&self, ctx: &mut Context<Game>) {
        let Game { level, quest, .. } = &mut *ctx.state;
        if quest.daggers == 0 {
            quest.say(
                ink::BONE,
                format_args!("No daggers left. Pick up those you threw."),
            );
            return;
        }
        quest.daggers -= 1;
        ctx.entities
            .spawn(Missile::new(Shot::Dagger, level.hero, self.facing));
        sound::THROW.play(ctx)
    }
}

impl Entity<Game> for Hero {
    fn update(&mut self, ctx: &mut Context<Game>, _: Id) -> Result {
        if ctx.state.quest.life == 0 || ctx.state.quest.is_won {
            return Ok(());
        }
        self.dpad.update(ctx, &ctx.state.pad);
        if self.recovery != 0 {
            self.recovery -= 1;
        } else if let Some(step) = self.dpad.take() {
            self.step(ctx, step);
        }
        for _ in 0..ctx
            .state
            .pad
            .presses(ctx)
            .filter(|&act| act == Act::Throw)
            .count()
        {
            self.throw(ctx);
        }
        let at = ctx.state.level.hero;
        if ctx.state.pad.pressed(ctx, Act::Drink) && ctx.state.quest.drink() {
            Spark::new(at, view::HEALING).burst(ctx.entities);
            sound::DRINK.play(ctx);
        }
        let level = &ctx.state.level;
        if level.tile(at) == Tile::Spikes && level.spikes(at) == Spikes::Up {
            hurt(ctx, 1, "spikes");
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        view::draw_hero(cells, ctx.state, self.facing);
        Ok(())
    }
}

pub fn hurt(ctx: &mut Context<Game>, damage: i32, cause: &'static str) {
    if !ctx.state.quest.hurt(damage, cause) {
        return;
    }
    Spark::new(ctx.state.level.hero, view::GORE).burst(ctx.entities);
    sound::HURT.play(ctx)
}

/// Picks up what lies at a place, if there is room for it.
fn take(ctx: &mut Context<Game>, at: Point, tile: Tile) {
    let Game { level, quest, .. } = &mut *ctx.state;
    match tile {
        Tile::Gold => quest.points += 10,
        Tile::Dagger if quest.daggers < MOST_DAGGERS => quest.daggers += 1,
        Tile::Gem => {
            quest.points += 100;
            quest.say(ink::VIOLET, format_args!("An amethyst, worth 100!"));
        }
        Tile::Potion if quest.potions < MOST_POTIONS => {
            quest.potions += 1;
            quest.say(ink::GREEN, format_args!("A potion. Enter drinks it."));
        }
        Tile::Potion | Tile::Dagger => {
            quest.say(ink::BONE, format_args!("You can carry no more of those."));
            return;
        }
        Tile::Heart => {
            quest.full_life = (quest.full_life + 2).min(MOST_LIFE);
            quest.heal(MOST_LIFE);
            quest.say(ink::RED, format_args!("A heartstone! You grow stronger."));
        }
        Tile::Key(metal) => {
            level.keys[usize::from(metal)] = true;
            let (ink, metal) = (view::metal_ink(metal), METALS[usize::from(metal)]);
            quest.say(ink, format_args!("You have the {metal} key."));
        }
        Tile::Crown => {
            quest.is_won = true;
            quest.points += 2000 + 50 * quest.life as u32 + 100 * quest.potions as u32;
            quest.say(ink::GOLD, format_args!("The Hollow Crown is yours!"));
        }
        _ => return,
    }
    level.set_tile(at, Tile::Ground);
    if matches!(tile, Tile::Gold | Tile::Dagger) {
        return sound::COIN.play(ctx);
    }
    Spark::new(at, view::GLITTER).burst(ctx.entities);
    sound::FIND.play(ctx)
}
