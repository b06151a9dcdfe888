//! The bytes that a pack stores a value as: its fields in order, little-endian, with a count
//! before each list.

use crate::memory::{convert, reserve};
use crate::{Error, Result};
use alloc::{boxed::Box, string::String, vec::Vec};

/// The cause of every error about packed bytes that cannot be.
pub const DAMAGED: &str = "the packed resources are damaged";

/// A value that can be stored.
pub trait Wire: Sized {
    /// Appends at least one byte.
    fn write(&self, out: &mut Vec<u8>);

    /// Takes one value.
    fn read(from: &mut Reader) -> Result<Self>;

    /// Appends values one after another.
    fn write_all(items: &[Self], out: &mut Vec<u8>) {
        items.iter().for_each(|item| item.write(out));
    }

    /// Takes `count` values.
    fn read_all(count: usize, from: &mut Reader) -> Result<Vec<Self>> {
        let mut items = reserve(count)?;
        for _ in 0..count {
            items.push(Self::read(from)?);
        }
        Ok(items)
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
}

impl Reader {
    /// The value that is all of `bytes`, and ends in the list `tail` unless that is empty. The tail
    /// is not copied.
    pub(crate) fn read_whole<T>(
        bytes: Vec<u8>,
        tail: Vec<u8>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut reader = Self { bytes, at: 0, tail };
        let value = read(&mut reader)?;
        reader.check(reader.left() == 0 && reader.tail.is_empty())?;
        Ok(value)
    }

    /// The error for a value that cannot be.
    #[cold]
    pub fn damaged(&self) -> Error {
        Error::at_byte(self.at, DAMAGED)
    }

    /// Fails unless what was read `is_sound`.
    #[inline]
    pub fn check(&self, is_sound: bool) -> Result<()> {
        if is_sound {
            Ok(())
        } else {
            Err(self.damaged())
        }
    }

    #[inline]
    fn left(&self) -> usize {
        self.bytes.len() - self.at
    }

    #[inline]
    fn take(&mut self, len: usize) -> Result<&[u8]> {
        self.check(len <= self.left())?;
        self.at += len;
        Ok(&self.bytes[self.at - len..self.at])
    }
}

/// Implements [`Wire`] for a struct, given its fields and perhaps what must hold of them, or for
/// an enum, given a number for each variant.
#[macro_export]
macro_rules! wire {
    (struct $name:ty { $($field:ident),* $(,)? } $(if $is_sound:expr)?) => {
        impl $crate::wire::Wire for $name {
            fn write(&self, out: &mut $crate::wire::Bytes) {
                $($crate::wire::Wire::write(&self.$field, out);)*
            }

            fn read(from: &mut $crate::wire::Reader) -> $crate::Result<Self> {
                let value = Self { $($field: $crate::wire::Wire::read(from)?),* };
                $(
                    let is_sound: fn(&Self) -> bool = $is_sound;
                    from.check(is_sound(&value))?;
                )?
                Ok(value)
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

            fn read(from: &mut $crate::wire::Reader) -> $crate::Result<Self> {
                match <u8 as $crate::wire::Wire>::read(from)? {
                    $($tag => {
                        $(let $inner = $crate::wire::Wire::read(from)?;)?
                        Ok(Self::$variant $(($inner))?)
                    })*
                    _ => Err(from.damaged()),
                }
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
            fn read(from: &mut Reader) -> Result<Self> {
                Wire::read(from).map(Self::from_le_bytes)
            }

            fn read_all(count: usize, from: &mut Reader) -> Result<Vec<Self>> {
                let bytes = from.take(count.saturating_mul(size_of::<Self>()))?;
                convert(bytes, Self::from_le_bytes)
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
    fn read(from: &mut Reader) -> Result<Self> {
        Ok(from.take(1)?[0])
    }

    fn write_all(items: &[Self], out: &mut Vec<u8>) {
        out.extend_from_slice(items);
    }

    fn read_all(count: usize, from: &mut Reader) -> Result<Vec<Self>> {
        if from.left() == 0 && count == from.tail.len() {
            return Ok(core::mem::take(&mut from.tail));
        }
        let bytes = from.take(count)?;
        let mut items = reserve(count)?;
        items.extend_from_slice(bytes);
        Ok(items)
    }
}

impl Wire for bool {
    fn write(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    fn read(from: &mut Reader) -> Result<Self> {
        Ok(u8::read(from)? != 0)
    }
}

impl Wire for usize {
    fn write(&self, out: &mut Vec<u8>) {
        (*self as u32).write(out);
    }

    #[inline]
    fn read(from: &mut Reader) -> Result<Self> {
        Ok(u32::read(from)? as Self)
    }
}

impl Wire for char {
    fn write(&self, out: &mut Vec<u8>) {
        u32::from(*self).write(out);
    }

    fn read(from: &mut Reader) -> Result<Self> {
        Self::from_u32(u32::read(from)?).ok_or_else(|| from.damaged())
    }
}

impl<const N: usize> Wire for [u8; N] {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }

    #[inline]
    fn read(from: &mut Reader) -> Result<Self> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(from.take(N)?);
        Ok(bytes)
    }
}

impl Wire for Box<crate::Palette> {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_flattened());
    }

    fn read(from: &mut Reader) -> Result<Self> {
        let mut palette = Box::new([[0; 3]; 256]);
        palette.as_flattened_mut().copy_from_slice(from.take(768)?);
        Ok(palette)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        T::write_all(self, out);
    }

    fn read(from: &mut Reader) -> Result<Self> {
        match usize::read(from)? {
            0 => Ok(Vec::new()),
            count if count > from.left() + from.tail.len() => Err(from.damaged()),
            count => T::read_all(count, from),
        }
    }
}

impl Wire for String {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend_from_slice(self.as_bytes());
    }

    fn read(from: &mut Reader) -> Result<Self> {
        Self::from_utf8(Vec::read(from)?).map_err(|_| from.damaged())
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(from: &mut Reader) -> Result<Self> {
        bool::read(from)?.then(|| T::read(from)).transpose()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(from: &mut Reader) -> Result<Self> {
        Ok((A::read(from)?, B::read(from)?))
    }
}
