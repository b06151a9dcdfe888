//! Packaging a game for players: a ZIP, a floppy image and a web page.
//!
//! ```no_run
//! use cargo_dos::package::{Format, Game, OutFolder, Settings};
//!
//! let mut game = Game::new(Settings::titled("Moon Miner"));
//! game.add_program("MOON", "target/i386-dos/release/moon.exe".as_ref())?;
//! OutFolder::open("dist")?.write(&game, Format::Floppy)?;
//! # anyhow::Ok(())
//! ```

mod archive;
mod controls;
mod floppy;
mod game;
mod js_dos;
pub mod names;
mod out;
mod project;
mod settings;
mod setup_exe;
mod texts;
mod web;

pub use controls::Controls;
pub use game::Game;
pub use out::{Format, OutFolder};
pub use project::Project;
pub use settings::{Extra, Settings};
pub use setup_exe::build_setup;
