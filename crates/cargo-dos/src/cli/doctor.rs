//! `cargo dos doctor`.

use super::facts::table;
use anyhow::{Result, ensure};
use cargo_dos::doctor::{self, Check, Need, Os};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Show how to get everything on this system, found here or not
    #[arg(long, ignore_case = true)]
    os: Option<Os>,
}

pub fn run(args: &Args) -> Result<()> {
    let checks = doctor::examine(args.os.unwrap_or_else(Os::detect));
    let rows = checks.iter().flat_map(|it| rows(it, args.os.is_some()));
    io::stdout().write_all(table(rows).as_bytes())?;
    let required = checks.iter().filter(|it| it.need == Need::Always);
    let failed: Vec<_> = required.filter(|it| it.found.is_err()).collect();
    let names: Vec<_> = failed.iter().map(|it| it.name).collect();
    ensure!(names.is_empty(), "see to {} first", names.join(", "));
    eprintln!("\nReady to build and run DOS programs.");
    Ok(())
}

fn rows(check: &Check, shows_every_remedy: bool) -> Vec<Vec<String>> {
    let (mark, state) = match (&check.found, check.need) {
        (Ok(found), _) => ("ok", found.clone()),
        (Err(problem), Need::Always) => ("FAILED", problem.clone()),
        (Err(problem), Need::For(use_)) => ("optional", format!("{problem}; needed for {use_}")),
    };
    let mut rows = vec![vec![mark.into(), check.name.into(), state]];
    if check.found.is_err() || shows_every_remedy && !check.remedy.is_empty() {
        let row = |line| vec![String::new(), String::new(), format!("> {line}")];
        rows.extend(check.remedy.lines().map(row));
    }
    rows
}
