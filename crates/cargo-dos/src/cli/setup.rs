//! `cargo dos setup`.

use anyhow::{Result, bail};
use cargo_dos::setup::{self, Outcome, Status};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Args {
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

pub fn run(args: &Args) -> Result<()> {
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
    if !args.undo
        && let Some(lack) = setup::lack_of_std()?
    {
        eprintln!("warning: {lack}");
    }
    Ok(())
}
