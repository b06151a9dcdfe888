//! What differs between the targets. Each side has the same functions.

use core::sync::atomic::{AtomicBool, AtomicU8};

#[cfg(side = "host")]
mod host;
#[cfg(side = "host")]
pub use host::*;

#[cfg(side = "protected")]
mod protected;
#[cfg(side = "protected")]
pub use protected::*;

#[cfg(side = "real")]
mod real;
#[cfg(side = "real")]
pub use real::*;

#[cfg(not(side = "host"))]
mod shared;
#[cfg(not(side = "host"))]
pub use shared::*;

/// The data that the real-mode code in `asm/resident.s` shares with Rust.
#[repr(C)]
pub struct Resident {
    /// The segment of the program segment prefix.
    pub psp: u16,
    /// The segment of the environment.
    pub environment: u16,
    /// Counts Ctrl+C and Ctrl+Break, wrapping around.
    pub presses: AtomicU8,
    /// The DOS error behind the last INT 24h, or zero.
    pub disk_error: AtomicU8,
    /// Set while DOS waits for a line, which either key must then cut short.
    pub reading: AtomicBool,
}
