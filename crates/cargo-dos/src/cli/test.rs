//! `cargo dos test`: `cargo test` for DOS, on a machine of your choice.

use super::{machine::Hardware, select::Select};
use anyhow::{Context, Result};
use cargo_dos::Build;
use clap::Parser;
use ia32_dos_rt::target::PROTECTED;
use std::{env, path::PathBuf};

/// Carries the folder and the command line through cargo to the runner, as JSON.
const COMMAND_LINE: &str = "CARGO_DOS_TEST_COMMAND";
/// The exit code of `cargo test` when the build fails.
const CARGO_FAILED: u8 = 101;

#[derive(Parser)]
pub struct Args {
    /// Run only the tests whose names contain this
    filter: Option<String>,
    /// Options for each test program, such as --exact, --ignored, --list or --nocapture
    #[arg(last = true)]
    args: Vec<String>,
    /// Write each golden picture in place of comparing it [env: MODE13_BLESS=1]
    #[arg(long)]
    bless: bool,
    /// Fail a test after this long, or never if 0 [default: 60]
    #[arg(long, value_name = "SECONDS", env = "CARGO_DOS_TIMEOUT")]
    pub timeout: Option<u64>,
    /// Go on to the other test programs after one has failed
    #[arg(long)]
    no_fail_fast: bool,
    /// Build the tests, and run none
    #[arg(long)]
    no_run: bool,
    /// Print a character for each test, not a line
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    select: Select,
    /// Only the library's unit tests
    #[arg(long)]
    lib: bool,
    /// Only this file of tests/; may be repeated
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Every package of the workspace
    #[arg(long)]
    workspace: bool,
    /// The target
    #[arg(long, value_name = "NAME", default_value = PROTECTED.name)]
    target: String,
    #[command(flatten)]
    pub hardware: Hardware,
}

/// Returns the exit code.
pub fn run(args: Args) -> Result<u8> {
    // A missing emulator should not wait for the build to show.
    if !args.no_run {
        args.hardware.boot(".")?;
    }
    let flags = [
        ("--lib", args.lib),
        ("--workspace", args.workspace),
        ("--no-fail-fast", args.no_fail_fast),
        ("--no-run", args.no_run),
        ("--quiet", args.quiet),
    ];
    let build = Build::new(".")
        .args(["--target", &args.target])
        .args(args.select.cargo_args())
        .args(args.test.iter().map(|name| format!("--test={name}")))
        .args(flags.iter().filter(|flag| flag.1).map(|flag| flag.0));
    let mut cargo = match build.tests() {
        Ok(cargo) => cargo,
        Err(error) => {
            eprintln!("error: {error:#}");
            return Ok(CARGO_FAILED);
        }
    };
    cargo.args(&args.filter).arg("--").args(&args.args);
    if args.bless {
        cargo.env(mode13_golden::BLESS, "1");
    }

    // The runner must be this very tool, which alone is sure to read the options.
    let tool = env::current_exe()?;
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = tool.parent().map(Into::into).into_iter();
    cargo.env(
        "PATH",
        env::join_paths(folders.chain(env::split_paths(&path)))?,
    );
    let words = env::args().skip_while(|word| word != "test").collect();
    let inherited: (PathBuf, Vec<String>) = (env::current_dir()?, words);
    cargo.env(COMMAND_LINE, serde_json::to_string(&inherited)?);
    let status = cargo.status().context("cannot run cargo")?;
    Ok(status.code().map_or(1, |code| code as u8))
}

/// The options of the `cargo dos test` that has started this runner, if one has.
pub fn inherited() -> Option<Args> {
    let (folder, words): (PathBuf, Vec<String>) =
        serde_json::from_str(&env::var(COMMAND_LINE).ok()?).ok()?;
    let mut args = Args::try_parse_from(words).ok()?;
    args.hardware.resolve_paths_from(&folder);
    Some(args)
}
