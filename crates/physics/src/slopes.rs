//! Follows the stairs of pixels that a map's sloping shapes are made of.

use super::area::{Area, X, Y};
use super::motion::Mover;
use super::{Body, Side, boxes, nearby::Nearby};
use mode13_core::CollisionBoxes;

const PIXEL: i32 = 1 << 16;
/// The highest stair that a body climbs against gravity, and that it slips round when seen from above.
const CLIMB: i32 = 2 * PIXEL;
const SLIP: i32 = 4 * PIXEL;

/// How a body meets shapes. It is a pointer, so that only a game with slopes links this module.
#[derive(Clone, Copy, Debug)]
pub struct Slopes(pub Option<fn(&mut Mover, usize, u8)>);

impl PartialEq for Slopes {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_some() == other.0.is_some()
    }
}

impl Eq for Slopes {}

impl Body {
    /// Has it follow a map's shapes and solid objects, which otherwise stop it like stairs.
    ///
    /// Under gravity it walks up and down slopes of up to 2 in 1. Without, it slides along whatever
    /// it meets at a slant, and slips round a corner that it overlaps by up to 4 pixels.
    pub const fn following_slopes(self) -> Self {
        Self {
            slopes: Slopes(Some(follow)),
            ..self
        }
    }
}

/// How far slopes can take a body aside in a move.
#[inline]
pub fn leeway([x, y]: [i32; 2]) -> i32 {
    (x.abs().max(y.abs()).min(256 * PIXEL) + PIXEL) * 2 + SLIP
}

/// Moves a body, which had these sides blocked before.
fn follow(mover: &mut Mover, index: usize, was_blocked: u8) {
    let Some(boxes) = mover.tiles.boxes else {
        return;
    };
    let slot = &mover.slots[index];
    let mut nearby = Nearby::new(boxes);
    nearby.gather(
        slot.body
            .area()
            .swept(X, slot.motion[X])
            .swept(Y, slot.motion[Y])
            .grown(SLIP)
            .pixels(),
    );
    let mut tiles = mover.tiles;
    tiles.boxes = Some(&nearby);
    let (boxes, mover) = (
        &nearby,
        &mut Mover {
            slots: mover.slots,
            links: mover.links,
            tiles,
            gravity: mover.gravity,
        },
    );
    let (body, motion) = (&mover.slots[index].body, mover.slots[index].motion);
    let pull =
        [mover.gravity.x.0, mover.gravity.y.0].map(|it| it.signum() * i32::from(body.has_gravity));
    let leeway = leeway(motion);
    let mut walker = Walker {
        mover,
        boxes,
        index,
        motion,
        leeway,
    };
    let Some(down) = [Y, X].into_iter().find(|&axis| pull[axis] != 0) else {
        walker.advance(X, None);
        return walker.advance(Y, None);
    };
    walker.advance(1 - down, Some(-pull[down]));
    // One that stood on the ground keeps to it downhill.
    let mut fall = motion[down];
    if was_blocked & Side::leading(down, pull[down]) as u8 != 0 && fall.signum() == pull[down] {
        let drop = ((motion[1 - down].abs() + PIXEL) * 2 + 1)
            .min(leeway)
            .max(fall.abs())
            * pull[down];
        if walker.free(walker.area(), down, drop) != drop {
            fall = drop;
        }
    }
    walker.slide(down, fall);
}

struct Walker<'a, 'b> {
    mover: &'a mut Mover<'b>,
    boxes: &'b dyn CollisionBoxes,
    index: usize,
    motion: [i32; 2],
    /// How much further it may go aside, and stay within its reach.
    leeway: i32,
}

impl Walker<'_, '_> {
    /// Makes the move along an axis, stepping aside at each stair: upwards, or else either way.
    fn advance(&mut self, axis: usize, up: Option<i32>) {
        let (heading, mut left) = (self.motion[axis].signum(), self.motion[axis].abs());
        if (axis, left) == (X, 0) && up.is_none() {
            return;
        }
        loop {
            let free = self.free(self.area(), axis, left * heading).abs();
            if free == left {
                break;
            }
            let mut by = [0; 2];
            by[axis] = free * heading;
            let Some((aside, is_free)) = self.way_round(self.area().moved(by), axis, up) else {
                break;
            };
            if !self.slide(axis, free * heading) {
                return;
            }
            left -= free;
            // Going aside uses up the move, so a wall at 45 degrees leaves half of it for each axis.
            let length = if is_free {
                aside.abs()
            } else {
                aside.abs().min(left)
            };
            left -= if is_free { 0 } else { length };
            self.leeway -= length;
            if self.leeway < 0 || !self.slide(1 - axis, length * aside.signum()) {
                break;
            }
        }
        self.slide(axis, left * heading);
    }

    /// The least move aside after which a blocked area can go on, and whether that costs it nothing.
    fn way_round(&self, area: Area, axis: usize, up: Option<i32>) -> Option<(i32, bool)> {
        let (across, heading) = (1 - axis, self.motion[axis].signum());
        let way = |side: i32| {
            let most = if up.is_some() { CLIMB } else { SLIP };
            let stopping = self.mover.tiles.stopping(self.body(), axis, heading);
            let aside = clearance(self.boxes, area, (axis, heading), side, stopping)?;
            if aside > most || self.free(area, across, aside * side) != aside * side {
                return None;
            }
            let mut by = [0; 2];
            by[across] = aside * side;
            let run = self.free(area.moved(by), axis, SLIP * heading).abs();
            // Against its own motion it goes only where the slope is so gentle that it gains by it.
            let against = (-self.motion[across] * side).max(0);
            let gain = i64::from(run) * i64::from(self.motion[axis].abs());
            let loss = i64::from((aside + PIXEL - 1) & -PIXEL) * i64::from(against);
            let goes = run != 0 && (up.is_some() || gain > loss);
            goes.then_some((aside * side, up.is_some() || against != 0))
        };
        match up {
            Some(up) => way(up),
            None => [-1, 1]
                .into_iter()
                .filter_map(way)
                .min_by_key(|way| way.0.abs()),
        }
    }

    fn body(&self) -> &Body {
        &self.mover.slots[self.index].body
    }

    fn area(&self) -> Area {
        self.body().area()
    }

    /// How much of a move the map allows.
    fn free(&self, area: Area, axis: usize, distance: i32) -> i32 {
        let stopping = self.mover.tiles.stopping(self.body(), axis, distance);
        boxes::sweep(self.boxes, axis, area, distance, stopping).0
    }

    fn slide(&mut self, axis: usize, distance: i32) -> bool {
        let first_link = self.mover.slots[self.index].first_link;
        (self.mover).slide_anywhere::<true>(self.index, axis, distance, first_link)
    }
}

/// How far an area must go to one side to be past all the boxes that it has run into.
fn clearance(
    boxes: &dyn CollisionBoxes,
    area: Area,
    (axis, heading): (usize, i32),
    side: i32,
    stopping: u8,
) -> Option<i32> {
    let (across, mut most) = (1 - axis, None);
    let near = area.grown(2 * SLIP).pixels();
    boxes.each_box(area.swept(axis, heading).pixels(), &mut |found, flags| {
        let found = Area::from(found.intersection(near).unwrap_or_default());
        if flags & stopping != 0 && !found.overlaps_on(&area, axis) {
            most = most.max(Some(match side < 0 {
                true => area.max[across] - found.min[across],
                false => found.max[across] - area.min[across],
            }));
        }
    });
    most
}
