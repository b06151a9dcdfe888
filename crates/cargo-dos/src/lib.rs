//! Sets up the DOS targets and runs DOS programs in an emulator.
//!
//! A [`Boot`] is one start of an [`Emulator`], which runs shell commands and [`Program`]s in turn.
//!
//! ```no_run
//! use cargo_dos::{Boot, Emulator, Program};
//!
//! let game = Program::new("dist/VIEW.EXE").key(2000, "a-q").record_video();
//! let report = Boot::new(Emulator::find()?, ".").turbo().program(game).run()?;
//! let run = &report.runs[0];
//! assert_eq!(run.exit_code, Some(0), "{}", run.stderr);
//! run.screenshot()?.save_png("view.png")?;
//! # anyhow::Ok(())
//! ```

mod adjustments;
mod boot;
mod build;
mod capture;
mod cargo;
pub mod crash;
#[cfg(unix)]
pub mod debug;
mod disk;
pub mod doctor;
mod emulator;
mod kept;
mod keys;
mod launcher;
mod linker;
pub mod origin;
mod output;
pub mod package;
pub mod profile;
mod program;
mod report;
mod running;
mod rustc;
pub mod scan;
pub mod setup;
pub mod size;
pub mod symbols;
pub mod template;
pub mod testing;
mod workspace;

pub use boot::{Boot, Display};
pub use build::Build;
pub use capture::{Audio, Frame};
pub use emulator::{Emulator, Kind};
pub use keys::{KeyScript, parse_time};
pub use output::Stream;
pub use program::Program;
pub use report::{End, Report, Run};
pub use running::Running;
pub use rustc::wrap_rustc;
