//! All that changes on a floor, which is also the saved game, and the hero's part in it.

use super::level::{CLUTTER, WALL};
use super::{Door, Kind, Level, State, Thing, cents, is_near, middle};
use mode13::gfx::{Grid, Hit};
use mode13::math::{Angle, Fixed, Vec2};
use mode13::physics::{Body, Tiles};
use serde::{Deserialize, Serialize};

/// The most health, and the most charge.
pub const FULL: u32 = 100;
const SPARK_COST: u32 = 20;
const RELOAD: u32 = 18;

/// The axes go from -1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub forward: Fixed,
    pub aside: Fixed,
    pub turn: Fixed,
    /// A further turn, in the units of an `Angle`.
    pub look: i32,
    pub casts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Cast,
    Hurt,
    Burst,
    Slid,
    Secret,
    Locked(Kind),
    Took(Kind),
    Woke(Kind),
    Attacked,
    Fell,
}

/// What is carried from floor to floor. Each pair is how many were got, and out of how many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub score: u32,
    pub ticks: u32,
    pub foes: [u32; 2],
    pub treasure: [u32; 2],
    pub secrets: [u32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub floor: usize,
    pub tally: Tally,
    /// The tally on arrival, for another try.
    pub arrival: Tally,
    pub at: Vec2,
    pub facing: Angle,
    pub velocity: Vec2,
    spin: Fixed,
    pub health: u32,
    pub charge: u32,
    pub since_cast: u32,
    pub keys: Vec<Kind>,
    pub is_cleared: bool,
    pub things: Vec<Thing>,
    pub doors: Vec<Door>,
    pub solid: Grid<u8>,
    /// The cells that the map shows.
    pub seen: Grid<bool>,
    /// What happened in the latest step, and where.
    pub events: Vec<(Event, Vec2)>,
}

impl World {
    pub fn new(floor: usize, level: &Level, arrival: Tally) -> Self {
        let mut tally = arrival;
        tally.foes[1] += level.things.iter().filter(|it| it.health > 0).count() as u32;
        tally.treasure[1] += level.things.iter().filter(|it| it.is_treasure()).count() as u32;
        tally.secrets[1] += level.doors.iter().filter(|it| it.is_secret).count() as u32;
        Self {
            floor,
            tally,
            arrival,
            at: level.start,
            facing: Angle::from_degrees(level.map.properties.int("facing").unwrap_or(0)),
            health: FULL,
            charge: FULL,
            since_cast: RELOAD,
            things: level.things.clone(),
            doors: level.doors.clone(),
            solid: level.solid.clone(),
            seen: level.grid(),
            ..Self::default()
        }
    }

