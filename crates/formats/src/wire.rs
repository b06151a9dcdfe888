//! The bytes that a pack stores a value as: its fields in order, little-endian, with a count
//! before each list.

use crate::error::{Error, Result};
use crate::memory::{convert, shortage};
use alloc::{boxed::Box, string::String, vec::Vec};

/// The cause of every error about packed bytes that cannot be.
pub const DAMAGED: &str = "the packed resources are damaged";

/// A value that can be stored.
pub trait Wire: Sized {
    /// Appends its bytes. An item of a list has at least one.
    fn write(&self, out: &mut Vec<u8>);

    /// Takes one value; `None` if the bytes are damaged or memory is short.
    fn read(from: &mut Reader) -> Option<Self>;

    /// Appends values one after another.
    fn write_all(items: &[Self], out: &mut Vec<u8>) {
        items.iter().for_each(|item| item.write(out));
    }

    /// Takes `count` values.
    fn read_all(count: usize, from: &mut Reader) -> Option<Vec<Self>> {
        let mut items = from.reserve(count)?;
        for _ in 0..count {
            items.push(Self::read(from)?);
        }
        Some(items)
    }

    /// The value alone.
    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write(&mut out);
        out
    }

    /// The value that is all of `bytes`.
    fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Reader::read_whole(bytes, Vec::new(), Self::read)
    }
}

/// Bytes that values are taken from.
pub struct Reader {
    bytes: Vec<u8>,
    at: usize,
    tail: Vec<u8>,
    /// The size of an allocation that failed.
    lacked: Option<usize>,
}

impl Reader {
    /// The value that is all of `bytes`, and ends in the list `tail` unless that is empty. The tail
    /// is not copied.
    pub(crate) fn read_whole<T>(
        bytes: Vec<u8>,
        tail: Vec<u8>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<T> {
        let mut reader = Self {
            bytes,
            at: 0,
            tail,
            lacked: None,
        };
        let value = read(&mut reader).filter(|_| reader.left() == 0 && reader.tail.is_empty());
        value.ok_or_else(|| match reader.lacked {
            Some(bytes) => shortage(bytes),
            None => Error::at_byte(reader.at, DAMAGED),
        })
    }

    /// Takes `count` values, if that many can be left.
    pub(crate) fn list<T: Wire>(&mut self, count: usize) -> Option<Vec<T>> {
        match count {
            0 => Some(Vec::new()),
            _ if count > self.left() + self.tail.len() => None,
            _ => T::read_all(count, self),
        }
    }

    /// Takes `count` values of `N` bytes each.
    pub(crate) fn numbers<const N: usize, T>(
        &mut self,
        count: usize,
        number: impl Fn([u8; N]) -> T,
    ) -> Option<Vec<T>> {
        let items = convert(self.take(count.saturating_mul(N))?, number).ok();
        self.lacked = items.is_none().then_some(count * N);
        items
    }

    fn reserve<T>(&mut self, count: usize) -> Option<Vec<T>> {
        let mut items = Vec::new();
        if items.try_reserve_exact(count).is_err() {
            self.lacked = Some(count.saturating_mul(size_of::<T>()));
            return None;
        }
        Some(items)
    }

    #[inline]
    fn left(&self) -> usize {
        self.bytes.len() - self.at
    }

    #[inline]
    fn take(&mut self, len: usize) -> Option<&[u8]> {
        let bytes = self.bytes.get(self.at..)?.get(..len)?;
        self.at += len;
        Some(bytes)
    }
}

/// Implements [`Wire`] for a struct, given its fields and perhaps what must hold of them; for an
/// enum, given a number for each variant; or for a type that converts to and from another.
#[macro_export]
macro_rules! wire {
    (struct $name:ty { $($field:ident),* $(,)? } $(if $is_valid:expr)?) => {
        impl $crate::wire::Wire for $name {
            fn write(&self, out: &mut $crate::wire::Bytes) {
                $($crate::wire::Wire::write(&self.$field, out);)*
            }

            fn read(from: &mut $crate::wire::Reader) -> Option<Self> {
                let value = Self { $($field: $crate::wire::Wire::read(from)?),* };
                $(
                    let is_valid: fn(&Self) -> bool = $is_valid;
                    is_valid(&value).then_some(())?;
                )?
                Some(value)
            }
        }
    };
    (enum $name:ty { $($tag:literal => $variant:ident $(($inner:ident))?),* $(,)? }) => {
        impl $crate::wire::Wire for $name {
            fn write(&self, out: &mut $crate::wire::Bytes) {
                match self {
                    $(Self::$variant $(($inner))? => {
                        out.push($tag);
                        $($crate::wire::Wire::write($inner, out);)?
                    })*
                }
            }

            fn read(from: &mut $crate::wire::Reader) -> Option<Self> {
                match <u8 as $crate::wire::Wire>::read(from)? {
                    $($tag => {
                        $(let $inner = $crate::wire::Wire::read(from)?;)?
                        Some(Self::$variant $(($inner))?)
                    })*
                    _ => None,
                }
            }
        }
    };
    ($name:ty as $stored:ty: $to:expr, $from:expr) => {
        impl $crate::wire::Wire for $name {
            fn write(&self, out: &mut $crate::wire::Bytes) {
                let to: fn(&Self) -> $stored = $to;
                $crate::wire::Wire::write(&to(self), out);
            }

            #[inline]
            fn read(from: &mut $crate::wire::Reader) -> Option<Self> {
                <$stored as $crate::wire::Wire>::read(from).map($from)
            }
        }
    };
}

#[doc(hidden)]
pub type Bytes = Vec<u8>;

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            fn write(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn read(from: &mut Reader) -> Option<Self> {
                Wire::read(from).map(Self::from_le_bytes)
            }

            fn read_all(count: usize, from: &mut Reader) -> Option<Vec<Self>> {
                from.numbers(count, Self::from_le_bytes)
            }
        }
    )*};
}

