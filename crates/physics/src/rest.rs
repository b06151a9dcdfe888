//! Short ways for a body that rests or slides on something, as most do under gravity.
//!
//! Each gives just what the whole move would.

use super::area::{X, Y};
use super::motion::Mover;
use super::{Side, world::END};

impl Mover<'_> {
    /// Moves a body that has neighbours, unless none is in its way. Returns whether it did.
    #[inline(always)]
    pub fn move_if_near(&mut self, index: usize) -> bool {
        let slot = &self.slots[index];
        let (mut next, mut near) = (slot.first_link, END);
        while let Some(link) = self.links.get(next as usize) {
            if slot
                .reach
                .overlaps(&self.slots[link.other as usize].body.area())
            {
                if near != END {
                    self.move_among_others(index);
                    return true;
                }
                near = next;
            }
            next = link.next;
        }
        if near != END && !self.lean(index, near as usize) {
            self.move_among_others(index);
        }
        near != END
    }

    /// For a body with nothing in its way but a floor. Returns whether that is so.
    #[inline(always)]
    pub fn rest(&mut self, index: usize) -> bool {
        let slot = &mut self.slots[index];
        let (body, [x, y]) = (&mut slot.body, slot.motion);
        let stopping = self.tiles.stopping(body, Y, y);
        let Some(flags) = self.tiles.floor(&slot.reach, y, stopping) else {
            return false;
        };
        body.position.x.0 += x;
        body.tile_flags = flags;
        if body.velocity.y == self.gravity.y && body.velocity.y.0 == y {
            (body.velocity.y.0, body.blocked) = (0, Side::Bottom as u8);
        } else {
            self.collide(index, Y, y, None);
        }
        true
    }

    /// For a body that rests or slides on its one neighbour, or slides along a floor into it. Returns
    /// whether it does.
    #[inline(never)]
    fn lean(&mut self, index: usize, link: usize) -> bool {
        let blocker = self.links[link].other;
        let (slot, other) = (&self.slots[index], &self.slots[blocker as usize].body);
        let (area, theirs, [x, y]) = (slot.body.area(), other.area(), slot.motion);
        if y <= 0 || slot.body.is_sensor || other.is_sensor {
            return false;
        }
        if area.max[Y] == theirs.min[Y] {
            let flags = self.tiles.flags_in(&area.swept(X, x));
            if flags & self.tiles.solid != 0 || !area.moved([x, 0]).overlaps_on(&theirs, X) {
                return false;
            }
            let body = &mut self.slots[index].body;
            (body.position.x.0, body.tile_flags) = (area.min[X] + x, flags);
            self.touch(link, Some((Y, y)));
            self.collide(index, Y, y, Some(blocker));
            return true;
        }
        let (gap, slot) = (area.gap_to(&theirs, X, x), &mut self.slots[index]);
        if x == 0 || gap < 0 || theirs.min[Y] >= area.max[Y] {
            return false;
        }
        let distance = if x < 0 { -gap } else { gap };
        let (reach, stopping) = (
            area.swept(X, distance).swept(Y, y),
            self.tiles.stopping(&slot.body, Y, y),
        );
        let Some(flags) = self.tiles.floor(&reach, y, stopping) else {
            return false;
        };
        slot.body.position.x.0 += distance;
        slot.body.tile_flags = flags;
        self.touch(link, Some((X, x)));
        self.collide(index, X, x, Some(blocker));
        self.collide(index, Y, y, None);
        true
    }
}
