//! The things in a screen, which the engine updates and draws.

use crate::{Cells, Context, Result};
use alloc::{boxed::Box, vec::Vec};
use core::{any::Any, fmt, marker::PhantomData};
use mode13_gfx::Surface;

/// Something in a game: a player, a bullet, a score. Any type of the game's own can be one.
#[allow(unused_variables)]
pub trait Entity<G = ()>: Any {
    /// Called after each update of its screen. Meanwhile it is absent from [`Context::entities`].
    fn update(&mut self, ctx: &mut Context<G>, me: Id) -> Result {
        Ok(())
    }

    /// Called after its screen has drawn.
    fn draw(&mut self, ctx: &mut Context<G>, canvas: &mut Surface) -> Result {
        Ok(())
    }

    /// Takes the place of [`draw`](Self::draw) in a text mode.
    fn draw_cells(&mut self, ctx: &mut Context<G>, cells: &mut Cells) -> Result {
        Ok(())
    }

    /// Asked once, when it is spawned. Lower layers go first, and within one the oldest entity.
    fn layer(&self) -> i32 {
        0
    }
}

/// Names an entity of any kind. Once that is removed it names nothing, for good, as does the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id {
    /// Unique among all of a game's entities, from 1.
    serial: u64,
    slot: u32,
}

/// An [`Id`] that knows its entity's type.
pub struct Handle<E>(Id, PhantomData<fn() -> E>);

impl<E> Handle<E> {
    /// The same entity, whatever its type.
    pub fn id(self) -> Id {
        self.0
    }
}

impl<E> From<Handle<E>> for Id {
    fn from(handle: Handle<E>) -> Self {
        handle.0
    }
}

/// A guess at an entity's type. If it is wrong, the handle finds nothing.
impl<E> From<Id> for Handle<E> {
    fn from(id: Id) -> Self {
        Self(id, PhantomData)
    }
}

impl<E> Default for Handle<E> {
    fn default() -> Self {
        Id::default().into()
    }
}

impl<E> Clone for Handle<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Handle<E> {}

impl<E> PartialEq for Handle<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<E> Eq for Handle<E> {}

impl<E> fmt::Debug for Handle<E> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

struct Slot<G> {
    /// Zero while it is free.
    serial: u64,
    /// Also absent while the entity is being called.
    entity: Option<Box<dyn Entity<G>>>,
}

/// The entities and updaters of one screen. They go when it is hidden, and rest while it is covered.
///
/// Any may be spawned or removed at any time. One spawned during a pass joins the next.
pub struct Entities<G = ()> {
    slots: Vec<Slot<G>>,
    free: Vec<u32>,
    /// With their layers, and some that are gone. The first `sorted` are in order.
    order: Vec<(i32, Id)>,
    sorted: usize,
    last_serial: u64,
}

