//! The subcommands.

use super::{
    assets, debug, doctor, new, package, profile, run, setup, size, symbolize, test, watch,
};
use anyhow::Result;
use cargo_dos::{Build, scan};
use std::io::{self, Write};
use std::{ffi::OsString, path::PathBuf};

/// Builds and runs Rust programs for MS-DOS
#[derive(clap::Parser)]
#[command(name = "cargo-dos", bin_name = "cargo dos", version)]
pub enum Cli {
    /// Make a new game: a small one that builds, runs and has a test
    New(new::Args),
    /// Install the DOS targets into the Rust toolchain
    Setup(setup::Args),
    /// Tell what this computer and this project lack, and how to get it
    Doctor(doctor::Args),
    /// Build for DOS, check each .EXE for instructions that a 386 without an FPU lacks, and print its path
    Build {
        /// Arguments for `cargo build`
        #[arg(value_name = "CARGO_ARGS", allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Check .EXE files that are already built, as `build` does
    Scan {
        #[arg(value_name = "FILE.EXE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Run this project, or any DOS program, in an emulator, with the current folder as C:\
    Run(run::Args),
    /// Run the game, and show each edit to its assets or code without losing the place
    Watch(watch::Args),
    /// Run this project's tests inside DOS
    Test(test::Args),
    /// Run the game under gdb, in QEMU
    Debug(debug::Args),
    /// Name the functions and lines in a crash report
    Symbolize(symbolize::Args),
    /// Run the game and tell where its time goes, as a table and a flame graph
    Profile(profile::Args),
    /// Tell what fills the .EXE, by crate and by asset
    Size(size::Args),
    /// Make a ZIP, a floppy image and a web page of the game, for players
    Package(package::Args),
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
    /// What a game's build script runs
    #[command(hide = true)]
    BuildAssets {
        manifest: PathBuf,
        #[arg(long)]
        compact: bool,
    },
}

impl Cli {
    /// Returns the exit code.
    pub fn run(self) -> Result<u8> {
        match self {
            Self::New(args) => new::run(args)?,
            Self::Setup(args) => setup::run(&args)?,
            Self::Doctor(args) => doctor::run(&args)?,
            Self::Build { args } => {
                for program in Build::new(".").args(args).run()? {
                    writeln!(io::stdout(), "{}", program.display())?;
                }
            }
            Self::Scan { files } => files.iter().try_for_each(|file| scan::check(file))?,
            Self::Run(args) => return run::run(args),
            Self::Watch(args) => return watch::run(args),
            Self::Test(args) => return test::run(args),
            Self::Package(args) => package::run(args)?,
            Self::Debug(args) => return debug::run(args),
            Self::Symbolize(args) => symbolize::run(args)?,
            Self::Profile(args) => return profile::run(args),
            Self::Size(args) => size::run(args)?,
            Self::Inspect { file, json } => assets::inspect(&file, json)?,
            Self::Pack { file, output } => assets::pack(&file, &output)?,
            Self::BuildAssets { manifest, compact } => assets::build(&manifest, compact)?,
        }
        Ok(0)
    }
}
