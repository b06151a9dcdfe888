//! Drivers for PC hardware under MS-DOS.
//!
//! A driver owns its device until it is dropped. It records how to undo its changes before it
//! makes them, so a panic or a CPU fault also leaves the machine as it was found. No wait is
//! endless, and a device that is absent is reported as such.
//!
//! ```no_run
//! use ia32_dos_hal::keyboard::{Key, Keyboard};
//! use ia32_dos_hal::vga::Vga;
//!
//! let mut keyboard = Keyboard::open();
//! let mut vga = Vga::mode_13h().expect("no VGA");
//! while !keyboard.poll().pressed(Key::Escape) {
//!     vga.wait_for_retrace();
//!     vga.pixels()[100 * 320 + 160] += 1;
//! }
//! ```
#![no_std]

extern crate alloc;

mod bios;
mod claim;
mod dma;
pub mod gameport;
pub mod keyboard;
mod lent;
pub mod mouse;
pub mod mpu;
pub mod opl;
pub mod pit;
pub mod rtc;
pub mod sound_blaster;
pub mod speaker;
pub mod vga;
mod wait;
