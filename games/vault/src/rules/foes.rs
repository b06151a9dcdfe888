//! Foes and missiles.

use super::level::WALL;
use super::{Event, Kind, State, Thing, World, cents, is_near};
use mode13::math::{Angle, Fixed, Vec2};
use mode13::{gfx::Rect, physics::Path};

/// How far into an attack the blow falls, and when it is over.
const STRIKE: u32 = 25;
const RECOVERED: u32 = 48;

impl Thing {
    /// Whether it stands in the way of a step.
    pub(super) fn blocks(&self, from: Vec2, to: Vec2) -> bool {
        self.health > 0
            && is_near(self.at, to, cents(70))
            && (to - from).dot(self.at - from) > Fixed::ZERO
    }
}

impl World {
    pub(super) fn hunt(&mut self, index: usize) {
        let mut foe = self.things[index];
        // Its speed, how far it attacks from, and the ticks between attacks.
        let (speed, reach, rest) = match foe.kind {
            Kind::Skeleton => (cents(3), cents(105), 8),
            Kind::Watcher => (cents(2), cents(700), 64),
            _ => (cents(2), cents(900), 40),
        };
        // Foes take turns to look and to plan.
        let turn = self.tally.ticks + 5 * index as u32;
        let sees = |reach| {
            turn.is_multiple_of(8) && is_near(foe.at, self.at, reach) && self.sees(foe.at, self.at)
        };
        match foe.state {
            State::Idle if foe.pain > 0 || sees(cents(800)) => {
                foe.enter(State::Chasing);
                self.events.push((Event::Woke(foe.kind), foe.at));
            }
            State::Chasing if foe.age >= rest && sees(reach) => foe.enter(State::Attacking),
            State::Chasing if !is_near(foe.at, self.at, reach.min(cents(300)) - cents(15)) => {
                if turn.is_multiple_of(32) {
                    let (body, cell) = (Self::body(foe.at), foe.at.floor());
                    let near = Rect::new(cell.x - 6, cell.y - 6, 13, 13);
                    let path = Path::find_within(self.obstacles(), &body, self.at, near);
                    let next = path.and_then(|path| path.points().next());
                    foe.aim = next.unwrap_or(foe.aim);
                }
                let way = foe.aim - foe.at;
                let step = way.normalized() * speed.min(way.length());
                // It gives way only to earlier foes, so that two never wait for each other.
                let is_in_the_way = |other: &Thing| other.blocks(foe.at, foe.at + step);
                if !self.things[..index].iter().any(is_in_the_way) {
                    foe.at = self.moved(foe.at, step);
                }
            }
            State::Attacking if foe.age == STRIKE => self.strike(&foe),
            State::Attacking if foe.age >= RECOVERED => foe.enter(State::Chasing),
            _ => {}
        }
        self.things[index] = foe;
    }

    fn strike(&mut self, foe: &Thing) {
        self.events.push((Event::Attacked, foe.at));
        let spread: &[i32] = match foe.kind {
            Kind::Skeleton if is_near(foe.at, self.at, cents(130)) => return self.hurt(12),
            Kind::Skeleton => &[],
            Kind::Watcher => &[0],
            _ => &[-16, 0, 16],
        };
        for &degrees in spread {
            let way = Vec2::from_angle((self.at - foe.at).angle() + Angle::from_degrees(degrees));
            let fireball = Thing::new(Kind::Fireball, foe.at, way / 12);
            self.things.push(fireball);
        }
    }

    fn hurt(&mut self, damage: u32) {
        self.health = self.health.saturating_sub(damage);
        self.events.push((Event::Hurt, self.at));
    }

    pub(super) fn fly(&mut self, index: usize) {
        let Thing { kind, at, aim, .. } = self.things[index];
        let to = at + aim;
        let is_struck =
            |foe: &Thing| kind == Kind::Spark && foe.health > 0 && is_near(foe.at, to, cents(45));
        if let Some(foe) = self.things.iter().position(is_struck) {
            self.wound(foe);
        } else if kind == Kind::Fireball && is_near(to, self.at, cents(40)) {
            self.things[index].state = State::Gone;
            return self.hurt(14);
        } else if self.solid.get(to.floor()) != WALL {
            self.things[index].at = to;
            return;
        }
        self.things[index] = Thing::new(Kind::Burst, at, aim);
        self.events.push((Event::Burst, at));
    }

    fn wound(&mut self, index: usize) {
        let foe = &mut self.things[index];
        (foe.health, foe.pain) = (foe.health - 1, 6);
        if foe.health == 0 {
            foe.enter(State::Fallen);
            let Thing { kind, at, .. } = *foe;
            self.tally.foes[0] += 1;
            self.tally.score += if kind == Kind::Warden { 2000 } else { 150 };
            self.events.push((Event::Fell, at));
            let key = (kind == Kind::Warden).then(|| Thing::new(Kind::GoldKey, at, at));
            self.things.extend(key);
        }
    }
}
