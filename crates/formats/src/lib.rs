//! Decoders for the files that DOS games load: bytes in, plain data out.
//!
//! No decoder panics on bad input or allocates by a size that it has not checked. An [`Error`]
//! gives the place and the cause; the caller, who opened the file, adds its name.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

pub mod asset;
pub mod bmp;
pub mod config;
mod error;
pub mod font;
mod image;
pub mod ini;
pub mod manifest;
mod memory;
pub mod pack;
pub mod pal;
pub mod path;
mod pcm;
pub mod pcx;
mod sniff;
pub mod text;
pub mod voc;
pub mod watch;
pub mod wav;
pub mod wire;
pub mod xml;

pub use error::{Error, Place, Result};
pub use image::{Image, MAX_PIXELS, Palette, Pixels};
pub use pcm::{MAX_SOUND_BYTES, Pcm};
pub use text::MAX_TEXT_BYTES;
