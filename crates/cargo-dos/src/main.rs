//! The `cargo dos` command.

mod cli;

use anyhow::{Context, Result};
use clap::Parser;
use std::process::{Command, ExitCode};
use std::{env, ffi::OsString};

fn main() -> ExitCode {
    let mut args: Vec<OsString> = env::args_os().collect();
    let result = match cargo_dos::wrap_rustc(&args[1..]) {
        Some(rustc) => run_instead(rustc),
        None => {
            // Cargo passes the subcommand's name on.
            if args.get(1).is_some_and(|arg| arg == "dos") {
                args.remove(1);
            }
            cli::Cli::parse_from(args).run()
        }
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
