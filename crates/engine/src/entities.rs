//! The things in a screen, which the engine updates and draws.

use crate::context::{Context, Entities, Entity};
use crate::slots::{Handle, Id, Slots};
use alloc::boxed::Box;
use core::any::Any;
use mode13_core::Result;

impl<G: 'static> Entities<G> {
    /// Adds an entity.
    pub fn spawn<E: Entity<G>>(&mut self, entity: E) -> Handle<E> {
        self.0.add(entity.layer(), Box::new(entity)).into()
    }

    /// Adds an updater: a function that runs at each update, after every entity.
    pub fn add_updater(&mut self, updater: impl FnMut(&mut Context<G>) -> Result + 'static) -> Id {
        self.0.add(i32::MAX, Box::new(Updater(updater)))
    }

    /// Removes an entity, updater or task, unless it is gone already. One may remove itself.
    pub fn remove(&mut self, id: impl Into<Id>) {
        self.0.remove(id.into());
    }

    /// Removes everything.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether an entity is still there.
    #[inline]
    pub fn contains(&self, id: impl Into<Id>) -> bool {
        self.0.slot(id.into()).is_some()
    }

    /// How many entities, updaters and tasks there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An entity, unless it is gone or is the one being called.
    pub fn get<E: Entity<G>>(&self, handle: Handle<E>) -> Option<&E> {
        (self.0.slot(handle.id())?.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Likewise, to change.
    pub fn get_mut<E: Entity<G>>(&mut self, handle: Handle<E>) -> Option<&mut E> {
        (self.0.slot_mut(handle.id())?.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Every entity of one type, but for any being called. The order is the same in every run.
    pub fn iter<E: Entity<G>>(&self) -> impl Iterator<Item = (Handle<E>, &E)> {
        let all = self.0.iter();
        all.filter_map(|(id, entity)| Some((id.into(), (entity as &dyn Any).downcast_ref()?)))
    }

    /// Likewise, to change.
    pub fn iter_mut<E: Entity<G>>(&mut self) -> impl Iterator<Item = (Handle<E>, &mut E)> {
        let all = self.0.iter_mut();
        all.filter_map(|(id, entity)| Some((id.into(), (entity as &mut dyn Any).downcast_mut()?)))
    }

    /// Calls each entity in order, with the rest of them in reach through `ctx`.
    #[inline]
    pub(crate) fn each(
        ctx: &mut Context<G>,
        call: impl FnMut(&mut dyn Entity<G>, &mut Context<G>, Id) -> Result,
    ) -> Result {
        Slots::each(ctx, |ctx| &mut ctx.entities.0, call)
    }
}

struct Updater<F>(F);

impl<G, F: FnMut(&mut Context<G>) -> Result + 'static> Entity<G> for Updater<F> {
    fn update(&mut self, ctx: &mut Context<G>, _: Id) -> Result {
        self.0(ctx)
    }
}