    pub fn step(&mut self, level: &Level, input: Input) {
        self.events.clear();
        self.tally.ticks += 1;
        let was_at = self.at;
        self.walk(input);
        self.cast(input.casts);
        self.slide_doors(was_at);
        for index in 0..self.things.len() {
            let thing = &mut self.things[index];
            (thing.age, thing.pain) = (thing.age + 1, thing.pain.saturating_sub(1));
            match thing.kind {
                Kind::Spark | Kind::Fireball => self.fly(index),
                Kind::Burst if thing.age > 14 => thing.state = State::Gone,
                _ if thing.health > 0 => self.hunt(index),
                _ if is_near(thing.at, self.at, cents(65)) => self.take(index),
                _ => {}
            }
        }
        self.things.retain(|thing| thing.state != State::Gone);
        // One ray a tick sweeps the view, and fills in the map.
        let sweep = Angle::from_degrees((self.tally.ticks % 83 * 32 % 83) as i32 - 41);
        let ray = Vec2::from_angle(self.facing + sweep);
        Hit::cast(self.at, ray, |cell| {
            self.seen.set(cell, true);
            level.block(&self.doors, cell)
        });
        let is_reached = |&stairs| is_near(self.at, stairs, cents(95));
        self.is_cleared |= level.stairs.iter().any(is_reached);
    }

    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        Tiles::new(&self.solid, 1, 1).sees(from, to)
    }

    /// What stops feet.
    pub fn obstacles(&self) -> Tiles<'_> {
        Tiles::new(&self.solid, 1, 1).with_flags(WALL | CLUTTER, 0)
    }

    /// The hero or a foe, with its middle at a place.
    pub fn body(at: Vec2) -> Body {
        let half = Vec2::new(cents(28), cents(28));
        Body::new(at - half, half * 2)
    }

    pub(super) fn moved(&self, from: Vec2, velocity: Vec2) -> Vec2 {
        let mut body = Self::body(from).moving(velocity);
        body.step(Vec2::ZERO, self.obstacles());
        body.center()
    }

    fn walk(&mut self, input: Input) {
        // A turn starts slowly, so that a tap is enough to aim.
        let haste = cents(if input.turn == Fixed::ZERO { 100 } else { 12 });
        self.spin = self.spin.towards(input.turn, haste);
        let turn = (self.spin * 480).round().wrapping_add(input.look);
        self.facing = self.facing + Angle(turn as u16);
        let wanted = Vec2::new(input.forward, input.aside * cents(75)).rotated(self.facing) / 17;
        self.velocity.x = self.velocity.x.towards(wanted.x, cents(1));
        self.velocity.y = self.velocity.y.towards(wanted.y, cents(1));
        let to = self.moved(self.at, self.velocity);
        if !self.things.iter().any(|foe| foe.blocks(self.at, to)) {
            self.at = to;
        }
    }

    fn cast(&mut self, is_wanted: bool) {
        self.since_cast += 1;
        self.charge = FULL.min(self.charge + self.tally.ticks % 2);
        if is_wanted && self.since_cast >= RELOAD && self.charge >= SPARK_COST {
            (self.since_cast, self.charge) = (0, self.charge - SPARK_COST);
            let velocity = Vec2::from_angle(self.facing) / 4;
            self.things.push(Thing::new(Kind::Spark, self.at, velocity));
            self.events.push((Event::Cast, self.at));
        }
    }

    fn slide_doors(&mut self, was_at: Vec2) {
        for door in &mut self.doors {
            let (at, was_held) = (middle(door.cell), door.hold > 0);
            let is_close = is_near(self.at, at, cents(if door.is_secret { 90 } else { 190 }));
            let lock = door.key.filter(|key| !self.keys.contains(key));
            let is_used = |foe: &Thing| foe.health > 0 && is_near(foe.at, at, cents(130));
            door.hold = door.hold.saturating_sub(1);
            if let Some(key) = lock {
                if is_near(self.at, at, cents(120)) && !is_near(was_at, at, cents(120)) {
                    self.events.push((Event::Locked(key), at));
                }
            } else if is_close || door.open > Fixed::ZERO && self.things.iter().any(is_used) {
                door.hold = 200;
                if std::mem::take(&mut door.is_secret) {
                    self.tally.secrets[0] += 1;
                    self.tally.score += 500;
                    self.events.push((Event::Secret, at));
                }
            }
            if was_held != (door.hold > 0) {
                self.events.push((Event::Slid, at));
            }
            let wanted = Fixed::new((door.hold > 0).into());
            door.open = door.open.towards(wanted, cents(4));
            let flags = if door.open < cents(70) { WALL } else { 0 };
            self.solid.set(door.cell, flags);
        }
    }

    fn take(&mut self, index: usize) {
        let Thing { kind, at, .. } = self.things[index];
        match kind {
            Kind::Coins => self.tally.score += 100,
            Kind::Chalice => self.tally.score += 300,
            Kind::Potion if self.health < FULL => self.health = FULL.min(self.health + 30),
            Kind::SilverKey | Kind::GoldKey => self.keys.push(kind),
            Kind::Crown => (self.is_cleared, self.tally.score) = (true, self.tally.score + 5000),
            _ => return,
        }
        self.tally.treasure[0] += u32::from(self.things[index].is_treasure());
        self.things[index].state = State::Gone;
        self.events.push((Event::Took(kind), at));
    }
}
