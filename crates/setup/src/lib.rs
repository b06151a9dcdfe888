//! The SETUP program of a game: it finds the hardware, lets the player choose and test it, and
//! writes `CONFIG.INI`. It runs on DOS only.
//!
//! ```no_run
//! fn main() -> mode13::Result {
//!     mode13_setup::run("Moon Miner", "CONFIG.INI")
//! }
//! ```
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod cards;
mod console;
mod joystick;
mod keyboard;
mod menu;
mod mouse;
mod program;
mod sound;
mod sound_tests;
mod window;

pub use program::run;
