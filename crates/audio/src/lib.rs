//! An integer sound mixer that can run from an interrupt. Nothing here touches hardware.
#![no_std]

extern crate alloc;

mod fade;
mod mixer;
mod sound;

pub use fade::Fade;
pub use mixer::*;
pub use sound::{Channels, Samples, Sound};
