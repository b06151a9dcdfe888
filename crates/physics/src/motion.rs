//! Moves one body, an axis at a time, as far as tiles and its neighbours allow.
//!
//! Bodies share momentum as equal masses do, and one that is itself blocked acts as a wall.

use super::area::{X, Y};
use super::world::{END, Link, Slot};
use super::{Body, Side, Tiles, boxes};
use mode13_core::CollisionBoxes;
use mode13_core::math::{Fixed, Vec2};

pub struct Mover<'a> {
    pub slots: &'a mut [Slot],
    pub links: &'a mut [Link],
    pub tiles: Tiles<'a>,
    pub gravity: Vec2,
}

#[inline(always)]
fn along(vector: &mut Vec2, axis: usize) -> &mut Fixed {
    if axis == X {
        &mut vector.x
    } else {
        &mut vector.y
    }
}

/// Whether a move is longer than the body along both axes.
#[inline(always)]
fn is_steep(body: &Body, [x, y]: [i32; 2]) -> bool {
    let exceeds = |part: i32, size: Fixed| (part + size.0) as u32 > 2 * size.0 as u32;
    exceeds(x, body.size.x) && exceeds(y, body.size.y)
}

impl Mover<'_> {
    /// Without `HAS_LINKS`, the code for neighbours is not linked.
    #[inline(never)]
    pub fn move_all<const HAS_LINKS: bool>(mut self) {
        if self.tiles.boxes.is_some() {
            return self.move_all_among_boxes::<HAS_LINKS>();
        }
        for index in 0..self.slots.len() {
            let slot = &mut self.slots[index];
            if HAS_LINKS && slot.sleeps {
                continue;
            }
            let (body, [x, y]) = (&mut slot.body, slot.motion);
            let was_blocked = body.blocked;
            (body.blocked, body.tile_flags) = (0, 0);
            if body.is_fixed {
                continue;
            }
            if is_steep(body, [x, y]) {
                self.move_in_stairs::<HAS_LINKS>(index);
            } else if HAS_LINKS && slot.first_link != END && self.move_if_near(index) {
                continue;
            } else if was_blocked == 0 && self.tiles.flags_in(&self.slots[index].reach) == 0 {
                // A body that was blocked is likely to be again, so it does not try this shortcut.
                self.slots[index].body.position += Vec2::new(Fixed(x), Fixed(y));
            } else if !(HAS_LINKS && was_blocked & Side::Bottom as u8 != 0 && self.rest(index)) {
                self.move_alone(index, [x, y]);
            }
        }
    }

    #[inline(never)]
    fn move_all_among_boxes<const HAS_LINKS: bool>(&mut self) {
        for index in 0..self.slots.len() {
            if HAS_LINKS && self.slots[index].sleeps {
                continue;
            }
            let Slot { body, motion, .. } = &mut self.slots[index];
            let was_blocked = core::mem::take(&mut body.blocked);
            body.tile_flags = 0;
            match body.slopes.0 {
                _ if body.is_fixed => {}
                Some(follow) if !is_steep(body, *motion) => follow(self, index, was_blocked),
                _ => self.move_in_stairs::<HAS_LINKS>(index),
            }
        }
    }

    /// Makes any move, with one copy of `slide` for both axes. A fast diagonal move is kept near
    /// its line, so that it does not go around what is on it.
    #[cold]
    #[inline(never)]
    fn move_in_stairs<const HAS_LINKS: bool>(&mut self, index: usize) {
        let slot = &self.slots[index];
        let (mut left, size, first_link) = (slot.motion, slot.body.size, slot.first_link);
        let stairs = match is_steep(&slot.body, left) {
            true => (left[X].abs() / size.x.0).min(left[Y].abs() / size.y.0) + 1,
            false => 1,
        };
        for stairs in (1..=stairs).rev() {
            for axis in [X, Y] {
                let part = left[axis] / stairs;
                let is_free = (axis, part) == (X, 0)
                    || self.slide_anywhere::<HAS_LINKS>(index, axis, part, first_link);
                left[axis] = if is_free { left[axis] - part } else { 0 };
            }
        }
    }

    #[inline(never)]
    pub fn slide_anywhere<const HAS_LINKS: bool>(
        &mut self,
        index: usize,
        axis: usize,
        wanted: i32,
        first_link: u32,
    ) -> bool {
        let (body, boxes) = (&mut self.slots[index].body, self.tiles.boxes);
        if boxes.is_none() {
            body.tile_flags |= self.tiles.flags_in(&body.area());
        }
        let first_link = if HAS_LINKS { first_link } else { END };
        self.slide(index, axis & 1, wanted, first_link, boxes)
    }

    /// A copy of `move_by` from which the compiler leaves out all that is about neighbours.
    #[inline(never)]
    fn move_alone(&mut self, index: usize, motion: [i32; 2]) {
        self.move_by(index, motion, END);
    }

    #[inline(never)]
    pub fn move_among_others(&mut self, index: usize) {
        let slot = &self.slots[index];
        self.move_by(index, slot.motion, slot.first_link);
    }

    #[inline(always)]
    fn move_by(&mut self, index: usize, motion: [i32; 2], first_link: u32) {
        let body = &mut self.slots[index].body;
        body.tile_flags |= self.tiles.flags_in(&body.area());
        if motion[X] != 0 {
            self.slide(index, X, motion[X], first_link, None);
        }
        // Even a move of nothing finds the bodies that it overlaps.
        self.slide(index, Y, motion[Y], first_link, None);
    }

    /// Returns whether it went all the way.
    #[inline(always)]
    fn slide(
        &mut self,
        index: usize,
        axis: usize,
        wanted: i32,
        first_link: u32,
        boxes: Option<&dyn CollisionBoxes>,
    ) -> bool {
        let body = &self.slots[index].body;
        let (area, is_sensor) = (body.area(), body.is_sensor);
        let (mut distance, mut blocker) = (wanted, None);
        let gap_to = |other: &Body| {
            let theirs = other.area();
            let gap = area.gap_to(&theirs, axis, wanted);
            let is_ahead = area.overlaps_on(&theirs, 1 - axis) && gap >= 0;
            (is_ahead && !is_sensor && !other.is_sensor).then_some(gap)
        };

        // Whether a neighbour is in the way of the whole move, or is overlapped already.
        let (mut next, mut is_close) = (first_link, false);
        let path = area.swept(axis, wanted);
        while let Some(link) = self.links.get(next as usize) {
            let other = &self.slots[link.other as usize].body;
            if path.overlaps(&other.area()) {
                is_close = true;
                // The lowest slot settles a tie, so that the order of the links does not matter.
                if let Some(gap) = gap_to(other)
                    && (gap, Some(link.other)) < (distance.abs(), blocker)
                {
                    (distance, blocker) = (if wanted < 0 { -gap } else { gap }, Some(link.other));
                }
            }
            next = link.next;
        }

        let body = &mut self.slots[index].body;
        if boxes.is_some() || self.tiles.is_entered(axis, &area, distance) {
            let stopping = self.tiles.stopping(body, axis, wanted);
            let (allowed, flags) = match boxes {
                Some(boxes) => boxes::sweep(boxes, axis, area, distance, stopping),
                None => self.tiles.sweep(axis, &area, distance, stopping),
            };
            body.tile_flags |= flags;
            if allowed != distance {
                (distance, blocker) = (allowed, None);
            }
        }
        along(&mut body.position, axis).0 += distance;

        let mut next = if is_close { first_link } else { END } as usize;
        while let Some(&link) = self.links.get(next) {
            let other = &self.slots[link.other as usize].body;
            let is_hit = distance != wanted && gap_to(other) == Some(distance.abs());
            if is_hit || area.swept(axis, distance).overlaps(&other.area()) {
                self.touch(next, is_hit.then_some((axis, wanted)));
            }
            next = link.next as usize;
        }
        if distance != wanted {
            self.collide(index, axis, wanted, blocker);
        }
        distance == wanted
    }

    /// Notes a contact both ways, with the axis and heading of the move that it stopped, if any.
    #[inline(always)]
    pub fn touch(&mut self, link: usize, stopped: Option<(usize, i32)>) {
        for (at, sign) in [(link, 1), (link ^ 1, -1)] {
            self.links[at].is_touching = true;
            if let Some((axis, heading)) = stopped {
                self.links[at].side = Some(Side::leading(axis, heading * sign));
            }
        }
    }

    /// Changes the velocities after a body was stopped by another, or by a tile.
    #[inline(always)]
    pub fn collide(&mut self, index: usize, axis: usize, heading: i32, blocker: Option<u32>) {
        let side = Side::leading(axis, heading);
        let body = &mut self.slots[index].body;
        body.blocked |= side as u8;
        let (own, bounce) = (*along(&mut body.velocity, axis), body.bounce);
        // A body that is itself against something gives no more than a wall, so stacks stand still.
        let other = (blocker.map(|it| &mut self.slots[it as usize].body))
            .filter(|other| !other.is_fixed && !other.is_blocked(side));
        let theirs = other.map(|other| along(&mut other.velocity, axis));
        let closing = own - theirs.as_deref().copied().unwrap_or_default();
        if (closing.0 < 0) != (heading < 0) {
            return;
        }
        // What gravity alone adds must not bounce, or nothing would come to rest.
        let is_resting =
            closing.0.unsigned_abs() / 2 <= along(&mut self.gravity, axis).0.unsigned_abs();
        let rebound = match is_resting {
            true => Fixed::ZERO,
            false => closing * bounce.clamp(Fixed::ZERO, Fixed::ONE),
        };
        let mut change = closing + rebound;
        if let Some(theirs) = theirs {
            change /= 2;
            *theirs += change;
        }
        *along(&mut self.slots[index].body.velocity, axis) -= change;
    }
}
