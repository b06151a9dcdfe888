//! The runtime of MS-DOS programs: start-up, heap, interrupts, files, console and a clean exit.
//!
//! ```
//! #![cfg_attr(target_os = "none", no_std, no_main)]
//!
//! ia32_dos_rt::entry!(main);
//!
//! fn main() {
//!     ia32_dos_rt::println!("Hello from {}!", "DOS");
//! }
//! ```
//!
//! `i386-dos` programs run in 32-bit protected mode. `i386-dos16` programs stay in real mode, and
//! have all of this but [`irq`], [`memory`] and [`real_mode::low_memory`]. The crate also builds
//! for the host, so that code which uses it can be tested there: printing works, and whatever needs
//! DOS or a PC panics.

#![cfg_attr(target_os = "none", no_std)]

extern crate alloc;
#[cfg(all(has_std, target_os = "none"))]
extern crate std;

#[cfg(not(side = "real"))]
mod attachment;
pub mod cp437;
pub mod ctrl_c;
mod dos;
pub mod env;
#[cfg(any(side = "protected", test))]
mod float;
pub mod fs;
#[cfg(not(side = "host"))]
mod harness;
#[cfg(not(side = "host"))]
mod heap;
pub mod io;
#[cfg(not(side = "real"))]
pub mod irq;
pub mod logger;
#[cfg(not(side = "real"))]
pub mod memory;
pub mod port;
pub mod process;
pub mod real_mode;
#[cfg(not(side = "host"))]
#[doc(hidden)]
pub mod report;
#[cfg(side = "protected")]
mod std_support;
#[cfg(side = "protected")]
#[doc(hidden)]
pub use std_support::child::run_child;
mod sys;
#[cfg(side = "host")]
pub mod target;
#[cfg(side = "protected")]
mod thread;
pub mod time;
mod undo;

#[cfg(not(side = "real"))]
pub use attachment::Attachment;
pub use process::ExitCode;
pub use undo::{Undo, at_exit};
pub use {critical_section, embedded_io, ufmt};

/// Rests until the next interrupt, or under a DPMI host offers the time to other programs.
///
/// It may return sooner, so call it in a loop that tests what it waits for.
/// If `std` has started threads, they run meanwhile.
pub fn idle() {
    #[cfg(side = "protected")]
    if !thread::take_turns(true) {
        return;
    }
    sys::idle();
}

/// Gives each of `std`'s other threads a turn. With none, or in a critical section, it does nothing.
#[inline]
pub fn yield_now() {
    #[cfg(side = "protected")]
    thread::yield_now();
}
