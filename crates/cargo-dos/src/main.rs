//! The `cargo dos` command.

mod facts;

use anyhow::{Context, Result, bail, ensure};
use cargo_dos::{
    Boot, Build, Display, Emulator, End, Program, Report, Running, Stream, scan,
    setup::{self, Outcome, Status},
};
use clap::{Args, Parser};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::{
    env,
    ffi::OsString,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

const EXIT_DEADLINE: u8 = 124;
const EXIT_STOPPED: u8 = 125;
const EXIT_INTERRUPTED: u8 = 130;

/// Builds and runs Rust programs for MS-DOS
#[derive(Parser)]
#[command(name = "cargo-dos", bin_name = "cargo dos", version)]
enum Cli {
    /// Install the DOS targets into the Rust toolchain
    Setup(SetupArgs),
    /// Build for DOS, check each .EXE for instructions that a 386 without an FPU lacks, and print its path
    Build {
        /// Arguments for `cargo build`
        #[arg(value_name = "CARGO_ARGS", allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Check .EXE files that are already built, as `build` does but without function names
    Scan {
        #[arg(value_name = "FILE.EXE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Run a DOS program in an emulator, with the current folder as C:\
    Run(RunArgs),
    /// Tell what the engine sees in an asset, a manifest, a pack or an .EXE
    Inspect {
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Convert a manifest or one asset into a pack, which VIEW.EXE and `Setup::manifest` open
    Pack {
        file: PathBuf,
        /// The pack to write
        #[arg(short, long, value_name = "FILE.PAK", default_value = "RES.PAK")]
        output: PathBuf,
    },
}

#[derive(Args)]
#[group(multiple = false)]
struct SetupArgs {
    /// Remove the targets
    #[arg(long)]
    undo: bool,
    /// Change nothing, and fail unless the targets are up to date
    #[arg(long)]
    check: bool,
    /// Install the targets even if they are up to date
    #[arg(long)]
    force: bool,
}

#[derive(Args)]
struct RunArgs {
    /// Open no window [default where there is no display]
    #[arg(long)]
    headless: bool,
    /// Stop the program after this long, or never if 0 [default: 120 headless, else 0]
    #[arg(long, value_name = "SECONDS", env = "CARGO_DOS_TIMEOUT")]
    timeout: Option<u64>,
    /// Save the last graphics frame, or text screen in colour (needs DOSBox-X)
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Lay a DOSBox configuration file over the default machine; may be repeated
    #[arg(long, value_name = "FILE.conf")]
    machine: Vec<PathBuf>,
    /// The emulator's name or path [default: $CARGO_DOS_EMULATOR, dosbox-x, dosbox]
    #[arg(long, value_name = "NAME")]
    emulator: Option<PathBuf>,
    /// Run as fast as the host can (needs DOSBox-X)
    #[arg(long)]
    turbo: bool,
    /// The .EXE or .COM file, then its arguments
    #[arg(value_names = ["PROGRAM", "ARGS"], required = true, num_args = 1.., trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn main() -> ExitCode {
    // Cargo passes the subcommand's name on.
    let args = env::args_os().enumerate();
    let args = args.filter_map(|(index, arg)| (index != 1 || arg != "dos").then_some(arg));
    let result = match Cli::parse_from(args) {
        Cli::Setup(args) => set_up(&args).map(|()| 0),
        Cli::Build { args } => build(args).map(|()| 0),
        Cli::Scan { files } => scan_files(&files).map(|()| 0),
        Cli::Run(args) => run(args),
        Cli::Inspect { file, json } => inspect(&file, json).map(|()| 0),
        Cli::Pack { file, output } => pack(&file, &output).map(|()| 0),
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }))
}

fn set_up(args: &SetupArgs) -> Result<()> {
    const CURRENT: &str = "The DOS targets are up to date.";
    let message = if args.undo {
        setup::uninstall()?;
        "The DOS targets are removed."
    } else if args.check {
        match setup::status()? {
            Status::Current => CURRENT,
            Status::Stale => bail!("the DOS targets are out of date: run `cargo dos setup`"),
            Status::Missing => bail!("the DOS targets are not installed: run `cargo dos setup`"),
        }
    } else {
        match setup::install(args.force)? {
            Outcome::Installed => "The DOS targets are installed.",
            Outcome::AlreadyCurrent => CURRENT,
        }
    };
    eprintln!("{message}");
    Ok(())
}

fn build(args: Vec<OsString>) -> Result<()> {
    for program in Build::new(".").args(args).run()? {
        writeln!(io::stdout(), "{}", program.display())?;
    }
    Ok(())
}

fn scan_files(files: &[PathBuf]) -> Result<()> {
    files.iter().try_for_each(|file| {
        let findings = scan::scan_file(file)?;
        ensure!(findings.is_empty(), scan::describe(file, &findings));
        Ok(())
    })
}

fn inspect(file: &Path, as_json: bool) -> Result<()> {
    let found = mode13_assets::inspect(file)?;
    let text = match as_json {
        true => format!("{}\n", facts::to_json(&found)),
        false => facts::to_text(&found),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn pack(file: &Path, output: &Path) -> Result<()> {
    let pack = mode13_assets::pack(file)?;
    for warning in &pack.warnings {
        eprintln!("warning: {warning}");
    }
    fs::write(output, &pack.bytes).with_context(|| output.display().to_string())?;
    eprintln!("Packed {} bytes as {}", pack.bytes.len(), output.display());
    Ok(())
}

fn run(args: RunArgs) -> Result<u8> {
    let display = if args.headless {
        Display::Headless
    } else {
        Display::detect()
    };
    let deadline = match args.timeout {
        None if display == Display::Headless => Some(Boot::DEFAULT_DEADLINE),
        None | Some(0) => None,
        Some(seconds) => Some(Duration::from_secs(seconds)),
    };
    let mut program = Program::new(&args.command[0])
        .args(args.command[1..].iter().map(|arg| arg.to_string_lossy()));
    if args.screenshot.is_some() {
        program = program.record_video();
    }
    let emulator = args.emulator.map_or_else(Emulator::find, Emulator::named)?;
    let mut boot = Boot::new(emulator, ".").display(display).deadline(deadline);
    boot = args.machine.into_iter().fold(boot, Boot::machine);
    if args.turbo {
        boot = boot.turbo();
    }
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
fn stream(boot: Boot) -> Result<Option<Report>> {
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
