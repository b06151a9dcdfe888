//! `cargo dos watch`.

use super::machine::{Machine, deadline};
use super::run::{HOMES, conclude, show};
use super::select::Select;
use super::signals::{EXIT_INTERRUPTED, catch_signals};
use anyhow::Result;
use cargo_dos::{End, progress, watch::Watch};
use std::sync::{atomic::Ordering, mpsc};
use std::{io, path::Path, thread};

#[derive(clap::Args)]
pub struct Args {
    /// The game's arguments
    #[arg(value_name = "ARGS", last = true)]
    args: Vec<String>,
    /// Start new code from the beginning, for a game that does not replay exactly
    #[arg(long)]
    no_replay: bool,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    select: Select,
}

pub fn run(args: Args) -> Result<u8> {
    let (machine, select) = (args.machine.clone(), args.select);
    let boot = machine.boot(".")?.deadline(deadline(machine.timeout, None));
    let launch = move |path: &Path| {
        let program = machine.program(path, &args.args);
        program.keep_files_in(HOMES.as_ref())
    };
    let interrupted = catch_signals()?;
    let (package, replays) = (select.package.as_deref(), !args.no_replay);
    let (options, launch) = (select.cargo_args(), Box::new(launch));
    let mut watch = Watch::start(".".as_ref(), package, options, boot, launch, replays)?;
    progress(
        "Watching",
        "for edits. Enter here, or Alt+R in the game, starts from the beginning.",
    );

    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin()
            .lines()
            .map_while(Result::ok)
            .try_for_each(|_| sender.send(()))
    });
    while !interrupted.load(Ordering::Relaxed) {
        if lines.try_iter().count() != 0 {
            watch.restart()?;
        }
        if let Some(report) = watch.poll(|stream, text| show(stream, text, &interrupted))? {
            return Ok(match report.end {
                // Closing the window is a way to end.
                End::Stopped => 0,
                _ => conclude(&report, &args.machine),
            });
        }
        thread::sleep(Watch::POLL_INTERVAL);
    }
    Ok(EXIT_INTERRUPTED)
}
