//! Memory that the program shares with an interrupt.

use alloc::boxed::Box;
use core::{marker::PhantomData, ptr::NonNull};

/// A box that an interrupt also points into, which a `Box` would forbid. Drop it only once the
/// interrupt has let go.
///
/// It is invariant, because the interrupt goes on taking the value for the type that it first had.
pub(crate) struct Lent<S>(pub NonNull<S>, PhantomData<*mut S>);

impl<S> Lent<S> {
    pub fn new(value: S) -> Self {
        Self(NonNull::from(Box::leak(Box::new(value))), PhantomData)
    }
}

impl<S> Drop for Lent<S> {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and nothing else points into it any more.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}