numbers!(u16, i16, u32, i32, u64, f32);

impl Wire for u8 {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    #[inline]
    fn read(from: &mut Reader) -> Option<Self> {
        Some(from.take(1)?[0])
    }

    fn write_all(items: &[Self], out: &mut Vec<u8>) {
        out.extend_from_slice(items);
    }

    fn read_all(count: usize, from: &mut Reader) -> Option<Vec<Self>> {
        if from.left() == 0 && count == from.tail.len() {
            return Some(core::mem::take(&mut from.tail));
        }
        let mut items = from.reserve(count)?;
        items.extend_from_slice(from.take(count)?);
        Some(items)
    }
}

wire!(bool as u8: |&truth| truth.into(), |byte| byte != 0);
wire!(usize as u32: |&size| size as u32, |size| size as usize);
wire!(() as [u8; 0]: |()| [], |_| ());

impl Wire for char {
    fn write(&self, out: &mut Vec<u8>) {
        u32::from(*self).write(out);
    }

    fn read(from: &mut Reader) -> Option<Self> {
        Self::from_u32(u32::read(from)?)
    }
}

impl<const N: usize> Wire for [u8; N] {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }

    #[inline]
    fn read(from: &mut Reader) -> Option<Self> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(from.take(N)?);
        Some(bytes)
    }
}

impl Wire for Box<crate::image::Palette> {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_flattened());
    }

    fn read(from: &mut Reader) -> Option<Self> {
        let mut palette = Box::new([[0; 3]; 256]);
        palette.as_flattened_mut().copy_from_slice(from.take(768)?);
        Some(palette)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        T::write_all(self, out);
    }

    fn read(from: &mut Reader) -> Option<Self> {
        let count = usize::read(from)?;
        from.list(count)
    }
}

impl Wire for String {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend_from_slice(self.as_bytes());
    }

    fn read(from: &mut Reader) -> Option<Self> {
        Self::from_utf8(Vec::read(from)?).ok()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(from: &mut Reader) -> Option<Self> {
        match bool::read(from)? {
            true => T::read(from).map(Some),
            false => Some(None),
        }
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(from: &mut Reader) -> Option<Self> {
        Some((A::read(from)?, B::read(from)?))
    }
}
