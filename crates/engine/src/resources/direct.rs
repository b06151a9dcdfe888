//! Using a checked name as its resource.

use super::manager::Resources;
use super::name::{Name, Resource};
use alloc::{boxed::Box, rc::Rc};
use core::{any::Any, ops::Deref};
use mode13_core::{Collision, CollisionBoxes, Grid};
use mode13_gfx::map::Map;

impl<T: Resource> Name<T> {
    /// The resource, which can be unloaded once the game has dropped its handles to it.
    ///
    /// # Panics
    /// If the game has not started, or the .EXE can no longer be read.
    #[track_caller]
    pub fn load(self) -> Rc<T> {
        match running(self.text).get(self.text, Some(self.index)) {
            Ok(resource) => resource,
            Err(error) => panic!("{error}"),
        }
    }
}

impl<T: Resource> Deref for Name<T> {
    type Target = Rc<T>;

    #[inline]
    #[track_caller]
    fn deref(&self) -> &Rc<T> {
        #[cfg(feature = "watch")]
        Resources::note_use(T::KIND, self.text, Some(self.index));
        let pinned = pinned(self.text, self.index).and_then(<dyn Any>::downcast_ref);
        pinned.unwrap_or_else(|| {
            // Nothing bounds how long the game keeps the reference, so this is never freed.
            let handle = &*Box::leak(Box::new(self.load()));
            pin(self.text, self.index, handle);
            handle
        })
    }
}

impl Collision for Name<Map> {
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16) {
        Map::collision_grid(self)
    }

    fn collision_boxes(&self) -> Option<&dyn CollisionBoxes> {
        Map::collision_boxes(self)
    }
}

fn pinned(name: &'static str, index: usize) -> Option<&'static dyn Any> {
    let (own, handle) = (*Resources::current()?.0.pinned.borrow().get(index)?)?;
    (core::ptr::eq(own, name) || own == name).then_some(handle)
}

fn pin(name: &'static str, index: usize, handle: &'static dyn Any) {
    let resources = running(name);
    let mut pinned = resources.0.pinned.borrow_mut();
    let len = pinned.len().max(index + 1);
    pinned.resize(len, None);
    pinned[index] = Some((name, handle));
}

#[track_caller]
fn running(name: &str) -> Resources {
    let Some(resources) = Resources::current() else {
        panic!("the resource \"{name}\" is used before BaseGame::start, or after the game");
    };
    resources
}
