//! A list that may be changed while it is being gone through, and the ids of what it holds.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, marker::PhantomData};
use slotmap::{DefaultKey, SlotMap};

/// Names an entity of any kind. Once that is removed it names nothing, for good, as does the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id {
    /// Which of a game's lists it is from.
    list: u32,
    key: DefaultKey,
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

/// A layer, an age and a key.
type Place = (i32, u64, DefaultKey);

pub(crate) struct Slots<T: ?Sized> {
    /// An item is absent while it is being called.
    items: SlotMap<DefaultKey, Option<Box<T>>>,
    /// With some that are gone.
    order: Vec<Place>,
    /// Set when items were added. It is a pointer so that a game without entities links no sorting.
    sort: Option<fn(&mut [Place])>,
    added: u64,
    list: u32,
    /// Whether the loop has seen that the screen and each item draw in the way that the mode needs.
    pub is_checked: bool,
}

impl<T: ?Sized> Slots<T> {
    /// `list` keeps its ids apart from those of the game's other lists.
    pub fn new(list: u32) -> Self {
        Self {
            items: SlotMap::new(),
            order: Vec::new(),
            sort: None,
            added: 0,
            list,
            is_checked: false,
        }
    }

    pub fn add(&mut self, layer: i32, item: Box<T>) -> Id {
        let key = self.items.insert(Some(item));
        self.added += 1;
        self.order.push((layer, self.added, key));
        self.sort = Some(<[_]>::sort_unstable);
        self.is_checked = false;
        Id {
            list: self.list,
            key,
        }
    }

    pub fn remove(&mut self, id: Id) {
        if id.list == self.list {
            self.items.remove(id.key);
        }
    }

    pub fn clear(&mut self) {
        for &(.., key) in &self.order {
            self.items.remove(key);
        }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn slot(&self, id: Id) -> Option<&Option<Box<T>>> {
        self.items.get(id.key).filter(|_| id.list == self.list)
    }

    #[inline]
    pub fn slot_mut(&mut self, id: Id) -> Option<&mut Option<Box<T>>> {
        self.items.get_mut(id.key).filter(|_| id.list == self.list)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        let list = self.list;
        (self.items.iter())
            .filter_map(move |(key, item)| Some((Id { list, key }, item.as_deref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut T)> {
        let list = self.list;
        (self.items.iter_mut())
            .filter_map(move |(key, item)| Some((Id { list, key }, item.as_deref_mut()?)))
    }

    /// Calls each item of the list in `owner` in order, with the rest of them in reach through `owner`.
    #[inline]
    pub fn each<O, E>(
        owner: &mut O,
        slots: impl Fn(&mut O) -> &mut Self,
        mut call: impl FnMut(&mut T, &mut O, Id) -> Result<(), E>,
    ) -> Result<(), E> {
        let (count, list) = (slots(owner).tidy(), slots(owner).list);
        for index in 0..count {
            let own = slots(owner);
            let Some(&(.., key)) = own.order.get(index) else {
                break;
            };
            if let Some(mut item) = own.items.get_mut(key).and_then(Option::take) {
                let result = call(&mut *item, owner, Id { list, key });
                if let Some(slot) = slots(owner).items.get_mut(key) {
                    *slot = Some(item);
                }
                result?;
            }
        }
        Ok(())
    }

    /// Drops the gone from the order, moves newcomers to their places, and returns how many there are.
    #[inline]
    fn tidy(&mut self) -> usize {
        if self.len() != self.order.len() {
            self.order.retain(|&(.., key)| self.items.contains_key(key));
        }
        if let Some(sort) = self.sort.take() {
            sort(&mut self.order);
        }
        self.order.len()
    }
}
