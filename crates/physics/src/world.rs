use super::area::{Area, X, Y};
use super::{Body, Side, Tiles, broad::Broad, motion::Mover, sleep::Sleep, slopes};
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use mode13_core::math::Vec2;

/// Ends a chain: no list is long enough to have this index.
pub(super) const END: u32 = u32::MAX;

/// Names a body of one world. Once that is removed it names nothing, as does the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BodyId {
    serial: u32,
    slot: u32,
}

/// A body that another touched in the latest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// The body that was touched.
    pub other: BodyId,
    /// The side that it is on, if one of the two stopped the other. `None` if they overlapped.
    pub side: Option<Side>,
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub body: Body,
    /// Zero while it is free.
    pub serial: u32,
    pub first_link: u32,
    /// The velocity as the step began. Collisions only shorten it, which keeps a body in `reach`.
    pub motion: [i32; 2],
    pub reach: Area,
    pub sleeps: bool,
    /// Whether the game has had the chance to change it lately.
    pub is_steered: bool,
}

impl Slot {
    pub fn new(body: Body, serial: u32) -> Self {
        Self {
            body,
            serial,
            first_link: END,
            motion: [0; 2],
            reach: Area::default(),
            sleeps: false,
            is_steered: false,
        }
    }

    /// Begins a step.
    #[inline(always)]
    pub fn prepare(&mut self, gravity: Vec2) {
        self.body.prepare(gravity);
        let [x, y] = [self.body.velocity.x.0, self.body.velocity.y.0];
        let reach = self.body.area().swept(X, x).swept(Y, y);
        (self.first_link, self.motion, self.reach) = (END, [x, y], reach);
    }
}

/// One in a body's chain of neighbours. The link at `index ^ 1` leads back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub other: u32,
    pub next: u32,
    pub is_touching: bool,
    pub side: Option<Side>,
}

/// Bodies, and what they touched. `world[id]` is a body, and panics if it is gone.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// What each step adds to a body's velocity.
    pub gravity: Vec2,
    slots: Vec<Slot>,
    free: Vec<u32>,
    links: Vec<Link>,
    broad: Broad,
    sleep: Sleep,
    last_serial: u32,
}

impl World {
    /// An empty world.
    pub fn new(gravity: impl Into<Vec2>) -> Self {
        Self {
            gravity: gravity.into(),
            ..Self::default()
        }
    }

    /// Adds a body.
    pub fn add(&mut self, body: Body) -> BodyId {
        self.last_serial = self.last_serial.checked_add(1).unwrap_or(1);
        let serial = self.last_serial;
        let filled = Slot::new(body, serial);
        let slot = self.free.pop().unwrap_or(self.slots.len() as u32);
        if let Some(free) = self.slots.get_mut(slot as usize) {
            *free = filled;
        } else {
            self.slots.push(filled);
            self.free.reserve(self.slots.len());
            self.broad.add(slot);
            self.sleep.reserve(self.slots.len());
            self.links
                .reserve((4 * self.slots.len()).saturating_sub(self.links.len()));
        }
        BodyId { serial, slot }
    }

