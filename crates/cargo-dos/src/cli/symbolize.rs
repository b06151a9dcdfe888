//! `cargo dos symbolize`.

use anyhow::{Context, Result, ensure};
use cargo_dos::crash::{self, Crash};
use cargo_dos::{Build, progress, symbols::SymbolFile};
use std::io::{self, IsTerminal, Read, Write};
use std::{fs::File, path::Path, path::PathBuf};

/// A report is a screenful, but may come inside a long log.
const MAX_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A file with the report in it, or - for standard input
    #[arg(default_value = "-")]
    report: PathBuf,
    /// The .sym file, the .EXE, or a folder to search [default: the project's target folder]
    #[arg(short, long, value_name = "PATH", visible_alias = "exe")]
    symbols: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let is_stdin = args.report.as_os_str() == "-";
    let name = match is_stdin {
        true => "standard input".into(),
        false => args.report.display().to_string(),
    };
    let input: Box<dyn Read> = if is_stdin {
        if io::stdin().is_terminal() {
            eprintln!("Paste the report, then press Ctrl+D (Ctrl+Z and Enter on Windows).");
        }
        Box::new(io::stdin())
    } else {
        Box::new(File::open(&args.report).with_context(|| format!("cannot read {name}"))?)
    };
    let mut bytes = Vec::new();
    let read = input.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    let len = read.with_context(|| format!("cannot read {name}"))?;
    ensure!(
        len as u64 <= MAX_BYTES,
        "{name} is over 16 MB: cut the report out of it"
    );
    let crashes = Crash::find_all(&String::from_utf8_lossy(&bytes)).context(name.clone())?;
    ensure!(
        !crashes.is_empty(),
        "{name} has no `backtrace:` line with addresses, in ASCII or UTF-8"
    );

    let places = match args.symbols {
        Some(place) => vec![place],
        None => (Build::new(".").folders())
            .context("outside the project, name the symbols with --symbols")?,
    };
    for crash in crashes.chunks(1) {
        let search = |place: &PathBuf| find(place, &crash[0]);
        let elsewhere = |error| places[1..].iter().flat_map(search).next().ok_or(error);
        let file = search(&places[0]).or_else(elsewhere)?;
        let text = crash::describe(crash, &file)?;
        if crash[0].build_id.is_none() {
            eprintln!("warning: the report has no build id, so these may be the wrong symbols");
        }
        progress("Using", file.path.display());
        io::stdout().write_all(text.as_bytes())?;
    }
    Ok(())
}

fn find(place: &Path, crash: &Crash) -> Result<SymbolFile> {
    let extension = place.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("exe") {
        return SymbolFile::of(place);
    }
    if place.is_file() || extension.eq_ignore_ascii_case("sym") {
        return SymbolFile::open(place);
    }
    let no_id = "the report lacks its `build id` line: name the .sym file with --symbols";
    let id = crash.build_id.context(no_id)?;
    SymbolFile::with_id(place, id).with_context(|| {
        format!(
            "{} holds no symbols of build {id:08x}: name that release's .sym file with --symbols",
            place.display()
        )
    })
}
