//! `cargo dos run`.

use super::signals::{EXIT_INTERRUPTED, catch_signals};
use super::{harness, machine::Machine, record::Record, select::Select, test};
use anyhow::{Result, bail, ensure};
use cargo_dos::{Boot, End, Report, Running, Stream, crash, testing};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

pub const EXIT_DEADLINE: u8 = 124;
const EXIT_STOPPED: u8 = 125;

/// Where the files are kept that programs save beside their .EXE.
pub const HOMES: &str = ".dos-saves";

#[derive(clap::Args)]
#[command(override_usage = "cargo dos run [OPTIONS] [-- ARGS]...
       cargo dos run [OPTIONS] PROGRAM [ARGS]...")]
pub struct Args {
    /// An .EXE or .COM file and its arguments [default: this project's, built now]
    #[arg(value_name = "PROGRAM", trailing_var_arg = true)]
    command: Vec<String>,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    record: Record,
    #[command(flatten)]
    select: Select,
}

impl Args {
    /// The program and its arguments. Words that follow `--` at once are the project's arguments.
    fn program(&self) -> Result<(PathBuf, &[String])> {
        let before = env::args_os().rev().nth(self.command.len());
        match self.command.split_first() {
            Some((file, args)) if before.is_none_or(|it| it != "--") => {
                ensure!(
                    Path::new(file).exists(),
                    "cannot read {file}: no such file. Arguments for this project's program go after `--`."
                );
                ensure!(
                    self.select.cargo_args().is_empty(),
                    "{file} is already built: leave out the options for what to build"
                );
                Ok((file.into(), args))
            }
            _ => Ok((self.select.program(None)?, &self.command)),
        }
    }
}

pub fn run(args: Args) -> Result<u8> {
    let machine = &args.machine;
    let inherited = test::inherited();
    let boot = match &inherited {
        Some(test) => test.hardware.boot(".")?.deadline(machine.deadline()),
        None => machine.boot(".")?,
    };
    let (path, program_args) = args.program()?;
    refuse_stale_assets()?;
    let timeout = inherited.and_then(|it| it.timeout).or(machine.timeout);
    // `cargo bench` is left to the program's own harness.
    if testing::is_test_program(&path) && !program_args.iter().any(|arg| arg == "--bench") {
        let boot = boot.display(cargo_dos::Display::Headless);
        return harness::run(&path, program_args, boot, timeout);
    }

    let program = machine.program(&path, program_args);
    let program = args.record.prepare(program.keep_files_in(HOMES.as_ref()))?;
    let Some(report) = stream(boot.program(program))? else {
        return Ok(EXIT_INTERRUPTED);
    };
    let run = &report.runs[0];
    eprint!("{}", crash::explain(&path, &run.stderr).unwrap_or_default());
    let exit_code = conclude(&report, machine);
    let errors = args.record.save(run);
    // The program's own failure says more than a missing picture does.
    let level = if exit_code == 0 { "error" } else { "warning" };
    errors.iter().for_each(|it| eprintln!("{level}: {it:#}"));
    Ok(exit_code.max((!errors.is_empty()).into()))
}

/// The exit code for a boot of one program. If that did not exit, it says why.
pub fn conclude(report: &Report, machine: &Machine) -> u8 {
    match (report.runs[0].exit_code, report.end, machine.deadline()) {
        (Some(code), ..) => machine.exit_code(code),
        (None, End::Deadline, Some(deadline)) => {
            eprintln!("error: stopped the program after {deadline:?}; --timeout changes the limit");
            eprintln!("help: `--stop-after 5s` ends a game in good order");
            EXIT_DEADLINE
        }
        _ => {
            eprintln!("error: the program did not exit: the machine reset or the emulator closed");
            EXIT_STOPPED
        }
    }
}

/// Plain `cargo run` and `cargo test` miss an asset that is overwritten and keeps an old date.
fn refuse_stale_assets() -> Result<()> {
    let folders = ["CARGO_MANIFEST_DIR", mode13_convert::OUT_DIR_VARIABLE].map(env::var_os);
    if let [Some(package), Some(out_dir)] = folders
        && let Some(file) =
            mode13_convert::invalidate_if_changed(package.as_ref(), out_dir.as_ref())?
    {
        bail!(
            "{} has changed without cargo noticing: run the command again to convert it",
            file.display()
        );
    }
    Ok(())
}

/// Copies the program's output to ours. Returns nothing if interrupted or if nobody reads on.
pub fn stream(boot: Boot) -> Result<Option<Report>> {
    let interrupted = catch_signals()?;
    let mut running = boot.start()?;
    while !interrupted.load(Ordering::Relaxed) {
        let report = running.poll(|stream, text| show(stream, text, &interrupted))?;
        if report.is_some() {
            return Ok(report);
        }
        thread::sleep(Running::POLL_INTERVAL);
    }
    Ok(None)
}

/// Copies some output to ours, and sets `interrupted` if nobody reads on.
pub fn show(stream: Stream, text: &str, interrupted: &AtomicBool) {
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
}
