//! `cargo dos debug`.

use super::select::Select;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A FreeDOS boot floppy, which is not changed
    #[arg(long, value_name = "FILE.img", env = "CARGO_DOS_IMAGE")]
    image: Option<PathBuf>,
    /// A folder to copy to C:\, and back when the program ends [default: an empty one]
    #[arg(long, value_name = "FOLDER")]
    drive: Option<PathBuf>,
    /// A gdb command to run at `main`; may be repeated
    #[arg(short = 'x', long = "ex", value_name = "COMMAND")]
    commands: Vec<String>,
    /// Quit after those commands
    #[arg(long)]
    batch: bool,
    /// Stop gdb and the machine after this long, or never if 0 [default: 120 with --batch, else 0]
    #[arg(long, value_name = "SECONDS", env = "CARGO_DOS_TIMEOUT")]
    timeout: Option<u64>,
    /// The debugger, such as rust-gdb or gdb-multiarch
    #[arg(long, value_name = "NAME", default_value = "gdb")]
    gdb: PathBuf,
    /// Open no window [default where there is no display]
    #[arg(long)]
    headless: bool,
    /// An .EXE [default: the project's, built with full debug information], then its arguments
    #[arg(value_name = "ARGS", trailing_var_arg = true)]
    command: Vec<String>,
    #[command(flatten)]
    select: Select,
}

#[cfg(not(unix))]
pub fn run(_: Args) -> Result<u8> {
    anyhow::bail!("debugging needs Unix sockets: on Windows, run it in WSL")
}

#[cfg(unix)]
pub fn run(args: Args) -> Result<u8> {
    use super::machine::{deadline, display};
    use anyhow::Context;
    use cargo_dos::{Boot, Emulator, Kind, Program, crash, progress};
    use cargo_dos::{debug::Session, package::Project};
    use serde_json::Value;
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        flag,
    };
    use std::sync::Arc;

    let image = args.image.context(
        "QEMU needs a DOS to boot: name a FreeDOS boot floppy with --image or CARGO_DOS_IMAGE",
    )?;
    let qemu = Emulator::of_kind(Kind::Qemu)?;
    let (file, arguments) = super::select::split_command(&args.command);
    let mut overrides = Vec::new();
    if file.is_none() && !args.select.release && args.select.profile.is_none() {
        // Only the game's own package, so that the rest of the dev build is reused.
        let package = Project::find(args.select.package.as_deref())?;
        let key = format!(
            "--config=profile.dev.package.{}",
            Value::from(package.name())
        );
        overrides = vec![format!("{key}.debug=true"), format!("{key}.opt-level=0")];
    }
    let exe = args.select.program_with(file, &overrides)?;
    let empty = tempfile::tempdir()?;
    let drive = args.drive.as_deref().unwrap_or(empty.path());
    let boot = Boot::new(qemu, drive)
        .floppy(image)
        .display(display(args.headless));
    progress("Debugging", exe.display());
    // Ctrl+C is for gdb.
    flag::register(SIGINT, Arc::default())?;
    // Dying of these would leave QEMU behind.
    let must_stop = Arc::default();
    for signal in [SIGTERM, SIGHUP] {
        flag::register(signal, Arc::clone(&must_stop))?;
    }
    let session = Session::start(boot.program(Program::new(&exe).args(arguments)), &exe)?;

    let mut options: Vec<_> = args
        .commands
        .iter()
        .map(|it| format!("--ex={it}"))
        .collect();
    options.extend(args.batch.then(|| "--batch".into()));
    let deadline = deadline(args.timeout, args.batch.then_some(Boot::DEFAULT_DEADLINE));
    let (code, run) = session.attach(&args.gdb, &options, deadline, &must_stop)?;
    if let Some(run) = run {
        print!("{}", run.stdout);
        let names = crash::explain(&exe, &run.stderr).unwrap_or_default();
        eprint!("{}{names}", run.stderr);
    }
    Ok(code.unwrap_or_else(|| {
        let deadline = deadline.unwrap_or_default();
        eprintln!("error: stopped gdb after {deadline:?}; --timeout changes the limit");
        super::run::EXIT_DEADLINE
    }))
}
