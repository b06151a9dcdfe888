//! Golden pictures: what a test has drawn, and the PNG file that it must equal.
//!
//! On the host a test compares them itself. On DOS it adds a record to [`RECORDS`], and
//! `cargo-dos` compares them when the test has ended.
#![cfg_attr(target_os = "none", no_std)]

extern crate alloc;

#[cfg(not(target_os = "none"))]
mod compare;

#[cfg(not(target_os = "none"))]
pub use compare::{BLESS, is_blessing};

use alloc::vec::Vec;

/// The file, beside a test program on DOS, that holds its records.
pub const RECORDS: &str = "PICTURES";

/// A picture that is claimed to equal a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim<'a> {
    /// The PNG file, from the package's folder.
    pub path: &'a str,
    /// Where in the test's source the claim is made.
    pub place: &'a str,
    /// Pixels across.
    pub width: u16,
    /// Red, green and blue for each value of a pixel.
    pub palette: &'a [[u8; 3]; 256],
    /// Row by row from the top.
    pub pixels: &'a [u8],
}

impl<'a> Claim<'a> {
    /// Each field, after its length.
    pub fn to_record(&self) -> Vec<u8> {
        let (path, place) = (self.path.as_bytes(), self.place.as_bytes());
        let (width, palette) = (self.width.to_le_bytes(), self.palette.as_flattened());
        let mut record = Vec::new();
        for field in [path, place, &width, palette, self.pixels] {
            record.extend((field.len() as u32).to_le_bytes());
            record.extend(field);
        }
        record
    }

    /// Takes the first record off `records`, if it is whole.
    pub fn take(records: &mut &'a [u8]) -> Option<Self> {
        let mut field = || {
            let length = u32::from_le_bytes(records.split_off(..4)?.try_into().ok()?);
            records.split_off(..length as usize)
        };
        Some(Self {
            path: str::from_utf8(field()?).ok()?,
            place: str::from_utf8(field()?).ok()?,
            width: u16::from_le_bytes(field()?.try_into().ok()?),
            palette: field()?.as_chunks().0.try_into().ok()?,
            pixels: field()?,
        })
    }
}
