//! A floor in play.

use crate::floor::{find, grid};
use crate::{Floor, Tile, sight::Sight};
use mode13::{gfx::Grid, prelude::*};

/// Up, down, left and right.
pub const STEPS: [Point; 4] = [
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(-1, 0),
    Point::new(1, 0),
];
/// How many steps away a monster can still follow the hero.
const SCENT_REACH: u8 = 14;
/// Spikes are down for most of their cycle, then show their tips, and then strike.
const SPIKE_CYCLE: u32 = 24;
const SPIKE_WARNING: u32 = 14;
const SPIKE_STRIKE: u32 = 18;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spikes {
    Down,
    Rising,
    Up,
}

/// The state of the floor that the hero is on.
pub struct Level {
    /// Its tiles change as doors open and things are taken.
    pub floor: Floor,
    /// Where the hero stands.
    pub hero: Point,
    /// Which keys the hero has found here.
    pub keys: [bool; 3],
    /// Updates since the hero arrived.
    pub(crate) age: u32,
    pub(crate) sight: Sight,
    /// Each dart trap, and the way that it shoots.
    pub(crate) slits: Vec<(Point, Point)>,
    /// Strongest at the hero, and one less for each step away.
    scent: Grid<u8>,
    scented: Vec<Point>,
}

impl Level {
    pub(crate) fn new(floor: Floor) -> Self {
        let slit = |at| match floor.tiles.get(at) {
            Tile::Slit(way) => Some((at, Point::new(way.into(), 0))),
            _ => None,
        };
        Self {
            hero: floor.start,
            keys: [false; 3],
            age: 0,
            sight: Sight::new(&floor.tiles),
            slits: find(&floor.tiles, |tile| matches!(tile, Tile::Slit(_)))
                .filter_map(slit)
                .collect(),
            scent: grid(),
            scented: Vec::with_capacity(floor.tiles.cells().len()),
            floor,
        }
    }

    /// The tile at a place. Outside the map is rock.
    #[inline(always)]
    pub fn tile(&self, at: Point) -> Tile {
        self.floor.tiles.get(at)
    }

    pub(crate) fn set_tile(&mut self, at: Point, tile: Tile) {
        self.floor.tiles.set(at, tile);
    }

    /// Whether spikes there are up, or about to be.
    pub fn is_dangerous(&self, at: Point) -> bool {
        self.tile(at) == Tile::Spikes && self.spikes(at) != Spikes::Down
    }

    /// The waves run from left to right.
    pub(crate) fn spikes(&self, at: Point) -> Spikes {
        match (self.age + 1000 - at.x as u32 / 4 * 5) % SPIKE_CYCLE {
            ..SPIKE_WARNING => Spikes::Down,
            SPIKE_WARNING..SPIKE_STRIKE => Spikes::Rising,
            _ => Spikes::Up,
        }
    }

    pub(crate) fn look_around(&mut self) {
        self.sight.look(&self.floor.tiles, self.hero);
    }

    #[inline(always)]
    pub(crate) fn scent(&self, at: Point) -> u8 {
        self.scent.get(at)
    }

    pub(crate) fn spread_scent(&mut self) {
        for at in self.scented.drain(..) {
            self.scent.set(at, 0);
        }
        self.scent.set(self.hero, SCENT_REACH);
        self.scented.push(self.hero);
        let mut index = 0;
        while let Some(&at) = self.scented.get(index).filter(|&&at| self.scent(at) > 1) {
            let weaker = self.scent(at) - 1;
            for step in STEPS {
                let next = Point::new(at.x + step.x, at.y + step.y);
                if self.scent(next) == 0 && self.tile(next).is_walkable() {
                    self.scent.set(next, weaker);
                    self.scented.push(next);
                }
            }
            index += 1;
        }
    }

    /// The step from `from` to the hero, if they share a row or column with nothing solid between.
    pub(crate) fn line_to_hero(&self, from: Point) -> Option<Point> {
        let gap = self.hero - from;
        let step = Point::new(gap.x.signum(), gap.y.signum());
        let mut line =
            (1..gap.x.abs() + gap.y.abs()).map(|n| from + Point::new(step.x * n, step.y * n));
        ((gap.x == 0) != (gap.y == 0) && line.all(|at| !self.tile(at).is_solid())).then_some(step)
    }
}
