//! The `cargo dos` command.

mod cli;

use clap::Parser;
use std::{env, process::ExitCode};

fn main() -> ExitCode {
    // Cargo passes the subcommand's name on.
    let args = env::args_os().enumerate();
    let args = args.filter_map(|(index, arg)| (index != 1 || arg != "dos").then_some(arg));
    ExitCode::from(cli::Cli::parse_from(args).run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }))
}
