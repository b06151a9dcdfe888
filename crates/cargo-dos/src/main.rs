//! The `cargo dos` command, which is also a game's `rustc-wrapper`.

mod cli;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use cli::Cli;
use std::process::{Command, ExitCode};
use std::{env, ffi::OsString};

fn main() -> ExitCode {
    let mut args: Vec<OsString> = env::args_os().collect();
    // Cargo passes the subcommand's name on.
    let is_subcommand = args.get(1).is_some_and(|arg| arg == "dos");
    if is_subcommand {
        args.remove(1);
    }
    let is_ours = |arg: &OsString| arg == "help" || Cli::command().find_subcommand(arg).is_some();
    let rustc = cargo_dos::wrap_rustc(&args[1..]);
    let result = match rustc.filter(|_| !is_subcommand && !is_ours(&args[1])) {
        Some(rustc) => run_instead(rustc),
        None => Cli::parse_from(args).run(),
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }))
}

fn run_instead(mut command: Command) -> Result<u8> {
    #[cfg(unix)]
    let status = Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    let status = command.status().map(|status| u8::from(!status.success()));
    status.with_context(|| format!("cannot run {}", command.get_program().display()))
}
