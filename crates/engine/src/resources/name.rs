//! The two ways to name a resource.

use core::{fmt, marker::PhantomData};

/// The name of a resource that is a `T`, checked by the compiler. [`assets!`](crate::assets)
/// declares one for each.
pub struct Name<T> {
    text: &'static str,
    index: usize,
    kind: PhantomData<fn() -> T>,
}

impl<T> Name<T> {
    #[doc(hidden)]
    pub const fn new(text: &'static str, index: usize) -> Self {
        Self {
            text,
            index,
            kind: PhantomData,
        }
    }
}

impl<T> Clone for Name<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Name<T> {}

impl<T> PartialEq for Name<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> Eq for Name<T> {}

impl<T> AsRef<str> for Name<T> {
    fn as_ref(&self) -> &str {
        self.text
    }
}

impl<T> fmt::Debug for Name<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.text)
    }
}

/// What asks for a `T`: its [`Name`], or a string.
#[diagnostic::on_unimplemented(message = "`{Self}` does not name a resource of type `{T}`")]
pub trait NameOf<T>: AsRef<str> {
    /// Where the resource is likely to be, which saves the search.
    #[doc(hidden)]
    fn index(&self) -> Option<usize> {
        None
    }
}

impl<T> NameOf<T> for Name<T> {
    fn index(&self) -> Option<usize> {
        Some(self.index)
    }
}

impl<T, S: AsRef<str> + ?Sized> NameOf<T> for &S {}
