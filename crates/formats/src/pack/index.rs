use super::contents::{Anything, Contents};
use super::stored::Coding;
use crate::asset::Asset;
use crate::error::{Error, Result};
use crate::memory::reserve;
use crate::wire::{DAMAGED, Wire};
use crate::{manifest::Kind, wire};
use alloc::{string::String, vec::Vec};

const SIGNATURE: &[u8; 7] = b"M13PACK";
/// It rises with any change to how a resource is stored, as the tool that packs and the engine
/// that reads may be installed apart.
pub const VERSION: u8 = 6;
/// The lengths of the index and of the whole pack, the signature and the version.
const TRAILER_BYTES: usize = 16;

/// The most that one resource may take when unpacked.
pub const MAX_ASSET_BYTES: usize = 64 << 20;
/// The largest pack.
pub const MAX_PACK_BYTES: usize = 1 << 30;

/// What a pack holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Index {
    /// The resources.
    pub entries: Vec<Entry>,
    /// The palette that the game starts with.
    pub palette: Option<usize>,
}

/// One resource of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What it is. A tileset counts as a map.
    pub kind: Kind,
    /// Empty for one that only serves others.
    pub name: String,
    /// The file that it was made from, relative to the manifest.
    pub path: String,
    /// The entry of the palette that it is seen in.
    pub palette: Option<usize>,
    /// The entries that are loaded with it. They need none themselves.
    pub needs: Vec<usize>,
    /// Whether it is loaded at start.
    pub is_eager: bool,
    /// Where its bytes are.
    pub offset: usize,
    /// How they are stored.
    pub coding: Coding,
}

wire!(struct Index { entries, palette } if Index::is_valid);
wire!(struct Entry { kind, name, path, palette, needs, is_eager, offset, coding });

/// A file that is read in parts.
pub trait Medium {
    /// Fills `into` from `offset` on. The error is a cause.
    fn read_at(&mut self, offset: usize, into: &mut [u8]) -> core::result::Result<(), String>;
}

impl<T: AsRef<[u8]>> Medium for T {
    fn read_at(&mut self, offset: usize, into: &mut [u8]) -> core::result::Result<(), String> {
        let rest = self.as_ref().get(offset..).unwrap_or_default();
        into.copy_from_slice(rest.get(..into.len()).ok_or(CUT_SHORT)?);
        Ok(())
    }
}

/// The cause that a [`Medium`] gives for a read past its end.
pub const CUT_SHORT: &str = "the file ends before its packed resources do";

fn read(medium: &mut dyn Medium, offset: usize, len: usize) -> Result<Vec<u8>> {
    let mut bytes = reserve(len)?;
    bytes.resize(len, 0);
    match medium.read_at(offset, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(cause) => Err(Error::at_byte(offset, cause)),
    }
}

fn damaged(offset: usize) -> Error {
    Error::at_byte(offset, DAMAGED)
}

impl Index {
    /// Reads the index of the pack that ends at `end`, if one does. Offsets become the medium's.
    pub fn read(medium: &mut dyn Medium, end: usize) -> Result<Option<Self>> {
        let Some(at) = end.checked_sub(TRAILER_BYTES) else {
            return Ok(None);
        };
        let trailer = read(medium, at, TRAILER_BYTES)?;
        let ((index_len, pack_len), (signature, version)): ((usize, usize), ([u8; 7], u8)) =
            Wire::from_bytes(trailer)?;
        if signature != *SIGNATURE {
            return Ok(None);
        }
        if version != VERSION {
            let cause = "the resources were packed by another version of mode13";
            return Err(Error::at_byte(end - 1, cause));
        }
        let starts = end.checked_sub(pack_len).zip(at.checked_sub(index_len));
        let (start, index_at) = starts.filter(|(a, b)| a <= b).ok_or_else(|| damaged(at))?;
        let mut index = Self::from_bytes(read(medium, index_at, index_len)?)
            .map_err(|error| error.after(index_at))?;
        for entry in &mut index.entries {
            entry.offset = entry.offset.saturating_add(start);
            if entry.offset.saturating_add(entry.coding.stored_len) > index_at {
                return Err(damaged(index_at));
            }
        }
        Ok(Some(index))
    }

    /// What ends a pack, after the `body_len` bytes of its entries.
    pub fn ending(&self, body_len: usize) -> Vec<u8> {
        let mut bytes = self.to_bytes();
        let lengths = (bytes.len(), body_len + bytes.len() + TRAILER_BYTES);
        (lengths, (*SIGNATURE, VERSION)).write(&mut bytes);
        bytes
    }

    fn is_valid(&self) -> bool {
        let is_leaf = |&at: &usize| {
            self.entries
                .get(at)
                .is_some_and(|entry| entry.needs.is_empty())
        };
        self.palette.iter().all(is_leaf)
            && self.entries.iter().all(|entry| {
                entry.needs.iter().chain(&entry.palette).all(is_leaf)
                    && entry.coding.len <= MAX_ASSET_BYTES
                    && entry.coding.inflated_len <= Some(MAX_ASSET_BYTES)
            })
    }
}

impl Entry {
    /// Reads and unpacks it.
    pub fn load(&self, medium: &mut dyn Medium) -> Result<Asset> {
        self.load_among::<Anything>(medium)
    }

    /// The same, in a pack whose contents are known.
    pub fn load_among<C: Contents>(&self, medium: &mut dyn Medium) -> Result<Asset> {
        let bytes = read(medium, self.offset, self.coding.stored_len)?;
        let asset = self.coding.decode::<C>(bytes);
        asset.map_err(|error| Error::at_byte(self.offset, error.cause))
    }
}
