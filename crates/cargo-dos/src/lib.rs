//! The commands of `cargo dos`: setting up the DOS targets, and building, examining and packaging
//! DOS programs. What runs them in an emulator is re-exported from [`mode13_harness`].

mod adjustments;
mod build;
mod cargo;
pub mod crash;
#[cfg(unix)]
pub mod debug;
pub mod doctor;
mod files;
mod linker;
pub mod origin;
pub mod package;
pub mod profile;
mod progress;
mod rustc;
pub mod scan;
pub mod setup;
pub mod size;
pub mod symbols;
pub mod template;
pub mod testing;
pub mod watch;
mod workspace;

pub use build::Build;
pub use mode13_harness::{
    Audio, Boot, Display, Emulator, End, Frame, KeyScript, Kind, Program, Report, Run, Running,
    Stream, parse_time,
};
pub use progress::progress;
pub use rustc::wrap_rustc;
