//! The two ways to name a resource.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};
use mode13_audio::Sound;
use mode13_audio::Tune;
use mode13_formats::manifest::Kind;
use mode13_gfx::map::Map;
use mode13_gfx::{Font, Image, Palette, Sprite};

/// The name of a resource that is a `T`, checked by the compiler. [`assets!`](crate::assets)
/// declares one for each.
///
/// While the game runs, a reference to a name serves as one to its resource, as in
/// `canvas.draw_sprite(&res::sprite::HERO, at, now_ms)`. That reads the resource the first time, and
/// keeps it until the program ends. For one that should come and go, use [`load`](Self::load).
pub struct Name<T> {
    pub(super) text: &'static str,
    pub(super) index: usize,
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

/// A type that a resource can have.
pub trait Resource: 'static {
    /// Its element in the manifest.
    const KIND: Kind;
}

macro_rules! resources {
    ($($kind:ident: $type:ty),*) => {$(
        impl Resource for $type {
            const KIND: Kind = Kind::$kind;
        }
    )*};
}

resources!(Image: Image, Sprite: Sprite, Font: Font, Palette: Palette);
resources!(Sound: Sound, Music: Tune, Map: Map, Data: Vec<u8>);
