//! A player that looks at the game and holds the keys.

use mode13::headless::{self, Headless, Outcome};
use mode13::math::{Fixed, Vec2};
use mode13::physics::{Path, Tiles};
use mode13::prelude::*;
use vault::rules::{Kind, Level, World, cents, is_near};
use vault::{FLOORS, Game};

const KEYS: [Key; 4] = [Key::Up, Key::Left, Key::Right, Key::Space];

/// The way to a place, through the doors that the hero's keys open.
pub fn way(world: &World, goal: Vec2) -> Option<Path> {
    let mut solid = world.solid.clone();
    for door in &world.doors {
        if door.key.is_none_or(|key| world.keys.contains(&key)) {
            solid.set(door.cell, 0);
        }
    }
    let tiles = Tiles::new(&solid, 1, 1).with_flags(u8::MAX, 0);
    Path::find(tiles, &World::body(world.at), goal)
}

/// Fights what it sees, and otherwise makes for a key, the Warden or the way out.
fn choose(level: &Level, world: &World) -> [bool; 4] {
    let foes = world.things.iter().filter(|it| it.health > 0);
    let foes =
        foes.filter(|it| is_near(it.at, world.at, cents(600)) && world.sees(world.at, it.at));
    let foe = foes
        .map(|it| it.at)
        .min_by_key(|&at| (at - world.at).length());
    let target = foe.or_else(|| {
        let things = |kind| {
            world
                .things
                .iter()
                .filter(move |it| it.kind == kind)
                .map(|it| it.at)
        };
        let potions = things(Kind::Potion)
            .filter(|&at| world.health < 60 && is_near(at, world.at, cents(600)));
        let wanted = [Kind::SilverKey, Kind::GoldKey, Kind::Crown, Kind::Warden];
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|side| Vec2::from(side) * cents(80));
        let stairs = level
            .stairs
            .iter()
            .flat_map(|&at| sides.map(|side| at + side));
        let mut goals = potions
            .chain(wanted.into_iter().flat_map(things))
            .chain(stairs);
        let path = goals.find_map(|goal| way(world, goal))?;
        path.points().find(|&at| !is_near(at, world.at, cents(12)))
    });
    let Some(target) = target else {
        return [false; 4];
    };
    let error = ((target - world.at).angle() - world.facing).0 as i16;
    let is_far = (target - world.at).length() > Fixed::new(4);
    let walks = error.unsigned_abs() < 5000 && (foe.is_none() || is_far);
    [
        walks,
        error < -450,
        error > 450,
        foe.is_some() && error.unsigned_abs() < 1200,
    ]
}

/// Plays in the frames for which `plays` says so, beside the machine's own script.
pub fn play(machine: Headless, mut plays: impl FnMut(&mut Context<Game>) -> bool) -> Outcome {
    machine.run(|| {
        let game = vault::start()?;
        let levels = FLOORS.map(|floor| Level::new(floor.0.load()).unwrap());
        let mut held = [false; 4];
        game.run_with(vault::TITLE, |game| {
            let ctx = &mut game.context();
            let wanted = match (plays(ctx), &ctx.state.world) {
                (true, Some(world)) if world.tally.ticks > world.arrival.ticks => {
                    choose(&levels[world.floor], world)
                }
                _ => [false; 4],
            };
            for index in (0..4).filter(|&index| held[index] != wanted[index]) {
                headless::set_key(KEYS[index], wanted[index]);
            }
            held = wanted;
            game.update()
        })
    })
}
