//! Runs DOS programs in emulators, and records their output, pictures and sound.
//!
//! A [`Boot`] is one start of an [`Emulator`], which runs shell commands and [`Program`]s in turn.
//!
//! ```no_run
//! use mode13_harness::{Boot, Emulator, Program};
//!
//! let game = Program::new("dist/VIEW.EXE").key(2000, "a-q").record_video();
//! let report = Boot::new(Emulator::find()?, ".").turbo().program(game).run()?;
//! let run = &report.runs[0];
//! assert_eq!(run.exit_code, Some(0), "{}", run.stderr);
//! run.screenshot()?.save_png("view.png")?;
//! # anyhow::Ok(())
//! ```

mod boot;
mod capture;
mod disk;
mod emulator;
mod kept;
mod keys;
mod launcher;
mod output;
mod program;
mod report;
mod running;
mod scratch;
pub mod tools;

pub use boot::{Boot, Display};
pub use capture::{Audio, Frame};
pub use emulator::{Emulator, Kind};
pub use keys::{KeyScript, parse_time};
pub use output::Stream;
pub use program::Program;
pub use report::{End, Report, Run};
pub use running::Running;
