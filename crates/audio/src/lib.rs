//! An integer sound mixer that can run from an interrupt. Nothing here touches hardware.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod mixer;
mod sound;

pub use mixer::{Mixer, PlayOptions, VOICES, Voice};
pub use sound::{Channels, Samples, Sound};
