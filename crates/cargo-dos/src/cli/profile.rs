//! `cargo dos profile`.

use super::{
    facts::table,
    machine::Machine,
    run,
    select::{Select, split_command},
};
use anyhow::{Context, Result};
use cargo_dos::profile::{Profile, Profiler, TICKS_PER_SECOND};
use cargo_dos::{crash, parse_time, progress};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{cmp::Reverse, fs, time::Duration};

#[derive(clap::Args)]
pub struct Args {
    /// The flame graph to write [default: beside the .EXE]
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    /// Write the stacks as text too, for other tools
    #[arg(long, value_name = "FILE")]
    folded: Option<PathBuf>,
    /// How many functions to list
    #[arg(long, value_name = "N", default_value_t = 25)]
    top: usize,
    /// Order them by their time with all that they call
    #[arg(long)]
    by_total: bool,
    /// Leave out this much emulated time at the start, such as the loading
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    skip: Option<Duration>,
    /// An .EXE [default: the project's, built for release], then the program's arguments
    #[arg(value_name = "ARGS", trailing_var_arg = true)]
    command: Vec<String>,
    #[command(flatten)]
    select: Select,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(args: Args) -> Result<u8> {
    let (file, arguments) = split_command(&args.command);
    let exe = args.select.preferring_release().program(file)?;
    let profiler = Profiler::new(&exe)?;
    let boot = profiler.equip(args.machine.boot(".")?)?;
    progress("Profiling", exe.display());
    // However the run ends, the samples so far are good.
    let report = run::stream(boot.program(args.machine.program(profiler.program(), arguments)))?;
    let run = report.as_ref().map(|it| &it.runs[0]);
    if let Some(text) = run.and_then(|it| crash::explain(&exe, &it.stderr)) {
        eprint!("{text}");
    }

    let profile = profiler.finish(args.skip.unwrap_or_default())?;
    let write = |path: &Path, bytes: &[u8]| {
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        progress("Saved", path.display());
        anyhow::Ok(())
    };
    let name = exe.file_name().unwrap_or_default().to_string_lossy();
    io::stdout().write_all(to_text(&profile, args.top, args.by_total).as_bytes())?;
    let output = args.output.unwrap_or_else(|| exe.with_extension("svg"));
    write(&output, &profile.flame_graph(&name)?)?;
    if let Some(path) = args.folded {
        write(&path, profile.folded().as_bytes())?;
    }
    if profile.overruns > 0 {
        let count = profile.overruns;
        eprintln!(
            "warning: {count} stretches with interrupts off count as 32 ms, and may be longer"
        );
    }
    let code = run.and_then(|it| it.exit_code);
    Ok(code.map_or(0, |code| args.machine.exit_code(code)))
}

fn to_text(profile: &Profile, top: usize, by_total: bool) -> String {
    let share = |ticks| {
        format!(
            "{:5.1}%",
            100.0 * f64::from(ticks) / f64::from(profile.ticks)
        )
    };
    let activities = profile.activities.iter();
    let activities = activities.map(|(it, &ticks)| vec![share(ticks), it.label().into()]);

    let mut functions = profile.functions();
    functions.sort_by_key(|it| Reverse((if by_total { it.total } else { it.own }, it.total)));
    functions.retain(|it| by_total || it.own > 0);
    let rows = functions.iter().take(top);
    let rows = rows.map(|it| vec![share(it.own), share(it.total), it.name.into()]);
    let heading = ["  SELF", " TOTAL", "FUNCTION"].map(String::from).to_vec();
    format!(
        "{} samples in {:.2} s of emulated time\n\n{}\n{}",
        profile.ticks,
        f64::from(profile.ticks) / TICKS_PER_SECOND,
        table(activities),
        table([heading].into_iter().chain(rows))
    )
}
