//! `cargo dos run`.

use super::machine::Machine;
use anyhow::Result;
use cargo_dos::{Boot, End, Report, Running, Stream};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{path::PathBuf, sync::Arc, thread};

const EXIT_DEADLINE: u8 = 124;
const EXIT_STOPPED: u8 = 125;
const EXIT_INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub struct Args {
    /// Save the last graphics frame, or text screen in colour (needs DOSBox-X)
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// The .EXE or .COM file, then its arguments
    #[arg(value_names = ["PROGRAM", "ARGS"], required = true, num_args = 1.., trailing_var_arg = true)]
    command: Vec<String>,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(args: Args) -> Result<u8> {
    let deadline = args.machine.deadline();
    let mut program = args.machine.program(&args.command[0], &args.command[1..]);
    if args.screenshot.is_some() {
        program = program.record_video();
    }
    let boot = args.machine.boot(".")?;
    let Some(report) = stream(boot.program(program))? else {
        return Ok(EXIT_INTERRUPTED);
    };

    let run = &report.runs[0];
    let exit_code = run.exit_code.unwrap_or_else(|| {
        if let (End::Deadline, Some(deadline)) = (report.end, deadline) {
            eprintln!("error: stopped the program after {deadline:?}; --timeout changes the limit");
            EXIT_DEADLINE
        } else {
            eprintln!("error: the program did not exit: the machine reset or the emulator closed");
            EXIT_STOPPED
        }
    });
    if let Some(path) = args.screenshot {
        match run.screenshot().and_then(|frame| frame.save_png(&path)) {
            Ok(()) => eprintln!("Saved a screenshot as {}", path.display()),
            // The program's own failure says more than a missing picture does.
            Err(error) if exit_code != 0 => eprintln!("warning: no screenshot: {error:#}"),
            Err(error) => return Err(error.context("no screenshot")),
        }
    }
    Ok(exit_code)
}

/// Copies the program's output to ours. Returns nothing if interrupted or if nobody reads on.
pub fn stream(boot: Boot) -> Result<Option<Report>> {
    // Dying on the signal would leave the emulator and its temporary folder behind.
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    let mut running = boot.start()?;
    while !interrupted.load(Ordering::Relaxed) {
        let report = running.poll(|stream, text| {
            let out: &mut dyn Write = match stream {
                Stream::Stdout => &mut io::stdout(),
                Stream::Stderr => &mut io::stderr(),
            };
            if out
                .write_all(text.as_bytes())
                .and_then(|()| out.flush())
                .is_err()
            {
                interrupted.store(true, Ordering::Relaxed);
            }
        })?;
        if report.is_some() {
            return Ok(report);
        }
        thread::sleep(Running::POLL_INTERVAL);
    }
    Ok(None)
}