impl<G: 'static> Entities<G> {
    /// `generation` keeps its ids apart from those of the game's other lists.
    pub(crate) const fn new(generation: u32) -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            order: Vec::new(),
            sorted: 0,
            last_serial: (generation as u64) << 40,
        }
    }

    /// Adds an entity.
    pub fn spawn<E: Entity<G>>(&mut self, entity: E) -> Handle<E> {
        self.add(entity.layer(), Box::new(entity)).into()
    }

    /// Adds an updater: a function that runs at each update, after every entity.
    pub fn add_updater(&mut self, updater: impl FnMut(&mut Context<G>) -> Result + 'static) -> Id {
        self.add(i32::MAX, Box::new(Updater(updater)))
    }

    /// Removes an entity, updater or task, unless it is gone already. One may remove itself.
    pub fn remove(&mut self, id: impl Into<Id>) {
        let id = id.into();
        if self.contains(id) {
            self.slots[id.slot as usize] = Slot {
                serial: 0,
                entity: None,
            };
            self.free.push(id.slot);
        }
    }

    /// Removes everything.
    pub fn clear(&mut self) {
        for index in 0..self.order.len() {
            self.remove(self.order[index].1);
        }
    }

    /// Whether an entity is still there.
    #[inline]
    pub fn contains(&self, id: impl Into<Id>) -> bool {
        let Id { serial, slot } = id.into();
        serial != 0
            && self
                .slots
                .get(slot as usize)
                .is_some_and(|slot| slot.serial == serial)
    }

    /// How many entities, updaters and tasks there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An entity, unless it is gone or is the one being called.
    pub fn get<E: Entity<G>>(&self, handle: Handle<E>) -> Option<&E> {
        let slot = self
            .slots
            .get(handle.0.slot as usize)
            .filter(|it| it.serial == handle.0.serial)?;
        (slot.entity.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Likewise, to change.
    pub fn get_mut<E: Entity<G>>(&mut self, handle: Handle<E>) -> Option<&mut E> {
        (self.slot(handle.0)?.entity.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Every entity of one type, but for any being called. The order is the same in every run.
    pub fn iter<E: Entity<G>>(&self) -> impl Iterator<Item = (Handle<E>, &E)> {
        self.slots
            .iter()
            .zip(0..)
            .filter_map(|(Slot { serial, entity }, slot)| {
                let entity = (entity.as_deref()? as &dyn Any).downcast_ref()?;
                Some((
                    Id {
                        serial: *serial,
                        slot,
                    }
                    .into(),
                    entity,
                ))
            })
    }

    /// Likewise, to change.
    pub fn iter_mut<E: Entity<G>>(&mut self) -> impl Iterator<Item = (Handle<E>, &mut E)> {
        self.slots
            .iter_mut()
            .zip(0..)
            .filter_map(|(Slot { serial, entity }, slot)| {
                let entity = (entity.as_deref_mut()? as &mut dyn Any).downcast_mut()?;
                Some((
                    Id {
                        serial: *serial,
                        slot,
                    }
                    .into(),
                    entity,
                ))
            })
    }

    pub(crate) fn add(&mut self, layer: i32, entity: Box<dyn Entity<G>>) -> Id {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot {
                serial: 0,
                entity: None,
            });
            self.slots.len() as u32 - 1
        });
        self.last_serial += 1;
        let id = Id {
            serial: self.last_serial,
            slot,
        };
        self.slots[slot as usize] = Slot {
            serial: id.serial,
            entity: Some(entity),
        };
        self.order.push((layer, id));
        id
    }

    /// Calls each entity in order, with the rest of them in reach through `ctx`.
    #[inline]
    pub(crate) fn each(
        ctx: &mut Context<G>,
        mut call: impl FnMut(&mut dyn Entity<G>, &mut Context<G>, Id) -> Result,
    ) -> Result {
        ctx.entities.tidy();
        for index in 0..ctx.entities.order.len() {
            let Some(&(_, id)) = ctx.entities.order.get(index) else {
                break;
            };
            if let Some(mut entity) = ctx.entities.slot(id).and_then(|slot| slot.entity.take()) {
                let result = call(&mut *entity, ctx, id);
                if let Some(slot) = ctx.entities.slot(id) {
                    slot.entity = Some(entity);
                }
                result?;
            }
        }
        Ok(())
    }

    /// Drops the gone from the order, and moves newcomers to their places.
    #[inline]
    fn tidy(&mut self) {
        if self.sorted != self.order.len() || self.len() != self.order.len() {
            let slots = &self.slots;
            self.order
                .retain(|(_, id)| slots[id.slot as usize].serial == id.serial);
            if !self.order.is_sorted() {
                self.order.sort_unstable();
            }
            self.sorted = self.order.len();
        }
    }

    #[inline]
    fn slot(&mut self, id: Id) -> Option<&mut Slot<G>> {
        self.slots
            .get_mut(id.slot as usize)
            .filter(|slot| slot.serial == id.serial)
    }
}

struct Updater<F>(F);

impl<G, F: FnMut(&mut Context<G>) -> Result + 'static> Entity<G> for Updater<F> {
    fn update(&mut self, ctx: &mut Context<G>, _: Id) -> Result {
        self.0(ctx)
    }
}
