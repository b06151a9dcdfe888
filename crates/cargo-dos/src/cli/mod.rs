//! The command line.

mod assets;
mod command;
mod debug;
mod doctor;
mod facts;
mod harness;
mod machine;
mod new;
mod package;
mod profile;
mod record;
mod run;
mod select;
mod setup;
mod signals;
mod size;
mod symbolize;
mod test;
mod watch;

pub use command::Cli;
