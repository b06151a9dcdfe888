//! Enemies and lifts. Each keeps to a line drawn in Tiled, so its place follows from the time.

use super::HZ;
use mode13::math::{Angle, Vec2};
use mode13::{map::Object, prelude::*};

/// What moves along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Species {
    /// Walks to and fro, and can be stomped.
    Beetle,
    /// Flies in waves, and can be stomped.
    Bat,
    /// Walks, and hurts from every side.
    Urchin,
    /// Leaps out of lava, and hurts from every side.
    Ember,
    /// Carries the hero.
    Lift,
}

/// An enemy or a lift.
#[derive(Clone, Debug)]
pub struct Mover {
    /// What it is.
    pub species: Species,
    /// All that it can ever touch or be drawn on.
    pub range: Rect,
    from: Point,
    way: Point,
    period: u32,
    head_start: u32,
}

/// Parts of a period, and of the way.
const WHOLE: i32 = 4096;

impl Mover {
    /// From a polyline with one of the species as its class. `None` for any other object.
    pub fn new(object: &Object) -> Option<Self> {
        use Species::*;
        let classes = [
            ("beetle", Beetle),
            ("bat", Bat),
            ("urchin", Urchin),
            ("ember", Ember),
            ("lift", Lift),
        ];
        let (_, species) = classes.into_iter().find(|it| object.is(it.0))?;
        let (from, to) = (object.points().next()?, object.points().last()?);
        let ticks = |name| {
            Some(object.properties.int(name)?.clamp(0, 600_000) as u32 * u32::from(HZ) / 1000)
        };
        let around = |end: Point| Rect::new(end.x, end.y, 0, 0).inset(-32);
        Some(Self {
            species,
            range: around(from).union(around(to)),
            from,
            way: to - from,
            period: ticks("period").unwrap_or(4 * u32::from(HZ)).max(1),
            head_start: ticks("head start").unwrap_or(0),
        })
    }

    /// Where the middle of its feet is, or of a lift's top.
    pub fn position(&self, tick: u32) -> Point {
        let phase = self.phase(tick);
        let there_and_back = WHOLE - (2 * phase - WHOLE).abs();
        let (along, bob) = match self.species {
            Species::Beetle | Species::Urchin => (there_and_back, 0),
            Species::Bat => {
                let wave = Vec2::from_angle(Angle::from_degrees(phase * 3 * 360 / WHOLE));
                (there_and_back, (wave.y * 10).round())
            }
            // It rests at each end, which gives the hero time to step on and off.
            Species::Lift => ((there_and_back * 5 / 4 - WHOLE / 8).clamp(0, WHOLE), 0),
            // A parabola for half of the period, and under the lava for the rest.
            Species::Ember => ((8 * phase * (WHOLE - 2 * phase) / WHOLE).max(0), 0),
        };
        self.from + Point::new(self.way.x * along / WHOLE, self.way.y * along / WHOLE + bob)
    }

    /// What the hero can touch. An enemy's is smaller than it looks, so that near misses miss.
    pub fn area(&self, tick: u32) -> Rect {
        let Point { x, y } = self.position(tick);
        match self.species {
            Species::Lift => Rect::new(x - 24, y, 48, 6),
            _ => Rect::new(x - 6, y - 12, 12, 10),
        }
    }

    /// Whether it is heading left.
    pub fn faces_left(&self, tick: u32) -> bool {
        (self.phase(tick) < WHOLE / 2) == (self.way.x < 0)
    }

    fn phase(&self, tick: u32) -> i32 {
        ((tick + self.head_start) % self.period * WHOLE as u32 / self.period) as i32
    }
}
