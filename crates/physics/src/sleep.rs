//! Lets bodies sleep for as long as a step would only repeat itself.
//!
//! A body sleeps if a step left it, and all that are linked to it, just as they were. It keeps its
//! reach and its contacts. Whatever could change the outcome for one sleeper wakes them all.

use super::area::Area;
use super::world::{Link, Slot};
use super::{Body, Tiles};
use alloc::vec::Vec;
use mode13_core::math::Vec2;

/// The steps between two looks for bodies that can sleep. All are awake for such a step.
const PERIOD: u8 = 32;

#[derive(Clone, Debug, Default)]
pub struct Sleep {
    /// Whether something has happened to a sleeper.
    pub is_disturbed: bool,
    /// How many links there were when they fell asleep.
    pub links: usize,
    /// Each one's slot, and the digest of the tiles in its reach.
    sleepers: Vec<(u32, u32)>,
    surroundings: (Vec2, [i32; 4]),
    steps: u8,
    before: Vec<Body>,
    restless: Vec<u32>,
}

impl Sleep {
    /// Makes room, so that steps need not.
    pub fn reserve(&mut self, slots: usize) {
        self.sleepers
            .reserve(slots.saturating_sub(self.sleepers.len()));
        self.before.reserve(slots);
        self.restless.reserve(slots);
    }

    /// How many bodies are asleep.
    pub fn count(&self) -> usize {
        self.sleepers.len()
    }

    /// Begins a step, and wakes the sleepers if it would not be the same for them.
    pub fn begin(&mut self, slots: &mut [Slot], tiles: &Tiles, gravity: Vec2) {
        self.steps = (self.steps + 1) % PERIOD;
        let surroundings = (gravity, tiles.rules());
        let has_changed =
            |&(slot, digest): &(u32, u32)| tiles.digest(&slots[slot as usize].reach) != digest;
        if self.steps == 0
            || self.is_disturbed
            || self.surroundings != surroundings
            || self.sleepers.iter().any(has_changed)
        {
            self.wake(slots, |_| ());
        }
        self.surroundings = surroundings;
        if self.steps == 0 {
            self.before.extend(slots.iter().map(|slot| slot.body));
        }
    }

    pub fn wake(&mut self, slots: &mut [Slot], mut woken: impl FnMut(&mut Slot)) {
        for (slot, _) in self.sleepers.drain(..) {
            let slot = &mut slots[slot as usize];
            slot.sleeps = false;
            woken(slot);
        }
        (self.is_disturbed, self.links) = (false, 0);
    }

    /// Ends a step. If it was one to look, those that can fall asleep.
    pub fn end(&mut self, slots: &mut [Slot], links: &[Link], tiles: &Tiles) {
        if self.steps != 0 {
            return;
        }
        for ((slot, before), index) in slots.iter_mut().zip(self.before.drain(..)).zip(0..) {
            // One that the game steers would wake the others at once.
            let is_steered = core::mem::take(&mut slot.is_steered);
            slot.sleeps = !is_steered && slot.serial != 0 && slot.body == before;
            self.restless.extend((!slot.sleeps).then_some(index));
        }
        while let Some(index) = self.restless.pop() {
            let mut next = slots[index as usize].first_link;
            while let Some(link) = links.get(next as usize) {
                if core::mem::take(&mut slots[link.other as usize].sleeps) {
                    self.restless.push(link.other);
                }
                next = link.next;
            }
        }
        let asleep = slots.iter().zip(0..).filter(|(slot, _)| slot.sleeps);
        (self.sleepers).extend(asleep.map(|(slot, index)| (index, tiles.digest(&slot.reach))));
        self.links = links.len();
    }
}

impl Tiles<'_> {
    /// What decides how flags stop a body.
    fn rules(&self) -> [i32; 4] {
        [
            self.cell_size(0),
            self.cell_size(1),
            self.solid.into(),
            self.one_way.into(),
        ]
    }

    /// A number that changes with the walls in an area.
    fn digest(&self, area: &Area) -> u32 {
        let mut digest = 0_u32;
        let mut mix =
            |part: i32| digest = (digest.rotate_left(8) ^ part as u32).wrapping_mul(0x0100_0193);
        match self.boxes {
            Some(boxes) => boxes.each_box(area.pixels(), &mut |at, flags| {
                [at.x, at.y, at.width, at.height, flags.into()]
                    .into_iter()
                    .for_each(&mut mix);
            }),
            None => self.each_cell(self.span(0, area), self.span(1, area), |flags| {
                mix(flags.into())
            }),
        }
        digest
    }
}
