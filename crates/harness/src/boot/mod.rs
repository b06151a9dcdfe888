//! One start of an emulator.

mod bochs;
mod builder;
mod dosbox;
mod freedos;
mod qemu;
mod start;

pub use builder::{Boot, Display};
