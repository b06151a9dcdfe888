//! How each breed fights.

use crate::missile::{Missile, Shot};
use crate::monster::{Kind, Monster, Plan};
use crate::{Game, STEPS, ink, sight::distance_squared, sound, view};
use mode13::{Spark, prelude::*};

const DIAGONALS: [Point; 4] = [
    Point::new(-1, -1),
    Point::new(1, -1),
    Point::new(-1, 1),
    Point::new(1, 1),
];
const MOST_SUMMONED: usize = 3;
const STUN_UPDATES: u8 = 18;

/// Chooses a move, for a monster that is awake and not beside the hero.
pub fn think(me: &mut Monster, ctx: &mut Context<Game>) {
    me.turns += 1;
    let level = &ctx.state.level;
    let (hero, is_seen) = (level.hero, level.sight.sees(me.at));
    let line = level.line_to_hero(me.at).filter(|_| is_seen);
    let is_close = distance_squared(me.at, hero) < 20;
    match (me.kind, line) {
        (Kind::Ghost, _) => prefer(me, ctx, |at| -distance_squared(at, hero)),
        (Kind::Bat | Kind::Archer, _) if !is_seen => me.intend(Plan::Sleep, 0),
        (Kind::Bat, _) if ctx.state.random.chance(2, 5) => {
            prefer(me, ctx, |at| -distance_squared(at, hero))
        }
        (Kind::Bat, _) => {
            let step = DIAGONALS[ctx.state.random.below(4) as usize];
            // It does not slip between two corners.
            if me.can_enter(ctx, me.at + Point::new(step.x, 0)) {
                me.step(ctx, step);
            }
        }
        (Kind::Archer, Some(step)) if !is_close => me.intend(Plan::Shoot(step), 5),
        (Kind::Archer, _) if is_close => prefer(me, ctx, |at| distance_squared(at, hero)),
        (Kind::Archer, _) => prefer(me, ctx, |at| {
            -(at.x - hero.x).abs().min((at.y - hero.y).abs())
        }),
        (Kind::Ogre, Some(step)) => me.intend(Plan::Charge(step), 7),
        (Kind::Lich, _) if me.turns.is_multiple_of(7) => summon(me, ctx),
        (Kind::Lich, _) if me.turns % 2 == 1 || is_enraged(me) => me.intend(Plan::Cast, 6),
        (Kind::Rat | Kind::Ogre | Kind::Lich, _) => {
            prefer(me, ctx, |at| ctx.state.level.scent(at).into())
        }
    }
}

/// Steps to the free neighbour that scores best, if that is better than staying.
fn prefer(me: &mut Monster, ctx: &Context<Game>, score: impl Fn(Point) -> i32) {
    let better = (STEPS.into_iter().map(|step| me.at + step))
        .filter(|&to| score(to) > score(me.at) && me.can_enter(ctx, to));
    me.at = better.max_by_key(|&to| score(to)).unwrap_or(me.at);
}

fn is_enraged(lich: &Monster) -> bool {
    lich.life <= lich.kind.breed().life / 2
}

pub fn shoot(me: &mut Monster, ctx: &mut Context<Game>, step: Point) {
    ctx.entities.spawn(Missile::new(Shot::Arrow, me.at, step));
    me.intend(Plan::Think, 12);
    sound::THROW.play(ctx)
}

/// Runs on until something is in the way, and is then stunned.
pub fn charge(me: &mut Monster, ctx: &mut Context<Game>, step: Point) {
    if me.step(ctx, step) {
        ctx.entities.spawn(Spark::new(me.at - step, view::DUST));
        me.intend(Plan::Charge(step), 0);
        return;
    }
    if me.at + step == ctx.state.level.hero {
        return me.strike(ctx);
    }
    me.intend(Plan::Think, STUN_UPDATES);
    Spark::new(me.at, view::GLITTER).burst(ctx.entities);
    sound::CRASH.play(ctx)
}

/// A cross of fire, and once it is badly hurt a star.
pub fn cast(me: &mut Monster, ctx: &mut Context<Game>) {
    let rays = if is_enraged(me) { 8 } else { 4 };
    for step in STEPS.into_iter().chain(DIAGONALS).take(rays) {
        ctx.entities.spawn(Missile::new(Shot::Fire, me.at, step));
    }
    me.intend(Plan::Think, 10);
    sound::SPELL.play(ctx)
}

fn summon(me: &Monster, ctx: &mut Context<Game>) {
    let kind = if is_enraged(me) {
        Kind::Ghost
    } else {
        Kind::Bat
    };
    for at in STEPS.map(|step| me.at + step).into_iter().skip(2) {
        let count = ctx
            .entities
            .iter::<Monster>()
            .filter(|(_, it)| it.kind == kind)
            .count();
        if count < MOST_SUMMONED && me.can_enter(ctx, at) {
            ctx.entities.spawn(Monster::new(kind, at));
            ctx.entities.spawn(Spark::new(at, view::MAGIC));
            ctx.state
                .quest
                .say(ink::VIOLET, format_args!("The Lich calls its servants."));
        }
    }
    sound::SPELL.play(ctx)
}

/// Reappears out of the hero's reach, at a place that the hero can walk to, and casts.
pub fn vanish(me: &mut Monster, ctx: &mut Context<Game>) {
    Spark::new(me.at, view::MAGIC).burst(ctx.entities);
    for _ in 0..40 {
        let Game { level, random, .. } = &mut *ctx.state;
        let to = level.hero + Point::new(random.range(-12..13), random.range(-6..7));
        if (1..7).contains(&level.scent(to)) && level.sight.sees(to) && me.can_enter(ctx, to) {
            me.at = to;
            break;
        }
    }
    Spark::new(me.at, view::MAGIC).burst(ctx.entities);
    me.intend(Plan::Cast, 6);
    sound::SPELL.play(ctx)
}
