//! An integer sound mixer that can run from an interrupt. Nothing here touches hardware.
#![no_std]

extern crate alloc;

mod fade;
pub mod fm;
mod mixer;
mod sound;
pub mod stream;
pub mod tracker;
mod tune;

#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
#[cfg(not(target_has_atomic = "ptr"))]
use portable_atomic_util::Arc;

pub use fade::Fade;
pub use mixer::*;
pub use sound::{Channels, Samples, Sound};
pub use tune::{Decoders, Feed, MusicFormat, Place, Playable, Tune};
