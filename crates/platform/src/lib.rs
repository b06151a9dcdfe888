//! The seam between the engine and a machine.
//!
//! A side is a [`Platform`] for the devices and [`Files`] for the disk. DOS is one and [`headless`]
//! another, and [`run_on`] runs a game on a side of your own. Recording and replay wrap whichever it is.
#![cfg_attr(target_os = "none", no_std)]

extern crate alloc;

mod canvas;
mod display;
#[cfg(target_os = "none")]
mod dos;
#[cfg(any(feature = "testing", not(target_os = "none")))]
pub mod headless;
#[doc(hidden)]
pub mod local;
mod machine;
mod memory;
mod options;
mod replay;
mod seam;
mod session;
#[cfg(feature = "watch")]
mod watch;

pub use canvas::Canvas;
pub use display::Display;
pub use machine::Machine;
pub use options::{Options, switch};
pub use seam::{Device, Files, Opened, Platform, unreadable};
#[cfg(any(feature = "testing", not(target_os = "none")))]
pub use session::run_on;
pub use session::{Computer, Session, Side, args};
#[cfg(feature = "watch")]
pub use watch::Watch;
