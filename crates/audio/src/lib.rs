//! An integer sound mixer that can run from an interrupt. Nothing here touches hardware.
#![no_std]

extern crate alloc;

mod fade;
pub mod fm;
mod mixer;
mod sound;
pub mod tracker;

pub use fade::Fade;
pub use mixer::*;
pub use sound::{Channels, Samples, Sound};