    /// Removes a body and its contacts, and returns it unless it was gone already.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        let &Slot {
            body,
            first_link,
            sleeps,
            ..
        } = self.slot(id)?;
        self.sleep.is_disturbed |= sleeps;
        let mut next = first_link as usize;
        while let Some(&link) = self.links.get(next) {
            self.links[next ^ 1].is_touching = false;
            next = link.next as usize;
        }
        // A free slot holds a body that stays out of every step.
        self.slots[id.slot as usize] = Slot::new(body.fixed().grouped(0, 0), 0);
        self.free.push(id.slot);
        Some(body)
    }

    /// Removes every body.
    pub fn clear(&mut self) {
        self.sleep.wake(&mut self.slots, |_| ());
        self.slots.clear();
        self.free.clear();
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A body, unless it is gone.
    #[inline]
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slot(id).map(|slot| &slot.body)
    }

    /// Likewise, to change.
    #[inline]
    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.slot(id)?;
        let slot = &mut self.slots[id.slot as usize];
        self.sleep.is_disturbed |= slot.sleeps;
        slot.is_steered = true;
        Some(&mut slot.body)
    }

    /// Whether a body has come to rest, so that steps pass over it. That changes only their cost.
    pub fn is_asleep(&self, id: BodyId) -> bool {
        self.slot(id).is_some_and(|slot| slot.sleeps)
    }

    /// Every body, in the order in which they move.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let filled = self.slots.iter().zip(0..).filter(|(it, _)| it.serial != 0);
        filled.map(|(it, slot)| {
            (
                BodyId {
                    serial: it.serial,
                    slot,
                },
                &it.body,
            )
        })
    }

    /// The bodies that one touched in the latest step, each once, whichever of the two moved.
    pub fn contacts(&self, id: BodyId) -> impl Iterator<Item = Contact> {
        let link = |index: u32| self.links.get(index as usize);
        let first = self.slot(id).and_then(|slot| link(slot.first_link));
        core::iter::successors(first, move |it| link(it.next))
            .filter(|it| it.is_touching)
            .map(|it| Contact {
                other: BodyId {
                    serial: self.slots[it.other as usize].serial,
                    slot: it.other,
                },
                side: it.side,
            })
    }

    /// Whether two bodies touched in the latest step.
    pub fn touches(&self, id: BodyId, other: BodyId) -> bool {
        self.contacts(id).any(|contact| contact.other == other)
    }

    /// Moves every body once. `tiles` is a `&Map`, a `&Tilemap`, a [`Tiles`] or [`Tiles::NONE`].
    pub fn step<'a>(&mut self, tiles: impl Into<Tiles<'a>>) {
        if !self.is_empty() {
            self.step_among(tiles.into());
        }
    }

    fn step_among(&mut self, tiles: Tiles) {
        let (slots, links, gravity) = (&mut self.slots[..], &mut self.links, self.gravity);
        self.sleep.begin(slots, &tiles, gravity);
        let has_shapes = tiles.boxes.is_some();
        prepare(slots, gravity, has_shapes);
        links.truncate(self.sleep.links);
        while !self.broad.link(slots, links, self.sleep.count()) {
            self.sleep.wake(slots, |slot| {
                prepare(core::slice::from_mut(slot), gravity, has_shapes)
            });
            slots.iter_mut().for_each(|slot| slot.first_link = END);
            links.clear();
        }
        Mover {
            slots,
            links,
            tiles,
            gravity,
        }
        .move_all::<true>();
        self.sleep.end(slots, links, &tiles);
    }

    #[inline]
    fn slot(&self, id: BodyId) -> Option<&Slot> {
        (self.slots.get(id.slot as usize)).filter(|it| it.serial == id.serial && id.serial != 0)
    }
}

/// Finds where each body that is awake could go.
#[inline(never)]
fn prepare(slots: &mut [Slot], gravity: Vec2, has_shapes: bool) {
    for slot in &mut *slots {
        if !slot.sleeps {
            slot.prepare(gravity);
        }
    }
    if has_shapes {
        for slot in slots
            .iter_mut()
            .filter(|it| !it.sleeps && it.body.slopes.0.is_some())
        {
            slot.reach = slot.reach.grown(slopes::leeway(slot.motion));
        }
    }
}

impl Index<BodyId> for World {
    type Output = Body;

    #[track_caller]
    fn index(&self, id: BodyId) -> &Body {
        self.get(id).expect("the body is not in the world")
    }
}

impl IndexMut<BodyId> for World {
    #[track_caller]
    fn index_mut(&mut self, id: BodyId) -> &mut Body {
        self.get_mut(id).expect("the body is not in the world")
    }
}
